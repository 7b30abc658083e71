/* Text from users and engines: names, widths, and what is safe to show. All of it is UTF-8. */
#pragma once

#include <stdbool.h>

#include "arbiter/support/buffer.h"

bool text_is_no_break_space(int code);
/* The one spelling of a name, to free(): composed (NFC), with plain spaces for no-break ones. Null
 * if the text is not UTF-8. */
char *text_compose(const char *text);
/* The same in small letters. */
char *text_lower(const char *text);
/* The same without letter case or accents, for comparing words. */
char *text_fold(const char *text);
bool text_is_ascii(const char *text);
int text_count_characters(const char *text);
/* The columns that it takes on a terminal. */
int text_width(const char *text);
/* Adds the bytes with each control character, and each byte that is not UTF-8, spelled as \xNN,
 * so that they can neither steer a terminal nor spoil a JSON text. */
void text_add_printable(Buffer *out, const char *bytes, size_t length);
/* The same, line by line: each gets `indent` before it and a line end after it. */
void text_add_lines(Buffer *out, const char *indent, const char *bytes, size_t length);
