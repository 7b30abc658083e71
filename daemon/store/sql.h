/* The inside of a Store, and the statement helper with which this folder's files query it.
 *
 *     Query query = sql_query(store, "SELECT name FROM entry WHERE tournament_id = ?",
 *                             VALUES(sql_number(id)), error);
 *     while (query_next(&query))
 *         use(query_text(&query));
 *     return query_end(&query);
 */
#pragma once

#include <sqlite3.h>
#include <stdint.h>
#include <time.h>

#include "arbiter/game/game.h"
#include "arbiter/support/numbers.h"
#include "store/file/lock.h"
#include "store/file/watch.h"

typedef struct {
    const char *text;
    sqlite3_stmt *prepared;
} CachedStatement;

struct Store {
    char *path; /* as the user gave it, for messages */
    StoreMode mode;
    DatabaseLock *lock;
    sqlite3 *db;
    FileWatch *watch;           /* a writer's, once it is open */
    bool is_unlocked;           /* it reads without SQLite's locks, which it could not get */
    struct timespec changed_at; /* the file's, when such reading began */
    struct json_t *recording;   /* the changes so far, while undo.c records them */
    int statement_count;
    CachedStatement *statements;
};

typedef struct {
    enum { VALUE_END, VALUE_NULL, VALUE_NUMBER, VALUE_REAL, VALUE_TEXT } type;
    int64_t number;
    double real;
    const char *text;
} Value;

/* One for each parameter of a statement. Texts must last until the query ends. */
#define VALUES(...) ((const Value[]){__VA_ARGS__, {.type = VALUE_END}})
#define NO_VALUES ((const Value[]){{.type = VALUE_END}})

Value sql_number(int64_t number);
/* NULL unless `known`. */
Value sql_number_if(bool known, int64_t number);
Value sql_real(double real);
/* NULL for null. */
Value sql_text(const char *text);
/* The column moves_hash of a game with these actions, which may be null. */
Value sql_moves_hash(const char *actions);

/* A failure at any step is remembered: no more rows come, and query_end() returns false. */
typedef struct {
    Store *store;
    sqlite3_stmt *statement;
    int column;
    bool failed;
    Error *error;
} Query;

/* `text` must be a constant: its address finds the prepared statement again. */
Query sql_query(Store *store, const char *text, const Value *values, Error *error);
bool query_next(Query *query);
bool query_end(Query *query);

/* Each takes the row's next column, so call one in a C statement, never two. */
int64_t query_number(Query *query);
int query_int(Query *query);
double query_real(Query *query);
/* Null for NULL. It lasts until the next row. */
const char *query_text(Query *query);
/* The word's index in `names`. An unknown word fails the query, and gives 0. */
int query_word(Query *query, const char *const *names);
/* The columns rule, size, opening and move_limit. */
void query_game_rules(Query *query, GameRules *rules);
/* The columns move_time_ms, game_time_ms and increment_ms. */
void query_time_control(Query *query, TimeControl *time);
/* Looks at the next column without taking it. */
bool query_is_null(const Query *query);

/* A statement without rows. */
bool sql_run(Store *store, const char *text, const Value *values, Error *error);
/* The first column of the first row, or 0 if there is no row. */
bool sql_get(Store *store, const char *text, const Value *values, int64_t *number, Error *error);
/* The same for an int; for a position from 1 that is wanted as an index, so -1 without a row; and
 * for whether it is not 0. */
bool sql_get_int(Store *store, const char *text, const Value *values, int *number, Error *error);
bool sql_get_index(Store *store, const char *text, const Value *values, int *index, Error *error);
bool sql_get_bool(Store *store, const char *text, const Value *values, bool *is_true, Error *error);
/* Adds the first column of every row. */
bool sql_list(Store *store, const char *text, const Value *values, Numbers *numbers, Error *error);
/* Any number of statements, which are not cached. */
bool sql_script(Store *store, const char *text, Error *error);
/* Describes the connection's last failure, and returns false. */
bool sql_failure(Store *store, Error *error);
/* Closes the connection and its statements. */
void sql_disconnect(Store *store);

/* Pieces of SQL that several files use. */

#define OF_MATCH " WHERE tournament_id = ?1 AND match = ?2"
/* The lowest number of a match that was taken out of the schedule. */
#define FIRST_RETIRED "1000000000"
/* For a row `e` of entry that is an engine's. */
#define ENTRY_IS_AUTHOR                                                                    \
    "(EXISTS (SELECT 1 FROM setting WHERE tournament_id = e.tournament_id AND player = ''" \
    " AND key = 'submissions' AND value = 'yes') AND NOT EXISTS (SELECT 1 FROM setting"    \
    " WHERE tournament_id = e.tournament_id AND player = e.name AND key = 'command'))"

/* For a row of game: the organiser forfeited it. A game that he corrected has the same reason, but
 * only a forfeit is a correction that gives a game its first result. Corrections outlast an undo,
 * so the actions must end so too. `scope` narrows the corrections, which are read once. */
#define IS_RULED_FORFEIT(scope)                                       \
    "(reason = 'organiser' AND actions LIKE '%forfeit:organiser\"]]'" \
    " AND (game.tournament_id, game.match, number, result) IN"        \
    " (SELECT tournament_id, match, game, new_value FROM correction"  \
    " WHERE " GIVES_FIRST_RESULT scope "))"
#define GIVES_FIRST_RESULT "field = 'result' AND old_value = '*'"
