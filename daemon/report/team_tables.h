/* The tables of a team event for people: the teams' standings, their ties, and each board's best
 * players. */
#pragma once

#include "report/contents.h"
#include "report/printout.h"

/* It adds nothing for another event. For a terminal it explains less, and lists no long schedule.
 */
void tables_add_teams(Printout *printout, const Report *report, bool is_for_terminal);
