/* The table of a tournament, computed from its matches. */
#pragma once

#include "arbiter/tournament/tournament.h"

typedef struct {
    int entry;
    int rank;           /* from 1; players level on every criterion share one */
    double points;      /* match points, from finished matches */
    double game_points; /* wins, and half the draws */
    int wins, draws, losses;
    int forfeits;  /* among the losses */
    int64_t stake; /* the net gain */
    bool rated;    /* false without games */
    double elo;
    double elo_margin;          /* 95% */
    double tiebreaks[CRITERIA]; /* by Criterion; 0 for those not in format_ranking() */
} Standing;

/* One row for each entry, best first, to free(). */
Standing *standings_compute(const Tournament *tournament);
