/* What a report says of a team event: the teams' standings, their ties, and each board's best
 * players. */
#pragma once

#include <jansson.h>

#include "report/contents.h"
#include "report/printout.h"

/* These two return a new reference. `facts` needs only its rules and entries for a tie. */
json_t *report_team_value(const Report *report, int team);
json_t *report_tie_value(const Tournament *facts, const Match *boards);
/* Adds "boards", "teams", "ties" and the rest, if it is a team event. */
void report_add_teams(const Report *report, json_t *value);

/* The tables. It adds none for another event. For a terminal it explains less, and lists no long
 * schedule. */
void tables_add_teams(Printout *printout, const Report *report, bool is_for_terminal);
