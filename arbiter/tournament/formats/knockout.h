/* format = knockout: a seeded bracket. Places 2k and 2k + 1 of a round feed place k of the next,
 * and each round's matches stand in the order of their places; the best seeds have the byes of
 * round 1. Two who both default are both out, so the next opponent has a bye, and a place that
 * nobody reaches has no match. A match for third place follows the final, in the same round. Side 0
 * is always the higher seed. In a team event the bracket and the stages are those of its Teams. */
#pragma once

#include "arbiter/tournament/tournament.h"

/* The number of rounds, or 0 before the first is paired. */
int knockout_rounds(const Tournament *tournament);
bool knockout_is_for_third_place(const Tournament *tournament, const Match *match);
/* For each entry, a number that is higher the further it came; to free(). */
double *knockout_stages(const Tournament *tournament);

typedef enum {
    STAGE_FINAL,
    STAGE_SEMI_FINAL,
    STAGE_QUARTER_FINAL,
    STAGE_THIRD_PLACE,
    STAGE_EARLIER,
} Stage;
extern const char *const stage_names[]; /* null for STAGE_EARLIER */

/* A match is named by the number that it has, or will have as things stand; 0 is none. */
typedef struct {
    int match;
    int round;
    Stage stage;
    int from[SIDES]; /* the upper match before it, and the lower */
    int winner_to, loser_to;
} BracketPlace;

/* Its places, paired or not, round by round. It has none before the first round is paired. */
typedef struct {
    int count;
    BracketPlace *places; /* to free() */
} Bracket;

Bracket knockout_bracket(const Tournament *tournament);
/* That of a match; one in no round, if the bracket lacks it. */
BracketPlace knockout_place(Bracket bracket, int match);
