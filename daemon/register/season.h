/* A season as it stands, computed from its tournaments. A Season owns all that it points to. */
#pragma once

#include "store/register/seasons.h"

typedef struct {
    TournamentId id;
    char *name;
    char *date; /* or null */
    int players;
} SeasonEvent;

typedef struct {
    int64_t id; /* in the register */
    char *name, *club;
} SeasonPlayer;

typedef struct {
    char *name;
    SeasonScoring scoring;
    int event_count;
    SeasonEvent *events; /* those that count, by date */
    char **unfinished;   /* the tournaments that the others wait for */
    int nameless;        /* entries that are left out, since they have a default name */
    int player_count;
    SeasonPlayer *players; /* by name */
    SeasonTable table;
} Season;

/* Inside the caller's transaction. A name that is no season's is an ERROR_INPUT that lists those
 * that are. The caller frees the season either way. */
bool season_load(Store *store, const char *name, Season *season, Error *error);
void season_free(Season *season);
