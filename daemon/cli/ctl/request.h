/* The words after `ctl COMMAND` as a request. */
#pragma once

#include "command/table.h"

/* `words` ends with null. Where the first may or may not be a tournament, it asks the daemon that
 * holds the database which there are. */
json_t *ctl_request_read(const Command *command, const char *const *words, const char *database,
                         Error *error);
