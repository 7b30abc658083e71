#include "store/store.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "arbiter/support/buffer.h"
#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "base/log.h"
#include "store/file/left_log.h"
#include "store/file/migrate.h"
#include "store/sql.h"

enum { BUSY_TIMEOUT_MS = 10000, STATEMENT_JOURNAL_BYTES = 1 << 20 };

/* The files that SQLite keeps beside a database; the first is the database itself. */
static const char *const file_suffixes[] = {"", "-wal", "-shm"};

/* As a URI, in which no file name, not even ":memory:", has a special meaning. */
static char *uri_of(const char *path, const char *parameters) {
    Buffer uri = {0};
    buffer_add(&uri, path[0] == '/' ? "file://" : "file:./");
    for (; *path; path++)
        buffer_format(&uri, strchr("%?#", *path) ? "%%%02x" : "%c", *path);
    buffer_format(&uri, "?%s", parameters);
    return buffer_take(&uri);
}

/* `suffix` added to the path that links lead to, as SQLite does it; to free(). */
static char *companion_path(const Store *store, const char *suffix) {
    char *resolved = realpath(store->path, NULL);
    char *path = mem_format("%s%s", resolved ? resolved : store->path, suffix);
    free(resolved);
    return path;
}

static void checkpoint_on_close(Store *store, bool wanted) {
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !wanted, NULL);
}

/* Counting its memory would have SQLite take a lock for every allocation. A statement's journal
 * that has once gone to a file stays there, so it gets room for any one game. */
static void configure_sqlite(void) {
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    sqlite3_config(SQLITE_CONFIG_STMTJRNL_SPILL, STATEMENT_JOURNAL_BYTES);
}

static bool open_connection(Store *store, const char *parameters, Error *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, configure_sqlite);
    char *uri = uri_of(store->path, parameters);
    int access = store->mode == STORE_WRITE ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY;
    /* One thread at a time uses a store, so SQLite need not lock it. */
    int code =
        sqlite3_open_v2(uri, &store->db, access | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, NULL);
    free(uri);
    if (code != SQLITE_OK)
        return sql_failure(store, error);
    sqlite3_busy_timeout(store->db, BUSY_TIMEOUT_MS);
    /* Until the schema is known to be one that we may change. */
    checkpoint_on_close(store, false);
    return true;
}

bool store_check_integrity(Store *store, Error *error) {
    sqlite3_stmt *check = NULL;
    int code = sqlite3_prepare_v2(store->db, "PRAGMA integrity_check(1)", -1, &check, NULL);
    if (code == SQLITE_OK)
        code = sqlite3_step(check);
    bool is_sound =
        code == SQLITE_ROW && strcmp((const char *)sqlite3_column_text(check, 0), "ok") == 0;
    if (!is_sound && (code == SQLITE_ROW || code == SQLITE_CORRUPT || code == SQLITE_NOTADB))
        error_set(error, ERROR_INPUT, "database-fails-check", ARG_TEXT("path", store->path));
    else if (!is_sound)
        sql_failure(store, error);
    sqlite3_finalize(check);
    return is_sound;
}

static bool fits_its_log(Store *store, Error *error) {
    if (store_check_integrity(store, error))
        return true;
    if (error->kind == ERROR_INPUT)
        error_set(error, ERROR_INPUT, "database-misfits-log", ARG_TEXT("path", store->path));
    return false;
}

static bool open_writer(Store *store, bool empty, bool doubts_log, Error *error) {
    bool behind = false;
    if (!open_connection(store, "", error) || (doubts_log && !fits_its_log(store, error)) ||
        !migrate_check_version(store, &behind, error))
        return false;
    checkpoint_on_close(store, true);
    bool is_ready = (!empty || migrate_stamp(store, error)) &&
                    sql_script(store,
                               "PRAGMA synchronous = FULL; PRAGMA journal_mode = WAL;"
                               "PRAGMA journal_size_limit = 8388608; PRAGMA cache_size = -1024;"
                               "PRAGMA temp_store = MEMORY; PRAGMA foreign_keys = ON",
                               error) &&
                    migrate_mark_use(store, error) && (!behind || migrate_file(store, error));
    store->watch = is_ready ? file_watch_start(store, error) : NULL;
    return store->watch != NULL;
}

static struct timespec last_change(const Store *store) {
    struct stat file = {0};
    fstat(database_lock_descriptor(store->lock), &file);
    return file.st_mtim;
}

/* In a read-only folder SQLite cannot make the -shm file by which readers and a writer keep out of
 * each other's way. That it is missing means that there is no writer, so read without it;
 * store_commit() notices if one came meanwhile. */
static bool reopen_unlocked(Store *store, Error *error) {
    char *log = companion_path(store, "-wal");
    bool has_log = access(log, F_OK) == 0;
    free(log);
    sql_disconnect(store);
    store->is_unlocked = true;
    store->changed_at = last_change(store);
    return open_connection(store, has_log ? "vfs=unix-none" : "immutable=1", error) &&
           sql_script(store, "PRAGMA locking_mode = EXCLUSIVE", error);
}

static bool was_undisturbed(const Store *store, Error *error) {
    if (!store->is_unlocked)
        return true;
    struct timespec now = last_change(store);
    if (now.tv_sec == store->changed_at.tv_sec && now.tv_nsec == store->changed_at.tv_nsec)
        return true;
    return error_set(error, ERROR_SYSTEM, "database-changed-while-read",
                     ARG_TEXT("path", store->path));
}

/* A reader may not migrate the file, so it migrates a temporary copy. */
static bool switch_to_copy(Store *store, Error *error) {
    sqlite3 *copy = NULL;
    sqlite3_backup *backup = NULL;
    if (sqlite3_open("", &copy) == SQLITE_OK)
        backup = sqlite3_backup_init(copy, "main", store->db, "main");
    int code = backup ? sqlite3_backup_step(backup, -1) : sqlite3_errcode(copy);
    sqlite3_backup_finish(backup);
    sql_disconnect(store);
    store->db = copy;
    if (code != SQLITE_DONE)
        return error_set(error, ERROR_SYSTEM, "database-cannot-copy", ARG_TEXT("path", store->path),
                         ARG_TEXT("why", sqlite3_errstr(code)));
    return migrate_copy(store, error) && sql_script(store, "PRAGMA query_only = ON", error);
}

static bool needs_folder_access(Store *store) {
    int code = sqlite3_exec(store->db, "PRAGMA user_version", NULL, NULL, NULL);
    return (code == SQLITE_CANTOPEN || code == SQLITE_READONLY) &&
           !database_lock_has_writer(store->lock);
}

static bool open_reader(Store *store, Error *error) {
    bool behind = false;
    return open_connection(store, "", error) &&
           (!needs_folder_access(store) || reopen_unlocked(store, error)) &&
           migrate_check_version(store, &behind, error) &&
           (!behind || switch_to_copy(store, error)) &&
           sql_script(store, "PRAGMA cache_size = -1024", error);
}

Store *store_open(const char *path, StoreMode mode, Error *error) {
    DatabaseLock *lock = database_lock_take(path, mode, error);
    if (!lock)
        return NULL;
    Store *store = mem_new(1, sizeof *store);
    *store = (Store){.path = mem_text(path), .mode = mode, .lock = lock};
    bool empty = false, doubts_log = false;
    if (migrate_check_header(store, &empty, error) && left_log_examine(store, &doubts_log, error) &&
        (mode == STORE_WRITE ? open_writer(store, empty, doubts_log, error)
                             : open_reader(store, error)))
        return store;
    store_close(store);
    return NULL;
}

static bool has_its_files(Store *store, Error *error) {
    if (!store->watch || file_watch_check(store->watch, error))
        return true;
    /* Closing would write to a file, and remove a log, that are no longer ours. */
    checkpoint_on_close(store, false);
    return false;
}

/* Files that were lost since the last write would otherwise go without a copy or a word. */
static void end_watch(Store *store) {
    Error loss;
    store_rollback(store);
    if (!file_watch_has_failed(store->watch) && !has_its_files(store, &loss))
        log_error(&loss);
    free(store->watch);
}

void store_close(Store *store) {
    if (!store)
        return;
    if (store->watch)
        end_watch(store);
    sql_disconnect(store);
    database_lock_release(store->lock, store->mode);
    free(store->path);
    free(store);
}

bool store_uses_file(const Store *store, const char *path) {
    struct stat given, ours;
    bool exists = stat(path, &given) == 0, used = false;
    for (int i = 0; exists && !used && i < COUNT_OF(file_suffixes); i++) {
        char *file = companion_path(store, file_suffixes[i]);
        used = stat(file, &ours) == 0 && ours.st_dev == given.st_dev && ours.st_ino == given.st_ino;
        free(file);
    }
    return used;
}

char **store_files(const Store *store) {
    char **files = NULL;
    for (int i = 0; i < COUNT_OF(file_suffixes); i++)
        texts_add(&files, companion_path(store, file_suffixes[i]));
    return files;
}

bool store_begin(Store *store, Error *error) {
    if (store->mode == STORE_WRITE)
        return has_its_files(store, error) && sql_run(store, "BEGIN IMMEDIATE", NO_VALUES, error);
    /* A snapshot starts with the first read. */
    return sql_script(store, "BEGIN; PRAGMA user_version", error);
}

bool store_commit(Store *store, Error *error) {
    return sql_run(store, "COMMIT", NO_VALUES, error) && was_undisturbed(store, error) &&
           has_its_files(store, error);
}

void store_rollback(Store *store) {
    /* After some errors SQLite has rolled back already. */
    if (!sqlite3_get_autocommit(store->db))
        sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
}

bool store_read_version(Store *store, int64_t *version, Error *error) {
    return sql_get(store, "PRAGMA data_version", NO_VALUES, version, error);
}

bool store_attempt(Store *store, bool (*write)(Store *, void *content, Error *), void *content,
                   Error *refusal, Error *error) {
    Error cause;
    if (!sql_run(store, "SAVEPOINT attempt", NO_VALUES, error))
        return false;
    if (write(store, content, &cause))
        return sql_run(store, "RELEASE attempt", NO_VALUES, error);
    bool is_refused = cause.kind != ERROR_SYSTEM;
    *(is_refused ? refusal : error) = cause;
    return is_refused && sql_script(store, "ROLLBACK TO attempt; RELEASE attempt", error);
}
