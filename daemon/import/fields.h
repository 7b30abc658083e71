/* The fields of a JSON object, checked as they are read. One that is missing or null gives the
 * fallback. The first bad one is remembered, so a caller reads them all and then asks once. */
#pragma once

#include <jansson.h>

#include "arbiter/support/error.h"

typedef struct {
    const json_t *object;
    Error *error; /* its kind is ERROR_NONE until something is bad */
} Fields;

/* Reads a record, also as it looks after a word processor or a spreadsheet has had it. A new
 * reference, with its keys in lower case. It resets the error, and sets it unless the text is an
 * object. */
json_t *fields_parse(const char *text, Error *error);

bool fields_are_good(Fields fields);
/* `expected` is the code of what the field must be. */
void fields_refuse(Fields fields, const char *key, const char *expected);
/* Null if it is missing, or of another type. */
const json_t *field_value(Fields fields, const char *key, json_type type, const char *expected);
const char *field_text(Fields fields, const char *key);
int field_number(Fields fields, const char *key, int least, int most, int fallback);
int field_word(Fields fields, const char *key, const char *const *names, int fallback);
