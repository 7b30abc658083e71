#include "arbiter/tournament/round.h"

#include <stddef.h>

int round_current(const Tournament *tournament) {
    int current = 0;
    for (int i = 0; i < tournament->match_count; i++) {
        const Match *match = &tournament->matches[i];
        if ((!current || match->round < current) && !match_is_over(match))
            current = match->round;
    }
    return current ? current : tournament_last_round(tournament);
}

bool round_waits(const Tournament *tournament, int round) {
    return tournament->rules.rounds_by_hand && round > tournament->started_round;
}

Match *round_match_of(const Tournament *tournament, int round, int entry) {
    for (int i = 0; i < tournament->match_count; i++) {
        Match *match = &tournament->matches[i];
        if (match->round == round && match_side_of(match, entry) != NO_SIDE)
            return match;
    }
    return NULL;
}

bool round_match_has_result(const Tournament *tournament, const Match *match) {
    for (int side = 0; side < SIDES && !match_is_bye(match); side++)
        if (match_has_defaulted(match, side) &&
            entry_is_present(&tournament->entries[match->entries[side]], match->round))
            return true;
    return score_games(&match->score) > 0;
}

static void mark_paired_entries(Tournament *tournament) {
    for (int i = 0; i < tournament->entry_count; i++)
        tournament->entries[i].is_paired = false;
    for (int i = 0; i < tournament->match_count; i++)
        for (int side = 0; side < SIDES && tournament->matches[i].entries[side] != NO_ENTRY; side++)
            tournament->entries[tournament->matches[i].entries[side]].is_paired = true;
}

void round_take_last_away(Tournament *tournament) {
    int last = tournament_last_round(tournament);
    while (tournament->match_count &&
           tournament->matches[tournament->match_count - 1].round == last)
        tournament->match_count--;
    if (last && tournament->started_round >= last)
        tournament->started_round = last - 1;
    mark_paired_entries(tournament);
}
