#include "arbiter/notation/scoresheet.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "arbiter/support/memory.h"

enum { MOST_QUOTED = 40 };

void scoresheet_init(Scoresheet *sheet) {
    memset(sheet, 0, offsetof(Scoresheet, moves));
}

void scoresheet_free(Scoresheet *sheet) {
    free(sheet->event);
    free(sheet->black);
    free(sheet->white);
    free(sheet->place);
    free(sheet->arbiter);
    free(sheet->label);
    free(sheet->note);
    free(sheet->stray);
    scoresheet_init(sheet);
}

bool scoresheet_add_move(Scoresheet *sheet, Point point, Millis time, Error *error) {
    if (sheet->move_count == GAME_MAX_MOVES)
        return error_set(error, ERROR_INPUT, "too-many-moves", ARG_NUMBER("most", GAME_MAX_MOVES));
    if (time < 0 || time > SCORESHEET_MAX_TIME)
        return error_set(error, ERROR_INPUT, "move-time-out-of-range",
                         ARG_NUMBER("move", sheet->move_count + 1),
                         ARG_NUMBER("most", SCORESHEET_MAX_TIME));
    sheet->moves[sheet->move_count] = point;
    sheet->times[sheet->move_count++] = time;
    return true;
}

bool scoresheet_set_size(Scoresheet *sheet, long long width, long long height, Error *error) {
    if (width != height || width < BOARD_MIN_SIZE || width > BOARD_MAX_SIZE)
        return error_set(error, ERROR_INPUT, "board-shape", ARG_NUMBER("width", width),
                         ARG_NUMBER("height", height), ARG_NUMBER("least", BOARD_MIN_SIZE),
                         ARG_NUMBER("most", BOARD_MAX_SIZE));
    sheet->rules.size = (int)width;
    return true;
}

static bool starts_with_word(const char *text, const char *word) {
    size_t length = strlen(word);
    return strncasecmp(text, word, length) == 0 && !isalpha((unsigned char)text[length]);
}

static void take_rule_if(Scoresheet *sheet, bool named, Rule rule) {
    if (named) {
        sheet->has_rule = true;
        sheet->rules.rule = rule;
    }
}

void scoresheet_read_rule(Scoresheet *sheet, const char *text) {
    /* The last to fit stands, so "caro-exact" is not "caro". */
    for (int rule = 0; rule_names[rule]; rule++)
        take_rule_if(sheet, starts_with_word(text, rule_names[rule]), (Rule)rule);
    take_rule_if(sheet, starts_with_word(text, "fastgame"), RULE_FREESTYLE);
    /* KataGomo's, which go on without a break, as in "basicruleRENJUvcnruleNOVC". */
    take_rule_if(sheet, strcasestr(text, "basicruleFREESTYLE"), RULE_FREESTYLE);
    take_rule_if(sheet, strcasestr(text, "basicruleSTANDARD"), RULE_STANDARD);
    take_rule_if(sheet, strcasestr(text, "basicruleRENJU"), RULE_RENJU);
    /* The numbers of the engine protocol's INFO rule. */
    take_rule_if(sheet, strcmp(text, "0") == 0, RULE_FREESTYLE);
    take_rule_if(sheet, strcmp(text, "1") == 0, RULE_STANDARD);
    take_rule_if(sheet, strcmp(text, "4") == 0, RULE_RENJU);
    take_rule_if(sheet, strcmp(text, "9") == 0, RULE_CARO_EXACT);
}

void scoresheet_note_stray(Scoresheet *sheet, const char *text, size_t length, int line) {
    if (sheet->stray)
        return;
    size_t kept = length < MOST_QUOTED ? length : MOST_QUOTED;
    while (kept && (text[kept] & 0xC0) == 0x80)
        kept--;
    sheet->stray = mem_format("%.*s", (int)kept, text);
    sheet->stray_line = line;
}

void scoresheet_flip(Scoresheet *sheet) {
    int size = sheet->rules.size;
    for (Point *move = sheet->moves; move < sheet->moves + sheet->move_count; move++)
        if (move->y >= 0 && move->y < size)
            *move = point_at(move->x, size - 1 - move->y);
}

int scoresheet_book_stones(const Game *game) {
    int stones = 0;
    while (stones < game->action_count && game->actions[stones].author == BY_BOOK)
        stones++;
    return stones;
}

void scoresheet_copy_play(Scoresheet *sheet, const Game *game) {
    sheet->has_rule = true;
    sheet->rules = game->rules;
    sheet->book = scoresheet_book_stones(game);
    sheet->move_count = game->move_count;
    memcpy(sheet->moves, game->moves, (size_t)game->move_count * sizeof *game->moves);
    memcpy(sheet->times, game->times, (size_t)game->move_count * sizeof *game->times);
}

void scoresheet_add_escaped(Buffer *out, const char *text, const char *marks) {
    for (; text && *text; text++) {
        if (strchr(marks, *text))
            buffer_add_char(out, '\\');
        buffer_add_char(out, *text);
    }
}
