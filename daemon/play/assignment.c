#include "play/assignment.h"

#include <assert.h>

#include "arbiter/notation/book_draw.h"

bool entrant_is_person(const Entrant *entrant) {
    return !entrant->config || entrant->config->kind == PLAYER_HUMAN;
}

bool assignment_has_people(const Assignment *assignment) {
    return entrant_is_person(&assignment->entrants[SEAT_OPENER]) ||
           entrant_is_person(&assignment->entrants[SEAT_SECOND]);
}

void assignment_set_up(const Assignment *assignment, Game *game) {
    Error error;
    bool replayed = game_record_replay(&assignment->record, game, &error);
    assert(replayed); /* the store has tried it */
    if (!assignment->record.actions && assignment->from_book.line)
        book_play(assignment->from_book, game);
}
