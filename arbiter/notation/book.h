/* An opening book: one opening a line, as `h8i8i11`, `h8 i8 i11` or offsets from the centre. */
#pragma once

#include "arbiter/game/game.h"
#include "arbiter/support/error.h"

enum { BOOK_MAX_LINES = 1000000 };

typedef struct {
    int count;
    Point *stones;
} BookLine;

typedef struct {
    int count;
    BookLine *lines;
} Book;

typedef enum { BOOK_IN_FILE_ORDER, BOOK_SHUFFLED } BookOrder;

/* Every line must be legal under `rules` and leave the game open. Errors read "LINE: ...". */
bool book_parse(Book *book, const char *text, const GameRules *rules, Error *error);
void book_free(Book *book);

/* The line for a game of a match, both from 1. The two games of a pair share a line. */
const BookLine *book_line_for(const Book *book, int game);
/* Places the line's stones, BY_BOOK, in a game fresh from game_init(). */
void book_play(const BookLine *line, Game *game);
