/* The INFO command: the rule and the clock. */
#pragma once

#include "brain.h"

/* Null, or what is wrong with the value. Keys that do not concern the engine are ignored. */
const char *info_apply(Brain *brain, const char *key, const char *value);
