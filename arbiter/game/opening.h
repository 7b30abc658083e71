/* Openings as data: each is a short list of steps, which game.c walks. */
#pragma once

typedef enum {
    OPENING_STANDARD,
    OPENING_PRO,
    OPENING_LONG_PRO,
    OPENING_SWAP,
    OPENING_SWAP2,
    OPENING_BOOK,
} Opening;
extern const char *const opening_names[];

/* The smallest board on which the opening can be played. */
int opening_min_size(Opening opening);
