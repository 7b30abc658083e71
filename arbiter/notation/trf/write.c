#include <limits.h>
#include <math.h>
#include <stdlib.h>

#include "arbiter/notation/trf/cell.h"
#include "arbiter/notation/trf/note.h"
#include "arbiter/notation/trf/teams.h"
#include "arbiter/notation/trf/trf.h"
#include "arbiter/support/memory.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/groups.h"
#include "arbiter/tournament/standings.h"

static const double MAX_SCORE = 99.9; /* its field is four characters wide */
static const TrfCell ABSENT = {0, '-', 'Z'};

typedef struct {
    const Tournament *tournament;
    Numbers seeding;
    int *numbers; /* by entry */
    int *columns; /* by match, from 1 */
    int rounds;
    TrfCell *cells; /* a row of `rounds` for each entry */
    MatchPoints points;
    bool has_details; /* of the players, which a pairing program is not given */
} TrfLayout;

static TrfCell *row_of(const TrfLayout *layout, int entry) {
    return layout->cells + (size_t)entry * (size_t)layout->rounds;
}

/* A match stands in the column of its round, or later if one of its players has that filled: in a
 * gauntlet or an imported league a player may have many matches in a round. */
static void choose_columns(TrfLayout *layout) {
    const Tournament *tournament = layout->tournament;
    int *filled = mem_new((size_t)tournament->entry_count, sizeof *filled);
    for (int i = 0; i < tournament->match_count; i++) {
        const Match *match = &tournament->matches[i];
        int first = match->entries[0], second = match->entries[!match_is_bye(match)];
        int free_column = 1 + (filled[first] > filled[second] ? filled[first] : filled[second]);
        int column = match->round > free_column ? match->round : free_column;
        layout->columns[i] = filled[first] = filled[second] = column;
        if (column > layout->rounds)
            layout->rounds = column;
    }
    free(filled);
}

static void fill_cells(TrfLayout *layout) {
    const Tournament *tournament = layout->tournament;
    size_t count = (size_t)tournament->entry_count * (size_t)layout->rounds;
    layout->cells = mem_new(count, sizeof *layout->cells);
    for (size_t i = 0; i < count; i++)
        layout->cells[i] = ABSENT;
    for (int i = 0; i < tournament->match_count; i++) {
        const Match *match = &tournament->matches[i];
        for (int side = 0; side < SIDES && match->entries[side] != NO_ENTRY; side++) {
            TrfCell *cell = &row_of(layout, match->entries[side])[layout->columns[i] - 1];
            if (!match_is_bye(match))
                *cell = (TrfCell){layout->numbers[match->entries[1 - side]], "wb"[side], ' '};
            cell->result = trf_result_of(tournament, match, side);
        }
    }
}

/* Pairing programs add up the cells, and refuse a score that differs. So points that would not fit
 * their fields give way to the usual ones; the notes keep the real values. */
static MatchPoints points_that_fit(MatchPoints points, int rounds) {
    const double values[] = {points.win, points.draw, points.loss};
    for (int i = 0; i < COUNT_OF(values); i++)
        if (values[i] * rounds > MAX_SCORE || fabs(remainder(values[i] * 10, 1)) > 1e-9)
            return (MatchPoints){1, 0.5, 0};
    return points;
}

static bool lay_out(TrfLayout *layout, const Tournament *tournament, Error *error) {
    *layout = (TrfLayout){.tournament = tournament,
                          .seeding = tournament_seeding(tournament),
                          .numbers = mem_new((size_t)tournament->entry_count, sizeof(int)),
                          .columns = mem_new((size_t)tournament->match_count, sizeof(int))};
    for (int i = 0; i < layout->seeding.count; i++)
        layout->numbers[layout->seeding.items[i]] = i + 1;
    choose_columns(layout);
    if (!trf_check_size(tournament->entry_count, layout->rounds, error))
        return false;
    fill_cells(layout);
    layout->points = points_that_fit(tournament->rules.points, layout->rounds);
    return true;
}

static void layout_free(TrfLayout *layout) {
    numbers_free(&layout->seeding);
    free(layout->numbers);
    free(layout->columns);
    free(layout->cells);
}

static void write_cell(TrfCell cell, Buffer *out) {
    buffer_format(out, cell.opponent ? "  %4d %c %c" : "  %04d %c %c", cell.opponent, cell.colour,
                  cell.result);
}

/* Without the line's end. */
static void write_player(const TrfLayout *layout, int entry, int rank, Buffer *out) {
    const Entry *player = &layout->tournament->entries[entry];
    const TrfCell *row = row_of(layout, entry);
    double score = 0;
    for (int i = 0; i < layout->rounds; i++)
        score += trf_result_points(row[i].result, &layout->points);
    static char *const no_details[DETAIL_KINDS];
    char *const *details = layout->has_details ? player->details : no_details;
    buffer_format(out, "001 %4d %c    ", layout->numbers[entry], trf_sex_letter(details));
    int width = trf_add_text(out, player->name, TRF_NAME_WIDTH);
    buffer_format(out, "%*s %4.0d", TRF_NAME_WIDTH - width, "",
                  player->rating < TRF_MAX_NUMBER ? player->rating : TRF_MAX_NUMBER);
    trf_write_player_details(details, out);
    buffer_format(out, "%4.*f %4d", score < MAX_SCORE + 0.05, fmin(score, TRF_MAX_NUMBER), rank);
    for (int i = 0; i < layout->rounds; i++)
        write_cell(row[i], out);
}

static void write_head(const TrfLayout *layout, const char *name, int rounds, Buffer *out) {
    const MatchPoints *points = &layout->points;
    buffer_add(out, "012 ");
    trf_add_text(out, name ? name : "", INT_MAX);
    buffer_format(out, "\r\n062 %d\r\nXXR %d\r\nXXC white1\r\n", layout->seeding.count, rounds);
    if (points->win != 1 || points->draw != 0.5 || points->loss != 0)
        buffer_format(out, "BBW %4.1f\r\nBBD %4.1f\r\nBBL %4.1f\r\nBBU %4.1f\r\n", points->win,
                      points->draw, points->loss, points->win);
}

static void write_line(const char *code, const char *text, Buffer *out) {
    if (!text)
        return;
    buffer_format(out, "%s ", code);
    trf_add_text(out, text, INT_MAX);
    buffer_add(out, "\r\n");
}

/* Without it, FIDE's checker guesses the format from the numbers of players and rounds. */
static void write_format(Format format, Buffer *out) {
    if (format == FORMAT_SWISS || format == FORMAT_ROUND_ROBIN)
        write_line("092", format == FORMAT_SWISS ? "Swiss System" : "Round Robin", out);
}

static void write_event(const EventDetails *details, Buffer *out) {
    DateText first = date_text_with(details->date, '/'),
             last = date_text_with(details->end_date, '/');
    write_line("022", details->place, out);
    write_line("042", details->date ? first.text : NULL, out);
    write_line("052", details->end_date ? last.text : NULL, out);
    write_line("102", details->arbiter, out);
}

static void write_ranked_players(const TrfLayout *layout, Buffer *out) {
    int count = layout->seeding.count;
    Standing *rows = standings_compute(layout->tournament);
    int *ranks = mem_new((size_t)count, sizeof *ranks);
    for (int i = 0; i < count; i++)
        ranks[rows[i].entry] = rows[i].rank;
    for (int i = 0; i < count; i++) {
        write_player(layout, layout->seeding.items[i], ranks[layout->seeding.items[i]], out);
        buffer_add(out, "\r\n");
    }
    free(ranks);
    free(rows);
}

static void write_notes(const TrfLayout *layout, const char *name, bool is_unrated, Buffer *out) {
    const Tournament *tournament = layout->tournament;
    trf_note_write_rules(&tournament->rules, name, out);
    if (is_unrated)
        buffer_add(out, TRF_NOTE TRF_UNRATED "\r\n");
    Numbers groups = groups_of(tournament);
    for (int entry = 0; entry < tournament->entry_count; entry++) {
        trf_note_write_player(layout->numbers[entry], &tournament->entries[entry], out);
        trf_note_write_details(layout->numbers[entry], &tournament->entries[entry], out);
        trf_note_write_standing(layout->numbers[entry], &tournament->entries[entry],
                                groups.items[entry], out);
    }
    numbers_free(&groups);
    for (int i = 0; i < tournament->match_count; i++) {
        const Match *match = &tournament->matches[i];
        TrfPlace place = {layout->columns[i], layout->numbers[match->entries[0]]};
        trf_note_write_match(place, match, out);
    }
}

bool trf_write(const Tournament *tournament, const char *name, const EventDetails *details,
               Buffer *out, Error *error) {
    TrfLayout layout;
    bool fits = lay_out(&layout, tournament, error);
    layout.has_details = true;
    if (fits) {
        int planned =
            format_traits(tournament->rules.format)->counts_rounds ? tournament->rules.rounds : 0;
        write_head(&layout, name, planned > layout.rounds ? planned : layout.rounds, out);
        write_format(tournament->rules.format, out);
        if (details)
            write_event(details, out);
        write_ranked_players(&layout, out);
        trf_teams_write(tournament, layout.numbers, out);
        write_notes(&layout, name, details && details->is_unrated, out);
    }
    layout_free(&layout);
    return fits;
}

/* A cell filled in ahead keeps a player out of the round. */
static void write_request_for(const TrfLayout *layout, int entry, Buffer *out) {
    const Entry *player = &layout->tournament->entries[entry];
    int round = layout->rounds + 1;
    write_player(layout, entry, layout->numbers[entry], out);
    if (!entry_can_play(player, round))
        write_cell(ABSENT, out);
    buffer_add(out, "\r\n");
    for (int i = 0; i < player->avoids.count; i++)
        buffer_format(out, "XXP %d %d\r\n", layout->numbers[entry],
                      layout->numbers[player->avoids.items[i]]);
}

bool trf_write_request(const Tournament *tournament, int rounds, Buffer *out, Error *error) {
    TrfLayout layout;
    bool fits = lay_out(&layout, tournament, error);
    if (fits) {
        write_head(&layout, "Pairing request", rounds, out);
        for (int i = 0; i < layout.seeding.count; i++)
            write_request_for(&layout, layout.seeding.items[i], out);
    }
    layout_free(&layout);
    return fits;
}
