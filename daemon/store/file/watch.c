#include "store/file/watch.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "base/path.h"
#include "store/file/backup.h"
#include "store/file/left_log.h"
#include "store/sql.h"

/* SQLite's file formats: the database's header, and the first page of the -shm file as 32-bit
 * words. Those say which log it is, and how much of it checkpoints have copied or set out to. */
enum { HEADER_SIZE = 100, INDEX_PAGE_SIZE = 32768 };
enum { WORD_SALT = 8, WORD_COPIED = 24, WORD_ATTEMPTED = 32 };

typedef struct {
    uint32_t salt, copied, attempted;
} Checkpoints;

struct FileWatch {
    Store *store;
    const char *path, *log_path; /* the connection's */
    const volatile uint32_t *index;
    /* As they were last seen: */
    Checkpoints checkpoints;
    struct stat file, log;
    char header[HEADER_SIZE];
    Error failure;
};

static Checkpoints read_checkpoints(const FileWatch *watch) {
    Checkpoints now = {.salt = watch->index[WORD_SALT]};
    now.attempted = watch->index[WORD_ATTEMPTED];
    now.copied = watch->index[WORD_COPIED];
    return now;
}

/* A file that cannot be looked at, as in a folder that was closed, is not known to be lost. */
static bool is_in_place(const char *path, struct stat *known) {
    struct stat now;
    if (stat(path, &now) != 0)
        return errno != ENOENT && errno != ENOTDIR;
    bool is_same = now.st_dev == known->st_dev && now.st_ino == known->st_ino;
    if (is_same)
        *known = now;
    return is_same;
}

/* `cp` onto the database keeps its inode. But only a checkpoint, ours or a SQL prompt's, may write
 * to it, and that shows in the index from before it begins. */
static bool was_overwritten(FileWatch *watch, off_t size_before, Checkpoints before_stat) {
    char header[HEADER_SIZE] = {0};
    if (pread(database_lock_descriptor(watch->store->lock), header, sizeof header, 0) < 0)
        return false;
    bool has_changed =
        watch->file.st_size != size_before || memcmp(header, watch->header, sizeof header) != 0;
    Checkpoints then = watch->checkpoints, now = read_checkpoints(watch);
    memcpy(watch->header, header, sizeof header);
    watch->checkpoints = before_stat;
    return has_changed && memcmp(&then, &now, sizeof now) == 0 && now.copied == now.attempted;
}

/* Copies the log into the file that is open, wherever that is by now, and empties it. */
static bool empty_log(const FileWatch *watch) {
    return sqlite3_wal_checkpoint_v2(watch->store->db, "main", SQLITE_CHECKPOINT_TRUNCATE, NULL,
                                     NULL) == SQLITE_OK;
}

/* Beside the database, or among the temporary files if its folder is gone too. */
static void save_copy(const FileWatch *watch, Sentence *outcome) {
    const char *folder = getenv("TMPDIR");
    char *elsewhere = path_join(folder ? folder : P_tmpdir, path_name(watch->path));
    Error cause;
    char *copy = store_back_up_beside(watch->store, watch->path, "rescued", &cause);
    if (!copy)
        copy = store_back_up_beside(watch->store, elsewhere, "rescued", &cause);
    if (copy)
        sentence_set(outcome, "database-rescued", ARG_TEXT("copy", copy));
    else
        sentence_set(outcome, "database-not-rescued", ARG_SENTENCE("why", &cause.sentence));
    free(copy);
    free(elsewhere);
}

/* SQLite would replay the log onto the file that has taken the database's place, and spoil it. */
static void set_log_aside(const FileWatch *watch, Error *failure) {
    Error ignored;
    char *aside = left_log_set_aside(watch->path, &ignored);
    if (aside)
        error_wrap(failure, "database-log-set-aside", ARG_TEXT("file", aside));
    free(aside);
}

static void handle_overwriting(FileWatch *watch, bool has_log) {
    error_set(&watch->failure, ERROR_SYSTEM, "database-overwritten",
              ARG_TEXT("path", watch->store->path));
    if (has_log)
        set_log_aside(watch, &watch->failure);
}

static void handle_lost_file(FileWatch *watch, bool has_log) {
    Sentence outcome;
    save_copy(watch, &outcome);
    /* An empty log can do no harm to a file that takes the database's place. */
    if (has_log)
        empty_log(watch);
    error_set(&watch->failure, ERROR_SYSTEM, "database-lost", ARG_TEXT("path", watch->store->path),
              ARG_SENTENCE("outcome", &outcome));
}

static void handle_lost_log(FileWatch *watch) {
    Sentence outcome;
    if (empty_log(watch))
        sentence_set(&outcome, "database-is-whole", ARG_TEXT("path", watch->store->path));
    else
        save_copy(watch, &outcome);
    error_set(&watch->failure, ERROR_SYSTEM, "database-lost", ARG_TEXT("path", watch->log_path),
              ARG_SENTENCE("outcome", &outcome));
}

static void look_for_loss(FileWatch *watch) {
    Checkpoints checkpoints = read_checkpoints(watch);
    off_t size = watch->file.st_size;
    bool has_log = is_in_place(watch->log_path, &watch->log);
    if (!is_in_place(watch->path, &watch->file))
        handle_lost_file(watch, has_log);
    else if (was_overwritten(watch, size, checkpoints))
        handle_overwriting(watch, has_log);
    else if (!has_log)
        handle_lost_log(watch);
}

bool file_watch_check(FileWatch *watch, Error *error) {
    if (!watch->failure.kind)
        look_for_loss(watch);
    if (watch->failure.kind)
        *error = watch->failure;
    return !watch->failure.kind;
}

bool file_watch_has_failed(const FileWatch *watch) {
    return watch->failure.kind != ERROR_NONE;
}

static const volatile uint32_t *map_index(sqlite3 *db) {
    sqlite3_file *file = NULL;
    volatile void *page = NULL;
    if (sqlite3_file_control(db, "main", SQLITE_FCNTL_FILE_POINTER, &file) == SQLITE_OK)
        file->pMethods->xShmMap(file, 0, INDEX_PAGE_SIZE, 0, &page);
    return page;
}

/* A log that was recovered after a kill looks like a checkpoint that has begun, until one ends. */
static void settle_checkpoints(FileWatch *watch) {
    Checkpoints found = read_checkpoints(watch);
    if (found.copied != found.attempted)
        sqlite3_wal_checkpoint(watch->store->db, "main");
    watch->checkpoints = read_checkpoints(watch);
}

FileWatch *file_watch_start(Store *store, Error *error) {
    /* The log and its index are opened by the first read. */
    if (!sql_script(store, "PRAGMA user_version", error))
        return NULL;
    int descriptor = database_lock_descriptor(store->lock);
    FileWatch watch = {.store = store,
                       .path = sqlite3_db_filename(store->db, "main"),
                       .index = map_index(store->db)};
    watch.log_path = sqlite3_filename_wal(watch.path);
    if (watch.index)
        settle_checkpoints(&watch);
    if (watch.index && stat(watch.log_path, &watch.log) == 0 &&
        fstat(descriptor, &watch.file) == 0 &&
        pread(descriptor, watch.header, sizeof watch.header, 0) >= 0)
        return mem_copy(&watch, sizeof watch);
    error_set(error, ERROR_SYSTEM, "database-cannot-open", ARG_TEXT("path", store->path),
              ARG_TEXT("why", strerror(errno)));
    return NULL;
}
