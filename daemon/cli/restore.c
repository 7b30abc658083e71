#include "store/file/backup.h"

#include <stdlib.h>

#include "auth/access.h"
#include "base/log.h"
#include "base/path.h"
#include "cli/cli.h"

static void say_what_follows(const char *database, const char *backup, const char *kept) {
    log_say("database-restored", ARG_TEXT("path", database), ARG_TEXT("backup", backup));
    if (kept)
        log_say("restore-kept", ARG_TEXT("path", kept));
    char *key = access_key_path(database);
    if (!path_is_file(key))
        log_say("restore-without-key", ARG_TEXT("path", key));
    free(key);
}

static bool restore(const Arguments *arguments, Error *error) {
    const char *database = arguments_database(arguments), *backup = arguments_word(arguments, 0);
    char *kept = NULL;
    bool done = store_restore(database, backup, &kept, error);
    if (done)
        say_what_follows(database, backup, kept);
    free(kept);
    return done;
}

const Subcommand restore_subcommand = {
    .name = "restore",
    .usage = "[--db PATH] BACKUP.db",
    .summary = "Put a backup in the database's place",
    .details =
        "Stop the daemon first. The backup is checked and copied, and what was there is kept\n"
        "as PATH.before-restore. Links go on working as long as PATH.key is there.",
    .min_words = 1,
    .max_words = 1,
    .flags = {DATABASE_FLAG},
    .run = restore,
};
