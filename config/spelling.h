/* Words as people type them: the space around them, their spelling, and what makes a name. */
#pragma once

#include <stddef.h>

#include "arbiter/support/buffer.h"
#include "arbiter/support/error.h"

enum { NAME_MAX_CHARACTERS = 200 };

/* White space includes the no-break and ideographic spaces that come with pasted text. */
const char *spelling_skip_space(const char *text);
/* A copy of the first `length` bytes without the white space at their ends, to free(). */
char *spelling_trim(const char *text, size_t length);
/* The same, also without quotes that stand around the whole of it. */
char *spelling_unquote(const char *text, size_t length);
/* Whether it is UTF-8 without control characters, tabs aside. */
bool spelling_is_printable(const char *text);
/* The composed name, to free(); null if the text cannot be a name. */
char *spelling_to_name(const char *text, Error *error);

/* A copy with each run of spaces made one, to free(). Two names are the same if they are so. */
char *spelling_single_spaces(const char *name);
bool spelling_is_same_name(const char *a, const char *b);

/* How many of its bytes a message should quote: a short start, which ends between characters. */
int spelling_excerpt(const char *text);
#define ARG_EXCERPT(name, text) ARG_BYTES(name, text, spelling_excerpt(text))

/* Equal but for letter case, and `-` or a space in place of `_`. */
bool spelling_match(const char *a, const char *b);
/* The one of the words, which end with null, that is a likely slip away from `typed`; or null. */
const char *spelling_nearest(const char *typed, const char *const *words);
/* " (did you mean X?)" for that word; or an empty sentence. */
Sentence spelling_suggestion(const char *typed, const char *const *words);
/* "a, b or c". */
Sentence spelling_alternatives(const char *const *words);
