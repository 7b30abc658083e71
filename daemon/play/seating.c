#include "play/seating.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"

Seating seating_new(int engine_tables) {
    return (Seating){.engine_tables = engine_tables};
}

void seating_free(Seating *seating) {
    free(seating->tables);
}

bool seating_is_empty(const Seating *seating) {
    return seating->busy_tables == 0;
}

bool seating_has_room_for_engines(const Seating *seating) {
    return seating->busy_engine_tables < seating->engine_tables;
}

int seating_take(Seating *seating, const Assignment *assignment) {
    const GameRecord *record = &assignment->record;
    bool has_engine = assignment_has_engines(assignment);
    int table = has_engine ? 0 : seating->engine_tables;
    while (table < seating->count && seating->tables[table].is_busy)
        table++;
    for (; seating->count <= table; seating->count++)
        seating->tables = mem_append(seating->tables, seating->count, sizeof(TableUse));
    seating->tables[table] =
        (TableUse){.is_busy = true,
                   .match = record->match,
                   .game = record->game,
                   .entries = {record->entries[SEAT_OPENER], record->entries[SEAT_SECOND]}};
    seating->busy_tables++;
    seating->busy_engine_tables += has_engine;
    return table;
}

void seating_clear(Seating *seating, int table) {
    seating->tables[table] = (TableUse){0};
    seating->busy_tables--;
    seating->busy_engine_tables -= table < seating->engine_tables;
}
