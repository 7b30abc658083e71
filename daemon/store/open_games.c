/* People's games, which have their rows while they are being played. */
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "store/games.h"
#include "store/sql.h"

static bool replays(const GameRecord *record, Error *error) {
    Game *game = mem_new(1, sizeof *game);
    bool replayed = game_record_replay(record, game, error);
    free(game);
    return replayed;
}

bool store_open_game(Store *store, GameRecord *record, Error *error) {
    int64_t id;
    if (!sql_get(store,
                 "SELECT id FROM game WHERE tournament_id = ? AND match = ? AND number = ?"
                 " AND NOT void AND result = '*'",
                 VALUES(sql_number(record->tournament), sql_number(record->match),
                        sql_number(record->game)),
                 &id, error))
        return false;
    if (!id)
        return store_add_game(store, record, error);
    game_record_free(record);
    return store_load_game(store, id, record, error) && replays(record, error);
}

bool store_save_actions(Store *store, int64_t id, const char *actions, Seat black, Error *error) {
    return sql_run(store,
                   "UPDATE game SET actions = ?, black_side = iif(?, 1 - opener_side, opener_side),"
                   " started_at = coalesce(started_at, strftime('%s', 'now') * 1000)"
                   " WHERE id = ? AND NOT void AND result = '*'",
                   VALUES(sql_text(actions), sql_number(black), sql_number(id)), error);
}

bool store_void_open_games(Store *store, TournamentId id, int match, Error *error) {
    return sql_run(
        store, "UPDATE game SET void = 1 WHERE tournament_id = ? AND match = ? AND result = '*'",
        VALUES(sql_number(id), sql_number(match)), error);
}
