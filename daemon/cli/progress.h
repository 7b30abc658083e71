/* What `run` shows while it plays: a line for each game and, on a terminal, a bar below them with
 * the score and the time left. All of it goes to standard error. */
#pragma once

#include "base/loop.h"
#include "store/games.h"

typedef struct Progress Progress;

/* It reads the facts as they change. */
Progress *progress_start(Loop *loop, const Tournament *facts);
void progress_game(Progress *progress, const GameRecord *record);
void progress_end(Progress *progress);
