/* The tournaments of a database, a line for each. */
#pragma once

#include <stdio.h>

#include "store/store.h"

bool list_write_json(Store *store, FILE *out, Error *error);
/* For a terminal, in its language. */
bool list_write_text(Store *store, FILE *out, Error *error);
