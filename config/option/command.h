/* A command's words, quoted as for a POSIX shell. Nothing is expanded, and no shell is run. */
#pragma once

#include "arbiter/support/buffer.h"
#include "arbiter/support/error.h"
#include "arbiter/support/texts.h"

/* At least one word and then null, for texts_free(). */
char **command_split(const char *text, Error *error);
/* Adds text that splits into these words again. */
void command_write(Buffer *out, char *const *words);

/* What follows the character, escape or quotation at `text`; null if that is left unfinished. */
const char *command_skip_piece(const char *text);
