/* This process's hold on a database file, and the lock that admits one writer.
 *
 * Closing any descriptor of a file drops all the POSIX locks that the process has on it, SQLite's
 * among them. So the Stores of one file share a Claim, whose descriptors stay open until the last
 * of them has closed its connection. Any thread may call these. */
#pragma once

#include "store/store.h"

typedef struct Claim Claim;

/* For a writer it creates a missing file, and takes the lock. */
Claim *claim_take(const char *path, StoreMode mode, Error *error);
/* Call it after the connection is closed. */
void claim_release(Claim *claim, StoreMode mode);

/* Whether a writer, in any process, holds the file. */
bool claim_has_writer(const Claim *claim);
/* For reading the file; never close it. */
int claim_descriptor(const Claim *claim);
