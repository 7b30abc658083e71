#include "arbiter/tournament/teams/tie.h"

#include "arbiter/tournament/format.h"

const MatchPoints tie_points = {2, 1, 0};

int tie_number(const TournamentRules *rules, int match) {
    return (match - 1) / rules->boards + 1;
}

int tie_board(const TournamentRules *rules, int match) {
    return (match - 1) % rules->boards + 1;
}

int tie_first_match(const TournamentRules *rules, int tie) {
    return (tie - 1) * rules->boards + 1;
}

int tie_side_at(const TournamentRules *rules, const Match *match, int side) {
    return match_is_bye(match) || tie_board(rules, match->number) % 2 ? side : 1 - side;
}

double tie_board_worth(const Match *match, int side) {
    Outcome outcome = match_is_bye(match) ? OUTCOME_NOTHING : match_outcome(match, side);
    return outcome == OUTCOME_WON ? 1 : outcome == OUTCOME_DRAWN ? 0.5 : 0;
}

double tie_bye_points(const TournamentRules *rules, ByeKind kind) {
    if (!format_traits(rules->format)->counts_rounds || kind == BYE_REST)
        return 0;
    return tie_points.win * (kind == BYE_REQUESTED ? rules->requested_bye_points : 1);
}

/* One that is worth anything is worth half the boards too. */
static void count_bye(const TournamentRules *rules, Match *tie) {
    tie->bye_points = tie_bye_points(rules, tie->bye);
    tie->boards.points[0] = tie->bye_points > 0 ? (float)rules->boards / 2 : 0;
}

static void count_board(const TournamentRules *rules, const Match *match, Match *tie) {
    int board = tie_board(rules, match->number);
    double worth[SIDES];
    for (int side = 0; side < SIDES; side++) {
        worth[side] = tie_board_worth(match, tie_side_at(rules, match, side));
        tie->boards.points[side] += (float)worth[side];
        tie->score.wins[side] += worth[side] == 1;
        if (board <= TOP_BOARDS)
            tie->boards.top[side][board - 1] = (float)worth[side];
    }
    tie->score.draws += worth[0] == 0.5;
    tie->score.double_forfeits += worth[0] + worth[1] == 0 && match_is_over(match);
}

/* ENDING_NONE unless no board was played, and a whole team stayed away or it was called off. */
static MatchEnding walkover_of(const TournamentRules *rules, const Match *boards) {
    int defaults[SIDES] = {0}, cancelled = 0;
    for (const Match *match = boards; match < boards + rules->boards; match++) {
        if (!match_is_unplayed(match))
            return ENDING_NONE;
        cancelled += match->ending == ENDING_CANCELLED;
        for (int side = 0; side < SIDES; side++)
            defaults[side] += match_has_defaulted(match, tie_side_at(rules, match, side));
    }
    if (defaults[0] == rules->boards)
        return defaults[1] == rules->boards ? ENDING_BOTH_DEFAULTED : ENDING_FIRST_DEFAULTED;
    if (defaults[1] == rules->boards)
        return ENDING_SECOND_DEFAULTED;
    return cancelled ? ENDING_CANCELLED : ENDING_NONE;
}

/* By the first board that one side has won, and else the higher seed. */
static int level_winner_of(const TournamentRules *rules, const Match *boards) {
    for (const Match *match = boards; match < boards + rules->boards; match++)
        if (match_winner(match) != NO_SIDE)
            return tie_side_at(rules, match, match_winner(match));
    return 0;
}

Match tie_of(const TournamentRules *rules, const Match *boards) {
    Match tie = {.number = tie_number(rules, boards->number),
                 .round = boards->round,
                 .group = boards->group,
                 .entries = {boards->entries[0], boards->entries[1]},
                 .rules = {.games = rules->boards},
                 .bye = boards->bye};
    if (match_is_bye(&tie)) {
        count_bye(rules, &tie);
        return tie;
    }
    tie.rules.is_decisive = format_traits(rules->format)->has_bracket;
    tie.level_winner = level_winner_of(rules, boards);
    tie.ending = walkover_of(rules, boards);
    for (int board = 0; board < rules->boards && tie.ending != ENDING_CANCELLED; board++)
        count_board(rules, &boards[board], &tie);
    if (tie.ending != ENDING_NONE)
        tie.score = (Score){0};
    return tie;
}
