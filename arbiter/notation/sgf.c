#include "arbiter/notation/sgf.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "arbiter/support/marks.h"
#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"

enum { USUAL_SIZE = 15, MAX_NAME_LENGTH = 7, LARGEST_BOARD_WITH_TT_PASS = 19 };
enum { MOST_QUOTED = 20, MOVES_IN_A_LINE = 6 };

/* What the properties mean. */

typedef struct {
    Scoresheet *sheet;
    bool node_has_move;
    bool says_go, says_usual_size;
    int setup_count[2]; /* Black's stones, then White's, until they are put in order */
    Point setup[2][BOARD_MAX_POINTS];
} SgfGame;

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
        return error_set(error, ERROR_INPUT, "sgf-late-setup");
    if ((length != 2 && (length != 5 || value[2] != ':')) || !read_point(value, &from) ||
        !read_point(value + length - 2, &to))
        return error_set(error, ERROR_INPUT, "sgf-bad-point",
                         ARG_BYTES("value", value, MOST_QUOTED));
    for (int y = (int)from.y; y <= to.y; y++)
        for (int x = (int)from.x; x <= to.x; x++) {
            if (game->setup_count[side] == BOARD_MAX_POINTS)
                return error_set(error, ERROR_INPUT, "sgf-setup-too-large");
            game->setup[side][game->setup_count[side]++] = point_at(x, y);
        }
    return true;
}

/* A game is a list of moves, so the stones that were set up take turns. */
static bool play_setup(SgfGame *game, Error *error) {
    int black = game->setup_count[0];
    int white = game->setup_count[1];
    if (black != white && black != white + 1)
        return error_set(error, ERROR_INPUT, "sgf-uneven-setup", ARG_NUMBER("black", black),
                         ARG_NUMBER("white", white));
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
    size_t length = strlen(value);
    bool is_pass = length == 2
                       ? tolower((unsigned char)value[0]) == 't' && strcasecmp(value, "tt") == 0 &&
                             sheet->rules.size <= LARGEST_BOARD_WITH_TT_PASS
                       : !length || strcasecmp(value, "pass") == 0;
    if (!is_pass && (length != 2 || !read_point(value, &point)))
        return error_set(error, ERROR_INPUT, "sgf-bad-point",
                         ARG_BYTES("value", value, MOST_QUOTED));
    if (!play_setup(game, error))
        return false;
    if (sheet->move_count % 2 != side)
        return error_set(error, ERROR_INPUT, "sgf-out-of-turn",
                         ARG_NUMBER("move", sheet->move_count + 1),
                         ARG_CODE("colour", side ? "colour-white" : "colour-black"));
    game->node_has_move = true;
    return scoresheet_add_move(sheet, point, 0, error);
}

/* The two comments that c-gomoku-cli writes, as we do. */
static void take_comment(Scoresheet *sheet, const char *value) {
    const char *unit = value + (*value == '+');
    Millis time = 0; /* every move has one, and strtoll() takes five times as long */
    for (; *unit >= '0' && *unit <= '9' && time <= SCORESHEET_MAX_TIME; unit++)
        time = 10 * time + (*unit - '0');
    if (strcmp(unit, "ms") == 0 && time <= SCORESHEET_MAX_TIME)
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
        return error_set(error, ERROR_INPUT, "sgf-bad-result",
                         ARG_BYTES("value", value, MOST_QUOTED));
    }
    return true;
}

static bool take_size(Scoresheet *sheet, const char *value, Error *error) {
    char *rest;
    long long width = strtoll(value, &rest, 10);
    long long height = *rest == ':' ? strtoll(rest + 1, &rest, 10) : width;
    if (*rest || rest == value)
        return error_set(error, ERROR_INPUT, "sgf-bad-size",
                         ARG_BYTES("value", value, MOST_QUOTED));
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

/* Gomoku is 4, but KataGomo and some renju editors write Go's 1, and others 5. */
static bool take_kind(SgfGame *game, const char *value, Error *error) {
    game->says_go = strcmp(value, "1") == 0;
    return game->says_go || strcmp(value, "4") == 0 || strcmp(value, "5") == 0 ||
           error_set(error, ERROR_INPUT, "sgf-other-game", ARG_BYTES("value", value, MOST_QUOTED));
}

static bool take_property(SgfGame *game, const char *name, const char *value, Error *error) {
    if (strcmp(name, "B") == 0 || strcmp(name, "W") == 0)
        return take_move(game, name[0] == 'W', value, error);
    if (strcmp(name, "C") == 0 && game->node_has_move) {
        take_comment(game->sheet, value);
        return true;
    }
    if (strcmp(name, "AB") == 0 || strcmp(name, "AW") == 0)
        return take_setup(game, name[1] == 'W', value, error);
    if (strcmp(name, "AE") == 0)
        return error_set(error, ERROR_INPUT, "sgf-removes-stones");
    if (strcmp(name, "GM") == 0)
        return take_kind(game, value, error);
    if (strcmp(name, "SZ") == 0) {
        game->says_usual_size = strtol(value, NULL, 10) == USUAL_SIZE;
        return take_size(game->sheet, value, error);
    }
    if (strcmp(name, "RE") == 0)
        return take_result(game->sheet, value, error);
    if (strcmp(name, "RU") == 0)
        scoresheet_read_rule(game->sheet, value);
    take_text(game->sheet, name, value);
    return true;
}

/* Such as "oak x pine", which is the title of a game and not of an event. */
static bool names_only_players(const char *event, const Scoresheet *sheet) {
    return strlen(event) <= strlen(sheet->black) + strlen(" vs. ") + strlen(sheet->white) &&
           strstr(event, sheet->black) && strstr(event, sheet->white) && strchr(event, ' ');
}

static bool finish_game(SgfGame *game, Error *error) {
    Scoresheet *sheet = game->sheet;
    if (!sheet->black)
        sheet->black = mem_text("Black");
    if (!sheet->white)
        sheet->white = mem_text("White");
    if (sheet->event && names_only_players(sheet->event, sheet))
        replace(&sheet->event, "");
    sheet->may_be_go = game->says_go && !game->says_usual_size && !sheet->has_rule;
    return play_setup(game, error);
}

/* Finding the properties. */

typedef struct {
    SgfReader *reader;
    SgfGame game;
    char name[MAX_NAME_LENGTH + 1]; /* of the property being read */
    Buffer value;
    int depth;
    bool on_main_line; /* which ends at the first closing bracket */
    bool failed;
    Error *error;
} Parser;

static char take(SgfReader *reader) {
    reader->line += *reader->at == '\n';
    return *reader->at++;
}

bool sgf_is_start(const char *text) {
    return *text == '(' && text[1 + strspn(text + 1, " \t\n")] == ';';
}

bool sgf_find_game(SgfReader *reader) {
    while (*reader->at && !sgf_is_start(reader->at))
        take(reader);
    return *reader->at != '\0';
}

static void fail_at(Parser *parser, int line) {
    parser->failed = true;
    error_wrap(parser->error, "at-line", ARG_TEXT("path", parser->reader->path),
               ARG_NUMBER("line", line));
}

/* It runs from `start` to the next mark. */
static void note_stray(Parser *parser, const char *start) {
    if (!parser->game.sheet->stray)
        scoresheet_note_stray(parser->game.sheet, start, strcspn(start, "[;()\n"),
                              parser->reader->line);
}

/* Old files spell names out, as in "AddBlack", where only the capitals count. */
static void read_name(Parser *parser) {
    const char *start = parser->reader->at;
    if (*start >= 'A' && *start <= 'Z' && start[1] == '[') { /* as in every move */
        memcpy(parser->name, (char[]){*parser->reader->at++, '\0'}, 2);
        return;
    }
    bool has_capitals = false;
    while (isalpha((unsigned char)*parser->reader->at))
        has_capitals |= isupper((unsigned char)take(parser->reader)) != 0;
    bool is_short = parser->reader->at - start <= 2;
    int length = 0;
    for (const char *at = start; at < parser->reader->at && length < MAX_NAME_LENGTH; at++)
        if (is_short || !has_capitals || isupper((unsigned char)*at))
            parser->name[length++] = (char)toupper(*at);
    parser->name[length] = '\0';
    const char *next = parser->reader->at;
    if (*next != '[' && next[strspn(next, " \t\n")] != '[')
        note_stray(parser, start);
}

static void copy_plain_run(SgfReader *reader, Buffer *value) {
    const char *end = reader->at;
    while ((unsigned char)*end > ' ' && *end != ']' && *end != '\\')
        end++;
    buffer_add_bytes(value, reader->at, (size_t)(end - reader->at));
    reader->at = end;
}

/* Some programs do not escape a "]" in a name. It is part of the name if another follows before any
 * property or node could have begun. */
static bool ends_value(const char *at, bool is_name) {
    return !*at || (*at == ']' && !(is_name && at[1 + strcspn(at + 1, "[];\n")] == ']'));
}

/* As simple text: every kind of blank is a space, and none is left at either end. */
static void read_value(SgfReader *reader, Buffer *value, bool is_name) {
    buffer_clear(value);
    for (copy_plain_run(reader, value); !ends_value(reader->at, is_name);
         copy_plain_run(reader, value)) {
        char c = take(reader);
        if (c == '\\' && *reader->at && (c = take(reader)) == '\n')
            continue;
        if (!isspace((unsigned char)c))
            buffer_add_char(value, c);
        else if (value->length)
            buffer_add_char(value, ' ');
    }
    while (value->length && value->data[value->length - 1] == ' ')
        value->data[--value->length] = '\0';
}

static void read_property(Parser *parser) {
    const char *name = parser->name;
    read_value(parser->reader, &parser->value,
               name[0] == 'P' ? name[1] == 'B' || name[1] == 'W' : strcmp(name, "EV") == 0);
    if (!*parser->reader->at)
        return;
    take(parser->reader);
    if (parser->on_main_line && !parser->failed &&
        !take_property(&parser->game, parser->name, buffer_text(&parser->value), parser->error))
        fail_at(parser, parser->reader->line);
}

static void read_mark(Parser *parser) {
    char mark = take(parser->reader);
    if (mark == '[')
        read_property(parser);
    else if (mark == ';')
        parser->game.node_has_move = false;
    else if (mark == ']' || isdigit((unsigned char)mark) ||
             ((unsigned char)mark >= 0xC0 && !marks_quote_length(parser->reader->at - 1)))
        note_stray(parser, parser->reader->at - 1);
    parser->depth += (mark == '(') - (mark == ')');
    parser->on_main_line &= mark != ')';
}

/* So that a game which was cut short does not swallow those after it. */
static bool is_at_next_game(const char *at) {
    return at[0] == '(' && (strncasecmp(at, "(;FF[", 5) == 0 || strncasecmp(at, "(;GM[", 5) == 0);
}

static void read_tree(Parser *parser) {
    SgfReader *reader = parser->reader;
    do {
        if (isalpha((unsigned char)*reader->at))
            read_name(parser);
        else
            read_mark(parser);
    } while (parser->depth > 0 && *reader->at && !is_at_next_game(reader->at));
}

bool sgf_parse(SgfReader *reader, Scoresheet *sheet, Error *error) {
    int first_line = reader->line;
    Parser parser = {.reader = reader, .game.sheet = sheet, .on_main_line = true, .error = error};
    sheet->rules.size = USUAL_SIZE;
    read_tree(&parser);
    buffer_free(&parser.value);
    if (parser.failed)
        return false;
    if (parser.depth > 0)
        error_set(error, ERROR_INPUT, "sgf-cut-short");
    else if (finish_game(&parser.game, error))
        return true;
    fail_at(&parser, first_line);
    return false;
}

char *sgf_declared_encoding(const char *head) {
    const char *name = strstr(head, "(;") ? strstr(head, "CA[") : NULL;
    if (!name)
        return NULL;
    name += strlen("CA[");
    /* Chinese editors say gb2312 for any of the larger sets that grew from it. */
    return strncasecmp(name, "gb", 2) == 0 ? mem_text("GB18030")
                                           : mem_format("%.*s", (int)strcspn(name, "]"), name);
}

/* Writing. */

static void add_text(Buffer *out, const char *property, const char *text) {
    buffer_format(out, "%s[", property);
    scoresheet_add_escaped(out, text, "\\]");
    buffer_add_char(out, ']');
}

static const char *how_won(Reason reason) {
    if (reason == REASON_RESIGNATION)
        return "R";
    if (reason == REASON_TIME)
        return "T";
    return reason_is_forfeit(reason) ? "F" : "";
}

static void add_result(Buffer *out, const Scoresheet *sheet) {
    if (sheet->result == RESULT_BLACK_WINS || sheet->result == RESULT_WHITE_WINS)
        buffer_format(out, "RE[%c+%s]", sheet->result == RESULT_BLACK_WINS ? 'B' : 'W',
                      how_won(sheet->reason));
    else
        add_text(out, "RE", sheet->result == RESULT_DRAW ? "0" : "Void");
}

static void add_move(Buffer *out, const Scoresheet *sheet, int index) {
    Point point = sheet->moves[index];
    buffer_add(out, index % MOVES_IN_A_LINE ? ";" : "\n;");
    buffer_add(out, index % 2 ? "W[" : "B[");
    if (!point_equals(point, PASS_POINT)) {
        buffer_add_char(out, (char)('a' + point.x));
        buffer_add_char(out, (char)('a' + point.y));
    }
    buffer_add_char(out, ']');
    if (index < sheet->book)
        buffer_add(out, "C[opening move]");
    else if (sheet->times[index])
        buffer_format(out, "C[%lldms]", (long long)sheet->times[index]);
}

void sgf_write(const Scoresheet *sheet, Buffer *out) {
    buffer_format(out, "(;FF[4]GM[4]CA[UTF-8]SZ[%d]RU[%s]", sheet->rules.size,
                  rule_names[sheet->rules.rule]);
    add_text(out, "EV", sheet->event);
    if (sheet->date)
        add_text(out, "DT", date_text(sheet->date).text);
    if (sheet->place)
        add_text(out, "PC", sheet->place);
    buffer_format(out, "RO[%d]GN[%d.%d]", sheet->round, sheet->match, sheet->game);
    add_text(out, "PB", sheet->black);
    add_text(out, "PW", sheet->white);
    add_result(out, sheet);
    if (sheet->note)
        add_text(out, "\nXG", sheet->note);
    for (int i = 0; i < sheet->move_count; i++)
        add_move(out, sheet, i);
    buffer_add(out, ")\n");
}
