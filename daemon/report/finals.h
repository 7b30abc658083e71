/* What a report says of the tournaments before and after its own. */
#pragma once

#include <jansson.h>

#include "report/contents.h"

/* "qualified" or "play-off", once the tournament is over; else null. */
const char *report_qualification(const Report *report, int entry);
/* Adds "groups", "qualifier" and "finals", each where it applies. */
void report_add_stages(const Report *report, json_t *value);
/* The same for people, each sentence on a line. */
void report_say_stages(const Report *report, Buffer *out);
