/* The parts of the report for programs that other answers have too. Each is a new reference. */
#pragma once

#include <jansson.h>

#include "arbiter/tournament/formats/knockout.h"
#include "report/columns.h"

json_t *report_match_value(const Report *report, const Match *match);
json_t *report_bracket_value(const Tournament *facts);
