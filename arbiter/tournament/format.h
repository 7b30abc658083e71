/* Who plays whom. Each format is a row of one table, and a file. */
#pragma once

#include "arbiter/support/error.h"
#include "arbiter/tournament/tournament.h"

/* Appends the matches that the results so far allow to be paired; often there are none. */
bool format_pair(Tournament *tournament, Error *error);
/* Whether format_pair() would add anything now. */
bool format_is_due(const Tournament *tournament);
/* Every match is over, and no more will be paired. */
bool format_is_finished(const Tournament *tournament);
/* Each round is paired from the results of those before it. */
bool format_depends_on_results(Format format);
/* The criteria in force: `rank_by`, or else the format's own. */
ShortList format_ranking(const TournamentRules *rules);
