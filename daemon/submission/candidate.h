/* One submitted version on its way to play: it is built, plays a trial game, and then is active or
 * has failed. Until that is stored it stays pending, so a restart begins it again. It lives on the
 * main loop. */
#pragma once

#include "play/event_set.h"

typedef struct Candidate Candidate;

typedef enum {
    CANDIDATE_NONE, /* there was nothing to build */
    CANDIDATE_SETTLED,
    CANDIDATE_HINDERED, /* by the machine, or cancelled; it is still pending */
} CandidateEnd;

typedef struct {
    void (*call)(void *context, CandidateEnd end); /* the candidate is freed afterwards */
    void *context;
} CandidateCallback;

/* Takes the tournament's next, but none of the author of `other`, which may be null. With
 * `is_last_try`, a fault of the machine fails the version. The callback comes on a later turn. */
Candidate *candidate_start(EventSet *set, Runner *runner, const Candidate *other, bool is_last_try,
                           CandidateCallback callback);
/* False until it knows which version it is. */
bool candidate_is_known(const Candidate *candidate);
const Runner *candidate_runner(const Candidate *candidate);
void candidate_cancel(Candidate *candidate);
