/* What a report says, gathered once, and the function of each format that renders it. */
#pragma once

#include <stdio.h>

#include "arbiter/tournament/standings.h"
#include "store/tournaments.h"

/* Owns what it points to. */
typedef struct {
    StoredTournament tournament;
    Standing *standings; /* one for each entry, best first */
    int64_t games;       /* that count, in all matches */
} Report;

/* Null for a bye's second side, and for NO_SIDE. */
const char *report_player(const Report *report, const Match *match, int side);

void report_render_text(const Report *report, FILE *out);
void report_render_json(const Report *report, FILE *out);
