/* format = gauntlet: the first entry meets each of the others, one a round, in each cycle. */
#include "arbiter/tournament/formats/pairing.h"

enum { CHALLENGER = 0 };

static void pair_opponents(Tournament *tournament, const Numbers *opponents) {
    int round = tournament_last_round(tournament);
    int rounds = round + tournament->rules.cycles * opponents->count;
    for (int cycle = 0; cycle < tournament->rules.cycles; cycle++) {
        for (int i = 0; i < opponents->count; i++) {
            int pair[SIDES] = {CHALLENGER, opponents->items[i]};
            pairing_add_match(tournament, ++round, rounds, pair[cycle % 2], pair[1 - cycle % 2]);
        }
    }
}

static bool check_field(const Tournament *tournament, const Numbers *opponents, Error *error) {
    if (!opponents->count)
        return error_input(error, "a gauntlet needs at least two players");
    const Entry *challenger = &tournament->entries[CHALLENGER];
    if (challenger->status != ENTRY_ACTIVE)
        return error_input(error, "the gauntlet's challenger, %s, is %s", challenger->name,
                           entry_status_names[challenger->status]);
    return pairing_check_size((int64_t)tournament->rules.cycles * tournament->entry_count, error);
}

static bool pair(Tournament *tournament, Error *error) {
    Numbers opponents = {0};
    for (int i = CHALLENGER + 1; i < tournament->entry_count; i++)
        if (tournament->entries[i].status == ENTRY_ACTIVE && !tournament->entries[i].is_paired)
            numbers_add(&opponents, i);
    bool is_possible = check_field(tournament, &opponents, error);
    if (is_possible)
        pair_opponents(tournament, &opponents);
    numbers_free(&opponents);
    return is_possible;
}

const Pairing gauntlet_pairing = {pair, pairing_covers_all, .ranking = USUAL_RANKING};
