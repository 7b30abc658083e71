#include "arbiter/tournament/final_score.h"

/* Takes back a game before which the match was open. The leader's wins go first, since a match
 * stays open longest while it is level. */
static bool take_back_a_game(Match *match) {
    Score *score = &match->score;
    int leader = score->wins[1] > score->wins[0];
    int *counts[] = {&score->wins[leader], &score->wins[1 - leader], &score->draws};
    for (int i = 0; i < 3; i++) {
        if (!*counts[i])
            continue;
        --*counts[i];
        if (!match_is_over(match))
            return true;
        ++*counts[i];
    }
    return false;
}

bool final_score_is_possible(MatchRules rules, Score score) {
    Match match = {.entries = {0, 1}, .rules = rules, .score = score};
    if (!match_is_over(&match))
        return false;
    while (score_games(&match.score) > 0)
        if (!take_back_a_game(&match))
            return false;
    return true;
}
