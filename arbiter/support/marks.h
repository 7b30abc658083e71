/* Quotation marks as keyboards and word processors write them, and the look of a title. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* The length in bytes of the quotation mark that starts here, straight or curly; or 0. */
size_t marks_quote_length(const char *text);
/* The mark that closes the quotation which opens here, on the same line; or null. */
const char *marks_closing_quote(const char *text);
/* What follows that mark; or null. */
const char *marks_after_quotation(const char *text);
/* Past quotation marks, and the characters of `padding`. */
const char *marks_skip(const char *text, const char *padding);
/* Turns each curly double quote into a straight one. */
void marks_straighten(char *text);

/* Whether three letters stand in a row, as in a title but not in a mistyped move such as "hh8". */
bool marks_have_word(const char *text, size_t length);
