#include "store/backup.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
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
    return error_input(error, "%s exists already, and a backup replaces nothing", path);
}

static bool check_companion(const char *path, const char *suffix, Error *error) {
    size_t length = strlen(path);
    if (length >= strlen(suffix) && strcmp(path + length - strlen(suffix), suffix) == 0)
        return error_input(error, "%s: SQLite keeps names that end in %s for itself", path, suffix);
    char *companion = mem_format("%s%s", path, suffix);
    bool is_free = !exists(companion) ||
                   error_input(error, "%s is in the way, and would spoil the backup", companion);
    free(companion);
    return is_free;
}

static bool check_target(const char *path, Error *error) {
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
    return code == SQLITE_OK ||
           error_system(error, "cannot write %s: %s", path, sqlite3_errstr(code));
}

/* Some file systems lack the one call, and some the other. */
static bool put_in_place(const char *draft, const char *path, Error *error) {
    if (renameat2(AT_FDCWD, draft, AT_FDCWD, path, RENAME_NOREPLACE) == 0 || link(draft, path) == 0)
        return true;
    return errno == EEXIST ? refuse_existing(path, error)
                           : error_system(error, "cannot write %s: %s", path, strerror(errno));
}

static bool make_draft(const Store *store, char *draft, const char *path, Error *error) {
    int descriptor = mkostemp(draft, O_CLOEXEC);
    if (descriptor < 0)
        return error_input(error, "cannot write %s: %s", path, strerror(errno));
    struct stat original;
    if (fstat(database_lock_descriptor(store->lock), &original) == 0)
        fchmod(descriptor, original.st_mode & 0666);
    close(descriptor);
    return true;
}

bool store_back_up(Store *store, const char *path, Error *error) {
    char *draft = mem_format("%s.XXXXXX", path);
    bool done = check_target(path, error) && make_draft(store, draft, path, error);
    if (done) {
        done = fill(store, draft, path, error) && put_in_place(draft, path, error);
        unlink(draft);
        path_sync_folder_of(path);
    }
    free(draft);
    return done;
}
