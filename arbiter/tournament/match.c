#include "arbiter/tournament/match.h"

#include <stddef.h>

const char *const draw_policy_names[] = {"half", "replay", NULL};

int match_side_at(int game, Seat seat) {
    return (game % 2 == 1) == (seat == SEAT_OPENER) ? 0 : 1;
}

void score_add(Score *score, Result result, int black_side) {
    score->wins[black_side] += result == RESULT_BLACK_WINS;
    score->wins[1 - black_side] += result == RESULT_WHITE_WINS;
    score->draws += result == RESULT_DRAW;
    score->double_forfeits += result == RESULT_BOTH_LOSE;
}

int score_games(const Score *score) {
    return score->wins[0] + score->wins[1] + score->draws + score->double_forfeits;
}

static int smaller(int a, int b) {
    return a < b ? a : b;
}

static bool is_bye(const Match *match) {
    return match->entries[1] == NO_ENTRY;
}

static int half_points(const Match *match, int side) {
    int draws = match->rules.draws == DRAWS_HALF ? match->score.draws : 0;
    return 2 * match->score.wins[side] + draws;
}

double match_points(const Match *match, int side) {
    return half_points(match, side) / 2.0;
}

static int games_before_cap(const Match *match) {
    const MatchRules *rules = &match->rules;
    int best_of_cap = rules->draws == DRAWS_REPLAY ? 2 * rules->best_of : rules->best_of;
    return (rules->games ? rules->games : best_of_cap) - score_games(&match->score);
}

/* The wins that take the side past half of best_of. */
static int wins_needed(const Match *match, int side) {
    int short_of_half = match->rules.best_of - half_points(match, side);
    return short_of_half < 0 ? 0 : short_of_half / 2 + 1;
}

/* Only games without a winner are ever replayed, so 2-2 ends a best of four under either policy. */
static int fewest_games_to_decide(const Match *match) {
    int unwon = match->rules.best_of - match->score.wins[0] - match->score.wins[1];
    return smaller(unwon, smaller(wins_needed(match, 0), wins_needed(match, 1)));
}

int match_games_certain(const Match *match) {
    int games = is_bye(match) ? 0 : games_before_cap(match);
    if (!match->rules.games)
        games = smaller(games, fewest_games_to_decide(match));
    return games > 0 ? games : 0;
}

bool match_is_over(const Match *match) {
    return match_games_certain(match) == 0;
}

int match_games_possible(const Match *match) {
    return match_is_over(match) ? 0 : games_before_cap(match);
}

int match_winner(const Match *match) {
    if (is_bye(match))
        return 0;
    const int *wins = match->score.wins;
    if (!match_is_over(match) || wins[0] == wins[1])
        return NO_SIDE;
    return wins[0] > wins[1] ? 0 : 1;
}

double match_worth(const Match *match, int side) {
    int winner = match_winner(match);
    if (winner != NO_SIDE)
        return winner == side ? 1 : 0;
    bool all_forfeited = match->score.double_forfeits == score_games(&match->score);
    return match_is_over(match) && !all_forfeited ? 0.5 : 0;
}
