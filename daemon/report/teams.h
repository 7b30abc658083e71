/* What a report says of a team event: the teams' standings, their ties, and each board's best
 * players. */
#pragma once

#include <jansson.h>

#include "arbiter/tournament/teams/team.h"
#include "report/contents.h"

typedef struct {
    const Standing *standing;
    double board_points;
    int outcomes[OUTCOME_LOST + 1]; /* of its ties, by Outcome */
} TieRecord;

/* Owns all that it points to, except what its `report` borrows from the players' one. */
struct TeamReport {
    Teams teams;
    Report report;      /* of the teams' own tournament */
    TieRecord *records; /* by team */
};

/* Null unless it is a team event. */
TeamReport *team_report_of(const Report *report);
void team_report_free(TeamReport *teams);

/* These two return a new reference. `facts` needs only its rules and entries for a tie. */
json_t *report_team_value(const Report *report, int team);
json_t *report_tie_value(const Tournament *facts, const Match *boards);
/* Adds "boards", "teams", "ties" and the rest, if it is a team event. */
void report_add_teams(const Report *report, json_t *value);
