/* An entry's finished games as its author sees them, with those that it played in the finals. */
#pragma once

#include "store/games/games.h"

/* As a visitor sees it, it lasts for the call. */
typedef struct {
    int64_t id, finished_at;
    const char *tournament, *opponent;
    int match, game, version;
    Seat seat;
    bool is_black, has_evidence;
    const char *outcome; /* "win", "draw" or "loss" */
    const char *reason;
} OwnGame;

/* What is zero or null lets any game pass. */
typedef struct {
    int64_t id, before; /* a game's id */
    const char *opponent;
    const char *outcome; /* as above, or "forfeit" for the losses that have evidence */
    int version;
    int most;
} OwnGameFilter;

typedef void OwnGameVisitor(void *context, const OwnGame *game);

/* Latest first. */
bool store_each_own_game(Store *store, TournamentId id, int entry, const OwnGameFilter *filter,
                         OwnGameVisitor *visit, void *context, Error *error);
