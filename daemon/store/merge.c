#include "store/merge.h"

#include "arbiter/support/memory.h"
#include "store/merge_rows.h"

static const RowKind tournament_row = {"tournament", "id", "", false};
static const RowKind schedule_rows[] = {
    {"setting", "tournament_id", "tournament_id", true},
    {"entry", "tournament_id", "tournament_id", false},
    {"bye_request", "tournament_id", "tournament_id", false},
    {"forbidden_pair", "tournament_id", "tournament_id", false},
    {"pairing", "tournament_id", "tournament_id", false},
    {"entered_score", "tournament_id", "tournament_id", false},
};
/* The game itself comes first. */
static const RowKind game_rows[] = {
    {"game", "id", "tournament_id", false},
    {"evidence", "game_id", "game_id", false},
    {"protocol_log", "game_id", "game_id", false},
    {"remark", "game_id", "game_id", false},
};

typedef struct {
    Holding source, target;
    RowCopier copiers[COUNT_OF(game_rows)];
    Intake *intake;
} Transfer;

/* A game of the source. Its texts last until the next. */
typedef struct {
    int64_t id;
    int match, number;
    bool is_void;
    int64_t started_at, finished_at;
    const char *outcome, *actions;
} Arrival;

/* The target's game that an arrival is to be held against. */
typedef struct {
    int64_t id; /* 0 if there is none */
    bool is_void;
    bool is_alike; /* the same moves and result, whatever the times */
} Counterpart;

static bool copy_rows(Holding source, Holding target, RowKind kind, Error *error) {
    RowCopier copier;
    bool done = copier_open(&copier, source.store, target.store, kind, error) &&
                copier_copy(&copier, source.id, target.id, error);
    copier_close(&copier);
    return done;
}

bool store_copy_schedule(Holding source, Holding *target, Error *error) {
    if (!copy_rows(source, *target, tournament_row, error))
        return false;
    target->id = sqlite3_last_insert_rowid(target->store->db);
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

/* A copy of that very game, void or not; or else the game that counts under its identity. */
static bool find_counterpart(Holding target, const Arrival *game, Counterpart *found,
                             Error *error) {
    Query query = sql_query(
        target.store,
        "SELECT (" MOMENTS ") = (?4, ?5) AND actions IS ?7, id, void,"
        " iif(" OUTCOME " <> ?6, 0, iif(actions IS ?7, 1, " UNTIMED("actions") " IS " UNTIMED(
            "?7") "))"
                  " FROM game WHERE tournament_id = ?1 AND match = ?2 AND number = ?3",
        VALUES(sql_number(target.id), sql_number(game->match), sql_number(game->number),
               sql_number(game->started_at), sql_number(game->finished_at), sql_text(game->outcome),
               sql_text(game->actions)),
        error);
    for (bool is_copy = false; !is_copy && query_next(&query);) {
        Counterpart row;
        is_copy = query_int(&query);
        row.id = query_number(&query);
        row.is_void = query_int(&query);
        row.is_alike = query_int(&query);
        if (is_copy || (!row.is_void && !game->is_void))
            *found = row;
    }
    return query_end(&query);
}

static bool copy_game(const Transfer *transfer, const Arrival *game, Error *error) {
    bool done = copier_copy(&transfer->copiers[0], game->id, transfer->target.id, error);
    int64_t id = sqlite3_last_insert_rowid(transfer->target.store->db);
    for (int i = 1; done && i < COUNT_OF(game_rows); i++)
        done = copier_copy(&transfer->copiers[i], game->id, id, error);
    transfer->intake->added += !game->is_void;
    return done;
}

static void note_clash(Intake *intake, const Arrival *game) {
    if (intake->clash_count < MAX_CLASHES_KEPT) {
        intake->clashes[intake->clash_count].match = game->match;
        intake->clashes[intake->clash_count].game = game->number;
    }
    intake->clash_count++;
}

/* A game that is void on either side is void, so an older copy never brings it back. */
static bool merge_game(const Transfer *transfer, const Arrival *game, Error *error) {
    Counterpart held = {0};
    if (!find_counterpart(transfer->target, game, &held, error))
        return false;
    if (!held.id)
        return copy_game(transfer, game, error);
    if (game->is_void)
        return sql_run(transfer->target.store, "UPDATE game SET void = 1 WHERE id = ? AND NOT void",
                       VALUES(sql_number(held.id)), error);
    if (held.is_void || held.is_alike)
        transfer->intake->known++;
    else
        note_clash(transfer->intake, game);
    return true;
}

static Arrival read_arrival(Query *query) {
    Arrival game;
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

static bool merge_each_game(const Transfer *transfer, Error *error) {
    /* The + keeps SQLite off the index, which would have it sort every game. */
    Query query = sql_query(transfer->source.store,
                            "SELECT id, match, number, void, " MOMENTS ", " OUTCOME ", actions"
                            " FROM game WHERE +tournament_id = ? ORDER BY id",
                            VALUES(sql_number(transfer->source.id)), error);
    while (query_next(&query)) {
        Arrival game = read_arrival(&query);
        query.failed = !merge_game(transfer, &game, error);
    }
    return query_end(&query);
}

static bool merge_corrections(Holding source, Holding target, Error *error) {
    return copy_rows(source, target,
                     (RowKind){"correction", "tournament_id", "tournament_id", true}, error) &&
           sql_run(target.store,
                   "DELETE FROM correction WHERE tournament_id = ?1 AND id NOT IN"
                   " (SELECT min(id) FROM correction WHERE tournament_id = ?1"
                   " GROUP BY match, game, entry, field, old_value, new_value, reason, made_at)",
                   VALUES(sql_number(target.id)), error);
}

bool store_merge_games(Holding source, Holding target, Intake *intake, Error *error) {
    Transfer transfer = {.source = source, .target = target, .intake = intake};
    /* Shards interleave, so each of them touches every page of the indexes. */
    bool done = sql_script(target.store, "PRAGMA cache_size = -131072", error);
    for (int i = 0; done && i < COUNT_OF(game_rows); i++)
        done = copier_open(&transfer.copiers[i], source.store, target.store, game_rows[i], error);
    done = done && merge_each_game(&transfer, error) && merge_corrections(source, target, error);
    for (int i = 0; i < COUNT_OF(game_rows); i++)
        copier_close(&transfer.copiers[i]);
    return done;
}
