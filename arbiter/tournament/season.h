/* A season's table, from the standings of its tournaments. An event is a tournament together with
 * its finals. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { SEASON_MAX_BONUSES = 100 };

/* A zeroed one sums all the points, and adds nothing. */
typedef struct {
    int bonus_count;
    double bonus[SEASON_MAX_BONUSES]; /* for the first places of each event */
    int best;                         /* how many of a player's events count; 0 for all */
} SeasonScoring;

/* One row of one tournament's standings. */
typedef struct {
    int player, event;
    int stage; /* whoever reached a higher one is placed first, whatever the ranks */
    int rank;
    double points;
    int64_t stake;
    bool is_disqualified;
} SeasonEntry;

/* What one player took from one event. */
typedef struct {
    int player, event;
    int place;     /* from 1, and shared by those who are level */
    double points; /* of all its stages, with the bonus */
    double bonus;
    int64_t stake;
    bool counts; /* it is among his best */
} SeasonResult;

typedef struct {
    int player;
    int rank;             /* from 1, and shared by those with equal points */
    double points, bonus; /* of the results that count; the points include the bonus */
    int64_t stake;        /* of them all */
    int events;
    const SeasonResult *results; /* that many, in the order of the events */
} SeasonRow;

/* It owns both lists. */
typedef struct {
    int row_count;
    SeasonRow *rows; /* best first, and then in the order of the players */
    SeasonResult *results;
} SeasonTable;

SeasonTable season_table_compute(const SeasonScoring *scoring, const SeasonEntry *entries,
                                 int count);
void season_table_free(SeasonTable *table);
