/* A list of texts that ends with null, as in argv. It owns them, and a null list is empty. */
#pragma once

#include <stddef.h>

int texts_count(char *const *texts);
/* Takes the text over. */
void texts_add(char ***texts, char *text);
void texts_add_copies(char ***texts, const char *const *more);
void texts_free(char **texts);

/* The length of the first of the `prefixes` with which the text starts, or 0. */
size_t texts_prefix_length(const char *const *prefixes, const char *text);
