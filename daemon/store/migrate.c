#include "store/migrate.h"

#include <arpa/inet.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "schema/schema.h"
#include "store/players.h"
#include "store/sql.h"

enum { APPLICATION_ID = 0x474d4b44 }; /* "GMKD" */
enum { FIRST_WITH_REGISTER = 3 };

/* The start of every SQLite file. Its numbers are big-endian. */
typedef struct {
    char magic[16];
    char layout[44];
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
    return error_input(error,
                       "%s was written by a newer gomokud: its schema is version %" PRId64
                       ", and this program knows up to %d. It is left as it was",
                       store->path, version, latest_version());
}

bool migrate_check_header(Store *store, bool *empty, Error *error) {
    FileHeader header = {0};
    ssize_t length = pread(database_lock_descriptor(store->lock), &header, sizeof header, 0);
    if (length < 0)
        return error_system(error, "%s: cannot read it: %s", store->path, strerror(errno));
    *empty = length == 0;
    if (*empty)
        return true;
    if (memcmp(header.magic, "SQLite format 3", sizeof header.magic) != 0 ||
        ntohl(header.application_id) != APPLICATION_ID)
        return error_input(error, "%s is not a gomokud database. It is left as it was",
                           store->path);
    return accept_version(store, ntohl(header.user_version), error);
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

static bool apply_from(Store *store, int64_t version, Error *error) {
    for (const EmbeddedFile *migration = schema_migrations + version; migration->name; migration++)
        if (!sql_script(store, migration->text, error))
            return false;
    /* Who is who is decided in one place, and that needs the latest tables. */
    return (version >= FIRST_WITH_REGISTER || store_match_all_entries(store, error)) &&
           set_pragma(store, "user_version", latest_version(), error);
}

bool migrate_apply(Store *store, Error *error) {
    int64_t version = 0;
    if (store_begin(store, error) && read_version(store, &version, error) &&
        apply_from(store, version, error) && store_commit(store, error))
        return true;
    store_rollback(store);
    return false;
}
