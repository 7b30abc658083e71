#include "arbiter/notation/trf/sheet.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "arbiter/notation/trf/line.h"
#include "arbiter/support/memory.h"

/* Null if it is blank. */
static char *trimmed(const char *text, int width) {
    Buffer field = {0};
    trf_add_text(&field, text, width);
    while (field.length && field.data[field.length - 1] == ' ')
        field.data[--field.length] = '\0';
    char *copy = field.length ? mem_text(field.data + strspn(field.data, " ")) : NULL;
    buffer_free(&field);
    return copy;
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
           error_input(error,
                       "round %d should be like \"  12 w 1\" or \"0000 - H\", from column %d",
                       round, TRF_CELLS_COLUMN + 1 + (round - 1) * TRF_CELL_WIDTH);
}

static bool read_cells(const char *text, TrfPlayer *player, Error *error) {
    for (; text[strspn(text, " ")]; text += strnlen(text, TRF_CELL_WIDTH)) {
        if (player->cell_count == TRF_MAX_ROUNDS)
            return error_input(error, "it has more rounds than the limit of %d", TRF_MAX_ROUNDS);
        int index = player->cell_count++;
        player->cells = mem_append(player->cells, index, sizeof *player->cells);
        if (!read_cell(text, index + 1, &player->cells[index], error))
            return false;
    }
    return true;
}

static bool read_player(TrfSheet *sheet, const char *text, int line, Error *error) {
    TrfFields fields;
    if (!trf_line_fields(text, &fields))
        return error_input(error,
                           "the columns are out of place; TRF is lined up with spaces, with the "
                           "name from column 15, the rating from 49 and the points from 81");
    int number = number_at(fields.number);
    if (number <= 0)
        return error_input(error, "columns 5 to 8 should hold the player's number; TRF is lined up "
                                  "with spaces, not parted by tabs or semicolons");
    TrfPlayer *player = &sheet->players[number];
    if (player->line)
        return error_input(error, "player %d is already on line %d", number, player->line);
    *player = (TrfPlayer){.line = line,
                          .name = trimmed(fields.name, fields.name_width),
                          .rating = number_at(fields.rating)};
    if (player->rating < 0)
        return error_input(error, "columns 49 to 52 should hold a rating, or nothing");
    if (!read_cells(fields.cells, player, error))
        return false;
    if (player->cell_count > sheet->rounds)
        sheet->rounds = player->cell_count;
    return trf_check_size(++sheet->player_count, sheet->rounds, error);
}

static bool read_points(const char *text, double *points, Error *error) {
    return trf_read_decimal(text + strspn(text, " "), strlen(text + strspn(text, " ")), 1000,
                            points) ||
           error_input(error, "points should be a number from 0 to 1000");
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
    if (starts(text, "BBW"))
        return read_points(text + 3, &sheet->points.win, error);
    if (starts(text, "BBD"))
        return read_points(text + 3, &sheet->points.draw, error);
    if (starts(text, "BBL"))
        return read_points(text + 3, &sheet->points.loss, error);
    if (starts(text, "012") && !sheet->name)
        sheet->name = trimmed(text + 3, (int)strlen(text));
    add_note(sheet, text, line);
    return true;
}

bool trf_sheet_read(const char *text, TrfSheet *sheet, Error *error) {
    *sheet = (TrfSheet){.points = {1, 0.5, 0},
                        .players = mem_new(TRF_MAX_NUMBER + 1, sizeof(TrfPlayer))};
    text += starts(text, "\xEF\xBB\xBF") ? 3 : 0;
    for (int line = 1; *text; line++) {
        const char *end = text + strcspn(text, "\r\n");
        if (end - text > TRF_MAX_LINE_BYTES)
            return error_input(error, "line %d: it is longer than the limit of %d MiB", line,
                               TRF_MAX_LINE_BYTES >> 20);
        char *tidy = trf_line_tidy(text, end);
        bool is_read = read_line(sheet, tidy, line, error);
        free(tidy);
        if (!is_read)
            return error_prefix(error, "line %d: ", line);
        text = end + (*end != '\0') + starts(end, "\r\n");
    }
    return sheet->player_count > 0 ||
           error_input(error, "it has no players: no line begins with 001");
}

void trf_sheet_free(TrfSheet *sheet) {
    for (int number = 0; number <= TRF_MAX_NUMBER; number++) {
        free(sheet->players[number].name);
        free(sheet->players[number].cells);
    }
    free(sheet->players);
    for (int i = 0; i < sheet->note_count; i++)
        free(sheet->notes[i].text);
    free(sheet->notes);
    free(sheet->name);
}
