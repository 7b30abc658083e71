/* The daemon's answers as plain text, for people, in the terminal's language. */
#pragma once

#include <jansson.h>

#include "arbiter/support/error.h"

/* To standard output; a warning goes to standard error. */
void ctl_print_answer(const json_t *answer);
/* The same for the answer to `status`, of which it holds one round at a time. */
bool ctl_print_status(FILE *body, Error *error);
/* The notes that came with a refusal, to standard error. */
void ctl_log_notes(const json_t *refusal);
