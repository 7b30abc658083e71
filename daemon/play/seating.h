/* Which game is at which table. The first `concurrency` tables are for games with an engine in
 * them; games between people get as many more as they need. */
#pragma once

#include "play/table/assignment.h"

typedef struct {
    bool is_busy;
    bool is_cancelled; /* its game is no longer wanted, whatever becomes of it */
    int match, game;
    int entries[SEATS];
} TableUse;

typedef struct {
    int engine_tables, busy_engine_tables, busy_tables;
    int count;
    TableUse *tables;
} Seating;

Seating seating_new(int engine_tables);
void seating_free(Seating *seating);

bool seating_is_empty(const Seating *seating);
bool seating_has_room_for_engines(const Seating *seating);
/* Returns the table's number. */
int seating_take(Seating *seating, const Assignment *assignment);
void seating_clear(Seating *seating, int table);
