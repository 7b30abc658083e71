/* All that one player has played, gathered for his page. */
#pragma once

#include "site/contents.h"

typedef struct {
    SiteEvent *event;
    int entry;
} CareerEntry;

/* A match in which a game was played. */
typedef struct {
    const SiteEvent *event;
    const Match *match;
    int side;
} CareerMatch;

/* In games, from the player's side. A double forfeit is a loss. */
typedef struct {
    int64_t wins, draws, losses;
} Tally;

typedef struct {
    int64_t id; /* 0 for those in no register, who count as one for each name */
    const char *name;
    Tally tally;
} Opponent;

/* Owns its three lists, whose items borrow from the site. */
typedef struct {
    int entry_count, match_count, opponent_count;
    CareerEntry *entries; /* the latest first */
    CareerMatch *matches; /* the latest first */
    Opponent *opponents;  /* the most often met first */
    Tally tally;
} Career;

/* The caller frees it, whether or not this succeeds. */
bool career_load(const Site *site, int64_t player, Career *career, Error *error);
void career_free(Career *career);

/* With the tally of that one match. */
Opponent career_opponent_in(const CareerMatch *played);
int64_t tally_games(Tally tally);
