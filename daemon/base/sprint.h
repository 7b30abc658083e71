/* Tells when a loop should poll instead of sleeping. Waking an idle core takes some tens of
 * microseconds, which is most of a move between engines that answer at once. Beside engines that
 * think, polling would only take their processor, so it needs a sustained run of quick answers. */
#pragma once

#include <stdbool.h>

#include "base/now.h"

enum {
    SPRINT_LAP = 5000,  /* the pace is judged over this many microseconds */
    SPRINT_PACE = 200,  /* at most this long for each answer of a lap */
    SPRINT_LINGER = 50, /* how long the loop polls after an answer */
};

typedef struct {
    bool is_on;
    Micros lap_start, last_answer;
    int lap_answers;
} Sprint;

void sprint_note_answer(Sprint *sprint, Micros now);
/* Also starts or ends the sprint, if a lap is over. */
bool sprint_should_poll(Sprint *sprint, Micros now);
