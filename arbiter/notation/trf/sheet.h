/* A TRF file taken apart, before its cells are matched with each other. An editor or a
 * spreadsheet may have moved its columns. It owns all that it points to. */
#pragma once

#include "arbiter/notation/trf/note.h"
#include "arbiter/notation/trf/points.h"
#include "arbiter/notation/trf/teams.h"

typedef struct {
    int line; /* 0 if no player has this number */
    char *name;
    int rating;
    char *details[DETAIL_KINDS];
    bool has_total;
    double total;
    int cell_count;
    TrfCell *cells;
} TrfPlayer;

typedef struct {
    int line;
    char *text; /* what follows TRF_NOTE */
} TrfNote;

typedef struct {
    const char *path; /* borrowed, for errors */
    char *name, *date, *end_date, *place, *arbiter;
    char *type, *type_code; /* such as "Individual: Round-Robin" and "FIDE_ROUNDROBIN" */
    TrfPoints points;
    int player_count, rounds;
    TrfPlayer *players; /* by number, up to TRF_MAX_NUMBER */
    int team_count;
    TrfTeam *teams;
    int note_count;
    TrfNote *notes;
} TrfSheet;

/* The sheet must be freed even after a failure. */
bool trf_sheet_read(const char *path, const char *text, TrfSheet *sheet, Error *error);
/* Puts the path and the line before the error, and returns false. */
bool trf_sheet_blame(const TrfSheet *sheet, int line, Error *error);
void trf_sheet_free(TrfSheet *sheet);

/* Each player's line gives his total, which is a check on how the file is read. */

/* Where the totals do not add up, it gives the sheet a common system of points under which they do,
 * unless the file states its own. It sets the remark if there is something to tell. `rounds` is how
 * many have been paired. */
void trf_totals_check(TrfSheet *sheet, int rounds, Sentence *remark);
