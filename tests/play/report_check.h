/* Whether a table's report is the truth about what its puppets did. */
#pragma once

#include "fakes/puppet.h"
#include "play/table/assignment.h"

void report_check(const GameAttempt *attempt, const TableReport *report);
