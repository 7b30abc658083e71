/* A tournament's standings and matches, in each format that `report` offers. */
#pragma once

#include <stdio.h>

#include "arbiter/rating/duel.h"
#include "arbiter/support/buffer.h"
#include "report/contents.h"
#include "report/printout.h"

/* Reads one snapshot of the database. Only HTML reads the games' moves. JSON and CSV are for
 * programs, and the same in every language. */
bool report_write(Store *store, TournamentId id, ReportFormat format, const char *language,
                  FILE *out, Error *error);
/* The JSON, with only the few of a ladder's matches that end at `last_match`, or at its latest.
 * Other formats have all theirs, as has a `last_match` of 0. */
bool report_write_until(Store *store, TournamentId id, int last_match, FILE *out, Error *error);
struct Page;
/* The HTML of a loaded tournament, in the frame, the language and the stream of `outer`. It reads
 * the games inside the caller's snapshot. */
bool report_write_framed(Store *store, const StoredTournament *tournament,
                         const RatingChange *changes, const struct Page *outer, Error *error);
/* Adds what the text report says of forfeits and repeated games, a line for each; often nothing.
 * A caller who has the tournament's duel saves reading its games; otherwise that is null. */
bool report_add_warnings(Store *store, TournamentId id, const Duel *duel, const char *language,
                         Buffer *out, Error *error);
