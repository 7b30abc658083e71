/* A stream that compresses. */
#pragma once

#include <stdio.h>

/* What is written to it goes to `out` as one LZ4 frame. fclose() ends the frame, tells whether all
 * was written, and leaves `out` open. */
FILE *lz4_open(FILE *out);
