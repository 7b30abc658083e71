/* The tournaments of a database, a line for each. */
#pragma once

#include <stdio.h>

#include "store/store.h"

/* The main list is without the matches that members have arranged between themselves. */
typedef enum { LIST_MAIN, LIST_CHALLENGES } ListPart;

bool list_write_json(Store *store, ListPart part, FILE *out, Error *error);
/* For a terminal, in its language. */
bool list_write_text(Store *store, ListPart part, FILE *out, Error *error);
