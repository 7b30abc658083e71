/* The client's end of the control socket. */
#pragma once

#include <jansson.h>

#include "arbiter/support/error.h"

/* Asks the daemon that holds the database, and waits. Returns the body of its answer, with any
 * status; or null if there is no answer. */
json_t *remote_ask(const char *database, const json_t *request, int *status, Error *error);
