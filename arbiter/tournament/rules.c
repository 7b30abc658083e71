#include "arbiter/tournament/rules.h"

#include <stddef.h>

#define PLAYABLE_FORMATS "match", "round-robin", "gauntlet", "swiss", "knockout", "ladder"

const char *const format_names[] = {PLAYABLE_FORMATS, "imported", NULL};
const char *const playable_format_names[] = {PLAYABLE_FORMATS, NULL};

const char *const criterion_names[] = {
    "points",       "game-points",  "direct",  "buchholz", "buchholz-cut1", "buchholz-median",
    "berger",       "wins",         "elo",     "stage",    "buchholz-cuts", "stake",
    "board-points", "board-berger", "board-1", "board-2",  "board-3",       NULL,
};

const char *const tiebreak_edition_names[] = {"2026", "2024", NULL};

const char *const seeding_names[] = {"rating", "lot", "list", NULL};

const char *const sprt_model_names[] = {"normalised", "logistic", "single-games", NULL};
