/* Seasons. One exists as soon as a tournament names it or it is given a scoring. */
#pragma once

#include "arbiter/tournament/season.h"
#include "store/tournaments.h"

/* Adds their names to a list for texts_free(), the latest first. */
bool store_list_seasons(Store *store, char ***names, Error *error);

bool store_load_season_scoring(Store *store, const char *name, SeasonScoring *scoring,
                               Error *error);
/* Inside the caller's transaction. */
bool store_save_season_scoring(Store *store, const char *name, const SeasonScoring *scoring,
                               Error *error);

/* Its texts last for the visit. */
typedef struct {
    TournamentId id;
    TournamentId event; /* the tournament whose finals it is, however far back; or itself */
    const char *name;
    const char *date; /* its event's first day, or null */
    int depth;        /* 0 for the event itself, 1 for its finals, and so on */
    bool is_finished;
} SeasonStage;

typedef void SeasonStageVisitor(void *context, const SeasonStage *stage);
/* The season's events in the order of their dates, each followed by its finals. Of two finals of
 * one tournament, the one that was made first comes last. */
bool store_each_season_stage(Store *store, const char *name, SeasonStageVisitor *visit,
                             void *context, Error *error);

/* Its texts last for the visit. */
typedef struct {
    int64_t player;
    const char *name, *club; /* as the register shows them */
    TournamentId tournament;
    int entry; /* an index */
} SeasonEntrant;

typedef void SeasonEntrantVisitor(void *context, const SeasonEntrant *entrant);
/* The entries of the season's tournaments that are in the register, by name and player. */
bool store_each_season_entrant(Store *store, const char *name, SeasonEntrantVisitor *visit,
                               void *context, Error *error);
