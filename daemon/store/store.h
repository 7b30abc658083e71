/* The database: opening, locking, migrating and transactions. All SQL calls are in this folder.
 * A Store is one connection, for one thread at a time. */
#pragma once

#include <stdint.h>

#include "arbiter/support/error.h"

typedef struct Store Store;

typedef enum {
    STORE_READ,  /* never creates or changes the file, and works beside a writer */
    STORE_WRITE, /* creates and migrates it; refused while another writer has it */
} StoreMode;

Store *store_open(const char *path, StoreMode mode, Error *error);
void store_close(Store *store);
/* Whether `path` leads to the database, or to one of the files that SQLite keeps beside it. */
bool store_uses_file(const Store *store, const char *path);
/* The paths of all those, for texts_free(). */
char **store_files(const Store *store);

/* Reads the whole file. Damage is an ERROR_INPUT. */
bool store_check_integrity(Store *store, Error *error);

/* What is written between these is durable, all of it or none, once store_commit() returns true.
 * On a reader they hold one snapshot. Once a writer's file or its log has been deleted or replaced,
 * both fail with an ERROR_SYSTEM that says where the contents were saved. */
bool store_begin(Store *store, Error *error);
bool store_commit(Store *store, Error *error);
void store_rollback(Store *store);
/* A number that differs between two of a reader's snapshots if anything was written between. */
bool store_read_version(Store *store, int64_t *version, Error *error);
/* Runs `write` inside the caller's transaction. If it fails with any kind but ERROR_SYSTEM, what
 * it wrote is undone and that is the `refusal`, but no failure of this call. */
bool store_attempt(Store *store, bool (*write)(Store *, void *content, Error *), void *content,
                   Error *refusal, Error *error);
