#include "arbiter/tournament/format.h"

#include <stddef.h>

#include "arbiter/tournament/pairing.h"

const char *const format_names[] = {[FORMAT_MATCH] = "match", NULL};

static const Pairing *const pairings[] = {[FORMAT_MATCH] = &single_match_pairing};

bool format_pair(Tournament *tournament, Error *error) {
    const Pairing *pairing = pairings[tournament->rules.format];
    return pairing->all_paired(tournament) || pairing->pair(tournament, error);
}

bool format_is_finished(const Tournament *tournament) {
    /* Backwards, because the last matches are the likeliest to be under way. */
    for (int i = tournament->match_count - 1; i >= 0; i--)
        if (!match_is_over(&tournament->matches[i]))
            return false;
    return pairings[tournament->rules.format]->all_paired(tournament);
}
