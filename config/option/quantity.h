/* Times and sizes as people write them: 500ms, 1.5s, 1,5s, 3m, 1h or bare seconds; 350MiB, 1.5 GB.
 */
#pragma once

#include <stdbool.h>

#include "arbiter/game/clock.h"
#include "arbiter/support/buffer.h"

/* 596 hours: engines keep milliseconds in 32 bits. */
#define DURATION_MAX ((Millis)596 * 60 * 60 * 1000)

/* False unless the text is, beyond doubt, a whole number of milliseconds up to DURATION_MAX. */
bool duration_parse(const char *text, Millis *duration);
/* Exactly, in the largest unit that suits. */
void duration_write(Buffer *out, Millis duration);

/* False unless the text is, beyond doubt, a whole number of bytes with its unit. */
bool size_parse(const char *text, int64_t *bytes);
void size_write(Buffer *out, int64_t bytes);
