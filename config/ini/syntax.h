/* Where values and section headers end in a line of an INI file: quotes and comments. */
#pragma once

#include "config/draft.h"

/* The text from `start` to `end`, to free(), without white space or quotes around it. */
char *ini_syntax_unquoted(const char *start, const char *end);
/* The value in the text after `=`, without its comment, to free(). Quotes around the whole of it
 * are removed, except from a command, which has a shell's quoting. */
char *ini_syntax_value(const char *text, bool is_command);
/* Reads a line that starts with `[`. The name, which may be empty, is to free(). */
bool ini_syntax_header(const char *line, SectionKind *kind, char **name, Error *error);
