/* format = ladder: the active version with the fewest games meets one of like rating that it has
 * met least. A Ladder is an index of a tournament's facts, so that choosing a match costs the same
 * however many were played. It must be told of each match and game, and made anew after any other
 * change. */
#pragma once

#include "arbiter/tournament/ladder/list.h"

enum {
    LADDER_ROUND_MATCHES = 50,      /* it has no rounds, but matches are listed a round at a time */
    LADDER_GAMES_AFTER_FREEZE = 100 /* the most that the finals wait for, of each version */
};

typedef struct Ladder Ladder;

Ladder *ladder_new(const Tournament *tournament);
/* Null is allowed. */
void ladder_free(Ladder *ladder);

/* The side is played by its entry's active version. */
bool ladder_side_is_current(const Tournament *tournament, const Match *match, int side);
/* The games that it wants of each active version. */
int ladder_goal(const Tournament *tournament);
/* The fewest that further matches must have, for each to reach it. */
int64_t ladder_games_unpaired(const Ladder *ladder, const Tournament *tournament);
/* No active version wants another match, or none could have one. */
bool ladder_is_measured(const Ladder *ladder, const Tournament *tournament);
/* And no new version is waited for. */
bool ladder_is_all_paired(const Ladder *ladder, const Tournament *tournament);

/* Its estimates have drifted, or it has none yet. */
bool ladder_wants_list(const Ladder *ladder);
void ladder_take_list(Ladder *ladder, const LadderList *list);

/* Whether an entry's engine is there to play. It is asked only if `can_play` is not null. */
typedef struct {
    bool (*can_play)(const void *context, int entry);
    const void *context;
} LadderPresence;

/* The next match, for ladder_add_match(); false if none is wanted, or none can be played. */
bool ladder_choose(const Ladder *ladder, const Tournament *tournament, LadderPresence presence,
                   Match *match);
void ladder_add_match(Ladder *ladder, Tournament *tournament, const Match *match);
/* The match has had another game since it was `before`. */
void ladder_count_game(Ladder *ladder, const Tournament *tournament, const Match *before);
