/* Why something failed, in words for the user. A function that can fail takes an Error last and
 * returns false or null once it has filled it. */
#pragma once

#include <stdbool.h>

/* The values are the program's exit statuses. */
typedef enum { ERROR_NONE = 0, ERROR_SYSTEM = 1, ERROR_INPUT = 2 } ErrorKind;

typedef struct {
    ErrorKind kind;
    char text[4096];
} Error;

/* All return false, to end a function in one line. */
bool error_input(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool error_system(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Puts context, such as "FILE:LINE: ", before the text. */
bool error_prefix(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
