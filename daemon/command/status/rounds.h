/* The `rounds` of a tournament's status: each match with its games and its table. There may be a
 * million, so they are read and written a round at a time, off the main loop. */
#pragma once

#include <stdio.h>

#include "play/runner.h"
#include "store/store.h"

/* What only the main loop knows of the matches: their games at the tables, as they stand now. */
typedef struct TableStates TableStates;

TableStates *table_states_of(const Runner *runner);
void table_states_free(TableStates *tables);

typedef struct {
    Store *store; /* in a snapshot */
    TournamentId id;
    const Tournament *facts; /* of that snapshot; it needs no matches */
    TableStates *tables;
    int first, last;
} RoundRange;

/* Writes the items of a JSON list. */
bool status_rounds_write(const RoundRange *range, FILE *out, Error *error);
