/* The `rounds` of a tournament's status: each match with its games and its table. */
#pragma once

#include <jansson.h>

#include "play/runner.h"
#include "store/scorelines.h"

json_t *status_rounds(const Runner *runner, const Scorelines *games);
