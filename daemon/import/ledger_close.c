/* The part of ledger.h that tidies up once every game is in. */
#include <limits.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "import/ledger.h"
#include "store/field.h"

typedef struct {
    int position, index;
} Place;

static int by_position(const void *left, const void *right) {
    const Place *a = left;
    const Place *b = right;
    return a->position != b->position ? a->position - b->position : a->index - b->index;
}

static int by_number(const void *left, const void *right) {
    return ((const Booking *)left)->match.number - ((const Booking *)right)->match.number;
}

static void move_entries(Ledger *ledger, const int *new_indexes) {
    for (int i = 0; i < ledger->booking_count; i++) {
        int *sides = ledger->bookings[i].match.entries;
        for (int side = 0; side < SIDES && sides[side] != NO_ENTRY; side++)
            sides[side] = new_indexes[sides[side]];
        ledger->bookings[i].is_changed = true;
    }
}

/* Players who tie are listed in the order of entering, so it is part of the standings. */
static bool order_entries(Ledger *ledger, Error *error) {
    const Tournament *facts = &ledger->stored.facts;
    size_t count = (size_t)facts->entry_count;
    Place *places = mem_new(count, sizeof *places);
    int *new_indexes = mem_new(count, sizeof *new_indexes);
    for (int i = 0; i < facts->entry_count; i++)
        places[i] = (Place){ledger->positions.items[i] ? ledger->positions.items[i] : INT_MAX, i};
    qsort(places, count, sizeof *places, by_position);
    bool done = store_release_names(ledger->store, ledger->stored.id, error);
    for (int i = 0; done && i < facts->entry_count; i++) {
        new_indexes[places[i].index] = i;
        done = store_save_entry(ledger->store, ledger->stored.id, i,
                                &facts->entries[places[i].index], error);
    }
    move_entries(ledger, new_indexes);
    free(new_indexes);
    free(places);
    return done;
}

static bool save_booking(Ledger *ledger, Booking *booking, int number, Error *error) {
    Match *match = &booking->match;
    int old_number = match->number;
    match->number = number;
    if (!booking->has_terms || (!match->rules.best_of && !match->rules.is_decisive))
        match->rules.games = score_games(&match->score);
    if (old_number != number)
        return store_renumber_match(ledger->store, ledger->stored.id, old_number, match, error);
    return !booking->is_changed || store_save_match(ledger->store, ledger->stored.id, match, error);
}

bool ledger_close(Ledger *ledger, Error *error) {
    bool done = !ledger->is_new || order_entries(ledger, error);
    if (ledger->booking_count)
        qsort(ledger->bookings, (size_t)ledger->booking_count, sizeof(Booking), by_number);
    for (int i = 0; done && i < ledger->booking_count; i++)
        done = save_booking(ledger, &ledger->bookings[i], i + 1, error);
    return done && store_describe_import(ledger->store, ledger->stored.id,
                                         &ledger->stored.facts.rules, &ledger->stored.game, error);
}
