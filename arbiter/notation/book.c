#include "arbiter/notation/book.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/notation/point.h"
#include "arbiter/support/marks.h"
#include "arbiter/support/memory.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define LINE_FORMS "write points (h8 i8 i11) or offsets from the centre (0,0, 1,0, 1,3)"

typedef struct {
    int count;
    int semicolons; /* the stones that one stands before */
    Point points[BOARD_MAX_POINTS];
} Stones;

typedef struct {
    Book *book;
    GameRules rules;
    Game game;      /* on which each line is tried */
    bool past_head; /* only the first line with text may be a title */
} Reader;

static bool ends_stones(char c) {
    return c == '\0' || c == '\r' || c == '\n' || c == '#' || c == ';';
}

/* A word processor turns a hyphen into a dash or a true minus. */
static size_t minus_length(const char *text) {
    bool is_wide = strncmp(text, "–", strlen("–")) == 0 || strncmp(text, "−", strlen("−")) == 0;
    return is_wide ? strlen("–") : *text == '-';
}

static bool read_coordinate(const char **text, int size, int *coordinate) {
    const char *digits = *text + (**text == '+' ? 1 : minus_length(*text));
    if (*digits < '0' || *digits > '9')
        return false;
    char *end;
    long offset = strtol(digits, &end, 10);
    *coordinate = offset > size ? size : size / 2 + (int)(minus_length(*text) ? -offset : offset);
    *text = end;
    return true;
}

static bool read_offset(const char **text, const char *separators, int size, Point *point) {
    const char *at = *text;
    int x;
    int y;
    if (!read_coordinate(&at, size, &x))
        return false;
    at = marks_skip(at, separators);
    if (!read_coordinate(&at, size, &y))
        return false;
    *point = point_at(x, y);
    *text = at;
    return true;
}

/* Reads stones written in the manner of the first, and returns where the last of them ends. */
static const char *read_between(const char *text, const char *separators, int size,
                                Stones *stones) {
    const char *at = point_skip_separators(text);
    bool offsets = strchr("+0123456789", *at) || minus_length(at);
    stones->semicolons = 0;
    for (stones->count = 0; stones->count < BOARD_MAX_POINTS; stones->count++) {
        Point *point = &stones->points[stones->count];
        if (!(offsets ? read_offset(&at, separators, size, point) : point_read(&at, point)))
            break;
        stones->semicolons += memchr(text, ';', (size_t)(at - text)) != NULL && stones->count;
        text = at;
        at = marks_skip(at, separators);
    }
    return text;
}

static const char *read_stones(const char *text, int size, Stones *stones) {
    return point_skip_separators(read_between(text, " \t,", size, stones));
}

/* A semicolon starts a comment, unless there is one between every two stones. Returns what follows
 * the stones. */
static const char *read_opening(const char *text, int size, Stones *stones) {
    const char *rest = point_skip_separators(read_between(text, " \t,;", size, stones));
    bool is_parted = stones->count && stones->semicolons == stones->count - 1 && ends_stones(*rest);
    return is_parted ? rest : read_stones(text, size, stones);
}

/* "h8 i9; j10" may be three stones, or two and a comment. */
static bool comment_holds_only_stones(const char *comment, int size) {
    Stones stones;
    return *comment == ';' && ends_stones(*read_stones(comment + 1, size, &stones)) && stones.count;
}

static Ruling play_stone(Game *game, Point point) {
    Action action = {.kind = ACTION_PLACE,
                     .seat = game_turn(game).seat,
                     .author = BY_BOOK,
                     .count = 1,
                     .points = {point}};
    return game_act(game, &action);
}

static bool try_stones(Reader *reader, const Stones *stones, Error *error) {
    Game *game = &reader->game;
    game_init(game, &reader->rules);
    for (int i = 0; i < stones->count; i++) {
        Ruling ruling = play_stone(game, stones->points[i]);
        if (ruling != ACCEPTED)
            return error_set(error, ERROR_INPUT, "stone-refused", ARG_NUMBER("stone", i + 1),
                             ARG_NUMBER("size", game->rules.size),
                             ARG_CODE("why", ruling_code(ruling)));
        if (game_is_over(game))
            return error_input(error, "stone %d ends the game (%s); an opening must leave it open",
                               i + 1, reason_names[game->reason]);
    }
    return true;
}

static bool add_line(Book *book, const Stones *stones, Error *error) {
    if (book->count == BOOK_MAX_LINES)
        return error_input(error, "a book may hold %d openings at most", BOOK_MAX_LINES);
    book->lines = mem_append(book->lines, book->count, sizeof *book->lines);
    BookLine *line = &book->lines[book->count++];
    line->count = stones->count;
    line->stones = mem_new((size_t)stones->count, sizeof(Point));
    memcpy(line->stones, stones->points, (size_t)stones->count * sizeof(Point));
    return true;
}

static bool read_line(Reader *reader, const char *text, Error *error) {
    Stones stones;
    const char *rest = read_opening(text, reader->rules.size, &stones);
    if (!stones.count && ends_stones(*rest))
        return true;
    bool is_title =
        !reader->past_head && !stones.count && marks_have_word(rest, strcspn(rest, "\r\n#;"));
    reader->past_head = true;
    if (is_title)
        return true;
    if (!ends_stones(*rest))
        return error_input(error, "stone %d cannot be read; " LINE_FORMS, stones.count + 1);
    if (comment_holds_only_stones(rest, reader->rules.size))
        return error_input(error, "\";\" starts a comment, but stones follow it; separate stones "
                                  "with blanks or commas, or start the comment with \"#\"");
    return try_stones(reader, &stones, error) && add_line(reader->book, &stones, error);
}

static const char *next_line(const char *text) {
    text += strcspn(text, "\r\n");
    text += *text == '\r';
    return text + (*text == '\n');
}

static bool read_lines(Reader *reader, const char *text, Error *error) {
    if (strncmp(text, "\xFF\xFE", 2) == 0 || strncmp(text, "\xFE\xFF", 2) == 0)
        return error_input(error, "1: the book is UTF-16; save it as UTF-8");
    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        text += strlen(BYTE_ORDER_MARK);
    for (int number = 1; *text; number++, text = next_line(text))
        if (!read_line(reader, text, error))
            return error_prefix(error, "%d: ", number);
    return reader->book->count || error_input(error, "1: the book has no opening; " LINE_FORMS);
}

bool book_parse(Book *book, const char *text, const GameRules *rules, Error *error) {
    *book = (Book){0};
    Reader *reader = mem_new(1, sizeof *reader);
    reader->book = book;
    reader->rules = *rules;
    reader->rules.opening = OPENING_BOOK;
    bool read = read_lines(reader, text, error);
    free(reader);
    if (!read)
        book_free(book);
    return read;
}

void book_free(Book *book) {
    for (int i = 0; i < book->count; i++)
        free(book->lines[i].stones);
    free(book->lines);
    *book = (Book){0};
}

void book_play(BookOpening opening, Game *game) {
    const BookLine *line = opening.line;
    for (int i = 0; i < line->count && !game_is_over(game); i++)
        play_stone(game, point_transform(line->stones[i], game->rules.size, opening.symmetry));
}
