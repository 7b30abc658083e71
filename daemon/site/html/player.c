/* A player's page: his ratings, his events, his record against each opponent, and his games. */
#include <math.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "site/html/chart.h"

enum { MOST_MATCHES = 500 };

/* All that he has played. */

typedef struct {
    SiteEvent *event;
    int entry;
} CareerEntry;

/* A match in which a game was played. */
typedef struct {
    const SiteEvent *event;
    const Match *match;
    int side;
} CareerMatch;

/* In games, from the player's side. A double forfeit is a loss. */
typedef struct {
    int64_t wins, draws, losses;
} Tally;

typedef struct {
    int64_t id; /* 0 for those in no register, who count as one for each name */
    const char *name;
    Tally tally;
} Opponent;

/* Owns its three lists, whose items borrow from the site. */
typedef struct {
    int entry_count, match_count, opponent_count;
    CareerEntry *entries; /* the latest first */
    CareerMatch *matches; /* the latest first */
    Opponent *opponents;  /* the most often met first */
    Tally tally;
} Career;

static int64_t tally_games(Tally tally) {
    return tally.wins + tally.draws + tally.losses;
}

static void tally_add(Tally *tally, Tally more) {
    tally->wins += more.wins;
    tally->draws += more.draws;
    tally->losses += more.losses;
}

/* With the tally of that one match. */
static Opponent career_opponent_in(const CareerMatch *played) {
    const Score *score = &played->match->score;
    int other = 1 - played->side, entry = played->match->entries[other];
    return (Opponent){
        played->event->players[entry],
        played->event->tournament.facts.entries[entry].name,
        {score->wins[played->side], score->draws, score->wins[other] + score->double_forfeits}};
}

typedef struct {
    const Site *site;
    Career *career;
} CareerBuilder;

static void gather_entry(void *context, TournamentId id, int entry) {
    const CareerBuilder *job = context;
    Career *career = job->career;
    career->entries = mem_append(career->entries, career->entry_count, sizeof(CareerEntry));
    career->entries[career->entry_count++] = (CareerEntry){site_find_event(job->site, id), entry};
}

static int latest_first(const void *first, const void *second) {
    const CareerEntry *a = first;
    const CareerEntry *b = second;
    return a->event == b->event ? a->entry - b->entry : site_compare_events(a->event, b->event);
}

static void gather_matches(Career *career, CareerEntry entry) {
    const Tournament *facts = &entry.event->tournament.facts;
    for (int i = facts->match_count - 1; i >= 0; i--) {
        const Match *match = &facts->matches[i];
        int side = match_side_of(match, entry.entry);
        if (side == NO_SIDE || match_is_bye(match) || !score_games(&match->score))
            continue;
        career->matches = mem_append(career->matches, career->match_count, sizeof(CareerMatch));
        career->matches[career->match_count++] = (CareerMatch){entry.event, match, side};
    }
}

static int by_identity(const void *first, const void *second) {
    const Opponent *a = first;
    const Opponent *b = second;
    return a->id || b->id ? (a->id > b->id) - (a->id < b->id) : strcmp(a->name, b->name);
}

static int most_met_first(const void *first, const void *second) {
    int64_t a = tally_games(((const Opponent *)first)->tally);
    int64_t b = tally_games(((const Opponent *)second)->tally);
    return a != b ? (a < b) - (a > b) : by_identity(first, second);
}

static void count_opponents(Career *career) {
    Opponent *opponents = mem_new((size_t)career->match_count, sizeof *opponents);
    for (int i = 0; i < career->match_count; i++)
        opponents[i] = career_opponent_in(&career->matches[i]);
    qsort(opponents, (size_t)career->match_count, sizeof *opponents, by_identity);
    int count = 0;
    for (int i = 0; i < career->match_count; i++) {
        tally_add(&career->tally, opponents[i].tally);
        if (count && by_identity(&opponents[count - 1], &opponents[i]) == 0)
            tally_add(&opponents[count - 1].tally, opponents[i].tally);
        else
            opponents[count++] = opponents[i];
    }
    qsort(opponents, (size_t)count, sizeof *opponents, most_met_first);
    career->opponents = opponents;
    career->opponent_count = count;
}

/* The caller frees it, whether or not this succeeds. */
static bool career_load(const Site *site, int64_t player, Career *career, Error *error) {
    *career = (Career){0};
    if (!store_each_entry_of(site->store, player, gather_entry, &(CareerBuilder){site, career},
                             error))
        return false;
    if (career->entry_count)
        qsort(career->entries, (size_t)career->entry_count, sizeof(CareerEntry), latest_first);
    for (int i = 0; i < career->entry_count; i++) {
        if (!site_load_event(site, career->entries[i].event, error))
            return false;
        gather_matches(career, career->entries[i]);
    }
    count_opponents(career);
    return true;
}

static void career_free(Career *career) {
    free(career->entries);
    free(career->matches);
    free(career->opponents);
    *career = (Career){0};
}

/* His page. */

static const Standing *standing_of(CareerEntry entry) {
    return &entry.event->report.standings[entry.event->places[entry.entry]];
}

static void add_above_title(const Page *html, const char *text) {
    if (!text)
        return;
    page_add(html, "<span>");
    page_add_text(html, text);
    page_add(html, "</span>");
}

static void add_rating_fact(const SitePage *page, const RuleRatings *ratings,
                            const ListedPlayer *listed) {
    const Page *html = &page->html;
    page_say(html, "<div class=\"rated\"><dt>", "</dt>", "site-rating-in",
             ARG_TEXT("rule", phrase_rule(html->language, ratings->rule).text));
    page_add(html, "<dd>%ld <span>± %ld · ", lround(listed->rating), lround(listed->margin));
    site_open_link(page, address_of_ratings(ratings->rule).text);
    page_say(html, "", "</a></span></dd></div>", "site-rank", ARG_NUMBER("rank", listed->rank));
}

/* A qualifier and its finals are one event. */
static int count_events(const Career *career) {
    int count = 0;
    for (int i = 0; i < career->entry_count; i++) {
        const SiteEvent *event = career->entries[i].event;
        count +=
            !event->about->is_challenge && !(event->qualifier && event->qualifier->finals == event);
    }
    return count;
}

static void add_header(const SitePage *page, const DirectoryPlayer *player, const Career *career) {
    const Page *html = &page->html;
    const SiteRatings *ratings = page->site->ratings;
    page_say(html, "<header><p class=\"above-title\"><span class=\"state\">", "</span>",
             player->is_engine ? "site-engine" : "site-player");
    add_above_title(html, player->club);
    add_above_title(html, player->country);
    page_add(html, "</p>\n<h1>");
    page_add_text(html, player->name);
    page_add(html, "</h1>\n<dl class=\"facts\">");
    for (int i = 0; i < ratings->count; i++) {
        const ListedPlayer *listed = rule_ratings_find(&ratings->rules[i], player->id);
        if (listed)
            add_rating_fact(page, &ratings->rules[i], listed);
    }
    Tally tally = career->tally;
    page_add_fact(html, "site-events", phrase_format("%d", count_events(career)).text);
    page_add_fact(html, "report-won-drawn-lost",
                  phrase_format("%lld · %lld · %lld", (long long)tally.wins, (long long)tally.draws,
                                (long long)tally.losses)
                      .text);
    page_say(html, "</dl><nav aria-label=\"", "\"></nav></header>\n", "report-sections");
}

/* BayesElo knows no time, so an engine's chart has its Elo in each event. */
static int gather_points(const ListedPlayer *listed, Rule rule, const Career *career,
                         DatedRating *points) {
    int count = 0;
    for (const DayRating *day = listed->days; count < listed->day_count; day++)
        points[count++] =
            (DatedRating){day->day, day->elo, whole_history_margin(*day, day->day, 0)};
    for (int i = career->entry_count - 1; i >= 0 && !listed->day_count; i--) {
        const SiteEvent *event = career->entries[i].event;
        const Standing *row = standing_of(career->entries[i]);
        if (row->rated && event->about->last_day && event->tournament.game.rule == rule)
            points[count++] =
                (DatedRating){date_day(event->about->last_day), row->elo, row->elo_margin};
    }
    return count;
}

static void add_chart(const SitePage *page, Rule rule, const ListedPlayer *listed,
                      const Career *career) {
    const Page *html = &page->html;
    DatedRating *points =
        mem_new((size_t)listed->day_count + (size_t)career->entry_count, sizeof *points);
    int count = gather_points(listed, rule, career, points);
    if (count) {
        page_add(html, "<section id=\"%s\">", rule_names[rule]);
        page_say(html, "<h2>", "</h2>\n", "site-rating-in",
                 ARG_TEXT("rule", phrase_rule(html->language, rule).text));
        site_add_chart(page, points, count);
        page_close_section(html, listed->day_count ? "site-chart-note" : "site-chart-elo-note");
    }
    free(points);
}

typedef struct {
    const char *class, *code;
} ColumnHeading;

/* The headings end with a null class. The section's own is its label. */
static void open_table(const Page *html, const char *id, const char *label,
                       const ColumnHeading *headings) {
    page_open_section(html, id, label);
    page_open_table(html, "career", label);
    page_add(html, "<thead><tr>");
    for (; headings->class; headings++) {
        page_add(html, "<th scope=\"col\" class=\"%s\">", headings->class);
        page_say(html, "", "", headings->code);
    }
    page_add(html, "<tbody>");
}

/* The gain beside a rating is an estimate if either end is. */
static bool is_estimate(RatingChange change) {
    return change.is_before_estimate || change.is_after_estimate;
}

static void add_rating_after(const SitePage *page, CareerEntry entry) {
    const RatingChange *changes =
        site_ratings_changes(page->site->ratings, &entry.event->tournament);
    page_add(&page->html, "<td>");
    if (!changes || !isfinite(changes[entry.entry].after))
        return;
    RatingChange change = changes[entry.entry];
    page_add(&page->html, "%s%ld", is_estimate(change) ? "≈" : "", lround(change.after));
    long gain = isfinite(change.before) ? lround(change.after) - lround(change.before) : 0;
    if (gain)
        page_add(&page->html, " <small class=\"%s\">%s%ld</small>", gain > 0 ? "won" : "lost",
                 gain > 0 ? "+" : "−", labs(gain));
}

static void add_entry(const SitePage *page, CareerEntry entry, bool shows_rating) {
    const Page *html = &page->html;
    const StoredTournament *tournament = &entry.event->tournament;
    const Standing *row = standing_of(entry);
    bool is_over = tournament->state == STATE_FINISHED;
    page_add(html, "\n<tr><th scope=\"row\" class=\"name\">");
    site_add_event(page, entry.event);
    site_add_date(page, entry.event->about->last_day);
    if (is_over && entry.event->report.games)
        page_add(html, "<td><b%s>%d</b> <small>/ %d</small>",
                 row->rank == 1 ? " class=\"won\"" : "", row->rank, tournament->facts.entry_count);
    else
        page_add(html, "<td class=\"soft\">%s",
                 is_over ? "" : phrase_state(html->language, tournament->state).text);
    page_add(html, "<td class=\"wide\">%d · %d · %d", row->wins, row->draws, row->losses);
    if (shows_rating)
        add_rating_after(page, entry);
}

static void add_events(const SitePage *page, const Career *career) {
    bool shows_rating = false, has_any = false, has_estimate = false;
    for (int i = 0; i < career->entry_count; i++) {
        const SiteEvent *event = career->entries[i].event;
        has_any |= !event->about->is_challenge;
        const RatingChange *changes = site_ratings_changes(page->site->ratings, &event->tournament);
        shows_rating |= changes != NULL;
        has_estimate |= changes && !event->about->is_challenge &&
                        is_estimate(changes[career->entries[i].entry]);
    }
    if (!has_any)
        return;
    open_table(&page->html, "events", "site-events",
               (const ColumnHeading[]){{"name", "site-event"},
                                       {"plain", "report-rank"},
                                       {"wide", "report-won-drawn-lost"},
                                       {shows_rating ? "plain" : NULL, "report-rating"},
                                       {0}});
    for (int i = 0; i < career->entry_count; i++)
        if (!career->entries[i].event->about->is_challenge)
            add_entry(page, career->entries[i], shows_rating);
    page_close_table(&page->html);
    if (has_estimate)
        page_say(&page->html, "<p class=\"note\">", "</p>", "report-rating-estimate-note");
    page_add(&page->html, "</section>\n");
}

static void add_opponent(const SitePage *page, const Opponent *opponent) {
    const Page *html = &page->html;
    Tally tally = opponent->tally;
    long percent = lround((100.0 * (double)tally.wins + 50.0 * (double)tally.draws) /
                          (double)tally_games(tally));
    page_add(html, "\n<tr><th scope=\"row\" class=\"name\">");
    site_add_player(page, opponent->id, opponent->name);
    page_add(html,
             "<td>%lld<td>%lld<td>%lld<td class=\"share\"><svg aria-hidden=\"true\">"
             "<rect width=\"%ld%%\"/></svg>%ld%%",
             (long long)tally.wins, (long long)tally.draws, (long long)tally.losses, percent,
             percent);
}

static void add_opponents(const SitePage *page, const Career *career) {
    open_table(&page->html, "opponents", "site-opponents",
               (const ColumnHeading[]){{"name", "site-opponent"},
                                       {"plain", "report-criterion-wins"},
                                       {"plain", "report-draws"},
                                       {"plain", "report-losses"},
                                       {"plain", "report-score"},
                                       {0}});
    for (int i = 0; i < career->opponent_count; i++)
        add_opponent(page, &career->opponents[i]);
    page_close_table(&page->html);
    page_add(&page->html, "</section>\n");
}

static void add_match(const SitePage *page, const CareerMatch *played, bool has_moves) {
    const Page *html = &page->html;
    const Match *match = played->match;
    Opponent opponent = career_opponent_in(played);
    Report report = played->event->report;
    report.language = html->language;
    Phrase address =
        phrase_format("%s#m%d", address_of_event(played->event->about->id).text, match->number);
    page_add(html, "\n<tr><th scope=\"row\" class=\"name\">");
    site_add_player(page, opponent.id, opponent.name);
    page_add(html, "<small>");
    site_add_event(page, played->event);
    page_add(html, " · %s</small><td><b class=\"%s\">%s–%s</b>",
             phrase_round_of(&report, match).text, page_outcome(match, played->side),
             page_score(match_points(match, played->side)).text,
             page_score(match_points(match, 1 - played->side)).text);
    page_add(html, "%s", has_moves ? "<td class=\"replay\">" : "");
    if (played->event->replayable[match->number - 1]) {
        site_open_link(page, address.text);
        page_say(html, "", "</a>", "site-replay");
    }
}

static void add_games(const SitePage *page, const Career *career) {
    const Page *html = &page->html;
    bool has_moves = false;
    for (int i = 0; i < career->match_count; i++)
        has_moves |= career->matches[i].event->replayable[career->matches[i].match->number - 1];
    open_table(html, "games", "report-games",
               (const ColumnHeading[]){{"name", "site-opponent"},
                                       {"plain", "report-score"},
                                       {has_moves ? "plain" : NULL, "site-moves"},
                                       {0}});
    for (int i = 0; i < career->match_count && i < MOST_MATCHES; i++)
        add_match(page, &career->matches[i], has_moves);
    page_close_table(html);
    if (career->match_count > MOST_MATCHES)
        page_say(html, "<p class=\"note\">", "</p>", "site-earlier-matches",
                 ARG_NUMBER("most", MOST_MATCHES));
    page_add(html, "</section>\n");
}

static void add_document(const SitePage *page, const DirectoryPlayer *player,
                         const Career *career) {
    const SiteRatings *ratings = page->site->ratings;
    page_open(&page->html, player->name);
    add_header(page, player, career);
    page_add(&page->html, "<main class=\"player\">\n");
    for (int i = 0; i < ratings->count; i++) {
        const ListedPlayer *listed = rule_ratings_find(&ratings->rules[i], player->id);
        if (listed)
            add_chart(page, ratings->rules[i].rule, listed, career);
    }
    add_events(page, career);
    if (career->match_count) {
        add_opponents(page, career);
        add_games(page, career);
    }
    page_close(&page->html);
}

bool site_write_player(SitePage *page, Error *error) {
    const DirectoryPlayer *player = &page->site->directory.players[page->index];
    Career career;
    bool done = career_load(page->site, player->id, &career, error);
    if (done)
        add_document(page, player, &career);
    career_free(&career);
    return done;
}

bool site_write_merged(SitePage *page, Error *error) {
    (void)error;
    int64_t id = page->site->directory.merged[page->index].id;
    page_add(&page->html,
             "<!doctype html>\n<meta charset=\"utf-8\">"
             "<meta http-equiv=\"refresh\" content=\"0; url=%s%s\"><title>→</title>\n",
             page->root, address_of_player(id).text);
    site_add_player(page, id, "");
    page_add(&page->html, "\n");
    return true;
}
