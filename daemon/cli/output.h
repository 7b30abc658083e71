/* Where a subcommand's result goes. A file is written under a temporary name and renamed once it
 * is whole, so a failure leaves what was there before. */
#pragma once

#include <stdio.h>

#include "arbiter/support/error.h"

typedef struct {
    FILE *stream;
    const char *path;         /* borrowed; as the user gave it */
    char *target, *temporary; /* null unless a file is to be replaced */
} Output;

/* Standard output if `path` is null or "-". */
bool output_open(Output *output, const char *path, Error *error);
/* Puts the file in place if it is `complete`, or else drops it and returns false. */
bool output_close(Output *output, bool complete, Error *error);
