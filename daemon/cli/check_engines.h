/* The second half of `gomokud check --engines`: what each engine turned out to be. */
#pragma once

#include "play/event.h"

/* Fails if any cannot start. A doubt about the rule is only a warning. */
bool check_engines(Event *event, const char *database, Error *error);
