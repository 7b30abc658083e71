/* A game as others read it: the JSON record, and a diagram for a terminal. */
#pragma once

#include <jansson.h>

#include "arbiter/support/buffer.h"
#include "config/config.h"
#include "store/games/games.h"

/* What a record says of its tournament. It borrows all of it. */
typedef struct {
    const char *name;
    const Tournament *facts;
    EventDetails details;
} RecordContext;

RecordContext record_context_of_stored(const StoredTournament *tournament);
RecordContext record_context_of_config(const Config *config, const Tournament *facts);

/* A new reference. `game` is the record, replayed. */
json_t *record_value(const GameRecord *record, RecordContext context, const Game *game);
/* Sets "event", and "pairings": the match itself, and the byes and walkovers next to it. The first
 * record of each match has them, so that the records alone give the standings back. */
void record_add_context(json_t *record, RecordContext context, int match);
/* Adds the record as one line of JSON, with its line end. */
bool record_write_json(const GameRecord *record, RecordContext context, Buffer *out, Error *error);
/* Adds one line with its line end, such as "Game 3: beta (X) 1-0 alpha (O), five after 41 moves".
 * Where there are several matches, it starts "Match 2, game 3". In the terminal's language. */
bool record_write_summary(const GameRecord *record, const Tournament *facts, Buffer *out,
                          Error *error);
/* Adds the final position, row 1 at the bottom, with the last move marked. */
bool record_write_diagram(const GameRecord *record, Buffer *out, Error *error);
