#include "arbiter/notation/sgf_property.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"

enum { LARGEST_BOARD_WITH_TT_PASS = 19 };

static bool read_point(const char *text, Point *point) {
    if (!isalpha((unsigned char)text[0]) || !isalpha((unsigned char)text[1]))
        return false;
    *point = point_at(tolower(text[0]) - 'a', tolower(text[1]) - 'a');
    return true;
}

/* A point, or a rectangle such as "aa:bc". */
static bool take_setup(SgfGame *game, int side, const char *value, Error *error) {
    Point from;
    Point to;
    size_t length = strlen(value);
    if (game->sheet->move_count)
        return error_input(error, "stones are set up after the first move");
    if ((length != 2 && (length != 5 || value[2] != ':')) || !read_point(value, &from) ||
        !read_point(value + length - 2, &to))
        return error_input(error, "\"%.20s\" is not a point such as hh", value);
    for (int y = (int)from.y; y <= to.y; y++)
        for (int x = (int)from.x; x <= to.x; x++) {
            if (game->setup_count[side] == BOARD_MAX_POINTS)
                return error_input(error, "more stones are set up than any board holds");
            game->setup[side][game->setup_count[side]++] = point_at(x, y);
        }
    return true;
}

/* A game is a list of moves, so the stones that were set up take turns. */
static bool play_setup(SgfGame *game, Error *error) {
    int black = game->setup_count[0];
    int white = game->setup_count[1];
    if (black != white && black != white + 1)
        return error_input(error,
                           "%d black and %d white stones are set up; Black must have as many as "
                           "White, or one more",
                           black, white);
    for (int i = 0; i < black + white; i++)
        if (!scoresheet_add_move(game->sheet, game->setup[i % 2][i / 2], 0, error))
            return false;
    game->sheet->book += black + white;
    game->setup_count[0] = game->setup_count[1] = 0;
    return true;
}

static bool take_move(SgfGame *game, int side, const char *value, Error *error) {
    Scoresheet *sheet = game->sheet;
    Point point = PASS_POINT;
    bool is_pass =
        !*value || strcasecmp(value, "pass") == 0 ||
        (strcasecmp(value, "tt") == 0 && sheet->rules.size <= LARGEST_BOARD_WITH_TT_PASS);
    if (!is_pass && (strlen(value) != 2 || !read_point(value, &point)))
        return error_input(error, "\"%.20s\" is not a point such as hh", value);
    if (!play_setup(game, error))
        return false;
    if (sheet->move_count % 2 != side)
        return error_input(error, "move %d is %s's; Black moves first, and the two take turns",
                           sheet->move_count + 1, side ? "White" : "Black");
    game->node_has_move = true;
    return scoresheet_add_move(sheet, point, 0, error);
}

/* The two comments that c-gomoku-cli writes, as we do. */
static void take_comment(Scoresheet *sheet, const char *value) {
    char *unit;
    long long time = strtoll(value, &unit, 10);
    if (strcmp(unit, "ms") == 0 && time >= 0 && time <= SCORESHEET_MAX_TIME)
        sheet->times[sheet->move_count - 1] = time;
    else if (strcasecmp(value, "opening move") == 0 && sheet->book == sheet->move_count - 1)
        sheet->book++;
}

static bool take_result(Scoresheet *sheet, const char *value, Error *error) {
    static const char *const draws[] = {"0", "draw", "d", "jigo", "=", "1/2-1/2", NULL};
    static const char *const unknowns[] = {"", "?", "void", "unknown", "*", NULL};
    static const char *const winners[] = {"b", "w", "black", "white", NULL};
    const char *plus = strchrnul(value, '+');
    char *word = mem_format("%.*s", (int)strcspn(value, "+ "), value);
    int winner = names_find(winners, word);
    free(word);
    int how = *plus ? toupper((unsigned char)plus[1]) : 0;
    if (winner >= 0) {
        sheet->result = winner % 2 ? RESULT_WHITE_WINS : RESULT_BLACK_WINS;
        sheet->reason = how == 'R' ? REASON_RESIGNATION : how == 'T' ? REASON_TIME : REASON_OPEN;
    } else if (names_find(draws, value) >= 0) {
        sheet->result = RESULT_DRAW;
    } else if (names_find(unknowns, value) < 0) {
        return error_input(error, "RE[%.20s] is not a result such as B+, W+R or 0", value);
    }
    return true;
}

static bool take_size(Scoresheet *sheet, const char *value, Error *error) {
    char *rest;
    long long width = strtoll(value, &rest, 10);
    long long height = *rest == ':' ? strtoll(rest + 1, &rest, 10) : width;
    if (*rest || rest == value)
        return error_input(error, "SZ[%.20s] is not a board size such as 15", value);
    return scoresheet_set_size(sheet, width, height, error);
}

static void replace(char **text, const char *value) {
    free(*text);
    *text = *value ? mem_text(value) : NULL;
}

static void take_text(Scoresheet *sheet, const char *name, const char *value) {
    static const char *const names[] = {"PB", "PW", "EV", "XG", NULL};
    static const char *const labels[] = {"DT", "GN", "RO", NULL};
    char **texts[] = {&sheet->black, &sheet->white, &sheet->event, &sheet->note};
    int index = names_find(names, name);
    if (index >= 0) {
        replace(texts[index], value);
    } else if (names_find(labels, name) >= 0) {
        char *label = mem_format("%.400s%s[%.100s]", sheet->label ? sheet->label : "", name, value);
        free(sheet->label);
        sheet->label = label;
    }
}

bool sgf_take_property(SgfGame *game, const char *name, const char *value, Error *error) {
    if (strcmp(name, "B") == 0 || strcmp(name, "W") == 0)
        return take_move(game, name[0] == 'W', value, error);
    if (strcmp(name, "C") == 0 && game->node_has_move) {
        take_comment(game->sheet, value);
        return true;
    }
    if (strcmp(name, "AB") == 0 || strcmp(name, "AW") == 0)
        return take_setup(game, name[1] == 'W', value, error);
    if (strcmp(name, "AE") == 0)
        return error_input(error, "AE takes stones off the board, which no game does");
    if (strcmp(name, "GM") == 0 && strcmp(value, "4") != 0)
        return error_input(error, "GM[%.20s] is another game; gomoku and renju are GM[4]", value);
    if (strcmp(name, "SZ") == 0)
        return take_size(game->sheet, value, error);
    if (strcmp(name, "RE") == 0)
        return take_result(game->sheet, value, error);
    if (strcmp(name, "RU") == 0)
        scoresheet_read_rule(game->sheet, value);
    take_text(game->sheet, name, value);
    return true;
}

bool sgf_finish(SgfGame *game, Error *error) {
    Scoresheet *sheet = game->sheet;
    if (!sheet->black)
        sheet->black = mem_text("Black");
    if (!sheet->white)
        sheet->white = mem_text("White");
    return play_setup(game, error);
}
