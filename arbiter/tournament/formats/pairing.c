#include "arbiter/tournament/formats/pairing.h"

Match *pairing_add_match(Tournament *tournament, int round, int rounds, int first, int second) {
    const ShortList *last = &tournament->rules.last_best_of;
    Match *match = tournament_add_match(tournament, round, first, second);
    int index = last->count - 1 - (rounds - round);
    if (index >= 0 && index < last->count) {
        match->rules.best_of = last->items[index];
        match->rules.games = 0;
    }
    return match;
}

bool pairing_covers_all(const Tournament *tournament) {
    for (int i = 0; i < tournament->entry_count; i++)
        if (tournament->entries[i].status == ENTRY_ACTIVE && !tournament->entries[i].is_paired)
            return false;
    return tournament->match_count > 0;
}
