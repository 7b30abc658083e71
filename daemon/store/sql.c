#include "store/sql.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/notation/actions.h"
#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"

Value sql_number(int64_t number) {
    return (Value){.type = VALUE_NUMBER, .number = number};
}

Value sql_number_if(bool known, int64_t number) {
    return (Value){.type = known ? VALUE_NUMBER : VALUE_NULL, .number = number};
}

Value sql_real(double real) {
    return (Value){.type = VALUE_REAL, .real = real};
}

Value sql_text(const char *text) {
    return (Value){.type = text ? VALUE_TEXT : VALUE_NULL, .text = text};
}

Value sql_moves_hash(const char *actions) {
    uint64_t hash = actions_hash_moves(actions);
    return sql_number_if(hash != 0, (int64_t)hash);
}

/* The errno of the last failed system call. After a failed commit only the log's file has it. */
static int system_cause(sqlite3 *db) {
    int cause = sqlite3_system_errno(db);
    sqlite3_file *log = NULL;
    if (!cause &&
        sqlite3_file_control(db, "main", SQLITE_FCNTL_JOURNAL_POINTER, &log) == SQLITE_OK && log &&
        log->pMethods && log->pMethods->xFileControl)
        log->pMethods->xFileControl(log, SQLITE_FCNTL_LAST_ERRNO, &cause);
    if (!cause)
        sqlite3_file_control(db, "main", SQLITE_FCNTL_LAST_ERRNO, &cause);
    return cause;
}

/* The failures that a user meets have texts of their own; SQLite has only English for the rest. */
bool sql_failure(Store *store, Error *error) {
    int code = sqlite3_errcode(store->db) & 0xff;
    const char *path = store->path, *why = sqlite3_errmsg(store->db);
    int cause = code == SQLITE_IOERR || code == SQLITE_CANTOPEN ? system_cause(store->db) : 0;
    if (cause)
        return error_set(error, ERROR_SYSTEM,
                         code == SQLITE_IOERR ? "database-disk-error" : "database-file-not-opened",
                         ARG_TEXT("path", path), ARG_TEXT("why", strerror(cause)));
    switch (code) {
    case SQLITE_FULL:
        return error_set(error, ERROR_SYSTEM, "database-full", ARG_TEXT("path", path));
    case SQLITE_BUSY:
        return error_set(error, ERROR_SYSTEM, "database-locked", ARG_TEXT("path", path));
    case SQLITE_CORRUPT:
        return error_set(error, ERROR_SYSTEM, "database-malformed", ARG_TEXT("path", path));
    default:
        return error_set(
            error, code == SQLITE_CONSTRAINT || code == SQLITE_NOTADB ? ERROR_INPUT : ERROR_SYSTEM,
            "database-error", ARG_TEXT("path", path), ARG_TEXT("why", why));
    }
}

static sqlite3_stmt *prepare(Store *store, const char *text) {
    /* A busy one belongs to a caller further up, whose visitor is asking the same again. */
    for (int i = 0; i < store->statement_count; i++)
        if (store->statements[i].text == text && !sqlite3_stmt_busy(store->statements[i].prepared))
            return store->statements[i].prepared;
    sqlite3_stmt *prepared = NULL;
    if (sqlite3_prepare_v3(store->db, text, -1, SQLITE_PREPARE_PERSISTENT, &prepared, NULL))
        return NULL;
    store->statements =
        mem_append(store->statements, store->statement_count, sizeof *store->statements);
    store->statements[store->statement_count++] = (CachedStatement){text, prepared};
    return prepared;
}

static int bind_value(sqlite3_stmt *statement, int parameter, const Value *value) {
    if (value->type == VALUE_NUMBER)
        return sqlite3_bind_int64(statement, parameter, value->number);
    if (value->type == VALUE_REAL)
        return sqlite3_bind_double(statement, parameter, value->real);
    if (value->type == VALUE_TEXT)
        return sqlite3_bind_text(statement, parameter, value->text, -1, SQLITE_STATIC);
    return sqlite3_bind_null(statement, parameter);
}

static bool bind_values(sqlite3_stmt *statement, const Value *values) {
    int count = 0;
    for (; values[count].type != VALUE_END; count++)
        if (bind_value(statement, count + 1, &values[count]) != SQLITE_OK)
            return false;
    assert(count == sqlite3_bind_parameter_count(statement));
    return true;
}

static void fail(Query *query) {
    query->failed = true;
    sql_failure(query->store, query->error);
}

Query sql_query(Store *store, const char *text, const Value *values, Error *error) {
    Query query = {.store = store, .statement = prepare(store, text), .error = error};
    if (!query.statement || !bind_values(query.statement, values))
        fail(&query);
    return query;
}

bool query_next(Query *query) {
    if (query->failed)
        return false;
    query->column = 0;
    int code = sqlite3_step(query->statement);
    if (code != SQLITE_ROW && code != SQLITE_DONE)
        fail(query);
    return code == SQLITE_ROW;
}

bool query_end(Query *query) {
    if (sqlite3_reset(query->statement) != SQLITE_OK && !query->failed)
        fail(query);
    return !query->failed;
}

int64_t query_number(Query *query) {
    return sqlite3_column_int64(query->statement, query->column++);
}

int query_int(Query *query) {
    return sqlite3_column_int(query->statement, query->column++);
}

double query_real(Query *query) {
    return sqlite3_column_double(query->statement, query->column++);
}

const char *query_text(Query *query) {
    return (const char *)sqlite3_column_text(query->statement, query->column++);
}

int query_word(Query *query, const char *const *names) {
    const char *column = sqlite3_column_name(query->statement, query->column);
    const char *word = query_text(query);
    int index = word ? names_find(names, word) : -1;
    if (index >= 0)
        return index;
    query->failed = true;
    error_set(query->error, ERROR_INPUT, "database-unknown-word",
              ARG_TEXT("path", query->store->path), ARG_TEXT("column", column),
              ARG_TEXT("word", word));
    return 0;
}

void query_game_rules(Query *query, GameRules *rules) {
    rules->rule = (Rule)query_word(query, rule_names);
    rules->size = query_int(query);
    rules->opening = (Opening)query_word(query, opening_names);
    rules->move_limit = query_int(query);
    if (rules->size < BOARD_MIN_SIZE || rules->size > BOARD_MAX_SIZE) {
        query->failed = true;
        error_set(query->error, ERROR_INPUT, "database-bad-board-size",
                  ARG_TEXT("path", query->store->path), ARG_NUMBER("size", rules->size),
                  ARG_NUMBER("least", BOARD_MIN_SIZE), ARG_NUMBER("most", BOARD_MAX_SIZE));
    }
}

void query_time_control(Query *query, TimeControl *time) {
    time->move_time = query_number(query);
    time->game_time = query_number(query);
    time->increment = query_number(query);
}

bool query_is_null(const Query *query) {
    return sqlite3_column_type(query->statement, query->column) == SQLITE_NULL;
}

bool sql_run(Store *store, const char *text, const Value *values, Error *error) {
    Query query = sql_query(store, text, values, error);
    query_next(&query);
    return query_end(&query);
}

bool sql_get(Store *store, const char *text, const Value *values, int64_t *number, Error *error) {
    Query query = sql_query(store, text, values, error);
    *number = query_next(&query) ? query_number(&query) : 0;
    return query_end(&query);
}

bool sql_get_int(Store *store, const char *text, const Value *values, int *number, Error *error) {
    int64_t found;
    bool done = sql_get(store, text, values, &found, error);
    *number = (int)found;
    return done;
}

bool sql_get_index(Store *store, const char *text, const Value *values, int *index, Error *error) {
    bool done = sql_get_int(store, text, values, index, error);
    --*index;
    return done;
}

bool sql_get_bool(Store *store, const char *text, const Value *values, bool *is_true,
                  Error *error) {
    int64_t found;
    bool done = sql_get(store, text, values, &found, error);
    *is_true = found != 0;
    return done;
}

bool sql_list(Store *store, const char *text, const Value *values, Numbers *numbers, Error *error) {
    Query query = sql_query(store, text, values, error);
    while (query_next(&query))
        numbers_add(numbers, query_int(&query));
    return query_end(&query);
}

bool sql_script(Store *store, const char *text, Error *error) {
    return sqlite3_exec(store->db, text, NULL, NULL, NULL) == SQLITE_OK ||
           sql_failure(store, error);
}

void sql_disconnect(Store *store) {
    for (int i = 0; i < store->statement_count; i++)
        sqlite3_finalize(store->statements[i].prepared);
    free(store->statements);
    store->statements = NULL;
    store->statement_count = 0;
    sqlite3_close(store->db);
    store->db = NULL;
}
