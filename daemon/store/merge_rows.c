#include "store/merge_rows.h"

#include <string.h>

#include "arbiter/support/buffer.h"

/* It takes the text. */
static bool prepare(Store *store, Buffer *text, sqlite3_stmt **statement, Error *error) {
    int code = sqlite3_prepare_v2(store->db, buffer_text(text), -1, statement, NULL);
    buffer_free(text);
    return code == SQLITE_OK || sql_failure(store, error);
}

static int find_column(sqlite3_stmt *select, const char *name) {
    for (int i = 0; i < sqlite3_column_count(select); i++)
        if (strcmp(sqlite3_column_name(select, i), name) == 0)
            return i;
    return -1;
}

bool copier_open(RowCopier *copier, Store *from, Store *to, RowKind kind, Error *error) {
    Buffer text = {0};
    *copier = (RowCopier){.from = from, .to = to};
    buffer_format(&text, "SELECT * FROM %s WHERE %s = ?", kind.table, kind.key);
    if (kind.keeps_order)
        buffer_add(&text, " ORDER BY id");
    if (!prepare(from, &text, &copier->select, error))
        return false;
    copier->owner_column = find_column(copier->select, kind.owner);
    copier->id_column = find_column(copier->select, "id");
    copier->player_column = find_column(copier->select, "player_id");
    buffer_format(&text, "INSERT INTO %s VALUES (?", kind.table);
    for (int i = 1; i < sqlite3_column_count(copier->select); i++)
        buffer_add(&text, ", ?");
    buffer_add_char(&text, ')');
    return prepare(to, &text, &copier->insert, error);
}

static int bind_column(const RowCopier *copier, int column, int64_t owner) {
    if (column == copier->id_column || column == copier->player_column)
        return sqlite3_bind_null(copier->insert, column + 1);
    if (column == copier->owner_column)
        return sqlite3_bind_int64(copier->insert, column + 1, owner);
    return sqlite3_bind_value(copier->insert, column + 1,
                              sqlite3_column_value(copier->select, column));
}

static bool insert_row(const RowCopier *copier, int64_t owner, Error *error) {
    bool done = true;
    for (int i = 0; done && i < sqlite3_column_count(copier->select); i++)
        done = bind_column(copier, i, owner) == SQLITE_OK;
    done = (done && sqlite3_step(copier->insert) == SQLITE_DONE) || sql_failure(copier->to, error);
    sqlite3_reset(copier->insert);
    return done;
}

bool copier_copy(const RowCopier *copier, int64_t key, int64_t owner, Error *error) {
    Query rows = {.store = copier->from, .statement = copier->select, .error = error};
    sqlite3_bind_int64(copier->select, 1, key);
    while (query_next(&rows))
        rows.failed = !insert_row(copier, owner, error);
    return query_end(&rows);
}

void copier_close(RowCopier *copier) {
    sqlite3_finalize(copier->select);
    sqlite3_finalize(copier->insert);
}
