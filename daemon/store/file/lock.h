/* This process's hold on a database file, and the lock that admits one writer.
 *
 * Closing any descriptor of a file drops all the POSIX locks that the process has on it, SQLite's
 * among them. So the Stores of one file share a DatabaseLock, whose descriptors stay open until the
 * last of them has closed its connection. Any thread may call these. */
#pragma once

#include "store/store.h"

typedef struct DatabaseLock DatabaseLock;

/* For a writer it creates a missing file, and takes the lock. */
DatabaseLock *database_lock_take(const char *path, StoreMode mode, Error *error);
/* Call it after the connection is closed. */
void database_lock_release(DatabaseLock *lock, StoreMode mode);

/* Whether a writer, in any process, holds the file. */
bool database_lock_has_writer(const DatabaseLock *lock);
/* For reading the file; never close it. */
int database_lock_descriptor(const DatabaseLock *lock);
