/* A game as others read it: the JSON record, and a diagram for a terminal. */
#pragma once

#include "arbiter/support/buffer.h"
#include "store/games.h"

/* Adds the record as one line of JSON, with its line end. */
bool record_write_json(const GameRecord *record, const char *tournament, const Tournament *facts,
                       Buffer *out, Error *error);
/* Adds one line with its line end, such as "Game 3: beta (X) 1-0 alpha (O), five after 41 moves".
 * Where there are several matches, it starts "Match 2, game 3". */
bool record_write_summary(const GameRecord *record, const Tournament *facts, Buffer *out,
                          Error *error);
/* Adds the final position, row 1 at the bottom, with the last move marked. */
bool record_write_diagram(const GameRecord *record, Buffer *out, Error *error);
