/* Where the server listens, and how others reach it. An Address owns what it points to. */
#pragma once

#include "arbiter/support/error.h"

#define DEFAULT_LISTEN "127.0.0.1:8719"

typedef struct {
    char *bound;       /* HOST:PORT, with the port that was picked */
    char *base_url;    /* of the links, without a final slash */
    Sentence *warning; /* why phones cannot reach that and what to do, or null */
} Address;

/* Returns a listening socket for HOST:PORT, or -1. `public_url` may be null. */
int address_listen(const char *wanted, const char *public_url, Address *address, Error *error);
void address_free(Address *address);
