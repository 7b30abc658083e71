/* The words after `ctl COMMAND` as a request. */
#pragma once

#include "command/table.h"

/* `words` ends with null. `tournaments` is the daemon's list of them, as `status` gives it, which
 * tells whether the first word is a tournament. */
json_t *ctl_words_to_request(const Command *command, const char *const *words,
                             const json_t *tournaments, Error *error);
