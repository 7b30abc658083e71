/* The files of a zip archive in memory. Errors lack their place. */
#pragma once

#include "arbiter/support/buffer.h"
#include "arbiter/support/error.h"

enum { ZIP_MAX_FILES = 4096 };

/* It borrows the bytes. */
typedef struct {
    const char *bytes;
    size_t length;
    size_t limit;    /* of all that is unpacked from it, in whole MiB */
    size_t unpacked; /* so far */
} Zip;

bool zip_is_start(const char *bytes, size_t length);
/* Adds the file of that name, in any letter case. One that is missing adds nothing. */
bool zip_unpack(Zip *zip, const char *name, Buffer *out, Error *error);
