#include "report/tables.h"

#include "arbiter/support/memory.h"
#include "report/phrases.h"

static const GridColumn match_columns[] = {
    {"Round", ALIGN_RIGHT}, {"Match", ALIGN_RIGHT}, {"First", ALIGN_LEFT},
    {"Score", ALIGN_LEFT},  {"Second", ALIGN_LEFT}, {"Winner", ALIGN_LEFT},
};

static const GridColumn duel_columns[] = {{"Duel", ALIGN_LEFT}, {"", ALIGN_LEFT}};

Grid table_of_standings(const Report *report, Headings *headings) {
    Columns columns = standing_columns_shown(report);
    for (int i = 0; i < columns.count; i++)
        headings->items[i] = (GridColumn){columns.items[i].heading,
                                          columns.items[i].is_text ? ALIGN_LEFT : ALIGN_RIGHT};
    Grid grid = grid_new(headings->items, columns.count);
    Buffer cell = {0};
    for (int row = 0; row < report->facts->entry_count; row++)
        for (int i = 0; i < columns.count; i++) {
            buffer_clear(&cell);
            column_describe(&columns.items[i], report, &report->standings[row], &cell);
            grid_add(&grid, "%s", buffer_text(&cell));
        }
    buffer_free(&cell);
    return grid;
}

static void add_winner(Grid *grid, const Report *report, const Match *match) {
    const char *winner = report_player(report, match, match_winner(match));
    const char *note = phrase_match_note(match);
    if (winner && !match_is_bye(match))
        grid_add(grid, *note ? "%s (%s)" : "%s%s", winner, note);
    else
        grid_add(grid, "(%s)", note);
}

static void add_match(Grid *grid, const Report *report, const Match *match) {
    const char *second = report_player(report, match, 1);
    grid_add(grid, "%d", match->round);
    grid_add(grid, "%d", match->number);
    grid_add(grid, "%s", report_player(report, match, 0));
    if (match_is_unplayed(match))
        grid_add(grid, "%s", "");
    else
        grid_add(grid, NUMBER " - " NUMBER, match_points(match, 0), match_points(match, 1));
    grid_add(grid, "%s", second ? second : "");
    add_winner(grid, report, match);
}

Grid table_of_matches(const Report *report) {
    Grid grid = grid_new(match_columns, COUNT_OF(match_columns));
    for (int i = 0; i < report->facts->match_count; i++)
        add_match(&grid, report, &report->facts->matches[i]);
    return grid;
}

static void add_figure(Grid *grid, const char *label, Phrase value) {
    grid_add(grid, "%s", label);
    grid_add(grid, "%s", value.text);
}

static void add_figures(Grid *grid, const Duel *duel) {
    const int *pairs = duel->pairs;
    add_figure(grid, "Won, drawn, lost",
               phrase_format("%d, %d, %d", duel->wins, duel->draws, duel->losses));
    if (duel->pair_count)
        add_figure(
            grid, "Pairs scoring 0 to 2",
            phrase_format("%d, %d, %d, %d, %d", pairs[0], pairs[1], pairs[2], pairs[3], pairs[4]));
    add_figure(grid, duel->pair_count ? "Logistic Elo, by pairs" : "Logistic Elo",
               phrase_format("%+.1f ± %.1f", duel->elo, duel->margin));
    add_figure(grid, "Likelihood of superiority", phrase_format("%.1f%%", 100 * duel->los));
}

static void add_test(Grid *grid, const Duel *duel, const SprtRules *rules) {
    const char *verdict = verdict_name(duel->verdict);
    add_figure(grid, "SPRT",
               phrase_format("H0 %g, H1 %g (%s Elo)", rules->bounds.elo0, rules->bounds.elo1,
                             sprt_model_names[rules->model]));
    add_figure(grid, "LLR",
               phrase_format("%.2f (%.2f to %.2f)", duel->llr, duel->lower, duel->upper));
    add_figure(grid, "Verdict", verdict ? phrase_format("%s accepted", verdict) : (Phrase){"none"});
}

Grid table_of_duel(const Report *report) {
    Grid grid = grid_new(duel_columns, COUNT_OF(duel_columns));
    const Duel *duel = report->duel;
    if (!duel || (!duel->games && !duel->is_test))
        return grid;
    grid_add(&grid, "From the side of");
    grid_add(&grid, "%s", report->facts->entries[report_duellist(report, 0)].name);
    if (duel->games)
        add_figures(&grid, duel);
    if (duel->is_test)
        add_test(&grid, duel, &report->facts->rules.sprt);
    return grid;
}

bool table_has_rows(const Grid *grid) {
    return grid->cell_count > grid->column_count;
}
