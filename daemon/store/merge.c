#include "store/merge.h"

#include <string.h>

#include "arbiter/support/buffer.h"
#include "arbiter/support/memory.h"
#include "store/register/versions.h"
#include "store/sql.h"

typedef struct {
    const char *table;
    const char *key;   /* the column by which rows are chosen */
    const char *owner; /* the column that gets a new value, or "" */
    bool keeps_order;  /* that of its ids */
} CopiedTable;

/* Copies one table's rows, whatever its columns. ATTACH will not do: a transaction can reach only
 * ten databases that way. A zeroed one may be closed. */
typedef struct {
    Store *from, *to;
    sqlite3_stmt *select, *insert;
    int owner_column;      /* or -1 */
    uint64_t null_columns; /* a bit for each */
} RowCopier;

/* Ids that mean nothing in another database, and are left null. */
static const char *const local_columns[] = {"id", "player_id", "qualifier_id", "finals_id"};

static const CopiedTable tournament_row = {"tournament", "id", "id", false};
static const CopiedTable schedule_rows[] = {
    {"setting", "tournament_id", "tournament_id", true},
    {"entry", "tournament_id", "tournament_id", false},
    {"bye_request", "tournament_id", "tournament_id", false},
    {"lineup", "tournament_id", "tournament_id", false},
    {"forbidden_pair", "tournament_id", "tournament_id", false},
    {"pairing", "tournament_id", "tournament_id", false},
    {"entered_score", "tournament_id", "tournament_id", false},
    {"void_score", "tournament_id", "tournament_id", true},
    {"file_setting", "tournament_id", "tournament_id", false},
    {"former_entry", "tournament_id", "tournament_id", false},
    {"entry_build", "tournament_id", "tournament_id", false},
};
/* The game itself comes first. */
static const CopiedTable game_rows[] = {
    {"game", "id", "tournament_id", false},
    {"evidence", "game_id", "game_id", false},
    {"protocol_log", "game_id", "game_id", false},
    {"remark", "game_id", "game_id", false},
};

typedef struct {
    TournamentRef source, target;
    RowCopier copiers[COUNT_OF(game_rows)];
    bool builds_may_differ;
    MergeCounts *counts;
} GameMerge;

/* A game of the source. Its texts last until the next. */
typedef struct {
    int64_t id;
    int match, number;
    bool is_void;
    int64_t started_at, finished_at;
    const char *outcome, *actions;
} SourceGame;

/* The target's game that a source's game is compared with. */
typedef struct {
    int64_t id; /* 0 if there is none */
    bool is_void;
    bool is_alike; /* the same moves and result, whatever the times */
} TargetGame;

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

static bool copier_open(RowCopier *copier, Store *from, Store *to, CopiedTable kind, Error *error) {
    Buffer text = {0};
    *copier = (RowCopier){.from = from, .to = to};
    buffer_format(&text, "SELECT * FROM %s WHERE %s = ?", kind.table, kind.key);
    if (kind.keeps_order)
        buffer_add(&text, " ORDER BY id");
    if (!prepare(from, &text, &copier->select, error))
        return false;
    copier->owner_column = find_column(copier->select, kind.owner);
    for (int i = 0; i < COUNT_OF(local_columns); i++) {
        int column = find_column(copier->select, local_columns[i]);
        copier->null_columns |= column < 0 ? 0 : UINT64_C(1) << column;
    }
    buffer_format(&text, "INSERT INTO %s VALUES (?", kind.table);
    for (int i = 1; i < sqlite3_column_count(copier->select); i++)
        buffer_add(&text, ", ?");
    buffer_add_char(&text, ')');
    return prepare(to, &text, &copier->insert, error);
}

static int bind_column(const RowCopier *copier, int column, int64_t owner) {
    if (column == copier->owner_column)
        return sqlite3_bind_int64(copier->insert, column + 1, owner);
    if (copier->null_columns >> column & 1)
        return sqlite3_bind_null(copier->insert, column + 1);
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

static bool copier_copy(const RowCopier *copier, int64_t key, int64_t owner, Error *error) {
    Query rows = {.store = copier->from, .statement = copier->select, .error = error};
    sqlite3_bind_int64(copier->select, 1, key);
    while (query_next(&rows))
        rows.failed = !insert_row(copier, owner, error);
    return query_end(&rows);
}

static void copier_close(RowCopier *copier) {
    sqlite3_finalize(copier->select);
    sqlite3_finalize(copier->insert);
}

static bool copy_rows(TournamentRef source, TournamentRef target, CopiedTable kind, Error *error) {
    RowCopier copier;
    bool done = copier_open(&copier, source.store, target.store, kind, error) &&
                copier_copy(&copier, source.id, target.id, error);
    copier_close(&copier);
    return done;
}

bool store_copy_schedule(TournamentRef source, TournamentRef *target, Error *error) {
    if (!store_next_tournament_id(target->store, &target->id, error) ||
        !copy_rows(source, *target, tournament_row, error))
        return false;
    bool done = sql_run(target->store,
                        "UPDATE tournament SET served_from = NULL, plays_on = 0 WHERE id = ?",
                        VALUES(sql_number(target->id)), error);
    for (int i = 0; done && i < COUNT_OF(schedule_rows); i++)
        done = copy_rows(source, *target, schedule_rows[i], error);
    return done;
}

#define OUTCOME "result || ' ' || reason || ' ' || black_side"
#define MOMENTS "coalesce(started_at, 0), coalesce(finished_at, 0)"
#define UNTIMED(actions) \
    "(SELECT group_concat(json_remove(value, '$[1]')) FROM json_each(" actions "))"
#define HAS_SAME_MOVES UNTIMED("actions") " IS " UNTIMED("?7")

/* A copy of that very game, void or not; or else the game that counts under its identity. */
static bool find_target_game(TournamentRef target, const SourceGame *game, TargetGame *found,
                             Error *error) {
    Query query =
        sql_query(target.store,
                  "SELECT (" MOMENTS ") = (?4, ?5) AND actions IS ?7, id, void,"
                  " iif(" OUTCOME " <> ?6, 0, iif(actions IS ?7, 1, " HAS_SAME_MOVES "))"
                  " FROM game WHERE tournament_id = ?1 AND match = ?2 AND number = ?3",
                  VALUES(sql_number(target.id), sql_number(game->match), sql_number(game->number),
                         sql_number(game->started_at), sql_number(game->finished_at),
                         sql_text(game->outcome), sql_text(game->actions)),
                  error);
    for (bool is_copy = false; !is_copy && query_next(&query);) {
        TargetGame row;
        is_copy = query_int(&query);
        row.id = query_number(&query);
        row.is_void = query_int(&query);
        row.is_alike = query_int(&query);
        if (is_copy || (!row.is_void && !game->is_void))
            *found = row;
    }
    return query_end(&query);
}

/* Where each entry has had one build on both sides, the target's are right for every game. */
static bool note_changed_builds(GameMerge *job, TournamentRef tournament, Error *error) {
    bool has_changed = false;
    bool done =
        sql_get_bool(tournament.store,
                     "SELECT 1 FROM entry_build WHERE tournament_id = ?1 AND since_at > 0"
                     " UNION ALL SELECT 1 FROM entry WHERE tournament_id = ?1 AND position NOT IN"
                     " (SELECT entry FROM entry_build WHERE tournament_id = ?1)"
                     " UNION ALL SELECT 1 FROM game_build",
                     VALUES(sql_number(tournament.id)), &has_changed, error);
    job->builds_may_differ |= has_changed;
    return done;
}

static bool copy_builds(const GameMerge *job, int64_t from, int64_t to, Error *error) {
    TournamentRef target = job->target;
    Query query = sql_query(job->source.store,
                            "SELECT side, entry - 1, hash FROM builds"
                            " WHERE game_id = ? AND hash IS NOT NULL",
                            VALUES(sql_number(from)), error);
    while (query_next(&query)) {
        int side = query_int(&query);
        int entry = query_int(&query);
        const char *hash = query_text(&query);
        query.failed = !sql_run(target.store,
                                "INSERT INTO game_build SELECT game_id, side, ?3 FROM builds"
                                " WHERE game_id = ?1 AND side = ?2 AND hash IS NOT ?3",
                                VALUES(sql_number(to), sql_number(side), sql_text(hash)), error) ||
                       !store_add_version(target.store, target.id, entry, hash, error);
    }
    return query_end(&query);
}

static bool copy_game(const GameMerge *job, const SourceGame *game, Error *error) {
    bool done = copier_copy(&job->copiers[0], game->id, job->target.id, error);
    int64_t id = sqlite3_last_insert_rowid(job->target.store->db);
    for (int i = 1; done && i < COUNT_OF(game_rows); i++)
        done = copier_copy(&job->copiers[i], game->id, id, error);
    job->counts->added += !game->is_void;
    return done && (!job->builds_may_differ || copy_builds(job, game->id, id, error));
}

static void note_clash(MergeCounts *counts, const SourceGame *game) {
    if (counts->clash_count < MAX_CLASHES_KEPT) {
        counts->clashes[counts->clash_count].match = game->match;
        counts->clashes[counts->clash_count].game = game->number;
    }
    counts->clash_count++;
}

/* A game that is void on either side is void, so an older copy never brings it back. */
static bool merge_game(const GameMerge *job, const SourceGame *game, Error *error) {
    TargetGame found = {0};
    if (!find_target_game(job->target, game, &found, error))
        return false;
    if (!found.id)
        return copy_game(job, game, error);
    if (game->is_void)
        return sql_run(job->target.store, "UPDATE game SET void = 1 WHERE id = ? AND NOT void",
                       VALUES(sql_number(found.id)), error);
    if (found.is_void || found.is_alike)
        job->counts->known++;
    else
        note_clash(job->counts, game);
    return true;
}

static SourceGame read_source_game(Query *query) {
    SourceGame game;
    game.id = query_number(query);
    game.match = query_int(query);
    game.number = query_int(query);
    game.is_void = query_int(query);
    game.started_at = query_number(query);
    game.finished_at = query_number(query);
    game.outcome = query_text(query);
    game.actions = query_text(query);
    return game;
}

static bool merge_each_game(const GameMerge *job, Error *error) {
    /* The + keeps SQLite off the index, which would have it sort every game. */
    Query query = sql_query(job->source.store,
                            "SELECT id, match, number, void, " MOMENTS ", " OUTCOME ", actions"
                            " FROM game WHERE +tournament_id = ? ORDER BY id",
                            VALUES(sql_number(job->source.id)), error);
    while (query_next(&query)) {
        SourceGame game = read_source_game(&query);
        query.failed = !merge_game(job, &game, error);
    }
    return query_end(&query);
}

static bool merge_corrections(TournamentRef source, TournamentRef target, Error *error) {
    return copy_rows(source, target,
                     (CopiedTable){"correction", "tournament_id", "tournament_id", true}, error) &&
           sql_run(target.store,
                   "DELETE FROM correction WHERE tournament_id = ?1 AND id NOT IN"
                   " (SELECT min(id) FROM correction WHERE tournament_id = ?1"
                   " GROUP BY match, game, entry, field, old_value, new_value, reason, made_at)",
                   VALUES(sql_number(target.id)), error);
}

bool store_merge_games(TournamentRef source, TournamentRef target, MergeCounts *counts,
                       Error *error) {
    GameMerge job = {.source = source, .target = target, .counts = counts};
    /* Shards interleave, so each of them touches every page of the indexes. */
    bool done = sql_script(target.store, "PRAGMA cache_size = -131072", error) &&
                note_changed_builds(&job, source, error) &&
                note_changed_builds(&job, target, error);
    for (int i = 0; done && i < COUNT_OF(game_rows); i++)
        done = copier_open(&job.copiers[i], source.store, target.store, game_rows[i], error);
    done = done && merge_each_game(&job, error) && merge_corrections(source, target, error);
    for (int i = 0; i < COUNT_OF(game_rows); i++)
        copier_close(&job.copiers[i]);
    return done;
}
