#include "store/file/left_log.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "base/path.h"
#include "store/file/backup.h"
#include "store/file/migrate.h"
#include "store/sql.h"

char *left_log_set_aside(const char *database, Error *error) {
    char *aside = store_free_name_beside(database, "old-log");
    char *log = mem_format("%s-wal", database), *index = mem_format("%s-shm", database);
    if (rename(log, aside) != 0 || (unlink(index) != 0 && errno != ENOENT)) {
        path_error(error, ERROR_SYSTEM, log);
        free(aside);
        aside = NULL;
    }
    path_sync_folder_of(database);
    free(index);
    free(log);
    return aside;
}

static bool handle_foreign_log(const Store *store, const char *database, Error *error) {
    if (store->mode == STORE_READ)
        return database_lock_has_writer(store->lock) ||
               error_set(error, ERROR_INPUT, "backup-beside-old-log",
                         ARG_TEXT("path", store->path));
    char *aside = left_log_set_aside(database, error);
    if (!aside)
        return false;
    log_say("backup-was-copied-in", ARG_TEXT("path", store->path), ARG_TEXT("file", aside));
    free(aside);
    return true;
}

static bool is_before(struct timespec a, struct timespec b) {
    return a.tv_sec != b.tv_sec ? a.tv_sec < b.tv_sec : a.tv_nsec < b.tv_nsec;
}

bool left_log_examine(Store *store, bool *is_doubtful, Error *error) {
    int descriptor = database_lock_descriptor(store->lock);
    char *database = realpath(store->path, NULL);
    char *log_path = mem_format("%s-wal", database ? database : store->path);
    struct stat file, log;
    bool has_log =
        database && stat(log_path, &log) == 0 && log.st_size > 0 && fstat(descriptor, &file) == 0;
    bool is_foreign = has_log && migrate_is_unused_backup(descriptor);
    *is_doubtful = has_log && !is_foreign && !is_before(file.st_ctim, log.st_mtim);
    bool may_open = !is_foreign || handle_foreign_log(store, database, error);
    free(log_path);
    free(database);
    return may_open;
}
