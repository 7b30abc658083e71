/* The backups that `serve` makes by itself, on a worker. Its functions are for the main loop. */
#pragma once

#include "base/loop.h"
#include "cli/subcommand.h"

#define AUTO_BACKUP_FLAGS                                                                     \
    {"backups", "N", "how many automatic backups to keep (default: 20); 0 makes none"},       \
        {"backup-every", "TIME", "how often, if anything has changed (default: 15m)"}, {      \
        "backup-folder", "FOLDER", "where (default: the database's path with .backups added)" \
    }

typedef struct AutoBackup AutoBackup;

/* Reads those flags. Call it before the database is opened. */
AutoBackup *auto_backup_new(const Arguments *arguments, Error *error);
/* `trouble` is kept saying why the latest try failed, and is empty if it did not. */
void auto_backup_start(AutoBackup *backup, Loop *loop, Sentence *trouble);
/* Turns the loop until a backup that is under way is whole. */
void auto_backup_stop(AutoBackup *backup);
/* Null is allowed. */
void auto_backup_free(AutoBackup *backup);
