/* When a tournament takes submissions. */
#pragma once

#include "tournament/event.h"

enum { SUBMISSION_MAX_MIB = 256 };

/* It takes them only until it starts, and so waits for that. */
bool submissions_precede_play(const Config *config);
/* Whether one that came at that moment is in time. If not, the error says why. */
bool submissions_check_open(const Config *config, bool is_ended, bool has_matches, int64_t moment,
                            Error *error);
bool submissions_check_event(const Event *event, int64_t moment, Error *error);
