/* The daemon's answers as plain text, for people. */
#pragma once

#include <jansson.h>

/* To standard output; a warning goes to standard error. */
void ctl_text_print(const json_t *answer);
