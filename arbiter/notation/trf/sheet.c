#include "arbiter/notation/trf/sheet.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "arbiter/notation/trf/cell.h"
#include "arbiter/support/marks.h"
#include "arbiter/support/memory.h"

/* Where the fields of a player's line start. Each may be the end of the line. */
typedef struct {
    const char *number, *name, *rating, *cells;
    int name_width; /* in characters */
} PlayerFields;

/* The decimal mark in a player's points, which shows where the later columns are. */
enum { MARK_COLUMN = 82, POINTS_DIGITS = 2 };

/* U+0300 to U+036F, which decomposed Vietnamese is full of. */
static bool is_accent(const char *text) {
    return *text == '\xCC' || (*text == '\xCD' && (unsigned char)text[1] < 0xB0);
}

static int count_characters(const char *at, const char *end, bool with_accents) {
    int count = 0;
    for (; at < end; at += trf_character_length(at))
        count += with_accents || !is_accent(at);
    return count;
}

/* Null if the line has no points such as "3.5" past the name. */
static const char *find_mark(const char *line) {
    const char *least = line + strnlen(line, TRF_RATING_COLUMN);
    for (const char *at = line + strlen(line); at-- > least;)
        if ((*at == '.' || *at == ',') && isdigit((unsigned char)at[-1]) &&
            isdigit((unsigned char)at[1]) && (at[2] == ' ' || !at[2]))
            return at > trf_skip(line, TRF_RATING_COLUMN) ? at : NULL;
    return NULL;
}

static bool is_aligned(const char *line) {
    const char *mark = find_mark(line);
    return mark && count_characters(line, mark, false) == MARK_COLUMN;
}

static char *expand_tabs(const char *at, const char *end, int tab_width) {
    Buffer line = {0};
    for (int column = 0; at < end; at++) {
        int width = *at == '\t' ? tab_width - column % tab_width : 1;
        for (int i = 0; i < width; i++)
            buffer_add_char(&line, (char)(*at == '\t' ? ' ' : *at));
        column += (*at & 0xC0) == 0x80 || is_accent(at) ? 0 : width;
    }
    return buffer_take(&line);
}

/* The width of a tab is the one that brings a player's columns into place. */
static char *without_tabs(const char *start, const char *end) {
    static const int widths[] = {8, 4};
    bool has_tabs = memchr(start, '\t', (size_t)(end - start)) != NULL;
    for (int i = 0; has_tabs && i < COUNT_OF(widths); i++) {
        char *line = expand_tabs(start, end, widths[i]);
        if (is_aligned(line))
            return line;
        free(line);
    }
    return expand_tabs(start, end, 1);
}

/* A copy to free(), without indentation, tabs, or a spreadsheet's quotes and empty cells. */
static char *tidy_line(const char *start, const char *end) {
    while (end > start && strchr(" \t;,", end[-1]))
        end--;
    while (start < end && strchr(" \t", *start))
        start++;
    if (start < end && marks_quote_length(start)) {
        start += marks_quote_length(start);
        const char *last = end - 1;
        while (last > start && (*last & 0xC0) == 0x80)
            last--;
        end = last >= start && marks_quote_length(last) ? last : end;
    }
    return without_tabs(start, end);
}

/* Programs pad a name by its bytes, its characters or its letters, and people retype it. */
static bool follow_mark(const char *mark, PlayerFields *fields) {
    const char *points = mark - POINTS_DIGITS;
    while (points > fields->name && isdigit((unsigned char)points[-1]))
        points--;
    if (points - fields->name <= MARK_COLUMN - POINTS_DIGITS - TRF_RATING_COLUMN)
        return false;
    fields->rating = points - (MARK_COLUMN - POINTS_DIGITS - TRF_RATING_COLUMN);
    fields->cells = trf_skip(mark, TRF_CELLS_COLUMN - MARK_COLUMN);
    fields->name_width = count_characters(fields->name, fields->rating, true);
    const char *name_end = fields->rating;
    while (name_end > fields->name && name_end[-1] == ' ')
        name_end--;
    return name_end < fields->rating && fields->rating[TRF_NUMBER_WIDTH] == ' ' &&
           count_characters(fields->name, name_end, false) <= TRF_NAME_WIDTH;
}

/* False if the columns are out of place, and it cannot be told where they went. */
static bool find_fields(const char *line, PlayerFields *fields) {
    *fields = (PlayerFields){trf_skip(line, TRF_NUMBER_COLUMN), trf_skip(line, TRF_NAME_COLUMN),
                             trf_skip(line, TRF_RATING_COLUMN), trf_skip(line, TRF_CELLS_COLUMN),
                             TRF_NAME_WIDTH};
    const char *mark = find_mark(line);
    return !mark || mark == trf_skip(line, MARK_COLUMN) || follow_mark(mark, fields);
}

/* A blank field is 0, and anything but digits is -1. */
static int number_at(const char *text) {
    char field[TRF_NUMBER_WIDTH + 1] = {0};
    memcpy(field, text, strnlen(text, TRF_NUMBER_WIDTH));
    const char *digits = field + strspn(field, " ");
    const char *end = digits + strspn(digits, "0123456789");
    return end[strspn(end, " ")] ? -1 : (int)strtol(digits, NULL, 10);
}

/* W, D and L are games that were not rated, which is all the same here. */
static char plain_result(char letter) {
    static const char letters[] = "WDL";
    int upper = toupper((unsigned char)letter);
    const char *found = strchr(letters, upper);
    return (char)(found ? "1=0"[found - letters] : upper);
}

static bool read_cell(const char *text, int round, TrfCell *cell, Error *error) {
    char field[TRF_CELL_WIDTH + 1] = "          ";
    memcpy(field, text, strnlen(text, TRF_CELL_WIDTH));
    *cell =
        (TrfCell){number_at(field), (char)tolower((unsigned char)field[5]), plain_result(field[7])};
    bool is_sound = cell->opponent >= 0 && strchr("wb- ", cell->colour) &&
                    strchr(cell->opponent ? "1=0+- " : "1=0+- UFHZ", cell->result) &&
                    field[4] == ' ' && field[6] == ' ' && field[8] == ' ' && field[9] == ' ';
    return is_sound ||
           error_set(error, ERROR_INPUT, "trf-bad-cell", ARG_NUMBER("round", round),
                     ARG_NUMBER("column", TRF_CELLS_COLUMN + 1 + (round - 1) * TRF_CELL_WIDTH));
}

static bool read_cells(const char *text, TrfPlayer *player, Error *error) {
    for (; text[strspn(text, " ")]; text += strnlen(text, TRF_CELL_WIDTH)) {
        if (player->cell_count == TRF_MAX_ROUNDS)
            return error_set(error, ERROR_INPUT, "trf-too-many-rounds",
                             ARG_NUMBER("most", TRF_MAX_ROUNDS));
        int index = player->cell_count++;
        player->cells = mem_append(player->cells, index, sizeof *player->cells);
        if (!read_cell(text, index + 1, &player->cells[index], error))
            return false;
    }
    return true;
}

/* Its field is at a fixed distance from the rating's, wherever that has moved. */
static void read_total(const PlayerFields *fields, TrfPlayer *player) {
    const char *start = trf_skip(fields->rating, MARK_COLUMN - POINTS_DIGITS - TRF_RATING_COLUMN);
    const char *digits = start + strspn(start, " ");
    player->has_total =
        digits - start < TRF_NUMBER_WIDTH &&
        trf_read_decimal(digits, strcspn(digits, " "), TRF_MAX_NUMBER, &player->total);
}

static bool read_player(TrfSheet *sheet, const char *text, int line, Error *error) {
    PlayerFields fields;
    if (!find_fields(text, &fields))
        return error_set(error, ERROR_INPUT, "trf-columns-moved");
    int number = number_at(fields.number);
    if (number <= 0)
        return error_set(error, ERROR_INPUT, "trf-no-number");
    TrfPlayer *player = &sheet->players[number];
    if (player->line)
        return error_set(error, ERROR_INPUT, "trf-player-twice", ARG_NUMBER("number", number),
                         ARG_NUMBER("other_line", player->line));
    *player = (TrfPlayer){.line = line,
                          .name = trf_read_text(fields.name, fields.name_width),
                          .rating = number_at(fields.rating)};
    if (player->rating < 0)
        return error_set(error, ERROR_INPUT, "trf-bad-rating");
    read_total(&fields, player);
    trf_read_player_details(text, fields.rating, player->details);
    if (!read_cells(fields.cells, player, error))
        return false;
    if (player->cell_count > sheet->rounds)
        sheet->rounds = player->cell_count;
    return trf_check_size(++sheet->player_count, sheet->rounds, error);
}

static bool starts(const char *text, const char *code) {
    return strncasecmp(text, code, strlen(code)) == 0;
}

/* What follows the word, which may be in any case; null if the text does not begin with it. */
static const char *after_word(const char *text, const char *word) {
    text += strspn(text, " ");
    return starts(text, word) ? text + strlen(word) : NULL;
}

static void add_note(TrfSheet *sheet, const char *text, int line) {
    const char *hashes = starts(text, "012") ? NULL : strstr(text, "###");
    const char *words = hashes ? after_word(hashes + strspn(hashes, "#"), "gomokud ") : NULL;
    if (!words)
        return;
    sheet->notes = mem_append(sheet->notes, sheet->note_count, sizeof *sheet->notes);
    sheet->notes[sheet->note_count++] = (TrfNote){line, mem_text(words + strspn(words, " "))};
}

static bool read_line(TrfSheet *sheet, const char *text, int line, Error *error) {
    if (starts(text, "001"))
        return read_player(sheet, text, line, error);
    TrfTeam team = {.line = line};
    if (sheet->team_count <= TRF_MAX_NUMBER && trf_team_read(text, &team)) {
        sheet->teams = mem_append(sheet->teams, sheet->team_count, sizeof team);
        sheet->teams[sheet->team_count++] = team;
        return true;
    }
    if (trf_points_is_line(text))
        return trf_points_read_line(&sheet->points, text, error);
    const struct {
        const char *code;
        char **text;
    } heads[] = {{"012", &sheet->name},     {"022", &sheet->place}, {"042", &sheet->date},
                 {"052", &sheet->end_date}, {"092", &sheet->type},  {"102", &sheet->arbiter},
                 {"192", &sheet->type_code}};
    for (int i = 0; i < COUNT_OF(heads); i++)
        if (starts(text, heads[i].code) && !*heads[i].text)
            *heads[i].text = trf_read_text(text + 3, (int)strlen(text));
    add_note(sheet, text, line);
    return true;
}

static bool read_raw_line(TrfSheet *sheet, const char *start, const char *end, int line,
                          Error *error) {
    if (end - start > TRF_MAX_LINE_BYTES)
        return error_set(error, ERROR_INPUT, "trf-line-too-long",
                         ARG_NUMBER("most", TRF_MAX_LINE_BYTES >> 20));
    char *tidy = tidy_line(start, end);
    bool is_read = read_line(sheet, tidy, line, error);
    free(tidy);
    return is_read;
}

bool trf_sheet_blame(const TrfSheet *sheet, int line, Error *error) {
    return error_wrap(error, "at-line", ARG_TEXT("path", sheet->path), ARG_NUMBER("line", line));
}

bool trf_sheet_read(const char *path, const char *text, TrfSheet *sheet, Error *error) {
    *sheet = (TrfSheet){.path = path, .players = mem_new(TRF_MAX_NUMBER + 1, sizeof(TrfPlayer))};
    text += starts(text, "\xEF\xBB\xBF") ? 3 : 0;
    for (int line = 1; *text; line++) {
        const char *end = text + strcspn(text, "\r\n");
        if (!read_raw_line(sheet, text, end, line, error))
            return trf_sheet_blame(sheet, line, error);
        text = end + (*end != '\0') + starts(end, "\r\n");
    }
    if (sheet->player_count)
        return true;
    error_set(error, ERROR_INPUT, "trf-no-players");
    return trf_sheet_blame(sheet, 1, error);
}

void trf_sheet_free(TrfSheet *sheet) {
    for (int number = 0; number <= TRF_MAX_NUMBER; number++) {
        free(sheet->players[number].name);
        free(sheet->players[number].cells);
        details_free(sheet->players[number].details);
    }
    free(sheet->players);
    for (int i = 0; i < sheet->note_count; i++)
        free(sheet->notes[i].text);
    free(sheet->notes);
    for (int i = 0; i < sheet->team_count; i++)
        trf_team_free(&sheet->teams[i]);
    free(sheet->teams);
    free(sheet->name);
    free(sheet->type);
    free(sheet->type_code);
    free(sheet->date);
    free(sheet->end_date);
    free(sheet->place);
    free(sheet->arbiter);
}

static const double ROUNDING = 0.051; /* a total has one decimal */

static double sum_of(const TrfPlayer *player, const TrfPoints *points, int rounds) {
    double sum = 0;
    for (int i = 0; i < player->cell_count && i < rounds; i++)
        sum += trf_points_of_cell(points, player->cells[i]);
    return sum;
}

/* Some programs count a bye that is announced for the next round, and some do not. */
static bool adds_up(const TrfPlayer *player, const TrfPoints *points, int rounds) {
    return !player->has_total || fabs(player->total - sum_of(player, points, rounds)) < ROUNDING ||
           fabs(player->total - sum_of(player, points, player->cell_count)) < ROUNDING;
}

/* The first player whose total is wrong, or null. */
static const TrfPlayer *find_wrong(const TrfSheet *sheet, const TrfPoints *points, int rounds) {
    for (int number = 1; number <= TRF_MAX_NUMBER; number++)
        if (!adds_up(&sheet->players[number], points, rounds))
            return &sheet->players[number];
    return NULL;
}

static bool infer_points(TrfSheet *sheet, int rounds) {
    /* A win, a draw, a loss and the allocated bye. */
    static const double common[][4] = {{1, 0.5, 0, 0.5}, {1, 0.5, 0, 0}, {2, 1, 0, 2}, {2, 1, 0, 1},
                                       {3, 1, 0, 3},     {3, 1, 0, 1},   {3, 2, 1, 3}};
    for (int kind = 0; kind < TRF_POINT_KINDS; kind++)
        if (sheet->points.is_stated[kind])
            return false;
    for (int i = 0; i < COUNT_OF(common); i++) {
        TrfPoints points = {.is_stated = {true, true, true, true}};
        memcpy(points.values, common[i], sizeof common[i]);
        if (!find_wrong(sheet, &points, rounds)) {
            sheet->points = points;
            return true;
        }
    }
    return false;
}

void trf_totals_check(TrfSheet *sheet, int rounds, Sentence *remark) {
    const TrfPlayer *wrong = find_wrong(sheet, &sheet->points, rounds);
    if (!wrong)
        return;
    bool is_inferred = infer_points(sheet, rounds);
    MatchPoints played = trf_points_of_match(&sheet->points);
    Sentence system;
    sentence_set(&system, "trf-point-system", ARG_NUMBER("win", played.win),
                 ARG_NUMBER("draw", played.draw), ARG_NUMBER("loss", played.loss),
                 ARG_NUMBER("bye", trf_points_for(&sheet->points, TRF_ALLOCATED_BYE)));
    if (is_inferred)
        sentence_set(remark, "trf-points-inferred", ARG_SENTENCE("system", &system));
    else
        sentence_set(remark, "trf-total-differs", ARG_TEXT("player", wrong->name),
                     ARG_NUMBER("total", wrong->total),
                     ARG_NUMBER("sum", sum_of(wrong, &sheet->points, rounds)),
                     ARG_SENTENCE("system", &system));
    sentence_set(remark, "at-line", ARG_TEXT("path", sheet->path), ARG_NUMBER("line", wrong->line),
                 ARG_SENTENCE("cause", remark));
}
