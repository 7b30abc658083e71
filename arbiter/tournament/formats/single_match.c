/* format = match: two players, one match. */
#include "arbiter/tournament/formats/pairing.h"

static bool pair(Tournament *tournament, Error *error) {
    if (tournament->entry_count != SIDES)
        return error_set(error, ERROR_REFUSED, "match-needs-two",
                         ARG_NUMBER("count", tournament->entry_count));
    tournament_add_match(tournament, 1, 0, 1);
    return true;
}

static bool all_paired(const Tournament *tournament) {
    return tournament->match_count > 0;
}

const Pairing single_match_pairing = {pair, all_paired, .ranking = USUAL_RANKING};
