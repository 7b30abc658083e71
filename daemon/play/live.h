/* A game that is at a table, or waits for its people, as the main loop knows it. Where people play,
 * this is the durable state: an action shows only once it is stored. */
#pragma once

#include "base/timeline.h"
#include "store/games.h"

typedef struct {
    GameRecord record; /* the actions so far; its id is 0 between engines */
    bool is_person[SEATS];
    bool is_ready[SEATS];
    bool has_started;
    Micros clock_started; /* by now_monotonic(): since when the last action's successor is timed; 0
                             while no clock runs */
    Micros ready_by;      /* by now_monotonic(); 0 while no deadline runs */
} LiveGame;
