/* format = gauntlet: the first entry meets each of the others, one a round, in each cycle. */
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/formats/pairing.h"

enum { CHALLENGER = 0 };

static void pair_opponents(Tournament *tournament, const Numbers *opponents) {
    int round = tournament_last_round(tournament);
    int rounds = round + tournament->rules.cycles * opponents->count;
    for (int cycle = 0; cycle < tournament->rules.cycles; cycle++) {
        for (int i = 0; i < opponents->count; i++) {
            int pair[SIDES] = {CHALLENGER, opponents->items[i]};
            bool is_reversed = cycle % 2 && !tournament->rules.in_sequence;
            pairing_add_match(tournament, ++round, rounds, pair[is_reversed], pair[!is_reversed]);
        }
    }
}

static bool check_field(const Tournament *tournament, const Numbers *opponents, Error *error) {
    if (!opponents->count)
        return error_set(error, ERROR_REFUSED, "gauntlet-needs-two");
    const Entry *challenger = &tournament->entries[CHALLENGER];
    if (challenger->status != ENTRY_ACTIVE)
        return error_set(error, ERROR_REFUSED, "challenger-is-out",
                         ARG_TEXT("player", challenger->name),
                         ARG_CODE("status", entry_status_codes[challenger->status]));
    return format_check_size(&tournament->rules, tournament->entry_count, error);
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

static int64_t matches_in_cycle(int players) {
    return players - 1;
}

const Pairing gauntlet_pairing = {pair, pairing_covers_all, USUAL_RANKING, matches_in_cycle};
