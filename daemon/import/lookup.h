/* Numbers above 0, by key. A zeroed Lookup is empty, and its owner calls lookup_free(). */
#pragma once

#include <jansson.h>
#include <string.h>

typedef struct {
    json_t *table;
} Lookup;

/* 0 if it is not there. */
static inline int lookup_get_bytes(const Lookup *lookup, const void *key, size_t length) {
    return (int)json_integer_value(json_object_getn(lookup->table, key, length));
}

static inline void lookup_set_bytes(Lookup *lookup, const void *key, size_t length, int number) {
    if (!lookup->table)
        lookup->table = json_object();
    json_object_setn_new_nocheck(lookup->table, key, length, json_integer(number));
}

static inline int lookup_get(const Lookup *lookup, const char *key) {
    return lookup_get_bytes(lookup, key, strlen(key));
}

static inline void lookup_set(Lookup *lookup, const char *key, int number) {
    lookup_set_bytes(lookup, key, strlen(key), number);
}

static inline void lookup_free(Lookup *lookup) {
    json_decref(lookup->table);
    lookup->table = NULL;
}
