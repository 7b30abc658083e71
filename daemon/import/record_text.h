/* A JSON record, also as it looks after a word processor or a spreadsheet has had it. */
#pragma once

#include <jansson.h>

#include "arbiter/support/error.h"

/* A new reference, with its keys in lower case. It resets the error, and sets it unless the text is
 * an object. */
json_t *record_text_parse(const char *text, Error *error);
