/* FIDE's Tournament Report File: a line for each player, with a cell for each round. A match is one
 * cell, and `w` marks its side 0. What TRF has no field for goes on comment lines that begin with
 * "### gomokud", so that a written file reads back with the same standings. */
#pragma once

#include "arbiter/support/buffer.h"
#include "arbiter/support/error.h"
#include "arbiter/tournament/tournament.h"

/* Appends a tournament of any format. It fails only on one too large for TRF. `details` may be
 * null. A match's `forfeits` must not count games that both lost. */
bool trf_write(const Tournament *tournament, const char *name, const EventDetails *details,
               Buffer *out, Error *error);
/* Appends what a pairing program needs to pair the next round of a Swiss of `rounds`. Players are
 * numbered from 1 in the order of tournament_seeding(). */
bool trf_write_request(const Tournament *tournament, int rounds, Buffer *out, Error *error);

typedef struct {
    char *name, *date, *end_date, *place, *arbiter; /* as the file writes them, or null */
    bool is_unrated;
    Sentence remark;        /* on totals that do not add up, with its place; or empty */
    Sentence team_remark;   /* likewise, on why its teams are no team event */
    Sentence format_remark; /* likewise, on a Swiss that may be a round robin */
} TrfDetails;

/* Reads UTF-8 text. The caller frees `*out` and the details;
 * after a failure there is nothing to free. A file from another program is a Swiss, or a round
 * robin if it says so, with all its rounds paired, and each result is a closed match of one game, a
 * walkover or a bye. Its teams are clubs, and make it a team event if its matches are ties. `path`
 * is for errors. */
bool trf_parse(const char *path, const char *text, Tournament *out, TrfDetails *details,
               Error *error);
void trf_details_free(TrfDetails *details);
/* Reads a pairing program's answer to a request: a count, then a line of two numbers for each
 * match. Adds two entries to `pairs` for each; the second is NO_ENTRY for the bye. */
bool trf_parse_answer(const char *text, const Tournament *tournament, Numbers *pairs, Error *error);
