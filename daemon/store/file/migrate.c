#include "store/file/migrate.h"

#include <arpa/inet.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "schema/schema.h"
#include "store/file/backup.h"
#include "store/games/games.h"
#include "store/register/players.h"
#include "store/sql.h"

enum { APPLICATION_ID = 0x474d4b44 }; /* "GMKD" */
enum { FIRST_WITH_REGISTER = 3, FIRST_TO_MARK_USE = 3, FIRST_WITH_MOVES_HASH = 3 };
/* SQLite gives this to every backup, whatever the original has. */
enum { COOKIE_OF_BACKUP = 1 };

/* The start of every SQLite file. Its numbers are big-endian. */
typedef struct {
    char magic[16];
    char layout[24];
    uint32_t schema_cookie;
    char more_layout[16];
    uint32_t user_version, incremental_vacuum, application_id;
} FileHeader;

static int latest_version(void) {
    int count = 0;
    while (schema_migrations[count].name)
        count++;
    return count;
}

static bool accept_version(const Store *store, int64_t version, Error *error) {
    if (version >= 0 && version <= latest_version())
        return true;
    return error_set(error, ERROR_INPUT, "database-too-new", ARG_TEXT("path", store->path),
                     ARG_NUMBER("version", version), ARG_NUMBER("known", latest_version()));
}

bool migrate_check_header(Store *store, bool *empty, Error *error) {
    FileHeader header = {0};
    ssize_t length = pread(database_lock_descriptor(store->lock), &header, sizeof header, 0);
    if (length < 0)
        return error_set(error, ERROR_SYSTEM, "database-cannot-read", ARG_TEXT("path", store->path),
                         ARG_TEXT("why", strerror(errno)));
    *empty = length == 0;
    if (*empty)
        return true;
    if (memcmp(header.magic, "SQLite format 3", sizeof header.magic) != 0 ||
        ntohl(header.application_id) != APPLICATION_ID)
        return error_set(error, ERROR_INPUT, "not-a-database", ARG_TEXT("path", store->path));
    return accept_version(store, ntohl(header.user_version), error);
}

bool migrate_is_unused_backup(int descriptor) {
    FileHeader header;
    return pread(descriptor, &header, sizeof header, 0) == sizeof header &&
           ntohl(header.application_id) == APPLICATION_ID &&
           ntohl(header.user_version) >= FIRST_TO_MARK_USE &&
           ntohl(header.schema_cookie) == COOKIE_OF_BACKUP;
}

static bool set_pragma(Store *store, const char *name, int value, Error *error) {
    char text[64];
    snprintf(text, sizeof text, "PRAGMA %s = %d", name, value);
    return sql_script(store, text, error);
}

/* One write of one page. A journal would be worse than none: a reader cannot roll back the one
 * that a kill leaves. */
bool migrate_stamp(Store *store, Error *error) {
    return sql_script(store, "PRAGMA journal_mode = MEMORY", error) &&
           set_pragma(store, "application_id", APPLICATION_ID, error);
}

bool migrate_mark_use(Store *store, Error *error) {
    if (!migrate_is_unused_backup(database_lock_descriptor(store->lock)))
        return true;
    return set_pragma(store, "schema_version", COOKIE_OF_BACKUP + 1, error) &&
           (sqlite3_wal_checkpoint_v2(store->db, "main", SQLITE_CHECKPOINT_FULL, NULL, NULL) ==
                SQLITE_OK ||
            sql_failure(store, error));
}

static bool read_version(Store *store, int64_t *version, Error *error) {
    return sql_get(store, "PRAGMA user_version", NO_VALUES, version, error) &&
           accept_version(store, *version, error);
}

bool migrate_check_version(Store *store, bool *behind, Error *error) {
    int64_t version = 0;
    bool known = read_version(store, &version, error);
    *behind = version < latest_version();
    return known;
}

static bool apply_from(Store *store, int64_t version, Sentences *notes, Error *error) {
    for (const EmbeddedFile *script = version ? schema_migrations + version : schema_flat;
         script->name; script++)
        if (!sql_script(store, script->text, error))
            return false;
    /* Who is who is decided in one place, and that needs the latest tables. */
    return (version >= FIRST_WITH_REGISTER || store_match_all_entries(store, notes, error)) &&
           (version >= FIRST_WITH_MOVES_HASH || store_hash_all_games(store, error)) &&
           set_pragma(store, "user_version", latest_version(), error);
}

static bool migrate(Store *store, int64_t version, Sentences *notes, Error *error) {
    if (store_begin(store, error) && apply_from(store, version, notes, error) &&
        store_commit(store, error))
        return true;
    store_rollback(store);
    return false;
}

bool migrate_copy(Store *store, Error *error) {
    int64_t version = 0;
    return read_version(store, &version, error) && migrate(store, version, NULL, error);
}

static char *back_up(Store *store, int64_t version, Error *error) {
    char *label = mem_format("format-%d", (int)version);
    char *copy = store_back_up_beside(store, sqlite3_db_filename(store->db, "main"), label, error);
    free(label);
    if (!copy)
        error_wrap(error, "database-not-backed-up", ARG_TEXT("path", store->path));
    return copy;
}

static bool migrate_with_backup(Store *store, int64_t version, Error *error) {
    char *copy = back_up(store, version, error);
    if (!copy)
        return false;
    Sentences notes = {0};
    sentences_add(&notes, "database-migrated", ARG_TEXT("path", store->path),
                  ARG_NUMBER("old", version), ARG_NUMBER("new", latest_version()),
                  ARG_TEXT("copy", copy));
    bool done = migrate(store, version, &notes, error);
    for (int i = 0; done && i < notes.count; i++)
        log_sentence(&notes.items[i]);
    /* The file is as it was, and a service that keeps trying must not fill the disk. */
    if (!done)
        unlink(copy);
    sentences_free(&notes);
    free(copy);
    return done;
}

bool migrate_file(Store *store, Error *error) {
    int64_t version = 0;
    return read_version(store, &version, error) &&
           (version ? migrate_with_backup(store, version, error) : migrate(store, 0, NULL, error));
}
