/* In a small field the best round may leave no legal one later: after three rounds, six players can
 * be two triangles of strangers. A bounded search tries the later rounds out, on the assumption
 * that the same players stay. */
#include "arbiter/tournament/swiss/field.h"

enum { MAX_SEATS = 24, MAX_STEPS = 200000 };

/* A seat is a player's place or, after them all, the bye. Sets of seats are bits. */
typedef struct {
    uint32_t all;
    uint32_t strangers[MAX_SEATS];
    int mates[MAX_SEATS]; /* of the first round tried */
    int steps;
} Plan;

static void toggle(Plan *plan, int a, int b) {
    plan->strangers[a] ^= 1U << b;
    plan->strangers[b] ^= 1U << a;
}

/* Pairs those who wait, nearest places first, and then `rounds` more rounds. */
static bool complete(Plan *plan, uint32_t waiting, int rounds) {
    if (!waiting)
        return rounds == 0 || complete(plan, plan->all, rounds - 1);
    int upper = __builtin_ctz(waiting);
    for (uint32_t left = plan->strangers[upper] & waiting; left; left &= left - 1) {
        int lower = __builtin_ctz(left);
        if (++plan->steps > MAX_STEPS)
            return false;
        toggle(plan, upper, lower);
        if (complete(plan, waiting & ~(1U << upper | 1U << lower), rounds)) {
            plan->mates[upper] = lower;
            plan->mates[lower] = upper;
            return true;
        }
        toggle(plan, upper, lower);
    }
    return false;
}

static Plan plan_for(const SwissField *field, bool has_bye) {
    int players = field->count + has_bye;
    Plan plan = {.all = (1U << (players + has_bye)) - 1};
    for (int upper = 0; upper < players; upper++) {
        for (int lower = upper + 1; lower < players; lower++)
            if (swiss_may_meet(field, upper, lower))
                toggle(&plan, upper, lower);
        if (has_bye && upper < field->count && !field->players[upper].had_bye)
            toggle(&plan, upper, players);
    }
    return plan;
}

void swiss_look_ahead(const SwissField *field, bool has_bye, int rounds_after, int *mates) {
    if (field->count + 2 * has_bye > MAX_SEATS)
        return;
    Plan other = plan_for(field, has_bye), chosen = other;
    for (int upper = 0; upper < field->count; upper++)
        if (upper < mates[upper])
            toggle(&chosen, upper, mates[upper]);
    if (complete(&chosen, 0, rounds_after) ||
        !complete(&other, (1U << field->count) - 1, rounds_after))
        return;
    for (int place = 0; place < field->count; place++)
        mates[place] = other.mates[place];
}
