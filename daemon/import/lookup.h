/* Numbers above 0, by text. A zeroed Lookup is empty, and its owner calls lookup_free(). */
#pragma once

#include <jansson.h>

typedef struct {
    json_t *table;
} Lookup;

/* 0 if it is not there. */
static inline int lookup_get(const Lookup *lookup, const char *key) {
    return (int)json_integer_value(json_object_get(lookup->table, key));
}

static inline void lookup_set(Lookup *lookup, const char *key, int number) {
    if (!lookup->table)
        lookup->table = json_object();
    json_object_set_new_nocheck(lookup->table, key, json_integer(number));
}

static inline void lookup_free(Lookup *lookup) {
    json_decref(lookup->table);
    lookup->table = NULL;
}
