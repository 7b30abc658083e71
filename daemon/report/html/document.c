/* A tournament's report as one HTML document: its header, and the order of its sections. */
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "base/now.h"
#include "report/event_details.h"
#include "report/html/page.h"
#include "report/ladder.h"
#include "report/teams.h"

/* Where no date is given, the last game shows how long it went on. */
static void add_dates(const Page *page, const Archive *archive) {
    EventDetails details = page->report->tournament->details;
    if (!details.is_date_given && !details.end_date && archive->last_finished)
        details.end_date = date_of_moment(archive->last_finished);
    if (details.date)
        page_add(page, "<span>%s</span>", event_details_days(page->language, &details).text);
}

static void add_time(const Page *page, const char *label, const char *key) {
    const char *value = settings_find(&page->report->tournament->settings, "", key);
    if (value && strcmp(value, "none") != 0 && value[strspn(value, "0ms")])
        page_add_fact(page, label, value);
}

static void add_conditions(const Page *page) {
    const TournamentRules *rules = &page->facts->rules;
    page_add_fact(page, "report-opening",
                  phrase_opening(page->language, page->report->tournament->game.opening).text);
    if (sprt_is_set(&rules->sprt))
        page_add_fact(page, "report-match", "SPRT");
    else if (rules->match.games)
        page_add_fact(page, "report-match", phrase_games(page->language, rules->match.games).text);
    else if (!rules->last_best_of.count)
        page_add_fact(
            page, "report-match",
            phrase_say(page->language, "report-best-of", ARG_NUMBER("games", rules->match.best_of))
                .text);
    add_time(page, "report-per-move", "move_time");
    add_time(page, "report-per-game", "game_time");
    add_time(page, "report-increment", "increment");
}

static void add_header(const Page *page) {
    const StoredTournament *tournament = page->report->tournament;
    page_add(page,
             "<header><p class=\"above-title\"><span class=\"state %s\">%s</span><span>%s</span>",
             tournament_state_names[tournament->state],
             phrase_state(page->language, tournament->state).text,
             phrase_tournament_format(page->language, page->facts->rules.format).text);
    add_dates(page, page->report->archive);
    page_add(page, "</p>\n<h1>");
    page_add_text(page, tournament->name);
    page_add(page, "</h1>\n<dl class=\"facts\">");
    if (tournament->details.place)
        page_add_fact(page, "common.detail.place", tournament->details.place);
    if (tournament->details.arbiter)
        page_add_fact(page, "common.detail.arbiter", tournament->details.arbiter);
    page_add_fact(page, "report-players", phrase_format("%d", page->facts->entry_count).text);
    page_add_fact(page, "report-games-played",
                  phrase_format("%lld", (long long)page->report->games).text);
    page_add_fact(page, "report-rule", phrase_rule(page->language, tournament->game.rule).text);
    page_add_fact(page, "report-board",
                  phrase_format("%d × %d", tournament->game.size, tournament->game.size).text);
    if (!format_traits(page->facts->rules.format)->is_imported)
        add_conditions(page);
    page_say(page, "</dl><nav aria-label=\"", "\"></nav></header>\n", "report-sections");
}

/* An imported Swiss has only its rounds to show for it: each player has a match a round at most,
 * and they are too few for all to meet. */
static bool is_like_swiss(const Report *report) {
    enum { MOST_ROUNDS = 30 };
    const Tournament *facts = report->facts;
    int rounds = tournament_last_round(facts);
    if (!format_traits(facts->rules.format)->is_imported || rounds < 2 || rounds > MOST_ROUNDS ||
        rounds >= facts->entry_count - 1 || !report_ranks_by(report, CRITERION_POINTS))
        return false;
    uint32_t *played = mem_new((size_t)facts->entry_count, sizeof *played); /* a bit a round */
    uint32_t twice = 0;
    for (const Match *match = facts->matches; match < facts->matches + facts->match_count; match++)
        for (int side = 0; side < SIDES && match->entries[side] != NO_ENTRY; side++) {
            twice |= played[match->entries[side]] & 1U << match->round;
            played[match->entries[side]] |= 1U << match->round;
        }
    free(played);
    return !twice;
}

static void add_pairings(const Page *page) {
    if (format_traits(page->facts->rules.format)->has_bracket)
        page_add_bracket(page);
    else if (format_traits(page->facts->rules.format)->counts_rounds || is_like_swiss(page->report))
        page_add_rounds(page);
    else if (!format_traits(page->facts->rules.format)->is_ladder)
        page_add_crosstable(page);
}

/* The teams' standings, and then their crosstable or bracket, come before their other tables. */
static void add_teams(const Page *page) {
    static const char *const ids[] = {"teams", "ties", "best-players"};
    Printout printout = printout_new(page->language, "", NULL);
    tables_add_teams(&printout, page->report, false);
    Page of_teams = page_new(&page->report->teams->report, NULL, page->out);
    for (int i = 0; i < COUNT_OF(ids); i++) {
        page_add_table(page, &printout.tables[i], ids[i]);
        if (!i && of_teams.facts->match_count)
            add_pairings(&of_teams);
    }
    page_free(&of_teams);
    printout_free(&printout);
}

static void add_versions(const Page *page) {
    Printout printout = printout_new(page->language, "", NULL);
    printout_add(&printout, phrase_say(page->language, "report-earlier-versions").text,
                 table_of_versions(page->report), NULL);
    if (grid_has_rows(&printout.tables->grid))
        page_add_table(page, printout.tables, "versions");
    printout_free(&printout);
}

void page_add_report(const Report *report, const PageFrame *frame, FILE *out) {
    Page page = page_new(report, frame, out);
    page_open(&page, report->tournament->name);
    add_header(&page);
    page_open_main(&page);
    page_add_duel(&page);
    page_add_test_details(&page);
    if (report->teams)
        add_teams(&page);
    page_add_standings(&page);
    page_add_categories(&page);
    add_versions(&page);
    if (!report->duel && !report->teams && page.facts->match_count)
        add_pairings(&page);
    if (report->games) {
        page_add_ratings(&page);
        page_add_statistics(&page);
    }
    page_add_games(&page);
    page_close(&page);
    page_free(&page);
}

void report_render_html(const Report *report, FILE *out) {
    page_add_report(report, NULL, out);
}
