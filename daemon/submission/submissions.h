/* All that a daemon does for its authors unasked: it builds what is pending, two at a time, sends
 * the `first_version`s, starts at its deadline a tournament that waits, and clears old files and
 * logs. It lives on the main loop. */
#pragma once

#include "submission/intake.h"

typedef struct Submissions Submissions;

Submissions *submissions_new(EventSet *set);
/* Once the set has closed. Null is allowed. */
void submissions_free(Submissions *self);
Intake *submissions_intake(const Submissions *self);
