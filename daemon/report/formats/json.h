/* The parts of the report for programs that other answers have too.  */
#pragma once

#include <jansson.h>

#include "arbiter/tournament/formats/knockout.h"
#include "report/columns.h"

/* Each entry's name as a JSON string, for texts_free(). */
char **report_quote_names(const Report *report);
/* Adds a match's object without its closing brace. There may be a million, so it is written as
 * text: as values they would take ten times the time and the memory. */
void report_open_match(const Report *report, char *const *names, const Match *match, Buffer *out);
/* A new reference. */
json_t *report_bracket_value(const Tournament *facts);
