#include "store/file/backup.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "base/path.h"
#include "store/sql.h"

/* SQLite takes a file with one of these after a database's name for a part of that database. */
static const char *const companion_suffixes[] = {"-journal", "-wal", "-shm"};

static bool exists(const char *path) {
    struct stat file;
    return lstat(path, &file) == 0;
}

static bool refuse_existing(const char *path, Error *error) {
    return error_set(error, ERROR_INPUT, "backup-exists", ARG_TEXT("path", path));
}

static bool cannot_write(const char *path, const char *why, ErrorKind kind, Error *error) {
    return error_set(error, kind, "cannot-write-file", ARG_TEXT("path", path),
                     ARG_TEXT("why", why));
}

static bool check_companion(const char *path, const char *suffix, Error *error) {
    size_t length = strlen(path);
    if (length >= strlen(suffix) && strcmp(path + length - strlen(suffix), suffix) == 0)
        return error_set(error, ERROR_INPUT, "backup-reserved-name", ARG_TEXT("path", path),
                         ARG_TEXT("suffix", suffix));
    char *companion = mem_format("%s%s", path, suffix);
    bool is_free = !exists(companion) || error_set(error, ERROR_INPUT, "backup-file-in-the-way",
                                                   ARG_TEXT("path", companion));
    free(companion);
    return is_free;
}

bool store_check_backup_path(const char *path, Error *error) {
    if (exists(path))
        return refuse_existing(path, error);
    for (int i = 0; i < COUNT_OF(companion_suffixes); i++)
        if (!check_companion(path, companion_suffixes[i], error))
            return false;
    return true;
}

/* One step is one snapshot, which a writer cannot make start again. */
static int copy_pages(sqlite3 *source, sqlite3 *copy) {
    sqlite3_backup *backup = sqlite3_backup_init(copy, "main", source, "main");
    if (!backup)
        return sqlite3_errcode(copy);
    int stepped = sqlite3_backup_step(backup, -1);
    int finished = sqlite3_backup_finish(backup);
    return stepped == SQLITE_DONE ? finished : stepped;
}

static bool fill(Store *store, const char *draft, const char *path, Error *error) {
    sqlite3 *copy = NULL;
    int code = sqlite3_open_v2(draft, &copy, SQLITE_OPEN_READWRITE, NULL);
    if (code == SQLITE_OK)
        code = copy_pages(store->db, copy);
    sqlite3_close(copy);
    return code == SQLITE_OK || cannot_write(path, sqlite3_errstr(code), ERROR_SYSTEM, error);
}

/* Some file systems lack the one call, and some the other. */
static bool put_in_place(const char *draft, const char *path, Error *error) {
    if (renameat2(AT_FDCWD, draft, AT_FDCWD, path, RENAME_NOREPLACE) == 0 || link(draft, path) == 0)
        return true;
    return errno == EEXIST ? refuse_existing(path, error)
                           : cannot_write(path, strerror(errno), ERROR_SYSTEM, error);
}

static bool make_draft(const Store *store, char *draft, const char *path, Error *error) {
    int descriptor = mkostemp(draft, O_CLOEXEC);
    if (descriptor < 0)
        return cannot_write(path, strerror(errno), ERROR_INPUT, error);
    struct stat original;
    if (fstat(database_lock_descriptor(store->lock), &original) == 0)
        fchmod(descriptor, original.st_mode & 0666);
    close(descriptor);
    return true;
}

bool store_back_up(Store *store, const char *path, Error *error) {
    char *draft = mem_format("%s.draft-XXXXXX", path);
    bool done = store_check_backup_path(path, error) && make_draft(store, draft, path, error);
    if (done) {
        done = fill(store, draft, path, error) && put_in_place(draft, path, error);
        unlink(draft);
        path_sync_folder_of(path);
    }
    free(draft);
    return done;
}

char *store_free_name_beside(const char *database, const char *label) {
    char *path = mem_format("%s.%s", database, label);
    Error taken;
    for (int number = 2; !store_check_backup_path(path, &taken); number++) {
        free(path);
        path = mem_format("%s.%s.%d", database, label, number);
    }
    return path;
}

char *store_name_stem(const char *database) {
    const char *suffix = strrchr(database, '.');
    bool has_suffix = suffix && strcmp(suffix, ".db") == 0;
    return mem_format("%.*s", (int)(has_suffix ? (size_t)(suffix - database) : strlen(database)),
                      database);
}

char *store_dated_name(const char *database) {
    char date[32];
    time_t now = time(NULL);
    struct tm local;
    strftime(date, sizeof date, "%Y-%m-%d-%H%M%S", localtime_r(&now, &local));
    char *stem = store_name_stem(database), *path = mem_format("%s-%s.db", stem, date);
    for (int copy = 2; exists(path); copy++) {
        free(path);
        path = mem_format("%s-%s-%d.db", stem, date, copy);
    }
    free(stem);
    return path;
}

char *store_back_up_beside(Store *store, const char *database, const char *label, Error *error) {
    char *path = store_free_name_beside(database, label);
    if (store_back_up(store, path, error))
        return path;
    free(path);
    return NULL;
}

/* Restoring. */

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
