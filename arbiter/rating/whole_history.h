/* Whole-history rating (Coulom, 2008): a rating for each day on which a player played, such that
 * his results and his steps from one day to the next are together the most likely. */
#pragma once

#include "arbiter/rating/elo.h"

typedef struct {
    int day; /* counted from any fixed one */
    double elo;
    double variance; /* in Elo squared, with the opponents' ratings taken as known */
} DayRating;

/* It borrows all that it points to. */
typedef struct {
    int player_count, encounter_count;
    const Encounter *encounters; /* each with a game, between two different players */
    const int *days;             /* of each encounter, never decreasing */
    /* What is known of each player before these games. With a variance of 0 he is a newcomer, who
     * on his first day has two draws against that `elo`. */
    const DayRating *starts;
    double drift; /* the variance of one day's step, in Elo squared */
} History;

/* Player p has days[first[p]] up to days[first[p + 1]], oldest first. */
typedef struct {
    int *first;
    DayRating *days;
} WholeHistory;

/* To within 0.001. Time and memory follow the count of encounters. */
WholeHistory whole_history_compute(const History *history);
void whole_history_free(WholeHistory *ratings);

/* Puts the last rating of each player who has games into `latest`, which may be the starts. */
void whole_history_update(const History *history, DayRating *latest);
/* The 95% margin on that day or a later one. */
double whole_history_margin(DayRating rating, int day, double drift);
