/* What fuzz targets share. A target is one file, fuzz_NAME.c, that defines fuzz_one(). */
#pragma once

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/game/game.h"
#include "arbiter/support/buffer.h"
#include "arbiter/support/error.h"
#include "arbiter/support/memory.h"

/* The bytes are followed by a NUL, and may hold NULs of their own. */
void fuzz_one(const char *bytes, size_t length);

bool fuzz_is_utf8(const char *text);
/* The error blames the input, and says something. */
void fuzz_check_refusal(const Error *error);
/* The same, for errors that read "LINE: ...", where the input has at most that many lines. */
void fuzz_check_line_refusal(const Error *error, size_t lines);

/* Takes up to three bytes off the input: a rule, a size and an opening that go together. */
GameRules fuzz_take_rules(const char **bytes, size_t *length);

/* Calls `program` with the bytes as its standard input. Returns its standard output, to free(). */
char *fuzz_filter(void (*program)(void *context), void *context, const char *bytes, size_t length);
