/* Getting a contest's engines ready before its first game. It takes seconds, and blocks. */
#pragma once

#include "play/contest.h"

/* Finds each engine, and its Swap2 dialect if that is needed. The error lists all that failed. */
bool muster_engines(Contest *contest, Error *error);
