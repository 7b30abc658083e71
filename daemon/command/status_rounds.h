/* The `rounds` of a tournament's status: each match with its games and its table. */
#pragma once

#include <jansson.h>

#include "play/director.h"
#include "store/scorelines.h"

json_t *status_rounds(const Director *director, const Scorelines *games);
