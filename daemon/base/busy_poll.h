/* Tells when a loop should poll instead of sleeping. Waking an idle core takes some tens of
 * microseconds, which is most of a move between engines that answer at once. Beside engines that
 * think, polling would only take their processor, so it needs a sustained run of quick answers. */
#pragma once

#include <stdbool.h>

#include "base/now.h"

enum {
    BUSY_POLL_LAP = 5000,  /* the pace is judged over this many microseconds */
    BUSY_POLL_PACE = 200,  /* at most this long for each answer of a lap */
    BUSY_POLL_LINGER = 50, /* how long the loop polls after an answer */
};

typedef struct {
    bool is_on;
    Micros lap_start, last_answer;
    int lap_answers;
} BusyPoll;

void busy_poll_note_answer(BusyPoll *polling, Micros now);
/* Also starts or ends the polling, if a lap is over. */
bool busy_poll_should_poll(BusyPoll *polling, Micros now);
