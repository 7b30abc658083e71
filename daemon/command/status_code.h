/* How a command went, in the numbers of HTTP, which the control socket uses too. */
#pragma once

typedef enum {
    COMMAND_DONE = 200,
    COMMAND_MALFORMED = 400,
    COMMAND_FORBIDDEN = 403,
    COMMAND_UNKNOWN = 404,
    COMMAND_REFUSED = 409,
    COMMAND_TOO_LARGE = 413,
    COMMAND_BUSY = 429,
    COMMAND_FAILED = 500,
} CommandStatus;
