/* The front page: the latest events, and beside them the top of each rating list and of the season.
 */
#include <math.h>

#include "register/season.h"
#include "site/html/page.h"

enum { EVENTS_SHOWN = 10, BEST_OF_FIRST_LIST = 10, BEST_OF_OTHERS = 5 };

static void add_years(const SitePage *page) {
    const Numbers *years = &page->site->years;
    int dated = years->count - numbers_contain(years, 0);
    if (dated > 1)
        page_add_fact(&page->html, "site-years",
                      phrase_format("%d–%d", years->items[dated - 1], years->items[0]).text);
}

static void add_header(const SitePage *page) {
    const Page *html = &page->html;
    const Site *site = page->site;
    page_add(html, "<header><h1>");
    site_add_title(page);
    page_add(html, "</h1><dl class=\"facts\">");
    page_add_fact(html, "site-events", phrase_format("%d", site->listed_count).text);
    page_add_fact(html, "report-players", phrase_format("%d", site->directory.player_count).text);
    if (site->season_count)
        page_add_fact(html, "site-seasons", phrase_format("%d", site->season_count).text);
    add_years(page);
    page_add(html, "</dl></header>\n");
}

static bool add_latest(const SitePage *page, Error *error) {
    int count = page->site->listed_count;
    page_open_section(&page->html, "events", "site-latest-events");
    if (!site_add_event_list(page, 0, count < EVENTS_SHOWN ? count : EVENTS_SHOWN, error))
        return false;
    if (count > EVENTS_SHOWN) {
        page_add(&page->html, "<p class=\"more\">");
        site_open_link(page, ADDRESS_EVENTS);
        page_say(&page->html, "", "</a></p>", "site-all-events");
    }
    page_add(&page->html, "</section>\n");
    return true;
}

static void add_leader(const SitePage *page, int rank, int64_t id, const char *name,
                       Phrase figure) {
    page_add(&page->html, "<li><i>%d</i><span>", rank);
    site_add_player(page, id, name);
    page_add(&page->html, "</span><b>%s</b></li>\n", figure.text);
}

static void close_leaders(const SitePage *page, Phrase address, const char *label) {
    page_add(&page->html, "</ol><p class=\"more\">");
    site_open_link(page, address.text);
    page_say(&page->html, "", "</a></p></section>\n", label);
}

static void add_best_rated(const SitePage *page, const RuleRatings *ratings, int count) {
    page_say(&page->html, "<section><h2>", "</h2><ol class=\"best\">\n", "site-ratings-of",
             ARG_TEXT("rule", phrase_rule(page->html.language, ratings->rule).text));
    for (int i = 0; i < count && i < ratings->list.count; i++) {
        const ListedPlayer *player = &ratings->list.players[i];
        add_leader(page, player->rank, player->id, player->name,
                   phrase_format("%ld", lround(player->rating)));
    }
    close_leaders(page, address_of_ratings(ratings->rule), "site-whole-list");
}

static bool add_season_leaders(const SitePage *page, const char *name, int count, Error *error) {
    Season season = {0};
    bool done = season_load(page->site->store, name, &season, error);
    page_say(&page->html, "<section><h2>", "</h2><ol class=\"best\">\n", "site-in-season",
             ARG_TEXT("season", name));
    for (int i = 0; done && i < count && i < season.table.row_count; i++) {
        const SeasonRow *row = &season.table.rows[i];
        const SeasonPlayer *player = &season.players[row->player];
        add_leader(page, row->rank, player->id, player->name, page_score(row->points));
    }
    close_leaders(page, address_of_season(name), "site-whole-table");
    season_free(&season);
    return done;
}

static bool add_leaders(const SitePage *page, Error *error) {
    const Site *site = page->site;
    if (!site->season_count && !site->ratings->count)
        return true;
    page_add(&page->html, "<div class=\"leaders\">");
    if (site->season_count && !add_season_leaders(page, site->seasons[0], BEST_OF_OTHERS, error))
        return false;
    for (int i = 0; i < site->ratings->count; i++)
        add_best_rated(page, &site->ratings->rules[i], i ? BEST_OF_OTHERS : BEST_OF_FIRST_LIST);
    page_add(&page->html, "</div>");
    return true;
}

bool site_write_front(SitePage *page, Error *error) {
    const Page *html = &page->html;
    page_open(html, page->title ? page->title : phrase_say(html->language, "site-title").text);
    add_header(page);
    page_add(html, "<main class=\"front\">\n");
    if (!add_latest(page, error) || !add_leaders(page, error))
        return false;
    page_close(html);
    return true;
}
