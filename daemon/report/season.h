/* A season's table, in each format that `report` offers. */
#pragma once

#include <jansson.h>

#include "register/season.h"
#include "report/printout.h"

Printout season_printout(const Season *season, const char *language);
/* Reads one snapshot of the database. */
bool season_write(Store *store, const char *name, ReportFormat format, const char *language,
                  FILE *out, Error *error);
/* The names of all, the latest first. A new reference. */
json_t *season_names_value(Store *store, Error *error);
bool season_write_names(Store *store, FILE *out, Error *error);
/* Such as "Bonus for the first places: 9, 5, 3. Each player's best 8 events count." */
Sentence season_describe_scoring(const SeasonScoring *scoring);
