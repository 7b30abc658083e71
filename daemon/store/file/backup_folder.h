/* A folder of automatic backups, of which the latest few are kept. It is for one thread at a time,
 * and not for an event loop. */
#pragma once

#include <stdint.h>

#include "arbiter/support/error.h"

typedef struct BackupFolder BackupFolder;

/* It touches no file yet. */
BackupFolder *backup_folder_new(const char *database, const char *folder, int kept);
/* Null is allowed. Call it before the database's writer is closed. */
void backup_folder_free(BackupFolder *folder);

/* Makes one more if the database has changed since the latest, unless that is younger than
 * `least_age_ms`. Only then does it delete the oldest. */
bool backup_folder_update(BackupFolder *folder, int64_t least_age_ms, Error *error);
