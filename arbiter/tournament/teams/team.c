#include "arbiter/tournament/teams/team.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/teams/lineup.h"
#include "arbiter/tournament/teams/tie.h"

static const char *club_of(const Entry *entry) {
    return entry->club ? entry->club : "";
}

static int by_club(const void *first, const void *second, void *all) {
    const Entry *entries = all;
    int a = *(const int *)first, b = *(const int *)second;
    int order = strcmp(club_of(&entries[a]), club_of(&entries[b]));
    return order ? order : a - b;
}

/* For each entry, the first of its club; to free(). */
static int *first_of_clubs(const Tournament *tournament) {
    const Entry *entries = tournament->entries;
    size_t count = (size_t)tournament->entry_count;
    int *sorted = mem_new(count, sizeof *sorted), *firsts = mem_new(count, sizeof *firsts);
    for (int entry = 0; entry < tournament->entry_count; entry++)
        sorted[entry] = entry;
    qsort_r(sorted, count, sizeof *sorted, by_club, tournament->entries);
    for (size_t i = 0; i < count; i++) {
        bool follows =
            i && strcmp(club_of(&entries[sorted[i]]), club_of(&entries[sorted[i - 1]])) == 0;
        firsts[sorted[i]] = follows ? firsts[sorted[i - 1]] : sorted[i];
    }
    free(sorted);
    return firsts;
}

static void gather_members(const Tournament *tournament, Teams *teams) {
    int *firsts = first_of_clubs(tournament);
    for (int entry = 0; entry < tournament->entry_count; entry++) {
        if (firsts[entry] == entry) {
            teams->team_of[entry] = teams->field.entry_count;
            tournament_add_entry(&teams->field, club_of(&tournament->entries[entry]));
        }
        teams->team_of[entry] = teams->team_of[firsts[entry]];
        numbers_add(&teams->members[teams->team_of[entry]], entry);
    }
    free(firsts);
}

/* The mean of those who would play, as far as they are rated. */
static int rating_of(const Tournament *tournament, const Numbers *members) {
    int sum = 0, rated = 0;
    for (int i = 0; i < members->count && i < tournament->rules.boards; i++) {
        sum += tournament_seed_rating(tournament, members->items[i]);
        rated += tournament_seed_rating(tournament, members->items[i]) > 0;
    }
    return rated ? (sum + rated / 2) / rated : 0;
}

static EntryStatus best_status_of(const Tournament *tournament, const Numbers *members) {
    EntryStatus best = ENTRY_DISQUALIFIED;
    for (int i = 0; i < members->count; i++)
        if (tournament->entries[members->items[i]].status < best)
            best = tournament->entries[members->items[i]].status;
    return best;
}

static bool has_player_for(const Tournament *tournament, const Numbers *members, int round) {
    for (int i = 0; i < members->count; i++)
        if (entry_can_play(&tournament->entries[members->items[i]], round))
            return true;
    return false;
}

/* A team is there from its first player's first round to its last one's last, and sits out a round
 * only if they all do. */
static void add_attendance(const Tournament *tournament, const Numbers *members, Entry *team) {
    bool is_first = true;
    for (int i = 0; i < members->count; i++) {
        const Entry *player = &tournament->entries[members->items[i]];
        if (player->status != ENTRY_ACTIVE)
            continue;
        if (is_first || player->first_round < team->first_round)
            team->first_round = player->first_round;
        if (is_first || !player->last_round ||
            (team->last_round && player->last_round > team->last_round))
            team->last_round = player->last_round;
        is_first = false;
        for (int bye = 0; bye < player->bye_rounds.count; bye++) {
            int round = player->bye_rounds.items[bye];
            if (!numbers_contain(&team->bye_rounds, round) &&
                !has_player_for(tournament, members, round))
                numbers_add(&team->bye_rounds, round);
        }
    }
}

static void describe_team(const Tournament *tournament, Teams *teams, int index) {
    const Numbers *members = &teams->members[index];
    Entry *team = &teams->field.entries[index];
    const Entry *first = &tournament->entries[members->items[0]];
    team->group = first->group;
    team->from_group = first->from_group;
    team->qualified_as = first->qualified_as;
    team->play_off_rank = first->play_off_rank;
    team->play_off_group_rank = first->play_off_group_rank;
    team->rating = rating_of(tournament, members);
    team->status = members->count < tournament->rules.boards ? ENTRY_WITHDRAWN
                                                             : best_status_of(tournament, members);
    add_attendance(tournament, members, team);
    for (int i = 0; i < members->count; i++) {
        const Numbers *avoids = &tournament->entries[members->items[i]].avoids;
        for (int other = 0; other < avoids->count; other++)
            numbers_add(&team->avoids, teams->team_of[avoids->items[other]]);
    }
}

/* Boards that the ties do not have are left out. */
static ShortList ranking_of(const TournamentRules *rules) {
    if (rules->rank_by.count)
        return rules->rank_by;
    if (format_traits(rules->format)->has_bracket)
        return (ShortList){1, {CRITERION_STAGE}};
    ShortList ranking = {
        4, {CRITERION_BOARD_POINTS, CRITERION_POINTS, CRITERION_BOARD_BERGER, CRITERION_DIRECT}};
    for (int board = 0; board < TOP_BOARDS && board < rules->boards; board++)
        ranking.items[ranking.count++] = CRITERION_BOARD_1 + board;
    return ranking;
}

static TournamentRules rules_for_teams(const TournamentRules *rules) {
    TournamentRules own = *rules;
    own.rank_by = ranking_of(rules);
    own.points = tie_points;
    own.requested_bye_points *= tie_points.win;
    own.boards = own.stake = 0;
    return own;
}

static void add_tie(const Tournament *tournament, Teams *teams, const Match *boards) {
    Match tie = tie_of(&tournament->rules, boards);
    for (int side = 0; side < SIDES && tie.entries[side] != NO_ENTRY; side++)
        tie.entries[side] = teams->team_of[tie.entries[side]];
    *tournament_add_match(&teams->field, tie.round, tie.entries[0], tie.entries[1]) = tie;
}

Teams teams_of(const Tournament *tournament) {
    size_t count = (size_t)tournament->entry_count;
    Teams teams = {{.rules = rules_for_teams(&tournament->rules),
                    .started_round = tournament->started_round,
                    .is_ended = tournament->is_ended},
                   mem_new(count, sizeof(Numbers)),
                   mem_new(count, sizeof(int))};
    gather_members(tournament, &teams);
    for (int team = 0; team < teams.field.entry_count; team++)
        describe_team(tournament, &teams, team);
    int boards = tournament->rules.boards;
    for (int first = 0; first + boards <= tournament->match_count; first += boards)
        add_tie(tournament, &teams, &tournament->matches[first]);
    return teams;
}

void teams_free(Teams *teams) {
    for (int team = 0; team < teams->field.entry_count; team++)
        numbers_free(&teams->members[team]);
    free(teams->members);
    free(teams->team_of);
    tournament_free(&teams->field);
    *teams = (Teams){0};
}

/* Only the tie must have a winner, so a board may be drawn. */
static void add_boards(Tournament *tournament, const Teams *teams, const Match *tie) {
    Lineup lineups[SIDES] = {0};
    for (int side = 0; side < SIDES && tie->entries[side] != NO_ENTRY; side++)
        lineups[side] = lineup_of(tournament, &teams->members[tie->entries[side]], tie->round);
    for (int board = 0; board < tournament->rules.boards; board++) {
        Match *match = tournament_add_bye(tournament, tie->round, NO_ENTRY, tie->bye, 0);
        match->rules =
            (MatchRules){tie->rules.best_of, tie->rules.games, .draws = tie->rules.draws};
        match->group = tie->group;
        match->is_on_paper = tournament->rules.on_paper;
        lineup_seat(tournament, lineups, match_is_bye(tie), match);
        for (int side = 0; side < SIDES && match->entries[side] != NO_ENTRY; side++)
            tournament->entries[match->entries[side]].is_paired = true;
    }
}

/* The ties are read anew for each round, since empty boards may decide one as soon as it is made.
 */
bool teams_pair(Tournament *tournament, Error *error) {
    Teams teams = teams_of(tournament);
    int known = teams.field.match_count;
    bool is_paired = format_pair(&teams.field, error);
    bool is_by_round = format_traits(tournament->rules.format)->depends_on_results;
    const Match *ties = teams.field.matches;
    for (int i = known; i < teams.field.match_count; i++)
        if (!is_by_round || ties[i].round == ties[known].round)
            add_boards(tournament, &teams, &ties[i]);
    is_paired |= is_by_round && teams.field.match_count > known;
    teams_free(&teams);
    return is_paired;
}

bool teams_check_rules(const TournamentRules *rules, Error *error) {
    for (int i = 0; i < rules->rank_by.count; i++) {
        int criterion = rules->rank_by.items[i];
        bool is_of_teams = criterion >= CRITERION_BOARD_POINTS && criterion <= CRITERION_BOARD_3;
        bool is_of_players = criterion == CRITERION_ELO || criterion == CRITERION_STAKE;
        if (rules->boards ? is_of_players : is_of_teams)
            return error_set(error, ERROR_INPUT,
                             rules->boards ? "criterion-not-for-teams" : "criterion-needs-teams",
                             ARG_TEXT("criterion", criterion_names[criterion]));
    }
    MatchPoints points = rules->points;
    return !rules->boards || (points.win == 1 && points.draw == 0.5 && points.loss == 0) ||
           error_set(error, ERROR_INPUT, "teams-have-own-points");
}

bool teams_check_clubs(const Tournament *tournament, Error *error) {
    for (int i = 0; tournament->rules.boards && i < tournament->entry_count; i++)
        if (!tournament->entries[i].club)
            return error_set(error, ERROR_INPUT, "player-needs-team",
                             ARG_TEXT("player", tournament->entries[i].name));
    return true;
}

bool teams_check_sizes(const Tournament *tournament, Error *error) {
    int boards = tournament->rules.boards;
    if (!boards)
        return true;
    Teams teams = teams_of(tournament);
    bool is_enough = true;
    for (int team = 0; is_enough && team < teams.field.entry_count; team++)
        is_enough =
            teams.members[team].count >= boards ||
            best_status_of(tournament, &teams.members[team]) != ENTRY_ACTIVE ||
            error_set(error, ERROR_INPUT, "team-too-small",
                      ARG_TEXT("team", teams.field.entries[team].name),
                      ARG_NUMBER("count", teams.members[team].count), ARG_NUMBER("boards", boards));
    if (is_enough && teams.field.entry_count == 1)
        is_enough = error_set(error, ERROR_INPUT, "needs-two-teams",
                              ARG_TEXT("team", teams.field.entries[0].name));
    teams_free(&teams);
    return is_enough;
}

int teams_find_stray_match(const Tournament *tournament, const Teams *teams) {
    const TournamentRules *rules = &tournament->rules;
    for (int i = 0; i < tournament->match_count; i++) {
        const Match *match = &tournament->matches[i];
        if (i / rules->boards >= teams->field.match_count)
            return match->number;
        const Match *tie = &teams->field.matches[i / rules->boards];
        if (match->round != tie->round || match_is_bye(match) != match_is_bye(tie) ||
            tie->entries[0] == tie->entries[1])
            return match->number;
        for (int side = 0; side < SIDES && tie->entries[side] != NO_ENTRY; side++)
            if (teams->team_of[match->entries[tie_side_at(rules, match, side)]] !=
                tie->entries[side])
                return match->number;
    }
    return 0;
}

bool teams_are_in_ties(const Tournament *tournament) {
    Teams teams = teams_of(tournament);
    bool are =
        teams_check_clubs(tournament, &(Error){0}) && !teams_find_stray_match(tournament, &teams);
    teams_free(&teams);
    return are;
}
