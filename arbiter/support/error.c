#include "arbiter/support/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void describe(Error *error, ErrorKind kind, const char *format, va_list arguments) {
    error->kind = kind;
    vsnprintf(error->text, sizeof error->text, format, arguments);
}

bool error_input(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    describe(error, ERROR_INPUT, format, arguments);
    va_end(arguments);
    return false;
}

bool error_system(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    describe(error, ERROR_SYSTEM, format, arguments);
    va_end(arguments);
    return false;
}

bool error_prefix(Error *error, const char *format, ...) {
    Error cause = *error;
    va_list arguments;
    va_start(arguments, format);
    describe(error, cause.kind, format, arguments);
    va_end(arguments);
    size_t used = strlen(error->text);
    size_t kept = strnlen(cause.text, sizeof error->text - used - 1);
    memcpy(error->text + used, cause.text, kept);
    error->text[used + kept] = '\0';
    return false;
}
