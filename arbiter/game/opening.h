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
} Opening;
extern const char *const opening_names[];

/* Where a stone may go, by the sides of two squares around the centre; 0 sets no bound. */
typedef struct {
    int inside, outside;
} Area;

typedef enum {
    ACTOR_MOVER, /* whoever owns the colour of the next stone, after any swaps */
    ACTOR_OPENER,
} Actor;

enum { STEP_MAX_STONES = 3 };

/* One decision. Where a step allows both stones and a choice, the player takes either. */
typedef struct {
    Actor actor;
    int stones;
    Area areas[STEP_MAX_STONES]; /* for each of the stones */
    bool may_choose;
    int choice_skips; /* how many of the steps after it fall away if a colour is chosen */
} Step;

/* Step number `index` (from 0), or null past the last. */
const Step *opening_step(Opening opening, int index);
bool step_is_restricted(const Step *step);
bool area_contains(Area area, const Board *board, Point point);

/* The smallest board on which the opening can be played. */
int opening_min_size(Opening opening);
