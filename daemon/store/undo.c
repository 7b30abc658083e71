/* A change is [TABLE, OLD, NEW]. OLD is null for an insertion and NEW for a deletion; in an update
 * both hold the key and the columns that changed. The connection's own triggers report them. */
#include "store/undo.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/buffer.h"
#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"
#include "base/now.h"
#include "store/corrections.h"
#include "store/field.h"
#include "store/sql.h"

enum { MAX_CHANGES = 100000, MAX_STEPS = 100 };

#define GAP "gap" /* in place of a table, for store_close_gap() */

typedef struct {
    const char *name;
    const char *keys[4];
} RecordedTable;

/* Not the tally, which follows, nor the corrections, which stay. */
static const RecordedTable tables[] = {
    {"tournament", {"id"}},
    {"setting", {"tournament_id", "player", "key"}},
    {"file_setting", {"tournament_id", "player", "key"}},
    {"entry", {"tournament_id", "position"}},
    {"former_entry", {"tournament_id", "name"}},
    {"bye_request", {"tournament_id", "entry", "round"}},
    {"lineup", {"tournament_id", "entry", "round"}},
    {"forbidden_pair", {"tournament_id", "entry", "other"}},
    {"entry_build", {"tournament_id", "entry", "since_at"}},
    {"pairing", {"tournament_id", "match"}},
    {"entered_score", {"tournament_id", "match"}},
    {"void_score", {"id"}},
    {"game", {"id"}},
    {"player", {"id"}},
    {"former_name", {"name", "player_id"}},
    {"merged_link", {"former_id"}},
    {"engine_version", {"player_id", "hash"}},
    {"submission", {"id"}},
};

static const RecordedTable *find_table(const char *name) {
    for (int i = 0; name && i < COUNT_OF(tables); i++)
        if (strcmp(tables[i].name, name) == 0)
            return &tables[i];
    return NULL;
}

static bool is(const RecordedTable *table, const char *name) {
    return strcmp(table->name, name) == 0;
}

static int64_t number_of(const json_t *row, const char *column) {
    return json_integer_value(json_object_get(row, column));
}

static bool has_text(const json_t *row, const char *column, const char *text) {
    const char *value = json_string_value(json_object_get(row, column));
    return value && strcmp(value, text) == 0;
}

/* Recording */

static bool is_blank_game(const json_t *row) {
    return has_text(row, "result", "*") &&
           (json_is_null(json_object_get(row, "actions")) || has_text(row, "actions", "[]"));
}

/* A table makes its own blank game again, and a pairing out of the schedule is in nobody's way. */
static bool is_worth_keeping(const RecordedTable *table, const json_t *old, const json_t *new) {
    if (is(table, "game"))
        return !is_blank_game(old);
    return !is(table, "pairing") || !number_of(old ? old : new, "former_match");
}

/* A game that has left the schedule since, with its pairing, must not be found. */
static bool finds_row(const RecordedTable *table, const char *column) {
    return names_find(table->keys, column) >= 0 ||
           (is(table, "game") && strcmp(column, "match") == 0);
}

/* Returns whether any is left. The state is the runner's, and the links must go on working. */
static bool keep_changed_columns(const RecordedTable *table, json_t *old, json_t *new) {
    static const char *const not_taken_back[] = {"state", "link_name", "link_seed", NULL};
    bool is_changed = false;
    const char *column;
    json_t *value;
    void *next;
    json_object_foreach_safe(new, next, column, value) {
        bool differs = !json_equal(value, json_object_get(old, column)) &&
                       names_find(not_taken_back, column) < 0;
        is_changed |= differs;
        if (!differs && !finds_row(table, column)) {
            json_object_del(old, column);
            json_object_del(new, column);
        }
    }
    return is_changed;
}

/* Takes the rows over. */
static void add_change(Store *store, const char *table, json_t *old, json_t *new) {
    json_array_append_new(store->recording, json_pack("[s o? o?]", table, old, new));
}

static json_t *row_value(sqlite3_value *value) {
    const char *text = (const char *)sqlite3_value_text(value);
    return text ? json_loads(text, JSON_ALLOW_NUL, NULL) : NULL;
}

static void note_change(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    const RecordedTable *table = &tables[sqlite3_value_int(values[0])];
    json_t *old = row_value(values[1]), *new = row_value(values[2]);
    if (is_worth_keeping(table, old, new) &&
        (!old || !new || keep_changed_columns(table, old, new)))
        add_change(sqlite3_user_data(context), table->name, json_incref(old), json_incref(new));
    json_decref(old);
    json_decref(new);
}

static void tell_if_recording(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count, (void)values;
    const Store *store = sqlite3_user_data(context);
    sqlite3_result_int(context,
                       store->recording && json_array_size(store->recording) <= MAX_CHANGES);
}

static void add_trigger(Buffer *script, int table, const char *event, const char *old,
                        const char *new) {
    buffer_format(script,
                  "CREATE TEMP TRIGGER record_%s_%s AFTER %s ON main.%s WHEN is_recording()"
                  " BEGIN SELECT note_change(%d, %s, %s); END;",
                  tables[table].name, event, event, tables[table].name, table, old, new);
}

static bool add_triggers(Store *store, int table, Buffer *script, Error *error) {
    Query query =
        sql_query(store,
                  "SELECT 'json_object(' || group_concat(quote(name) || ', OLD.' || name)"
                  " || ')', 'json_object(' || group_concat(quote(name) || ', NEW.' || name)"
                  " || ')' FROM pragma_table_info(?)",
                  VALUES(sql_text(tables[table].name)), error);
    if (query_next(&query)) {
        const char *old = query_text(&query);
        const char *new = query_text(&query);
        add_trigger(script, table, "insert", "NULL", new);
        add_trigger(script, table, "update", old, new);
        add_trigger(script, table, "delete", old, "NULL");
    }
    return query_end(&query);
}

bool store_prepare_recording(Store *store, Error *error) {
    bool is_prepared = false;
    if (!sql_get_bool(store, "SELECT 1 FROM sqlite_temp_master WHERE name = 'record_game_insert'",
                      NO_VALUES, &is_prepared, error) ||
        is_prepared)
        return is_prepared;
    Buffer script = {0};
    bool done = (sqlite3_create_function(store->db, "note_change", 3, SQLITE_UTF8, store,
                                         note_change, NULL, NULL) == SQLITE_OK &&
                 sqlite3_create_function(store->db, "is_recording", 0, SQLITE_UTF8, store,
                                         tell_if_recording, NULL, NULL) == SQLITE_OK) ||
                sql_failure(store, error);
    for (int table = 0; done && table < COUNT_OF(tables); table++)
        done = add_triggers(store, table, &script, error);
    done = done && sql_script(store, buffer_text(&script), error);
    buffer_free(&script);
    return done;
}

void store_start_recording(Store *store) {
    store->recording = json_array();
}

json_t *store_stop_recording(Store *store) {
    json_t *changes = store->recording;
    store->recording = NULL;
    if (json_array_size(changes) <= MAX_CHANGES)
        return changes;
    json_decref(changes);
    return NULL;
}

bool store_close_gap(Store *store, TournamentId id, int entry, Error *error) {
    json_t *changes = store->recording;
    store->recording = NULL;
    bool done = store_move_entries(store, id, entry + 1, -1, error);
    store->recording = changes;
    if (changes)
        add_change(store, GAP,
                   json_pack("{sI si}", "tournament_id", (json_int_t)id, "entry", entry), NULL);
    return done;
}

/* Taking back */

/* A statement that is made from a row's columns. */
typedef struct {
    Buffer text;
    json_t *values;
} RowStatement;

static void add_column(RowStatement *statement, const char *before, const char *column,
                       const char *after, json_t *value) {
    char *part = sqlite3_mprintf("%s\"%w\"%s", before, column, after);
    buffer_add(&statement->text, part);
    sqlite3_free(part);
    json_array_append(statement->values, value);
}

static int bind_json(sqlite3_stmt *prepared, int parameter, const json_t *value) {
    if (json_is_integer(value))
        return sqlite3_bind_int64(prepared, parameter, json_integer_value(value));
    if (json_is_real(value))
        return sqlite3_bind_double(prepared, parameter, json_real_value(value));
    return sqlite3_bind_text(prepared, parameter, json_string_value(value), -1, SQLITE_STATIC);
}

static bool refuse_changed(Error *error) {
    return error_set(error, ERROR_REFUSED, "changed-since");
}

/* Frees the statement. */
static bool run_statement(Store *store, RowStatement *statement, Error *error) {
    sqlite3_stmt *prepared = NULL;
    int code = sqlite3_prepare_v2(store->db, statement->text.data, -1, &prepared, NULL);
    for (size_t i = 0; code == SQLITE_OK && i < json_array_size(statement->values); i++)
        code = bind_json(prepared, (int)i + 1, json_array_get(statement->values, i));
    code = code == SQLITE_OK ? sqlite3_step(prepared) : code;
    bool done =
        code == SQLITE_DONE ||
        ((code & 0xff) == SQLITE_CONSTRAINT ? refuse_changed(error) : sql_failure(store, error));
    sqlite3_finalize(prepared);
    buffer_free(&statement->text);
    json_decref(statement->values);
    return done;
}

static bool delete_row(Store *store, const RecordedTable *table, const json_t *row, Error *error) {
    RowStatement statement = {.values = json_array()};
    buffer_format(&statement.text, "DELETE FROM %s WHERE 1", table->name);
    for (const char *const *key = table->keys; *key; key++)
        add_column(&statement, " AND ", *key, " = ?", json_object_get(row, *key));
    return run_statement(store, &statement, error);
}

/* An id that only keeps rows in order may have been given out again, and what was found out about
 * an engine may have been found again. */
static bool insert_row(Store *store, const RecordedTable *table, json_t *row, Error *error) {
    RowStatement statement = {.values = json_array()};
    Buffer values = {0};
    const char *column;
    json_t *value;
    buffer_format(&statement.text, "INSERT %s INTO %s ", is(table, "setting") ? "OR REPLACE" : "",
                  table->name);
    json_object_foreach(row, column, value) {
        add_column(&statement, values.length ? ", " : "(", column, "", value);
        size_t number = json_array_size(statement.values);
        buffer_add(&values, values.length ? ", " : "");
        if (strcmp(column, "id") == 0 && names_find(table->keys, "id") < 0)
            buffer_format(&values, "nullif(?%zu, (SELECT id FROM %s WHERE id = ?%zu))", number,
                          table->name, number);
        else
            buffer_format(&values, "?%zu", number);
    }
    buffer_format(&statement.text, ") VALUES (%s)", buffer_text(&values));
    buffer_free(&values);
    return run_statement(store, &statement, error);
}

static bool update_row(Store *store, const RecordedTable *table, json_t *old, json_t *new,
                       Error *error) {
    RowStatement statement = {.values = json_array()};
    const char *column;
    json_t *value;
    buffer_format(&statement.text, "UPDATE %s SET", table->name);
    json_object_foreach(old, column, value) {
        if (!json_equal(value, json_object_get(new, column)))
            add_column(&statement, json_array_size(statement.values) ? ", " : " ", column, " = ?",
                       value);
    }
    buffer_add(&statement.text, " WHERE 1");
    json_object_foreach(new, column, value) {
        add_column(&statement, " AND ", column, " IS ?", value);
    }
    return run_statement(store, &statement, error) &&
           (sqlite3_changes(store->db) == 1 || refuse_changed(error));
}

/* A blank game may have taken the number of one that comes back. */
static bool make_way_for_game(Store *store, const json_t *old, Error *error) {
    return sql_run(store,
                   "UPDATE game SET void = 1 WHERE NOT void AND result = '*' AND id <> ?1"
                   " AND coalesce(actions, '[]') = '[]' AND (tournament_id, match, number) ="
                   " (SELECT tournament_id, coalesce(nullif(?2, 0), match), number FROM game"
                   " WHERE id = ?1)",
                   VALUES(sql_number(number_of(old, "id")), sql_number(number_of(old, "match"))),
                   error);
}

/* Others may have signed up behind it. */
static bool take_back_entry(Store *store, const RecordedTable *table, const json_t *row,
                            Error *error) {
    TournamentId id = number_of(row, "tournament_id");
    int position = (int)number_of(row, "position");
    bool has_later = false;
    return store_release_entry(store, id, position - 1, error) &&
           delete_row(store, table, row, error) &&
           sql_get_bool(store, "SELECT 1 FROM entry WHERE tournament_id = ? AND position > ?",
                        VALUES(sql_number(id), sql_number(position)), &has_later, error) &&
           (!has_later || store_move_entries(store, id, position, -1, error));
}

static bool take_back_insertion(Store *store, const RecordedTable *table, const json_t *row,
                                Error *error) {
    TournamentId id = number_of(row, "tournament_id");
    int match = (int)number_of(row, "match");
    if (is(table, "game"))
        return store_set_standing(store, number_of(row, "id"), GAME_IS_VOID, error);
    if (is(table, "entered_score"))
        return store_void_entered_score(store, id, match, error);
    if (is(table, "pairing"))
        return store_retire_match(store, id, match, error);
    /* A player leaves the register with his last entry, and keeps his builds until then. */
    if (is(table, "player") || is(table, "engine_version"))
        return true;
    return is(table, "entry") ? take_back_entry(store, table, row, error)
                              : delete_row(store, table, row, error);
}

static bool take_back_change(Store *store, const json_t *change, Error *error) {
    const RecordedTable *table = find_table(json_string_value(json_array_get(change, 0)));
    json_t *old = json_array_get(change, 1), *new = json_array_get(change, 2);
    if (!table)
        return store_move_entries(store, number_of(old, "tournament_id"),
                                  (int)number_of(old, "entry"), 1, error);
    if (json_is_null(old))
        return take_back_insertion(store, table, new, error);
    /* A game is deleted only to be stored again, with its result. */
    if (json_is_null(new))
        return (!is(table, "game") || delete_row(store, table, old, error)) &&
               insert_row(store, table, old, error);
    bool comes_back = is(table, "game") && json_object_get(old, "void") && !number_of(old, "void");
    return (!comes_back || make_way_for_game(store, old, error)) &&
           update_row(store, table, old, new, error);
}

static bool take_back_all(Store *store, const json_t *changes, Error *error) {
    for (size_t i = json_array_size(changes); i > 0; i--)
        if (!take_back_change(store, json_array_get(changes, i - 1), error))
            return false;
    return true;
}

static bool deletes_somebody(const json_t *changes) {
    for (size_t i = 0; i < json_array_size(changes); i++) {
        const json_t *change = json_array_get(changes, i);
        const RecordedTable *table = find_table(json_string_value(json_array_get(change, 0)));
        if (table && json_is_null(json_array_get(change, 2)) &&
            (is(table, "entry") || is(table, "player")))
            return true;
    }
    return false;
}

/* The rows that went with somebody come back in any order, so their keys are checked at the end.
 * That has every statement prepared anew, and is not done without need. */
bool store_take_back(Store *store, const json_t *changes, Error *error) {
    if (!deletes_somebody(changes))
        return take_back_all(store, changes, error);
    bool done = sql_script(store, "PRAGMA defer_foreign_keys = ON", error) &&
                take_back_all(store, changes, error);
    int unresolved = 0, highest = 0;
    sqlite3_db_status(store->db, SQLITE_DBSTATUS_DEFERRED_FKS, &unresolved, &highest, 0);
    Error failure;
    bool is_reset = sql_script(store, "PRAGMA defer_foreign_keys = OFF", &failure);
    if (!is_reset)
        *error = failure;
    return is_reset && done && (!unresolved || refuse_changed(error));
}

/* Steps */

bool store_add_undo_step(Store *store, TournamentId id, const UndoStep *step, Error *error) {
    char *summary = json_dumps(step->summary, JSON_COMPACT);
    char *changes = step->changes ? json_dumps(step->changes, JSON_COMPACT) : NULL;
    bool done =
        sql_run(store,
                "DELETE FROM undo_step WHERE tournament_id = ?1 AND id <= (SELECT id FROM undo_step"
                " WHERE tournament_id = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2)",
                VALUES(sql_number(id), sql_number(changes ? MAX_STEPS - 1 : 0)), error) &&
        sql_run(
            store,
            "INSERT INTO undo_step (tournament_id, made_at, summary, changes) VALUES (?, ?, ?, ?)",
            VALUES(sql_number(id), sql_number(now_date()), sql_text(summary), sql_text(changes)),
            error);
    free(summary);
    free(changes);
    return done;
}

static json_t *read_json(Query *query) {
    const char *text = query_text(query);
    return text ? json_loads(text, JSON_ALLOW_NUL, NULL) : NULL;
}

bool store_load_undo_step(Store *store, TournamentId id, bool with_changes, UndoStep *step,
                          Error *error) {
    Query query =
        sql_query(store,
                  "SELECT id, made_at, summary, iif(? OR typeof(changes) = 'null', changes, '[]')"
                  " FROM undo_step WHERE tournament_id = ? ORDER BY id DESC LIMIT 1",
                  VALUES(sql_number(with_changes), sql_number(id)), error);
    if (query_next(&query)) {
        step->id = query_number(&query);
        step->made_at = query_number(&query);
        step->summary = read_json(&query);
        step->changes = read_json(&query);
    }
    return query_end(&query);
}

bool store_drop_undo_step(Store *store, const UndoStep *step, Error *error) {
    return sql_run(store, "DELETE FROM undo_step WHERE id = ?", VALUES(sql_number(step->id)),
                   error);
}

bool store_forget_undo_steps(Store *store, TournamentId id, Error *error) {
    return sql_run(store, "DELETE FROM undo_step WHERE tournament_id = ?", VALUES(sql_number(id)),
                   error);
}

void undo_step_free(UndoStep *step) {
    json_decref(step->summary);
    json_decref(step->changes);
    *step = (UndoStep){0};
}

bool store_measure_play(Store *store, TournamentId id, int match, int64_t *play, Error *error) {
    return sql_get(store,
                   "SELECT total(iif(result <> '*', 2, actions <> '[]')) FROM game"
                   " WHERE tournament_id = ? AND match BETWEEN ? AND ? AND (NOT void OR surplus)",
                   VALUES(sql_number(id), sql_number(match), sql_number(match ? match : INT32_MAX)),
                   play, error);
}

bool store_measure_live_moves(Store *store, TournamentId id, int match, int64_t *moves,
                              Error *error) {
    return sql_get(store,
                   "SELECT total(json_array_length(actions))"
                   " FROM game JOIN pairing USING (tournament_id, match) WHERE tournament_id = ?"
                   " AND match = ? AND NOT void AND result = '*' AND NOT on_paper",
                   VALUES(sql_number(id), sql_number(match)), moves, error);
}
