/* The table of routes: who may ask for what, and the function that answers. */
#pragma once

#include "web/api/route.h"

/* It ends with a null path. */
extern const Route routes[];
