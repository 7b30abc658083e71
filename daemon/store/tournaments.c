#include "store/tournaments.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "base/text.h"
#include "config/field.h"
#include "store/field.h"
#include "store/sql.h"

enum { MAX_NAMES_LISTED = 30 };

const char *const tournament_state_names[] = {"waiting", "running", "paused", "finished", NULL};

bool store_find_tournament(Store *store, const char *name, TournamentId *id, Error *error) {
    /* A terminal may send a name decomposed. */
    char *composed = text_compose(name);
    bool done = sql_get(store, "SELECT id FROM tournament WHERE name IN (?, ?)",
                        VALUES(sql_text(name), sql_text(composed)), id, error);
    free(composed);
    return done;
}

static bool list_tournaments(Store *store, Buffer *names, int *count, TournamentId *last,
                             Error *error) {
    Query query = sql_query(store, "SELECT id, name FROM tournament ORDER BY id", NO_VALUES, error);
    for (*count = 0; query_next(&query); ++*count) {
        *last = query_number(&query);
        if (*count < MAX_NAMES_LISTED)
            buffer_format(names, "%s%s", *count ? ", " : "", query_text(&query));
    }
    if (*count > MAX_NAMES_LISTED)
        buffer_format(names, " and %d more", *count - MAX_NAMES_LISTED);
    return query_end(&query);
}

static bool accept_only_one(const Store *store, const char *name, int count, const char *names,
                            Error *error) {
    if (count == 0)
        return error_input(error, "%s holds no tournament", store->path);
    if (name)
        return error_input(error, "%s has no tournament \"%s\"; it holds %s", store->path, name,
                           names);
    return count == 1 ||
           error_input(error, "%s holds %d tournaments; name one of %s", store->path, count, names);
}

bool store_pick_tournament(Store *store, const char *name, TournamentId *id, Error *error) {
    if (name && !store_find_tournament(store, name, id, error))
        return false;
    if (name && *id)
        return true;
    Buffer names = {0};
    int count = 0;
    bool picked = list_tournaments(store, &names, &count, id, error) &&
                  accept_only_one(store, name, count, buffer_text(&names), error);
    buffer_free(&names);
    return picked;
}

/* `id` is 0 for a new one. */
static bool put_tournament(Store *store, TournamentId id, const Config *config, uint64_t seed,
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
        " SET seed = ?3, best_of = ?5, games = ?6, draw_policy = ?7, stake = ?8,"
        " rule = ?9, size = ?10, opening = ?11, move_limit = ?12, move_time_ms = ?13,"
        " game_time_ms = ?14, increment_ms = ?15, win_points = ?16, draw_points = ?17,"
        " loss_points = ?18",
        VALUES(sql_number_if(id != 0, id), sql_text(config->name), sql_text(seed_text),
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
    if (!put_tournament(store, 0, config, seed, error))
        return false;
    *id = sqlite3_last_insert_rowid(store->db);
    Tournament field = field_of(config);
    bool entered = store_save_field(store, *id, &field, error);
    tournament_free(&field);
    return entered && store_replace_settings(store, *id, settings, error);
}

bool store_update_rules(Store *store, TournamentId id, const Config *config, uint64_t seed,
                        Error *error) {
    return put_tournament(store, id, config, seed, error);
}

bool store_note_change(Store *store, TournamentId id, Setting now, const char *before,
                       const char *reason, Error *error) {
    return sql_run(store,
                   "INSERT INTO correction (tournament_id, entry, field, old_value, new_value,"
                   " reason) VALUES (?1, (SELECT position FROM entry"
                   " WHERE tournament_id = ?1 AND name = ?2), ?3, ?4, ?5, ?6)",
                   VALUES(sql_number(id), sql_text(now.player), sql_text(now.key), sql_text(before),
                          sql_text(now.value), sql_text(reason)),
                   error);
}

bool store_set_state(Store *store, TournamentId id, TournamentState state, Error *error) {
    return sql_run(store, "UPDATE tournament SET state = ? WHERE id = ?",
                   VALUES(sql_text(tournament_state_names[state]), sql_number(id)), error);
}
