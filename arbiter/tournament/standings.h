/* The table of a tournament, computed from its matches. */
#pragma once

#include "arbiter/tournament/tournament.h"

typedef struct {
    int entry;
    int rank;              /* from 1; players level on every criterion share one */
    int group, group_rank; /* 0 without a group */
    double points;         /* match points, from finished matches */
    double game_points;    /* wins, and half the draws */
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
/* The same as if no play-off had been held: in the groups, or for the overall ranks. */
Standing *standings_before_play_offs(const Tournament *tournament, bool in_groups);
