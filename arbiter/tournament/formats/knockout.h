/* format = knockout: a seeded bracket. Each round's matches stand in bracket order, so matches 2k
 * and 2k + 1 of a round feed match k of the next; the best seeds have the byes of round 1. A match
 * for third place follows the final, in the same round. Side 0 is always the higher seed. */
#pragma once

#include "arbiter/tournament/tournament.h"

/* The number of rounds, or 0 before the first is paired. */
int knockout_rounds(const Tournament *tournament);
bool knockout_is_for_third_place(const Tournament *tournament, const Match *match);
/* If neither won, as when both were absent, the higher seed fills the place in the bracket. */
int knockout_advancing_side(const Match *match);
/* For each entry, a number that is higher the further it came; to free(). */
double *knockout_stages(const Tournament *tournament);

/* Its shape, which follows from the first round. All zero before that is paired. */
typedef struct {
    int first_round_matches, rounds;
    int places; /* its matches, paired or not, are numbered from 1 to this */
} Bracket;

typedef enum {
    STAGE_FINAL,
    STAGE_SEMI_FINAL,
    STAGE_QUARTER_FINAL,
    STAGE_THIRD_PLACE,
    STAGE_EARLIER,
} Stage;
extern const char *const stage_names[]; /* null for STAGE_EARLIER */

/* A match is named by its number, and 0 is none. */
typedef struct {
    int round;
    Stage stage;
    int from[SIDES]; /* the upper match before it, and the lower */
    int winner_to, loser_to;
} BracketPlace;

/* The facts need only the first round of the `paired` matches. */
Bracket knockout_bracket(const Tournament *tournament, int paired);
BracketPlace knockout_place(Bracket bracket, int match);
