/* Copies an imported tournament from one database to another, in steps that each write a few rows.
 * Entries go first, then matches, then games, so the copy is a sound tournament after every step,
 * and one that was cut short is completed by copying again. One thread at a time may use it. */
#pragma once

#include "store/imports.h"

typedef struct Transfer Transfer;

/* It borrows `source`, on which the caller holds one snapshot. */
Transfer *transfer_open(Store *source, TournamentId id, Error *error);
const char *transfer_name(const Transfer *transfer);
/* Refuses a target whose tournament of that name is not the beginning of this one. It reads all
 * that tournament's matches, so it is not for the writer. */
bool transfer_check(const Transfer *transfer, Store *target, Error *error);

/* A step is one call of each. The first reads the source alone, and the second only writes the
 * target, inside the caller's transaction. */
bool transfer_read(Transfer *transfer, Error *error);
bool transfer_write(Transfer *transfer, Store *target, Error *error);
bool transfer_is_done(const Transfer *transfer);

/* How many games the target lacked. */
int transfer_added(const Transfer *transfer);
/* Those of the register, once it is done. */
const Sentences *transfer_notes(const Transfer *transfer);
/* Null is allowed. */
void transfer_free(Transfer *transfer);

/* An import beside a daemon, which is the database's one writer. The games go into a scratch
 * database, DATABASE-staging, from which the daemon then copies them. So the files are read and
 * judged by the process that was given them, and a refusal leaves the database untouched. */

/* Empty and for writing, so a second import is refused while this one lasts. `*path` is absolute,
 * and to free() either way. store_discard_staging() ends it. */
Store *staging_open(Store *database, char **path, Error *error);
/* Copies what `database` has of the tournament, inside the caller's transaction on each. */
bool staging_fetch(Store *staging, Store *database, const char *tournament, Error *error);
