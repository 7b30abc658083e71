/* SGF, version 4, for gomoku (GM[4]). A point's letters are its x and y, so h8 is "hh". */
#pragma once

#include "arbiter/notation/scoresheet.h"

/* A place in a collection, whose text it borrows. */
typedef struct {
    const char *at;
    int line;         /* from 1 */
    const char *path; /* for errors */
} SgfReader;

/* Whether a game tree starts here. */
bool sgf_is_start(const char *text);
/* Moves to the start of the next game, or returns false. */
bool sgf_find_game(SgfReader *reader);
/* Reads its main line into a fresh sheet, which the caller frees. The reader gets past the game
 * even if it is bad. */
bool sgf_parse(SgfReader *reader, Scoresheet *sheet, Error *error);
/* What CA names in the first bytes of a file, to free(); or null. */
char *sgf_declared_encoding(const char *head);
/* The sheet's texts must have no control characters. */
void sgf_write(const Scoresheet *sheet, Buffer *out);
