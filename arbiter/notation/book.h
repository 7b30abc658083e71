/* An opening book: one opening a line, as `h8i8i11`, `h8 i8 i11` or offsets from the centre. */
#pragma once

#include "arbiter/game/game.h"
#include "arbiter/support/error.h"

enum { BOOK_MAX_LINES = 1000000 };

typedef struct {
    int count;
    int number; /* of its line in the file */
    Point *stones;
} BookLine;

typedef struct {
    int count;
    BookLine *lines;
    int title_line; /* the one that was passed over as a title, or 0 */
} Book;

typedef struct {
    const BookLine *line;
    int symmetry; /* as point_transform() takes it; 0 leaves the line as written */
} BookOpening;

typedef enum { BOOK_IN_FILE_ORDER, BOOK_SHUFFLED } BookOrder;

/* Every line must be legal under `rules` and leave the game open. Errors read "SOURCE:LINE: ". */
bool book_parse(Book *book, const char *source, const char *text, const GameRules *rules,
                Error *error);
void book_free(Book *book);

/* Places the line's stones, BY_BOOK, in a game fresh from game_init(). */
void book_play(BookOpening opening, Game *game);
