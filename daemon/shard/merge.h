/* Joining shards into one database, all of them or none. It logs what each gave, and what is still
 * missing. */
#pragma once

#include "arbiter/support/error.h"

typedef struct {
    const char *target;
    const char *const *sources; /* ends with null */
    const char *tournament;     /* its name; null for the one that was split */
} MergeRequest;

bool merge_shards(MergeRequest request, Error *error);
