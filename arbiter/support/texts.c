#include "arbiter/support/texts.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"

int texts_count(char *const *texts) {
    int count = 0;
    while (texts && texts[count])
        count++;
    return count;
}

void texts_add(char ***texts, char *text) {
    int count = texts_count(*texts);
    *texts = mem_resize(*texts, (size_t)count + 2, sizeof **texts);
    (*texts)[count] = text;
    (*texts)[count + 1] = NULL;
}

void texts_add_copies(char ***texts, const char *const *more) {
    for (; more && *more; more++)
        texts_add(texts, mem_text(*more));
}

void texts_free(char **texts) {
    for (int i = 0; texts && texts[i]; i++)
        free(texts[i]);
    free(texts);
}

size_t texts_prefix_length(const char *const *prefixes, const char *text) {
    for (; *prefixes; prefixes++)
        if (strncmp(text, *prefixes, strlen(*prefixes)) == 0)
            return strlen(*prefixes);
    return 0;
}

Pair *pairs_find(const Pairs *pairs, const char *key) {
    for (int i = 0; i < pairs->count; i++)
        if (strcmp(pairs->items[i].key, key) == 0)
            return &pairs->items[i];
    return NULL;
}

void pairs_set(Pairs *pairs, const char *key, char *value) {
    Pair *pair = pairs_find(pairs, key);
    if (!pair) {
        pairs->items = mem_append(pairs->items, pairs->count, sizeof *pairs->items);
        pair = &pairs->items[pairs->count++];
        pair->key = mem_text(key);
    }
    free(pair->value);
    pair->value = value;
}

void pairs_free(Pairs *pairs) {
    for (int i = 0; i < pairs->count; i++) {
        free(pairs->items[i].key);
        free(pairs->items[i].value);
    }
    free(pairs->items);
}
