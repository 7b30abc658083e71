/* The rating list, computed from the facts each time. That reads the whole database, so it is never
 * for the main loop. The caller holds the snapshot. */
#pragma once

#include "arbiter/rating/whole_history.h"
#include "store/register/ratings.h"

typedef enum { METHOD_WHOLE_HISTORY, METHOD_BAYESELO, METHOD_BY_PLAYERS } RatingMethod;
extern const char *const rating_method_names[]; /* of the first two */

typedef struct {
    char *name;
    double elo;
} Anchor;

/* It borrows its anchors. */
typedef struct {
    int rule; /* a Rule, or ANY_RULE */
    RatingMethod method;
    int day;      /* games after it are left out; UNDATED for none */
    double drift; /* NaN for that of the rule */
    double base;
    int least_games;
    int anchor_count;
    const Anchor *anchors;
} RatingOptions;

/* The defaults. */
RatingOptions rating_options(int rule);
double rating_drift_of(Rule rule);

typedef struct {
    int64_t id;        /* in the register */
    char *name, *club; /* the name as it is shown; the club may be null */
    int rank;
    int pool; /* from 1, the largest first */
    int64_t games;
    double rating, margin; /* 95% */
    int last_day;          /* or UNDATED */
    int day_count;         /* 0 for BayesElo */
    DayRating *days;       /* oldest first; they belong to the list */
} ListedPlayer;

typedef struct {
    int rule;
    RatingMethod method; /* the one in force */
    int day;             /* the one asked for, or else the last with a game; or UNDATED */
    double drift, base;
    int pool_count, count;
    ListedPlayer *players; /* best first */
    Sentences notes;
    WholeHistory history;
} RatingList;

/* The caller frees the list, whether or not this succeeds. */
bool rating_list_load(Store *store, const RatingOptions *options, RatingList *list, Error *error);
void rating_list_free(RatingList *list);

/* The dated games as the solver takes them, with each player starting from the rating that he was
 * first entered with, or else from the base. The caller frees `*starts`, which it borrows. */
History rating_history_of(const RatedGames *games, double base, double drift, DayRating **starts);
