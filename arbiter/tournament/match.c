#include "arbiter/tournament/match.h"

#include <stddef.h>

const char *const draw_policy_names[] = {"half", "replay", NULL};
const char *const bye_kind_names[] = {"allocated", "requested", "rest", NULL};
const char *const match_ending_names[] = {
    "none", "closed", "cancelled", "first-defaulted", "second-defaulted", "both-defaulted", NULL};

int match_side_at(int game, Seat seat) {
    return (game % 2 == 1) == (seat == SEAT_OPENER) ? 0 : 1;
}

int64_t match_game_in_sequence(const Match *match, int game) {
    int length = match->rules.games ? match->rules.games : match->rules.best_of;
    return (int64_t)(match->number - 1) * length + game;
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

bool match_is_bye(const Match *match) {
    return match->entries[1] == NO_ENTRY;
}

int match_side_of(const Match *match, int entry) {
    if (match->entries[0] == entry)
        return 0;
    return match->entries[1] == entry ? 1 : NO_SIDE;
}

static MatchEnding default_of(int side) {
    return side ? ENDING_SECOND_DEFAULTED : ENDING_FIRST_DEFAULTED;
}

static MatchEnding with_default(MatchEnding ending, int side) {
    bool other_has = ending == ENDING_BOTH_DEFAULTED || ending == default_of(1 - side);
    return other_has ? ENDING_BOTH_DEFAULTED : default_of(side);
}

bool match_has_defaulted(const Match *match, int side) {
    return match->ending == ENDING_BOTH_DEFAULTED || match->ending == default_of(side);
}

void match_default(Match *match, int side) {
    match->ending = with_default(match->ending, side);
}

void match_forfeit(Match *match, int side) {
    match_default(match, side);
    match->ruling = with_default(match->ruling, side);
}

void match_count_game(Match *match, int game, Result result, Reason reason, Seat black) {
    int black_side = match_side_at(game, black);
    score_add(&match->score, result, black_side);
    if (reason_is_forfeit(reason) && result != RESULT_DRAW) {
        match->forfeits[black_side] += result != RESULT_BLACK_WINS;
        match->forfeits[1 - black_side] += result != RESULT_WHITE_WINS;
    }
    if (reason != REASON_ABSENT || match_is_over(match))
        return;
    if (result != RESULT_BLACK_WINS)
        match_forfeit(match, black_side);
    if (result != RESULT_WHITE_WINS)
        match_forfeit(match, 1 - black_side);
}

bool match_is_unplayed(const Match *match) {
    return match_is_bye(match) ||
           (match->ending >= ENDING_CANCELLED && score_games(&match->score) == 0);
}

static int half_points(const Match *match, int side) {
    int draws = match->rules.draws == DRAWS_HALF ? match->score.draws : 0;
    return 2 * match->score.wins[side] + draws;
}

double match_points(const Match *match, int side) {
    return half_points(match, side) / 2.0;
}

static int cap_of(const MatchRules *rules) {
    int best_of_cap = rules->draws == DRAWS_REPLAY ? 2 * rules->best_of : rules->best_of;
    return rules->games ? rules->games : best_of_cap;
}

static int games_before_cap(const Match *match) {
    return cap_of(&match->rules) - score_games(&match->score) - match->games_elsewhere;
}

/* The wins that take the side past half of best_of. */
static int wins_needed(const Match *match, int side) {
    int short_of_half = match->rules.best_of - half_points(match, side);
    return short_of_half < 0 ? 0 : short_of_half / 2 + 1;
}

/* Only games without a winner are ever replayed, so 2-2 ends a best of four under either policy,
 * unless somebody has to win. */
static int fewest_games_to_decide(const Match *match) {
    int unwon = match->rules.best_of - match->score.wins[0] - match->score.wins[1];
    int to_win = smaller(wins_needed(match, 0), wins_needed(match, 1));
    return match->rules.is_decisive ? to_win : smaller(unwon > 0 ? unwon : 0, to_win);
}

static int extra_games_certain(const Match *match, int played) {
    bool is_level = match->score.wins[0] == match->score.wins[1];
    if (played >= match->rules.extra_games)
        return 0;
    return smaller(played % 2 ? 1 : 2 * is_level, match->rules.extra_games - played);
}

int match_games_certain(const Match *match) {
    if (match_is_bye(match) || match->ending != ENDING_NONE)
        return 0;
    int games = games_before_cap(match);
    if (games <= 0)
        return extra_games_certain(match, -games);
    return match->rules.games ? games : smaller(games, fewest_games_to_decide(match));
}

bool match_comes_to(const Match *match, int game) {
    return game <= score_games(&match->score) + match_games_certain(match);
}

bool match_is_over(const Match *match) {
    return match_games_certain(match) == 0;
}

bool match_is_extra_game(const Match *match, int game) {
    return game > cap_of(&match->rules);
}

bool match_needs_game(const Match *match, int game) {
    return !match_is_over(match) &&
           (!match_is_extra_game(match, game) || match_comes_to(match, game));
}

int match_games_possible(const Match *match) {
    return match_is_over(match) ? 0 : games_before_cap(match) + match->rules.extra_games;
}

int match_winner(const Match *match) {
    const int *wins = match->score.wins;
    if (match_is_bye(match))
        return match->bye == BYE_ALLOCATED ? 0 : NO_SIDE;
    if (match->ending == ENDING_FIRST_DEFAULTED || match->ending == ENDING_SECOND_DEFAULTED)
        return match->ending == ENDING_FIRST_DEFAULTED ? 1 : 0;
    if (match->ending >= ENDING_CANCELLED || !match_is_over(match))
        return NO_SIDE;
    if (wins[0] == wins[1])
        return match->rules.is_decisive ? match->level_winner : NO_SIDE;
    return wins[0] > wins[1] ? 0 : 1;
}

int match_advancing_side(const Match *match) {
    return match->ending == ENDING_BOTH_DEFAULTED ? NO_SIDE : match_winner(match) == 1;
}

Outcome match_outcome(const Match *match, int side) {
    int winner = match_winner(match);
    if (winner == side)
        return OUTCOME_WON;
    if (match->ending >= ENDING_CANCELLED || !match_is_over(match))
        return OUTCOME_NOTHING;
    if (winner != NO_SIDE)
        return OUTCOME_LOST;
    bool all_forfeited = match->score.double_forfeits == score_games(&match->score);
    return all_forfeited ? OUTCOME_NOTHING : OUTCOME_DRAWN;
}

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

bool match_can_end_on(MatchRules rules, Score score) {
    Match match = {.entries = {0, 1}, .rules = rules, .score = score};
    if (!match_is_over(&match))
        return false;
    while (score_games(&match.score) > 0)
        if (!take_back_a_game(&match))
            return false;
    return true;
}

int64_t stake_gain(const Score *score, int side, int stake) {
    return (int64_t)stake * (score->wins[side] - score->wins[1 - side]);
}
