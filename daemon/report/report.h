/* A tournament's standings and matches, in each format that `report` offers. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "arbiter/rating/duel.h"
#include "store/tournaments.h"

typedef enum { REPORT_TEXT, REPORT_JSON, REPORT_CSV, REPORT_MARKDOWN, REPORT_HTML } ReportFormat;
extern const char *const report_format_names[];

/* Reads one snapshot of the database. Only HTML reads the games' moves. */
bool report_write(Store *store, TournamentId id, ReportFormat format, FILE *out, Error *error);

/* Whether it is one match between two players, and so has the figures of a Duel. */
bool report_is_duel(const Tournament *facts);
/* The JSON report as a new reference. `duel` may be null. */
json_t *report_json(const StoredTournament *tournament, const Duel *duel);
