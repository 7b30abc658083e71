/* PGN for rating programs: a game's tags and result, without moves, which no chess reader could
 * play. PGN's White is whoever moves first, so it is gomoku's Black. */
#pragma once

#include "arbiter/notation/scoresheet.h"

/* The sheet's texts must have no control characters. */
void pgn_write(const Scoresheet *sheet, Buffer *out);
