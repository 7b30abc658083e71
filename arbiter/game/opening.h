/* Openings as data: each is a short list of steps, which game.c walks. */
#pragma once

#include "arbiter/game/board.h"

typedef enum {
    OPENING_STANDARD,
    OPENING_PRO,
    OPENING_LONG_PRO,
    OPENING_SWAP,
    OPENING_SWAP2,
    OPENING_BOOK,
    OPENING_RIF,
    OPENING_YAMAGUCHI,
    OPENING_SOOSYRV_8,
    OPENING_TARAGUCHI_10,
} Opening;
extern const char *const opening_names[];

/* Where a stone may go, by the sides of two squares around the centre; 0 sets no bound. */
typedef struct {
    int inside, outside;
} Area;

typedef enum {
    ACTOR_MOVER,  /* whoever owns the colour of the next stone, after any swaps */
    ACTOR_WAITER, /* the other player */
    ACTOR_OPENER,
} Actor;

enum { STEP_MAX_STONES = 3, PROPOSE_AS_NAMED = -1 };

/* One decision. Where a step allows a choice and something else, the player takes either. */
typedef struct {
    Actor actor;
    int stones;
    Area areas[STEP_MAX_STONES]; /* for each of the stones */
    bool may_choose;
    bool keep;        /* one of the proposed fifth moves is picked */
    int name_up_to;   /* the number of fifth moves is named, from 1 to this */
    int propose;      /* how many fifth moves are offered, or PROPOSE_AS_NAMED */
    int choice_skips; /* how many of the steps after it fall away if a colour is chosen */
    int skips;        /* and how many otherwise */
} Step;

/* Step number `index` (from 0), or null past the last. */
const Step *opening_step(Opening opening, int index);
/* Whether a colour may be chosen at step `index` or at one that follows from it. */
bool opening_has_choice_from(Opening opening, int index);
/* Swap or Swap2, which an engine is asked with SWAP2BOARD. */
bool opening_is_swap(Opening opening);
bool step_is_restricted(const Step *step);
bool area_contains(Area area, const Board *board, Point point);

/* The smallest board on which every step can be completed, whatever came before it. */
int opening_min_size(Opening opening);

/* The fifth moves that Black offers in a renju opening must be really different. */

/* Whether `point` is one of the `count` others, or becomes one under a rotation or reflection of
 * the board that leaves the position as it is. */
bool fifths_repeat(const Board *board, const Point *others, int count, Point point);
