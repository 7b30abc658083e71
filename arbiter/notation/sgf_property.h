/* What the properties of an SGF game mean. sgf.c finds them, and hands each value over. */
#pragma once

#include "arbiter/notation/scoresheet.h"

typedef struct {
    Scoresheet *sheet;
    bool node_has_move;
    int setup_count[2]; /* Black's stones, then White's, until they are put in order */
    Point setup[2][BOARD_MAX_POINTS];
} SgfGame;

bool sgf_take_property(SgfGame *game, const char *name, const char *value, Error *error);
/* After the last property. */
bool sgf_finish(SgfGame *game, Error *error);
