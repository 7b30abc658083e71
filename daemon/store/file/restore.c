#include "store/file/restore.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "base/path.h"
#include "store/file/backup.h"
#include "store/file/lock.h"

static bool has_content(const char *path) {
    struct stat file;
    return stat(path, &file) == 0 && file.st_size > 0;
}

/* One with nothing in it is deleted. */
static bool move_file(const char *from, const char *to, const char *suffix, Error *error) {
    char *old = mem_format("%s%s", from, suffix), *new = mem_format("%s%s", to, suffix);
    bool moved = has_content(old) ? rename(old, new) == 0 : unlink(old) == 0 || errno == ENOENT;
    if (!moved)
        path_error(error, ERROR_SYSTEM, old);
    free(old);
    free(new);
    return moved;
}

/* The logs go first, so that none is ever beside a file that it does not belong to. */
static bool move_database(const char *from, const char *to, Error *error) {
    return move_file(from, to, "-wal", error) && move_file(from, to, "-shm", error) &&
           move_file(from, to, "-journal", error) && move_file(from, to, "", error);
}

/* It gets the database's owner and mode, and is opened as a daemon would open it. */
static bool prepare_draft(const char *draft, const char *database, Error *error) {
    struct stat file;
    if (stat(database, &file) != 0)
        return path_error(error, ERROR_SYSTEM, database);
    chmod(draft, file.st_mode & 0666); /* some file systems have neither */
    Store *store = store_open(draft, STORE_WRITE, error);
    bool is_usable = store != NULL;
    store_close(store);
    return is_usable && (geteuid() != 0 || chown(draft, file.st_uid, file.st_gid) == 0 ||
                         errno == EPERM || path_error(error, ERROR_SYSTEM, draft));
}

static bool replace(const char *database, Store *backup, char **kept, Error *error) {
    char *draft = store_back_up_beside(backup, database, "restoring", error);
    if (!draft)
        return false;
    char *aside = store_free_name_beside(database, "before-restore");
    bool done = prepare_draft(draft, database, error) && move_database(database, aside, error) &&
                move_file(draft, database, "", error);
    if (!done) {
        Error ignored;
        move_database(aside, database, &ignored);
        unlink(draft);
    }
    path_sync_folder_of(database);
    *kept = has_content(aside) ? mem_text(aside) : NULL;
    free(aside);
    free(draft);
    return done;
}

/* The database is only locked, and never opened: it may be damaged. */
static bool replace_under_lock(const char *database, Store *backup, char **kept, Error *error) {
    DatabaseLock *lock = database_lock_take(database, STORE_WRITE, error);
    if (!lock)
        return false;
    char *real = realpath(database, NULL);
    bool done =
        real ? replace(real, backup, kept, error) : path_error(error, ERROR_SYSTEM, database);
    free(real);
    database_lock_release(lock, STORE_WRITE);
    return done;
}

static bool check_backup(Store *store, const char *backup, const char *database, Error *error) {
    if (!has_content(backup))
        return error_set(error, ERROR_INPUT, "not-a-database", ARG_TEXT("path", backup));
    if (store_uses_file(store, database))
        return error_set(error, ERROR_INPUT, "restore-onto-itself", ARG_TEXT("path", backup));
    return store_check_integrity(store, error);
}

bool store_restore(const char *database, const char *backup, char **kept, Error *error) {
    *kept = NULL;
    Store *store = store_open(backup, STORE_READ, error);
    bool done = store && check_backup(store, backup, database, error) &&
                replace_under_lock(database, store, kept, error);
    store_close(store);
    return done;
}
