#include "arbiter/notation/sgf.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "arbiter/notation/sgf_property.h"

enum { USUAL_SIZE = 15, MAX_NAME_LENGTH = 7 };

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

static void fail(Parser *parser) {
    parser->failed = true;
    error_prefix(parser->error, "%d: ", parser->reader->line);
}

/* Old files spell names out, as in "AddBlack", where only the capitals count. */
static void read_name(Parser *parser) {
    const char *start = parser->reader->at;
    bool has_capitals = false;
    while (isalpha((unsigned char)*parser->reader->at))
        has_capitals |= isupper((unsigned char)take(parser->reader)) != 0;
    bool is_short = parser->reader->at - start <= 2;
    int length = 0;
    for (const char *at = start; at < parser->reader->at && length < MAX_NAME_LENGTH; at++)
        if (is_short || !has_capitals || isupper((unsigned char)*at))
            parser->name[length++] = (char)toupper(*at);
    parser->name[length] = '\0';
}

static void copy_plain_run(SgfReader *reader, Buffer *value) {
    const char *start = reader->at;
    while ((unsigned char)*reader->at > ' ' && *reader->at != ']' && *reader->at != '\\')
        reader->at++;
    buffer_add_bytes(value, start, (size_t)(reader->at - start));
}

/* As simple text: every kind of blank is a space, and none is left at either end. */
static void read_value(SgfReader *reader, Buffer *value) {
    buffer_clear(value);
    for (copy_plain_run(reader, value); *reader->at && *reader->at != ']';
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
    read_value(parser->reader, &parser->value);
    if (!*parser->reader->at)
        return;
    take(parser->reader);
    if (parser->on_main_line && !parser->failed &&
        !sgf_take_property(&parser->game, parser->name, buffer_text(&parser->value), parser->error))
        fail(parser);
}

static void read_mark(Parser *parser) {
    char mark = take(parser->reader);
    if (mark == '[')
        read_property(parser);
    else if (mark == ';')
        parser->game.node_has_move = false;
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
        return error_input(error, "%d: the game is cut short: it has no closing \")\"", first_line);
    return sgf_finish(&parser.game, error) || error_prefix(error, "%d: ", first_line);
}
