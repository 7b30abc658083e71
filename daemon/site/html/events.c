/* The lists of events, and an event's own page, which is its report. */
#include "report/report.h"
#include "site/html/page.h"

enum { MOST_WINNERS = 3, MOST_FINALISTS = 8, EVENTS_IN_INDEX = 100 };

/* In a team event it is the teams who win. */
static const Report *ranking_of(const SiteEvent *event) {
    return event->report.teams ? &event->report.teams->report : &event->report;
}

static void add_ranked(const SitePage *page, const SiteEvent *event, int place) {
    const Report *ranking = ranking_of(event);
    int entry = ranking->standings[place].entry;
    site_add_player(page, event->report.teams ? 0 : event->players[entry],
                    ranking->facts->entries[entry].name);
}

static int count_winners(const Report *report) {
    int count = 0;
    while (count < report->facts->entry_count && report->standings[count].rank == 1)
        count++;
    return count;
}

static void add_winners(const SitePage *page, const SiteEvent *event) {
    const Page *html = &page->html;
    int count = count_winners(ranking_of(event));
    page_say(html, "<p class=\"outcome\"><span>", "</span> ", "site-winners",
             ARG_NUMBER("count", count));
    if (count > MOST_WINNERS)
        page_say(html, "", "", "site-shared-win", ARG_NUMBER("winners", count));
    for (int i = 0; i < count && count <= MOST_WINNERS; i++) {
        page_add(html, "%s", i ? ", " : "");
        add_ranked(page, event, i);
    }
    page_add(html, "</p>");
}

/* Who has won it, by its finals if it has any; or else how far it has come. */
static void add_outcome(const SitePage *page, const SiteEvent *event) {
    while (event->finals)
        event = event->finals;
    if (event->tournament.state != STATE_FINISHED)
        page_add(&page->html, "<p class=\"outcome\"><span class=\"state\">%s</span></p>",
                 phrase_state(page->html.language, event->tournament.state).text);
    else if (event->report.games)
        add_winners(page, event);
}

static void add_listing(const SitePage *page, const SiteEvent *event) {
    const Page *html = &page->html;
    const StoredTournament *tournament = &event->tournament;
    page_add(html, "<li><p class=\"when\">");
    site_add_date(page, event->about->last_day);
    page_add(html, "</p><div><p class=\"what\">");
    site_add_event(page, event);
    page_add(html, "</p><p class=\"about\">");
    if (event->about->place) {
        page_add_text(html, event->about->place);
        page_add(html, " · ");
    }
    page_add(html, "%s · ", phrase_rule(html->language, tournament->game.rule).text);
    page_say(html, "", "", "ratings-players", ARG_NUMBER("count", tournament->facts.entry_count));
    for (const SiteEvent *finals = event->finals; finals; finals = finals->finals) {
        page_add(html, " · ");
        site_open_link(page, address_of_event(finals->about->id).text);
        page_say(html, "", "</a>", "site-finals");
    }
    page_add(html, "</p></div>");
    add_outcome(page, event);
    page_add(html, "</li>\n");
}

bool site_add_event_list(const SitePage *page, int first, int count, Error *error) {
    if (!count) {
        page_say(&page->html, "<p class=\"soft\">", "</p>", "site-no-events");
        return true;
    }
    page_add(&page->html, "<ol class=\"events\">\n");
    for (int i = first; i < first + count; i++) {
        if (!site_load_event(page->site, page->site->listed[i], error))
            return false;
        add_listing(page, page->site->listed[i]);
    }
    page_add(&page->html, "</ol>");
    return true;
}

static Phrase year_name(const SitePage *page, int year) {
    return year ? phrase_format("%d", year) : phrase_say(page->html.language, "site-undated");
}

/* Adds the number of its events to `*shown`. */
static bool add_year(const SitePage *page, int year, int *shown, Error *error) {
    const Site *site = page->site;
    int first = 0, count = 0;
    for (int i = site->listed_count - 1; i >= 0; i--)
        if (site_event_year(site->listed[i]) == year) {
            first = i;
            count++;
        }
    *shown += count;
    page_add(&page->html, "<section><h2>%s</h2>", year_name(page, year).text);
    bool done = site_add_event_list(page, first, count, error);
    page_add(&page->html, "</section>\n");
    return done;
}

/* `current` is an index into the years, or -1. */
static void open_list(const SitePage *page, int current) {
    const Page *html = &page->html;
    const Numbers *years = &page->site->years;
    page_open(html, phrase_say(html->language, "site-events").text);
    page_say(html, "<header><h1>", "</h1></header>\n<main><p class=\"choices\">", "site-events");
    for (int i = 0; i < years->count; i++)
        site_add_choice(page, address_of_year(years->items[i]).text,
                        year_name(page, years->items[i]).text, i == current);
    page_add(html, "</p>\n");
}

/* The latest years, as many as make a page. */
bool site_write_events(SitePage *page, Error *error) {
    const Numbers *years = &page->site->years;
    open_list(page, -1);
    int shown = 0;
    for (int i = 0; i < years->count && shown < EVENTS_IN_INDEX; i++)
        if (!add_year(page, years->items[i], &shown, error))
            return false;
    if (!shown)
        page_say(&page->html, "<p class=\"soft\">", "</p>", "site-no-events");
    else if (shown < page->site->listed_count)
        page_say(&page->html, "<p class=\"note\">", "</p>", "site-earlier-years");
    page_close(&page->html);
    return true;
}

bool site_write_year(SitePage *page, Error *error) {
    open_list(page, page->index);
    bool done = add_year(page, page->site->years.items[page->index], &(int){0}, error);
    page_close(&page->html);
    return done;
}

static void add_finals(const SitePage *page, const SiteEvent *finals) {
    const Page *html = &page->html;
    page_open_section(html, "finals", "site-finals");
    page_add(html, "<ol class=\"best finalists\">");
    const Report *ranking = ranking_of(finals);
    for (int i = 0; i < ranking->facts->entry_count && i < MOST_FINALISTS; i++) {
        if (finals->tournament.state == STATE_FINISHED)
            page_add(html, "<li><i>%d</i><span>", ranking->standings[i].rank);
        else
            page_add(html, "<li><i>·</i><span>");
        add_ranked(page, finals, i);
        page_add(html, "</span></li>\n");
    }
    page_add(html, "</ol><p class=\"more\">");
    site_add_event(page, finals);
    page_add(html, "</p></section>\n");
}

static void add_related_events(const void *context) {
    const SitePage *page = context;
    const SiteEvent *event = &page->site->events[page->index];
    const char *season = event->about->season;
    page_add(&page->html, "<p class=\"choices\">");
    for (int i = 0; season && i < page->site->season_count; i++)
        if (strcmp(page->site->seasons[i], season) == 0) {
            site_open_link(page, address_of_season(season).text);
            page_say(&page->html, "", "</a>", "site-in-season", ARG_TEXT("season", season));
        }
    if (event->qualifier) {
        site_open_link(page, address_of_event(event->qualifier->about->id).text);
        page_say(&page->html, "", "</a>", "site-qualifier",
                 ARG_TEXT("tournament", event->qualifier->about->name));
    }
    page_add(&page->html, "</p>\n");
    if (event->finals)
        add_finals(page, event->finals);
}

bool site_write_event(SitePage *page, Error *error) {
    SiteEvent *event = &page->site->events[page->index];
    if (!site_load_event(page->site, event, error))
        return false;
    page->frame.add_intro = add_related_events;
    page->frame.players = event->players;
    return report_write_framed(page->site->store, &event->tournament,
                               site_ratings_changes(page->site->ratings, &event->tournament),
                               &page->html, error);
}
