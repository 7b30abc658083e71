/* Team events. The players of one club are a team, in their order. A tie is `boards` matches in a
 * row, one for each board, and a team's bye is as many byes; so no more is stored than the players'
 * matches, and the teams' own tournament is computed from them. */
#pragma once

#include "arbiter/support/error.h"
#include "arbiter/tournament/teams/tie.h"
#include "arbiter/tournament/tournament.h"

/* Owns all that it points to. */
typedef struct {
    /* An ordinary tournament, which any format can pair and rank: its entries are the teams, in the
     * order of their first players, and its matches the ties. A team that has fewer players than
     * boards has withdrawn from it. */
    Tournament field;
    Numbers *members; /* by team: its players' entries, in their order */
    int *team_of;     /* by entry */
} Teams;

Teams teams_of(const Tournament *tournament);
void teams_free(Teams *teams);

/* As format_pair(). */
bool teams_pair(Tournament *tournament, Error *error);

/* Refuses a setting that means nothing to teams, or nothing without them. */
bool teams_check_rules(const TournamentRules *rules, Error *error);
/* Refuses a player who is in no team. */
bool teams_check_clubs(const Tournament *tournament, Error *error);
/* Refuses a team with too few players, unless they have all left, and a field of one team. */
bool teams_check_sizes(const Tournament *tournament, Error *error);
/* Everybody has a club, and no match is a stray. */
bool teams_are_in_ties(const Tournament *tournament);
/* The first match whose players are not of the teams of its tie, or 0. */
int teams_find_stray_match(const Tournament *tournament, const Teams *teams);
