#include "play/table/assignment.h"

#include <assert.h>
#include <stdlib.h>

#include "arbiter/notation/book_draw.h"
#include "arbiter/support/memory.h"

static const BookLine *copy_line(const BookLine *line) {
    if (!line)
        return NULL;
    BookLine copy = {line->count, line->number,
                     mem_copy(line->stones, (size_t)line->count * sizeof(Point))};
    return mem_copy(&copy, sizeof copy);
}

Assignment *assignment_copy(const Assignment *assignment) {
    Assignment *copy = mem_copy(assignment, sizeof *assignment);
    copy->record.actions = mem_text(assignment->record.actions);
    copy->from_book.line = copy_line(assignment->from_book.line);
    for (int seat = 0; seat < SEATS; seat++) {
        engine_share(copy->engines[seat]);
        engine_share(copy->likely_next[seat]);
    }
    return copy;
}

void assignment_free(Assignment *copy) {
    for (int seat = 0; seat < SEATS; seat++) {
        engine_free(copy->engines[seat]);
        engine_free(copy->likely_next[seat]);
    }
    if (copy->from_book.line)
        free(copy->from_book.line->stones);
    free((BookLine *)copy->from_book.line);
    free(copy->record.actions);
    free(copy);
}

bool assignment_has_engines(const Assignment *assignment) {
    return assignment->engines[SEAT_OPENER] || assignment->engines[SEAT_SECOND];
}

bool assignment_has_people(const Assignment *assignment) {
    return !assignment->engines[SEAT_OPENER] || !assignment->engines[SEAT_SECOND];
}

void assignment_set_up(const Assignment *assignment, Game *game) {
    Error error;
    bool replayed = game_record_replay(&assignment->record, game, &error);
    assert(replayed); /* the store has tried it */
    if (!assignment->record.actions && assignment->from_book.line)
        book_play(assignment->from_book, game);
}
