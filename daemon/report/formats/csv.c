/* The standings, or another table, for a spreadsheet, as RFC 4180 has it. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "base/text.h"
#include "report/categories.h"
#include "report/columns.h"
#include "report/phrases.h"
#include "report/printout.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* A leading tab or CR cannot hide one, since control characters are spelled out before this. */
static bool reads_as_formula(const char *text) {
    text += strspn(text, " ");
    return *text && strchr("=+-@", *text);
}

/* Semicolons are quoted too: they part the cells where the comma is the decimal mark. */
static void add_text(Buffer *out, const char *raw) {
    Buffer printable = {0};
    text_add_printable(&printable, raw, strlen(raw));
    const char *text = buffer_text(&printable);
    const char *quote = strpbrk(text, "\",;") ? "\"" : "";
    buffer_format(out, "%s%s", quote, reads_as_formula(text) ? "'" : "");
    for (const char *at = text; *at; at++) {
        if (*at == '"' || (*at == ';' && reads_as_formula(at + 1)))
            buffer_add(out, *at == '"' ? "\"\"" : ";'");
        else
            buffer_add_char(out, *at);
    }
    buffer_add(out, quote);
    buffer_free(&printable);
}

/* What the other formats have in further tables, or under the title. */
enum {
    CATEGORY_RANK,
    SEX,
    SEX_RANK,
    CLUB_RANK,
    CLUB_POINTS,
    TEAM_RANK,
    TEAM_BOARD_POINTS,
    TEAM_POINTS,
    DATE,
    END_DATE,
    PLACE,
    ARBITER,
    EXTRAS
};
static const char *const extra_keys[EXTRAS] = {
    "category_rank",     "sex",         "sex_rank", "club_rank", "club_points", "team_rank",
    "team_board_points", "team_points", "date",     "end_date",  "place",       "arbiter"};

/* The columns after those of the standings. Only those that somebody fills are written. */
typedef struct {
    const Report *report;
    CategoryPlace *places;
    DateText date, end_date;
    bool is_filled[EXTRAS];
    int tie_rounds;
    const Match **ties;
} ExtraColumns;

static Cell rank_cell(int rank) {
    return (Cell){NULL, rank ? (double)rank : NAN};
}

static Cell extra_cell(const ExtraColumns *extras, int column, int entry) {
    const CategoryPlace *place = &extras->places[entry];
    const EventDetails *details = &extras->report->tournament->details;
    const TeamReport *teams = extras->report->teams;
    const TieRecord *team = teams ? &teams->records[teams->teams.team_of[entry]] : NULL;
    const Cell cells[EXTRAS] = {
        [CATEGORY_RANK] = rank_cell(place->category_rank),
        [SEX] = {extras->report->facts->entries[entry].details[DETAIL_SEX], NAN},
        [SEX_RANK] = rank_cell(place->sex_rank),
        [CLUB_RANK] = rank_cell(place->club_rank),
        [CLUB_POINTS] = {NULL, place->club_rank ? place->club_points : NAN},
        [TEAM_RANK] = rank_cell(team ? team->standing->rank : 0),
        [TEAM_BOARD_POINTS] = {NULL, team ? team->board_points : NAN},
        [TEAM_POINTS] = {NULL, team ? team->standing->points : NAN},
        [DATE] = {details->is_date_given ? extras->date.text : NULL, NAN},
        [END_DATE] = {details->end_date ? extras->end_date.text : NULL, NAN},
        [PLACE] = {details->place, NAN},
        [ARBITER] = {details->arbiter, NAN},
    };
    return cells[column];
}

static ExtraColumns extras_of(const Report *report) {
    const EventDetails *details = &report->tournament->details;
    ExtraColumns extras = {report, categories_places(report), date_text(details->date),
                           date_text(details->end_date), .tie_rounds = 0};
    for (int column = 0; column < EXTRAS; column++)
        for (int entry = 0; entry < report->facts->entry_count; entry++) {
            Cell cell = extra_cell(&extras, column, entry);
            extras.is_filled[column] |= cell.text || isfinite(cell.number);
        }
    return extras;
}

static void add_cell(Buffer *out, Cell cell) {
    buffer_add_char(out, ',');
    if (cell.text)
        add_text(out, cell.text);
    else if (isfinite(cell.number))
        buffer_format(out, NUMBER, cell.number);
}

/* A team's tie of each round, as two columns. */

static int tie_rounds(const Report *report) {
    return report->teams ? tournament_last_round(&report->teams->teams.field) : 0;
}

/* By team and then by round, with null where it has none. To free(). */
static const Match **index_ties(const Report *report, int rounds) {
    if (!rounds)
        return NULL;
    const Tournament *field = &report->teams->teams.field;
    const Match **ties =
        (const Match **)mem_new((size_t)field->entry_count * (size_t)rounds, sizeof(Match *));
    for (const Match *tie = field->matches; tie < field->matches + field->match_count; tie++)
        for (int side = 0; side < SIDES && tie->entries[side] != NO_ENTRY; side++)
            ties[tie->entries[side] * rounds + tie->round - 1] = tie;
    return ties;
}

static void add_ties(Buffer *out, const ExtraColumns *extras, int entry) {
    for (int round = 0; round < extras->tie_rounds; round++) {
        const Teams *teams = &extras->report->teams->teams;
        int team = teams->team_of[entry];
        const Match *tie = extras->ties[team * extras->tie_rounds + round];
        int side = tie ? match_side_of(tie, team) : NO_SIDE;
        bool has_opponent = tie && !match_is_bye(tie);
        add_cell(
            out,
            (Cell){has_opponent ? teams->field.entries[tie->entries[1 - side]].name : NULL, NAN});
        add_cell(out, (Cell){NULL, tie && match_is_over(tie) ? tie->boards.points[side] : NAN});
    }
}

static void add_row(Buffer *out, const Columns *columns, const ExtraColumns *extras, int row) {
    const Standing *standing = &extras->report->standings[row];
    buffer_add_number(out, row + 1);
    for (int i = 0; i < columns->count; i++)
        add_cell(out, column_cell(&columns->items[i], extras->report, standing));
    for (int i = 0; i < EXTRAS; i++)
        if (extras->is_filled[i])
            add_cell(out, extra_cell(extras, i, standing->entry));
    add_ties(out, extras, standing->entry);
    buffer_add(out, "\r\n");
}

/* Excel takes a file for UTF-8 only by its byte order mark, which a plain reader makes part of the
 * first heading. So the mark is there only if it is needed, and that column only counts the rows.
 */
static void write_marked(Buffer *text, FILE *out) {
    fprintf(out, "%s%s", text_is_ascii(text->data) ? "" : BYTE_ORDER_MARK, text->data);
    buffer_free(text);
}

void report_render_csv(const Report *report, FILE *out) {
    Columns columns = standing_columns_all(report);
    Buffer text = {0};
    buffer_add(&text, "row");
    for (int i = 0; i < columns.count; i++)
        buffer_format(&text, ",%s", columns.items[i].key);
    ExtraColumns extras = extras_of(report);
    for (int i = 0; i < EXTRAS; i++)
        if (extras.is_filled[i])
            buffer_format(&text, ",%s", extra_keys[i]);
    extras.tie_rounds = tie_rounds(report);
    extras.ties = index_ties(report, extras.tie_rounds);
    for (int round = 1; round <= extras.tie_rounds; round++)
        buffer_format(&text, ",tie_%d_opponent,tie_%d_board_points", round, round);
    buffer_add(&text, "\r\n");
    for (int row = 0; row < report->facts->entry_count; row++)
        add_row(&text, &columns, &extras, row);
    free((void *)extras.ties);
    free(extras.places);
    write_marked(&text, out);
}

void printout_render_csv(const Printout *printout, FILE *out) {
    const Grid *grid = &printout->tables->grid;
    Buffer text = {0};
    buffer_add(&text, "row");
    for (int i = 0; i < grid->cell_count; i++) {
        if (i && i % grid->column_count == 0)
            buffer_format(&text, "\r\n%d", i / grid->column_count);
        buffer_add_char(&text, ',');
        if (isfinite(grid_number(grid, i)))
            buffer_format(&text, NUMBER, grid_number(grid, i));
        else
            add_text(&text, grid->cells[i]);
    }
    buffer_add(&text, "\r\n");
    write_marked(&text, out);
}
