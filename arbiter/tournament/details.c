#include "arbiter/tournament/details.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"

const char *const detail_names[] = {"id", "country", "sex", "born", "category", NULL};

void details_copy(char *to[DETAIL_KINDS], char *const from[DETAIL_KINDS]) {
    for (int kind = 0; kind < DETAIL_KINDS; kind++)
        to[kind] = mem_text(from[kind]);
}

void details_free(char *details[DETAIL_KINDS]) {
    for (int kind = 0; kind < DETAIL_KINDS; kind++)
        free(details[kind]);
}
