#include "arbiter/support/error.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>

enum { MAX_CONTEXT_ARGUMENTS = 8 };

bool error_pack(Error *error, ErrorKind kind, const char *code, const Argument *arguments) {
    error->kind = kind;
    sentence_pack(&error->sentence, code, arguments);
    return false;
}

bool error_pack_around(Error *error, const char *code, const Argument *arguments) {
    Argument all[MAX_CONTEXT_ARGUMENTS + 2] = {ARG_SENTENCE("cause", &error->sentence)};
    for (int i = 0; arguments[i].name; i++) {
        assert(i < MAX_CONTEXT_ARGUMENTS);
        all[i + 1] = arguments[i];
    }
    return error_pack(error, error->kind, code, all);
}

int error_exit_status(const Error *error) {
    if (!error->kind)
        return 0;
    return error->kind == ERROR_SYSTEM ? EXIT_MACHINE_FAILED : EXIT_BAD_INPUT;
}

#define FORMAT_INTO(text)                            \
    char text[4096];                                 \
    va_list arguments;                               \
    va_start(arguments, format);                     \
    vsnprintf(text, sizeof text, format, arguments); \
    va_end(arguments)

bool error_input(Error *error, const char *format, ...) {
    FORMAT_INTO(text);
    return error_set(error, ERROR_INPUT, "uncoded", ARG_TEXT("text", text));
}

bool error_system(Error *error, const char *format, ...) {
    FORMAT_INTO(text);
    return error_set(error, ERROR_SYSTEM, "uncoded", ARG_TEXT("text", text));
}

bool error_prefix(Error *error, const char *format, ...) {
    FORMAT_INTO(text);
    return error_wrap(error, "uncoded-prefix", ARG_TEXT("text", text));
}
