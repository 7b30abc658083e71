/* PGN for rating programs: a game's tags and result, without moves, which no chess reader could
 * play. PGN's White is whoever moves first, so it is gomoku's Black. */
#pragma once

#include "arbiter/notation/scoresheet.h"
#include "arbiter/support/date.h"

/* The sheet's texts must have no control characters. */
void pgn_write(const Scoresheet *sheet, Buffer *out);

/* It borrows the text. */
typedef struct {
    const char *at;
    int line;
} PgnReader;

/* Whether a tag starts here. */
bool pgn_is_start(const char *text);
/* Goes to the first tag of the next game; false at the end. */
bool pgn_find_game(PgnReader *reader);
/* Reads that game's tags into an empty sheet, and passes them even if it fails. A game without our
 * `Reason` and `BoardSize` has its colours as c-gomoku-cli's have: Black has the black stones.
 * *day is 0 if it gives none. Errors lack their place. */
bool pgn_parse(PgnReader *reader, Scoresheet *sheet, Date *day, Error *error);
