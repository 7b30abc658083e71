/* What `run` shows while it plays: a line for each game and, on a terminal, a bar below them with
 * the score and the time left; for two engines also Elo, and a test's LLR. All of it goes to
 * standard error. */
#pragma once

#include "base/loop.h"
#include "tournament/event.h"

typedef struct Progress Progress;

/* It reads the event as it changes. */
Progress *progress_start(Loop *loop, const Event *event);
void progress_game(Progress *progress, const GameRecord *record);
void progress_end(Progress *progress);
