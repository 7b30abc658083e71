#include "arbiter/notation/trf_sheet.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "arbiter/support/memory.h"

static const char *skip(const char *text, int characters) {
    for (; *text && characters > 0; characters--)
        text += trf_character_length(text);
    return text;
}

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
    for (; text[strspn(text, " ")]; text = skip(text, TRF_CELL_WIDTH)) {
        int index = player->cell_count++;
        player->cells = mem_append(player->cells, index, sizeof *player->cells);
        if (!read_cell(text, index + 1, &player->cells[index], error))
            return false;
    }
    return true;
}

static bool read_player(TrfSheet *sheet, const char *text, int line, Error *error) {
    int number = number_at(skip(text, TRF_NUMBER_COLUMN));
    if (number <= 0)
        return error_input(error, "columns 5 to 8 should hold the player's number");
    TrfPlayer *player = &sheet->players[number];
    if (player->line)
        return error_input(error, "player %d is already on line %d", number, player->line);
    *player = (TrfPlayer){.line = line,
                          .name = trimmed(skip(text, TRF_NAME_COLUMN), TRF_NAME_WIDTH),
                          .rating = number_at(skip(text, TRF_RATING_COLUMN))};
    if (player->rating < 0)
        return error_input(error, "columns 49 to 52 should hold a rating, or nothing");
    if (!read_cells(skip(text, TRF_CELLS_COLUMN), player, error))
        return false;
    if (player->cell_count > sheet->rounds)
        sheet->rounds = player->cell_count;
    return trf_check_size(++sheet->player_count, sheet->rounds, error);
}

static bool read_points(const char *text, double *points, Error *error) {
    char *end;
    *points = strtod(text, &end);
    return (end != text && !end[strspn(end, " ")] && *points >= 0 && *points <= 1000) ||
           error_input(error, "points should be a number from 0 to 1000");
}

static bool starts(const char *text, const char *code) {
    return strncasecmp(text, code, strlen(code)) == 0;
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
    if (starts(text, TRF_NOTE)) {
        sheet->notes = mem_append(sheet->notes, sheet->note_count, sizeof *sheet->notes);
        sheet->notes[sheet->note_count++] = (TrfNote){line, text + strlen(TRF_NOTE)};
    }
    return true;
}

/* Ends the line, and returns the next. */
static char *cut_line(char *text) {
    char *end = text + strcspn(text, "\r\n");
    char *next = end + (*end != '\0') + starts(end, "\r\n");
    while (end > text && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    *end = '\0';
    return next;
}

bool trf_sheet_read(const char *text, TrfSheet *sheet, Error *error) {
    *sheet = (TrfSheet){.text = mem_text(starts(text, "\xEF\xBB\xBF") ? text + 3 : text),
                        .points = {1, 0.5, 0},
                        .players = mem_new(TRF_MAX_NUMBER + 1, sizeof(TrfPlayer))};
    char *next = sheet->text;
    for (int line = 1; *next; line++) {
        char *start = next;
        next = cut_line(start);
        if (!read_line(sheet, start, line, error))
            return error_prefix(error, "line %d: ", line);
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
    free(sheet->notes);
    free(sheet->name);
    free(sheet->text);
}
