#include "arbiter/notation/book.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/notation/point.h"
#include "arbiter/support/marks.h"
#include "arbiter/support/memory.h"

typedef struct {
    int count;
    int semicolons; /* the stones that one stands before */
    Point points[BOARD_MAX_POINTS];
} Stones;

typedef struct {
    Book *book;
    GameRules rules;
    Game game; /* on which each line is tried */
    int line;
    bool past_head; /* only the first line with text may be a title */
} BookReader;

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

static bool try_stones(BookReader *reader, const Stones *stones, Error *error) {
    Game *game = &reader->game;
    game_init(game, &reader->rules);
    for (int i = 0; i < stones->count; i++) {
        Ruling ruling = play_stone(game, stones->points[i]);
        if (ruling != ACCEPTED)
            return error_set(error, ERROR_INPUT, "stone-refused", ARG_NUMBER("stone", i + 1),
                             ARG_NUMBER("size", game->rules.size),
                             ARG_CODE("why", ruling_code(ruling)));
        if (game_is_over(game))
            return error_set(error, ERROR_INPUT, "book-stone-ends-game", ARG_NUMBER("stone", i + 1),
                             ARG_TEXT("reason", reason_names[game->reason]));
    }
    return true;
}

static bool add_line(Book *book, int number, const Stones *stones, Error *error) {
    if (book->count == BOOK_MAX_LINES)
        return error_set(error, ERROR_INPUT, "book-too-long", ARG_NUMBER("limit", BOOK_MAX_LINES));
    book->lines = mem_append(book->lines, book->count, sizeof *book->lines);
    BookLine *line = &book->lines[book->count++];
    line->count = stones->count;
    line->number = number;
    line->stones = mem_new((size_t)stones->count, sizeof(Point));
    memcpy(line->stones, stones->points, (size_t)stones->count * sizeof(Point));
    return true;
}

static bool read_line(BookReader *reader, const char *text, Error *error) {
    Stones stones;
    const char *rest = read_opening(text, reader->rules.size, &stones);
    if (!stones.count && ends_stones(*rest))
        return true;
    bool is_title =
        !reader->past_head && !stones.count && marks_have_word(rest, strcspn(rest, "\r\n#;"));
    reader->past_head = true;
    if (is_title) {
        reader->book->title_line = reader->line;
        return true;
    }
    if (!ends_stones(*rest))
        return error_set(error, ERROR_INPUT, "book-stone-unreadable",
                         ARG_NUMBER("stone", stones.count + 1));
    if (comment_holds_only_stones(rest, reader->rules.size))
        return error_set(error, ERROR_INPUT, "book-stones-in-comment");
    return try_stones(reader, &stones, error) &&
           add_line(reader->book, reader->line, &stones, error);
}

static const char *next_line(const char *text) {
    text += strcspn(text, "\r\n");
    text += *text == '\r';
    return text + (*text == '\n');
}

static bool read_lines(BookReader *reader, const char *text, Error *error) {
    for (reader->line = 1; *text; reader->line++, text = next_line(text))
        if (!read_line(reader, text, error))
            return false;
    reader->line = 1;
    return reader->book->count || error_set(error, ERROR_INPUT, "book-empty");
}

bool book_parse(Book *book, const char *source, const char *text, const GameRules *rules,
                Error *error) {
    *book = (Book){0};
    BookReader *reader = mem_new(1, sizeof *reader);
    reader->book = book;
    reader->rules = *rules;
    reader->rules.opening = OPENING_BOOK;
    bool read =
        read_lines(reader, text, error) ||
        error_wrap(error, "at-line", ARG_TEXT("path", source), ARG_NUMBER("line", reader->line));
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
