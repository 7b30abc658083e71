/* Who plays whom. Each format is a row of one table, and a file. */
#pragma once

#include "arbiter/support/error.h"
#include "arbiter/tournament/tournament.h"

/* Appends the matches that the results so far allow to be paired; often there are none. */
bool format_pair(Tournament *tournament, Error *error);
/* Every match is over, and no more will be paired. */
bool format_is_finished(const Tournament *tournament);
