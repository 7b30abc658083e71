/* A file that the build compiled into the program. Arrays of them end with a null name. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *name;
    const char *text; /* followed by a NUL that `length` leaves out */
    size_t length;
} EmbeddedFile;
