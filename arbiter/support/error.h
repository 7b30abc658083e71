/* Why something failed. A function that can fail takes an Error last, and returns false or null
 * once it has filled it.
 *
 *     return error_set(error, ERROR_NOT_FOUND, "no-such-player", ARG_TEXT("player", name));
 */
#pragma once

#include <stdbool.h>

#include "arbiter/support/sentence.h"

/* The values are HTTP's statuses, which the control socket uses too. */
typedef enum {
    ERROR_NONE = 0,
    ERROR_INPUT = 400, /* malformed, or against the rules of a file */
    ERROR_NO_TOKEN = 401,
    ERROR_FORBIDDEN = 403,
    ERROR_NOT_FOUND = 404,
    ERROR_WRONG_METHOD = 405,
    ERROR_REFUSED = 409, /* well formed, but not possible as things stand */
    ERROR_TOO_LARGE = 413,
    ERROR_UNEXPECTED = 417, /* all went well, but the outcome is not the one asked for */
    ERROR_ILLEGAL = 422,    /* against the rules of the game */
    ERROR_TOO_MANY = 429,
    ERROR_SYSTEM = 500, /* the machine's fault; all others are the user's */
} ErrorKind;

enum { EXIT_MACHINE_FAILED = 1, EXIT_BAD_INPUT = 2, EXIT_UNEXPECTED = 3 };

typedef struct {
    ErrorKind kind;
    Sentence sentence;
} Error;

/* Both take a code and its arguments, and return false, to end a function in one line. */
#define error_set(error, kind, ...) error_pack(error, kind, CODE_AND_ARGUMENTS(__VA_ARGS__))
/* Puts context, such as a file and a line, around the error, which becomes the argument "cause". */
#define error_wrap(error, ...) error_pack_around(error, CODE_AND_ARGUMENTS(__VA_ARGS__))

bool error_pack(Error *error, ErrorKind kind, const char *code, const Argument *arguments);
bool error_pack_around(Error *error, const char *code, const Argument *arguments);

int error_exit_status(const Error *error);
