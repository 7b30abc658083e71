/* An event's dates, place and arbiter, as reports and exports give them. */
#pragma once

#include <jansson.h>

#include "report/phrases.h"

/* Sets those that it has, under the names of their keys. */
void event_details_set(json_t *object, const EventDetails *details);
/* Such as "25 December 2026 – 27 December 2026". It must have a date. */
Phrase event_details_days(const char *language, const EventDetails *details);
/* Adds those that the organiser gave, each after " · ". */
void event_details_describe(const Report *report, Buffer *out);
