/* The report for a terminal: a title, the standings, then the matches. */
#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "report/contents.h"
#include "report/grid.h"

/* Halves as ".5" and whole numbers bare, without the exponent that plain %g gives a million. */
#define POINTS "%.15g"

static const GridColumn standing_columns[] = {
    {"Rank", ALIGN_RIGHT},        {"Name", ALIGN_LEFT},   {"Points", ALIGN_RIGHT},
    {"Game points", ALIGN_RIGHT}, {"Won", ALIGN_RIGHT},   {"Drawn", ALIGN_RIGHT},
    {"Lost", ALIGN_RIGHT},        {"Stake", ALIGN_RIGHT}, {"Elo", ALIGN_RIGHT},
};

static const GridColumn match_columns[] = {
    {"Round", ALIGN_RIGHT}, {"Match", ALIGN_RIGHT}, {"First", ALIGN_LEFT},
    {"Score", ALIGN_LEFT},  {"Second", ALIGN_LEFT}, {"Winner", ALIGN_LEFT},
};

static void write_title(const Report *report, FILE *out) {
    const StoredTournament *tournament = &report->tournament;
    const GameRules *game = &tournament->game;
    Buffer name = {0};
    text_add_printable(&name, tournament->name, strlen(tournament->name));
    fprintf(out, "%s: %s, %" PRId64 " game%s (%s, %dx%d, %s opening)\n", buffer_text(&name),
            tournament_state_names[tournament->state], report->games, report->games == 1 ? "" : "s",
            rule_names[game->rule], game->size, game->size, opening_names[game->opening]);
    buffer_free(&name);
}

static void add_standing(Grid *grid, const Report *report, const Standing *standing) {
    grid_add(grid, "%d", standing->rank);
    grid_add(grid, "%s", report->tournament.facts.entries[standing->entry].name);
    grid_add(grid, POINTS, standing->points);
    grid_add(grid, POINTS, standing->game_points);
    grid_add(grid, "%d", standing->wins);
    grid_add(grid, "%d", standing->draws);
    grid_add(grid, "%d", standing->losses);
    grid_add(grid, "%s%" PRId64, standing->stake > 0 ? "+" : "", standing->stake);
    if (standing->rated)
        grid_add(grid, "%ld", lround(standing->elo));
    else
        grid_add(grid, "-");
}

static const char *verdict_of(const Report *report, const Match *match) {
    const char *winner = report_player(report, match, match_winner(match));
    if (winner)
        return winner;
    return match_is_over(match) ? "(drawn)" : "(unfinished)";
}

static void add_match(Grid *grid, const Report *report, const Match *match) {
    const char *second = report_player(report, match, 1);
    grid_add(grid, "%d", match->round);
    grid_add(grid, "%d", match->number);
    grid_add(grid, "%s", report_player(report, match, 0));
    if (second)
        grid_add(grid, POINTS " - " POINTS, match_points(match, 0), match_points(match, 1));
    else
        grid_add(grid, "(bye)");
    grid_add(grid, "%s", second ? second : "");
    grid_add(grid, "%s", second ? verdict_of(report, match) : "");
}

static void write_section(Grid *grid, FILE *out) {
    if (grid->cell_count > grid->column_count) {
        fputc('\n', out);
        grid_write(grid, out);
    }
    grid_free(grid);
}

void report_render_text(const Report *report, FILE *out) {
    const Tournament *facts = &report->tournament.facts;
    write_title(report, out);

    Grid standings = grid_new(standing_columns, COUNT_OF(standing_columns));
    for (int i = 0; i < facts->entry_count; i++)
        add_standing(&standings, report, &report->standings[i]);
    write_section(&standings, out);

    Grid matches = grid_new(match_columns, COUNT_OF(match_columns));
    for (int i = 0; i < facts->match_count; i++)
        add_match(&matches, report, &facts->matches[i]);
    write_section(&matches, out);
}
