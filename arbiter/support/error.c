#include "arbiter/support/error.h"

#include <assert.h>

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
    if (error->kind == ERROR_UNEXPECTED)
        return EXIT_UNEXPECTED;
    return error->kind == ERROR_SYSTEM ? EXIT_MACHINE_FAILED : EXIT_BAD_INPUT;
}
