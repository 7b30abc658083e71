#include "arbiter/tournament/format.h"

#include <stddef.h>

#include "arbiter/tournament/formats/pairing.h"

static bool always(const Tournament *tournament) {
    (void)tournament;
    return true;
}

static const Pairing imported_pairing = {.all_paired = always, .ranking = {1, {CRITERION_ELO}}};

static const Pairing *const pairings[] = {
    [FORMAT_MATCH] = &single_match_pairing, [FORMAT_ROUND_ROBIN] = &round_robin_pairing,
    [FORMAT_GAUNTLET] = &gauntlet_pairing,  [FORMAT_KNOCKOUT] = &knockout_pairing,
    [FORMAT_SWISS] = &swiss_pairing,        [FORMAT_IMPORTED] = &imported_pairing,
};

static bool all_are_over(const Tournament *tournament) {
    /* Backwards, because the last matches are the likeliest to be under way. */
    for (int i = tournament->match_count - 1; i >= 0; i--)
        if (!match_is_over(&tournament->matches[i]))
            return false;
    return true;
}

bool format_is_due(const Tournament *tournament) {
    const Pairing *pairing = pairings[tournament->rules.format];
    return (!pairing->depends_on_results || all_are_over(tournament)) &&
           !pairing->all_paired(tournament);
}

/* A round may consist of byes and walkovers alone, and then the next is due at once. */
bool format_pair(Tournament *tournament, Error *error) {
    while (format_is_due(tournament))
        if (!pairings[tournament->rules.format]->pair(tournament, error))
            return false;
    return true;
}

bool format_is_finished(const Tournament *tournament) {
    return all_are_over(tournament) && pairings[tournament->rules.format]->all_paired(tournament);
}

bool format_depends_on_results(Format format) {
    return pairings[format]->depends_on_results;
}

ShortList format_ranking(const TournamentRules *rules) {
    return rules->rank_by.count ? rules->rank_by : pairings[rules->format]->ranking;
}
