#include "report/tables.h"

#include "arbiter/support/memory.h"
#include "arbiter/tournament/groups.h"
#include "report/categories.h"
#include "report/event_details.h"
#include "report/ladder.h"
#include "report/phrases.h"
#include "report/teams.h"

Grid table_of_standings(const Report *report) {
    Columns columns = standing_columns_shown(report);
    return table_of_rows(report, &columns, report->standings, report->facts->entry_count);
}

static void add_winner(Grid *grid, const Report *report, const Match *match) {
    const char *winner = report_player(report, match, match_winner(match));
    Phrase note = phrase_match_note(report, match);
    if (winner && !match_is_bye(match))
        grid_add(grid, *note.text ? "%s (%s)" : "%s%s", winner, note.text);
    else
        grid_add(grid, "(%s)", note.text);
}

static bool has_rounds(const Report *report) {
    return !format_traits(report->facts->rules.format)->is_ladder;
}

static void add_match(Grid *grid, const Report *report, const Match *match) {
    const char *second = report_player(report, match, 1);
    int forfeits = match->forfeits[0] + match->forfeits[1];
    if (has_rounds(report))
        grid_add(grid, "%d", match->round);
    grid_add(grid, "%d", match->number);
    if (report->facts->rules.groups)
        grid_add(grid, "%s", group_name(match->group));
    grid_add(grid, "%s", report_player(report, match, 0));
    if (match_is_unplayed(match))
        grid_add(grid, "%s", "");
    else if (forfeits)
        grid_add(grid, NUMBER " - " NUMBER " (%s)", match_points(match, 0), match_points(match, 1),
                 phrase_forfeits(report->language, forfeits).text);
    else
        grid_add(grid, NUMBER " - " NUMBER, match_points(match, 0), match_points(match, 1));
    grid_add(grid, "%s", second ? second : "");
    add_winner(grid, report, match);
}

Grid table_of_matches(const Report *report) {
    const char *language = report->language;
    Grid grid = grid_new();
    if (has_rounds(report))
        grid_add_column(&grid, phrase_say(language, "report-round").text, ALIGN_RIGHT);
    grid_add_column(&grid, phrase_say(language, "report-match").text, ALIGN_RIGHT);
    if (report->facts->rules.groups)
        grid_add_column(&grid, phrase_say(language, "report-group").text, ALIGN_LEFT);
    grid_add_column(&grid, phrase_say(language, "report-first").text, ALIGN_LEFT);
    grid_add_column(&grid, phrase_say(language, "report-score").text, ALIGN_LEFT);
    grid_add_column(&grid, phrase_say(language, "report-second").text, ALIGN_LEFT);
    grid_add_column(&grid, phrase_say(language, "report-winner").text, ALIGN_LEFT);
    for (int i = 0; i < report->facts->match_count; i++)
        add_match(&grid, report, &report->facts->matches[i]);
    return grid;
}

static void add_figure(Grid *grid, const Report *report, const char *label, const char *value) {
    grid_add(grid, "%s", phrase_say(report->language, label).text);
    grid_add(grid, "%s", value);
}

static void add_figures(Grid *grid, const Report *report) {
    const Duel *duel = report->duel;
    const int *pairs = duel->pairs;
    add_figure(grid, report, "report-won-drawn-lost",
               phrase_format("%d, %d, %d", duel->wins, duel->draws, duel->losses).text);
    const Match *match = report->facts->matches;
    if (report->forfeits)
        add_figure(grid, report, "report-won-lost-by-forfeit",
                   phrase_format("%d, %d", match->forfeits[1], match->forfeits[0]).text);
    if (duel->repeated_games)
        add_figure(grid, report, "report-repeated-games",
                   phrase_format("%d", duel->repeated_games).text);
    if (duel->pair_count)
        add_figure(
            grid, report, "report-pair-scores",
            phrase_format("%d, %d, %d, %d, %d", pairs[0], pairs[1], pairs[2], pairs[3], pairs[4])
                .text);
    add_figure(grid, report,
               duel->pair_count ? "report-logistic-elo-by-pairs" : "report-logistic-elo",
               phrase_format("%+.1f ± %.1f", duel->elo, duel->margin).text);
    add_figure(grid, report, "report-superiority", phrase_format("%.1f%%", 100 * duel->los).text);
}

static void add_test(Grid *grid, const Report *report) {
    const char *language = report->language;
    const Duel *duel = report->duel;
    const SprtRules *rules = &report->facts->rules.sprt;
    Phrase model = phrase_format("report-model-%s", sprt_model_names[rules->model]);
    Phrase bounds =
        phrase_say(language, "report-sprt-bounds", ARG_NUMBER("elo0", rules->bounds.elo0),
                   ARG_NUMBER("elo1", rules->bounds.elo1), ARG_CODE("model", model.text));
    Phrase llr = phrase_say(language, "report-llr-range",
                            ARG_TEXT("llr", phrase_format("%.2f", duel->llr).text),
                            ARG_TEXT("lower", phrase_format("%.2f", duel->lower).text),
                            ARG_TEXT("upper", phrase_format("%.2f", duel->upper).text));
    Phrase verdict = duel->verdict
                         ? phrase_say(language, "report-verdict-accepted",
                                      ARG_TEXT("hypothesis", verdict_name(duel->verdict)))
                         : phrase_say(language, duel->has_run_out ? "report-verdict-ran-out"
                                                                  : "report-verdict-none");
    add_figure(grid, report, "report-sprt", bounds.text);
    add_figure(grid, report, "report-llr", llr.text);
    add_figure(grid, report, "report-verdict", verdict.text);
}

Grid table_of_duel(const Report *report) {
    Grid grid = grid_new();
    grid_add_column(&grid, phrase_say(report->language, "report-duel").text, ALIGN_LEFT);
    grid_add_column(&grid, "", ALIGN_LEFT);
    const Duel *duel = report->duel;
    if (!duel || (!duel->is_test && (!duel->games || tournament_is_all_people(report->facts))))
        return grid;
    add_figure(&grid, report, "report-from-side-of",
               report->facts->entries[report_duel_entry(report, 0)].name);
    if (duel->games)
        add_figures(&grid, report);
    if (duel->is_test)
        add_test(&grid, report);
    return grid;
}

static void add_table(Printout *printout, const char *heading, Grid grid, const char *note) {
    printout_add(printout, phrase_say(printout->language, heading).text, grid, note);
}

Printout tables_of_report(const Report *report) {
    Buffer summary = {0};
    buffer_add(&summary, phrase_summary(report).text);
    event_details_describe(report, &summary);
    Printout printout = printout_new(report->language, report->tournament->name, summary.data);
    buffer_free(&summary);
    tables_add_teams(&printout, report, false);
    Buffer ranking = {0};
    phrase_add_ranking(report, true, &ranking);
    for (int group = report_first_group(report), last = report_last_group(report); group <= last;
         group++) {
        Report part = report_of_group(report, group);
        printout_add(&printout, phrase_group(report->language, group).text,
                     table_of_standings(&part), group == last ? ranking.data : NULL);
    }
    categories_add_tables(report, &printout);
    if (format_traits(report->facts->rules.format)->is_ladder)
        add_table(&printout, "report-earlier-versions", table_of_versions(report), NULL);
    add_table(&printout, "report-matches", table_of_matches(report), NULL);
    add_table(&printout, "report-head-to-head", table_of_duel(report), NULL);
    buffer_free(&ranking);
    return printout;
}
