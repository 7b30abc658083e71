/* Lists of texts. A plain one ends with null, as in argv; it owns them, and a null list is empty.
 */
#pragma once

#include <stddef.h>

int texts_count(char *const *texts);
/* Takes the text over. */
void texts_add(char ***texts, char *text);
void texts_add_copies(char ***texts, const char *const *more);
void texts_free(char **texts);

/* The length of the first of the `prefixes` with which the text starts, or 0. */
size_t texts_prefix_length(const char *const *prefixes, const char *text);

typedef struct {
    char *key, *value;
} Pair;

/* In the order of adding. It owns its texts, and a zeroed one is empty. */
typedef struct {
    int count;
    Pair *items;
} Pairs;

/* Null if there is no such key. */
Pair *pairs_find(const Pairs *pairs, const char *key);
/* Adds the key, or replaces its value. Takes the value over. */
void pairs_set(Pairs *pairs, const char *key, char *value);
void pairs_free(Pairs *pairs);
