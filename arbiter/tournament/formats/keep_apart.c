#include "arbiter/tournament/formats/keep_apart.h"

#include "arbiter/tournament/groups.h"

enum { OF_ONE_CLUB = 1, OF_ONE_GROUP = 3 }; /* two of the first weigh less than the second */

static void exchange(int *a, int *b) {
    int first = *a;
    *a = *b;
    *b = first;
}

/* If one group has more than half of those who play, its best take the byes of others. */
static void move_byes(const Entry *entries, Numbers *field, int byes) {
    int playing[MAX_GROUPS + 1] = {0}, largest = 1, half = (field->count - byes) / SIDES;
    for (int i = byes; i < field->count; i++)
        playing[entries[field->items[i]].from_group]++;
    for (int group = 1; group <= MAX_GROUPS; group++)
        largest = playing[group] > playing[largest] ? group : largest;
    for (int bye = byes - 1, best = byes; bye >= 0 && playing[largest] > half; bye--) {
        if (entries[field->items[bye]].from_group == largest)
            continue;
        while (entries[field->items[best]].from_group != largest)
            best++;
        exchange(&field->items[bye], &field->items[best]);
        playing[largest]--;
    }
}

static int closeness(const Tournament *tournament, int first, int second) {
    const Entry *a = &tournament->entries[first], *b = &tournament->entries[second];
    return OF_ONE_GROUP * (a->from_group && a->from_group == b->from_group) +
           OF_ONE_CLUB * (tournament->rules.keeps_clubs_apart && entries_are_clubmates(a, b));
}

/* Exchanges the match's lower seed with that of the nearest match where this does some good. */
static bool part_match(const Tournament *tournament, int *seeds, int count, int match) {
    int *lower = &seeds[count - 1 - match], own = closeness(tournament, seeds[match], *lower);
    for (int step = 1; own && step < count; step++) {
        int other = step % 2 ? match + (step + 1) / 2 : match - step / 2;
        if (other < 0 || other >= count / SIDES)
            continue;
        int *other_lower = &seeds[count - 1 - other];
        if (closeness(tournament, seeds[match], *other_lower) +
                closeness(tournament, seeds[other], *lower) <
            own + closeness(tournament, seeds[other], *other_lower)) {
            exchange(lower, other_lower);
            return true;
        }
    }
    return false;
}

void keep_apart(const Tournament *tournament, Numbers *field, int byes) {
    move_byes(tournament->entries, field, byes);
    int count = field->count - byes;
    for (bool is_better = true; is_better;) {
        is_better = false;
        for (int match = 0; match < count / SIDES; match++)
            is_better |= part_match(tournament, field->items + byes, count, match);
    }
}
