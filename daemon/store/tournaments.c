#include "store/tournaments.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "base/text.h"
#include "config/field.h"
#include "store/field.h"
#include "store/sql.h"

enum { MAX_NAMES_LISTED = 30 };

const char *const tournament_state_names[] = {"waiting", "running", "paused", "finished", NULL};
const char *const tournament_state_codes[] = {"state-waiting", "state-running", "state-paused",
                                              "state-finished"};

bool store_find_tournament(Store *store, const char *name, TournamentId *id, Error *error) {
    /* A terminal may send a name decomposed. */
    char *composed = text_compose(name);
    bool done = sql_get(store, "SELECT id FROM tournament WHERE name IN (?, ?)",
                        VALUES(sql_text(name), sql_text(composed)), id, error);
    free(composed);
    return done;
}

bool store_name_tournaments(Store *store, bool only_served, TournamentNames *names, Error *error) {
    Query query = sql_query(
        store, "SELECT id, name FROM tournament WHERE served_from IS NOT NULL OR NOT ? ORDER BY id",
        VALUES(sql_number(only_served)), error);
    Buffer list = {0};
    for (names->count = 0, names->last = 0; query_next(&query); names->count++) {
        names->last = query_number(&query);
        if (names->count < MAX_NAMES_LISTED)
            buffer_format(&list, "%s%s", names->count ? ", " : "", query_text(&query));
    }
    sentence_set(&names->list, names->count > MAX_NAMES_LISTED ? "names-and-more" : "as-written",
                 ARG_TEXT("text", list.data), ARG_TEXT("names", list.data),
                 ARG_NUMBER("more", names->count - MAX_NAMES_LISTED));
    buffer_free(&list);
    return query_end(&query);
}

bool store_pick_tournament(Store *store, const char *name, TournamentId *id, Error *error) {
    if (name && !store_find_tournament(store, name, id, error))
        return false;
    TournamentNames all;
    if ((name && *id) || !store_name_tournaments(store, false, &all, error))
        return name && *id;
    *id = all.last;
    return (!name && all.count == 1) ||
           error_set(error, ERROR_INPUT,
                     !all.count ? "database-is-empty"
                     : name     ? "database-lacks-tournament"
                                : "database-holds-several",
                     ARG_TEXT("path", store->path), ARG_TEXT("tournament", name),
                     ARG_NUMBER("count", all.count), ARG_SENTENCE("names", &all.list));
}

bool store_is_served(Store *store, TournamentId id, bool *is_served, Error *error) {
    return sql_get_bool(store,
                        "SELECT served_from IS NOT NULL OR state = 'finished'"
                        " FROM tournament WHERE id = ?",
                        VALUES(sql_number(id)), is_served, error);
}

bool store_list_unfinished_served(Store *store, Numbers *ids, Error *error) {
    return sql_list(store,
                    "SELECT id FROM tournament WHERE served_from IS NOT NULL"
                    " AND state <> 'finished' ORDER BY id",
                    NO_VALUES, ids, error);
}

bool store_list_with_new_engines(Store *store, TournamentId also, Numbers *ids, Error *error) {
    return sql_list(store,
                    "SELECT DISTINCT min(t.id) FROM tournament t JOIN setting s"
                    " ON s.tournament_id = t.id AND key = 'command' WHERE folder IS NOT NULL"
                    " AND (served_from IS NOT NULL OR t.id = ?)"
                    " GROUP BY player, value, folder ORDER BY 1",
                    VALUES(sql_number(also)), ids, error);
}

bool store_next_tournament_id(Store *store, TournamentId *id, Error *error) {
    return sql_get(store,
                   "SELECT 1 + max(coalesce((SELECT max(id) FROM tournament), 0),"
                   " coalesce((SELECT max(id) FROM deleted_tournament), 0))",
                   NO_VALUES, id, error);
}

bool store_save_rules(Store *store, TournamentId id, const Config *config, uint64_t seed,
                      Error *error) {
    const TournamentRules *rules = &config->rules;
    const GameRules *game = &config->game;
    const TimeControl *time = &game->time[SEAT_OPENER];
    char seed_text[24];
    snprintf(seed_text, sizeof seed_text, "%" PRIu64, seed);
    return sql_run(
        store,
        "INSERT INTO tournament (id, name, seed, format, best_of, games, draw_policy, stake,"
        " rule, size, opening, move_limit, move_time_ms, game_time_ms, increment_ms,"
        " win_points, draw_points, loss_points)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE"
        " SET name = ?2, seed = ?3, format = ?4, best_of = ?5, games = ?6, draw_policy = ?7,"
        " stake = ?8, rule = ?9, size = ?10, opening = ?11, move_limit = ?12, move_time_ms = ?13,"
        " game_time_ms = ?14, increment_ms = ?15, win_points = ?16, draw_points = ?17,"
        " loss_points = ?18",
        VALUES(sql_number(id), sql_text(config->name), sql_text(seed_text),
               sql_text(format_names[rules->format]), sql_number(rules->match.best_of),
               sql_number(rules->match.games), sql_text(draw_policy_names[rules->match.draws]),
               sql_number(rules->stake), sql_text(rule_names[game->rule]), sql_number(game->size),
               sql_text(opening_names[game->opening]), sql_number(game->move_limit),
               sql_number(time->move_time), sql_number(time->game_time),
               sql_number(time->increment), sql_real(rules->points.win),
               sql_real(rules->points.draw), sql_real(rules->points.loss)),
        error);
}

static bool add_setting(Store *store, TournamentId id, const Setting *setting, Error *error) {
    return sql_run(store,
                   "INSERT INTO setting (tournament_id, player, key, value) VALUES (?, ?, ?, ?)",
                   VALUES(sql_number(id), sql_text(setting->player), sql_text(setting->key),
                          sql_text(setting->value)),
                   error);
}

bool store_replace_settings(Store *store, TournamentId id, const Settings *settings, Error *error) {
    bool done = sql_run(store, "DELETE FROM setting WHERE tournament_id = ?",
                        VALUES(sql_number(id)), error);
    for (int i = 0; done && i < settings->count; i++)
        done = add_setting(store, id, &settings->items[i], error);
    return done;
}

bool store_create_tournament(Store *store, const Config *config, uint64_t seed,
                             const Settings *settings, TournamentId *id, Error *error) {
    if (!store_next_tournament_id(store, id, error) ||
        !store_save_rules(store, *id, config, seed, error))
        return false;
    Tournament field = field_of(config);
    bool entered = store_save_field(store, *id, &field, error);
    tournament_free(&field);
    return entered && store_set_folder(store, *id, config->folder, error) &&
           store_replace_settings(store, *id, settings, error);
}

#define OF_KEY " WHERE tournament_id = ?1 AND player = ?2 AND key = ?3"

static bool put_setting(Store *store, TournamentId id, const char *player, const char *key,
                        const char *value, Error *error) {
    const Value *which = VALUES(sql_number(id), sql_text(player), sql_text(key));
    if (!value)
        return sql_run(store, "DELETE FROM setting" OF_KEY, which, error);
    return sql_run(
        store,
        "INSERT INTO setting (tournament_id, player, key, value) VALUES (?, ?, ?, ?)"
        " ON CONFLICT (tournament_id, player, key) DO UPDATE SET value = ?4 WHERE value <> ?4",
        VALUES(sql_number(id), sql_text(player), sql_text(key), sql_text(value)), error);
}

bool store_set_setting(Store *store, TournamentId id, const char *player, const char *key,
                       const char *value, Error *error) {
    return sql_run(store, "DELETE FROM file_setting" OF_KEY,
                   VALUES(sql_number(id), sql_text(player), sql_text(key)), error) &&
           put_setting(store, id, player, key, value, error);
}

bool store_override_setting(Store *store, TournamentId id, const char *player, const char *key,
                            const char *value, Error *error) {
    return sql_run(store,
                   "INSERT OR IGNORE INTO file_setting"
                   " VALUES (?1, ?2, ?3, (SELECT value FROM setting" OF_KEY "))",
                   VALUES(sql_number(id), sql_text(player), sql_text(key)), error) &&
           put_setting(store, id, player, key, value, error);
}

bool store_set_lacks_file(Store *store, TournamentId id, bool lacks_file, Error *error) {
    return sql_run(store,
                   "UPDATE tournament SET lacks_file = ?2 WHERE id = ?1 AND lacks_file <> ?2",
                   VALUES(sql_number(id), sql_number(lacks_file)), error);
}

bool store_find_tournament_of_file(Store *store, const char *name, TournamentId *id, Error *error) {
    return sql_get(store,
                   "SELECT t.id FROM tournament t CROSS JOIN file_setting f"
                   " ON f.tournament_id = t.id AND player = '' AND key = 'name'"
                   " WHERE value = ? AND NOT lacks_file",
                   VALUES(sql_text(name)), id, error) &&
           (*id || store_find_tournament(store, name, id, error));
}

/* Pairings go first, or each entry would look through them all. */
bool store_delete_tournament(Store *store, TournamentId id, const char *file_hash, Error *error) {
    const Value *which = VALUES(sql_number(id));
    return sql_run(store,
                   "INSERT INTO deleted_tournament"
                   " SELECT id, iif(lacks_file, NULL, ?2) FROM tournament WHERE id = ?1",
                   VALUES(sql_number(id), sql_text(file_hash)), error) &&
           sql_run(store, "DELETE FROM pairing WHERE tournament_id = ?", which, error) &&
           sql_run(store, "DELETE FROM tournament WHERE id = ?", which, error);
}

bool store_has_deleted_file(Store *store, const char *file_hash, bool *has, Error *error) {
    return sql_get_bool(store, "SELECT 1 FROM deleted_tournament WHERE file_hash = ?",
                        VALUES(sql_text(file_hash)), has, error);
}

bool store_set_frozen(Store *store, TournamentId id, bool is_frozen, Error *error) {
    return sql_run(store, "UPDATE tournament SET frozen = ? WHERE id = ?",
                   VALUES(sql_number(is_frozen), sql_number(id)), error);
}

bool store_set_folder(Store *store, TournamentId id, const char *folder, Error *error) {
    return sql_run(
        store,
        "UPDATE tournament SET folder = ?2, served_from = iif(served_from IS NULL, NULL, ?2)"
        " WHERE id = ?1 AND folder IS NOT ?2",
        VALUES(sql_number(id), sql_text(folder)), error);
}

bool store_set_play_state(Store *store, TournamentId id, PlayState state, Error *error) {
    return sql_run(
        store,
        "UPDATE tournament SET state = ?, plays_on = ?,"
        " served_from = iif(? AND NOT imported, coalesce(folder, '/'), NULL) WHERE id = ?",
        VALUES(sql_text(tournament_state_names[state.state]), sql_number(state.plays_on),
               sql_number(state.is_served), sql_number(id)),
        error);
}

bool store_set_state(Store *store, TournamentId id, TournamentState state, Error *error) {
    return sql_run(store, "UPDATE tournament SET state = ? WHERE id = ?",
                   VALUES(sql_text(tournament_state_names[state]), sql_number(id)), error);
}

bool store_load_shard(Store *store, TournamentId id, Shard *shard, Error *error) {
    Query query =
        sql_query(store, "SELECT shard, shards, wave_first, wave_last FROM tournament WHERE id = ?",
                  VALUES(sql_number(id)), error);
    *shard = (Shard){0};
    if (query_next(&query)) {
        shard->number = query_int(&query);
        shard->count = query_int(&query);
        shard->first_game = query_int(&query);
        shard->last_game = query_int(&query);
    }
    return query_end(&query);
}

bool store_save_shard(Store *store, TournamentId id, Shard shard, Error *error) {
    return sql_run(store,
                   "UPDATE tournament SET shard = ?, shards = ?, wave_first = ?, wave_last = ?"
                   " WHERE id = ?",
                   VALUES(sql_number(shard.number), sql_number(shard.count),
                          sql_number(shard.first_game), sql_number(shard.last_game),
                          sql_number(id)),
                   error);
}

bool store_find_sharded(Store *store, int *count, TournamentId *last, Error *error) {
    Query query = sql_query(store, "SELECT count(*), max(id) FROM tournament WHERE shards > 0",
                            NO_VALUES, error);
    if (query_next(&query)) {
        *count = query_int(&query);
        *last = query_number(&query);
    }
    return query_end(&query);
}

#define SELECT_OVERVIEW                                                                          \
    "SELECT id, name, state, format, rule, size,"                                                \
    " (SELECT max(position) FROM entry WHERE tournament_id = tournament.id),"                    \
    " (SELECT round FROM pairing WHERE tournament_id = tournament.id AND match < " FIRST_RETIRED \
    "  ORDER BY match DESC LIMIT 1),"                                                            \
    " EXISTS (SELECT 1 FROM challenges WHERE tournament_id = tournament.id),"

static bool visit_overviews(Query query, OverviewVisitor *visit, void *context) {
    /* A writer that was killed could not say that it had stopped. */
    bool is_played = database_lock_has_writer(query.store->lock);
    while (query_next(&query)) {
        Overview overview = {.id = query_number(&query)};
        overview.name = query_text(&query);
        overview.state = query_text(&query);
        if (!is_played && strcmp(overview.state, tournament_state_names[STATE_RUNNING]) == 0)
            overview.state = tournament_state_names[STATE_PAUSED];
        overview.format = query_text(&query);
        overview.rule = query_text(&query);
        overview.size = query_int(&query);
        overview.players = query_int(&query);
        overview.round = query_int(&query);
        overview.is_challenge = query_int(&query);
        overview.games = query_number(&query);
        visit(context, &overview);
    }
    return query_end(&query);
}

/* An entered score stands in place of its match's tally. Counted as a difference, that takes no
 * search for each of the other matches. */
bool store_each_overview(Store *store, OverviewVisitor *visit, void *context, Error *error) {
    Query query =
        sql_query(store,
                  SELECT_OVERVIEW
                  " (SELECT total(first_wins + second_wins + draws + double_forfeits) FROM tally"
                  "  WHERE tournament_id = tournament.id) +"
                  " (SELECT total(e.first_wins + e.second_wins + e.draws + e.double_forfeits"
                  "               - t.first_wins - t.second_wins - t.draws - t.double_forfeits)"
                  "  FROM entered_score e CROSS JOIN tally t USING (tournament_id, match)"
                  "  WHERE e.tournament_id = tournament.id)"
                  " FROM tournament ORDER BY id",
                  NO_VALUES, error);
    return visit_overviews(query, visit, context);
}

bool store_each_served_finished(Store *store, OverviewVisitor *visit, void *context, Error *error) {
    Query query = sql_query(store,
                            SELECT_OVERVIEW
                            " 0 FROM tournament"
                            " WHERE state = 'finished' AND served_from IS NOT NULL ORDER BY id",
                            NO_VALUES, error);
    return visit_overviews(query, visit, context);
}
