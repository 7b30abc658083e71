/* Reads a whole tournament back. Scores come from the tally, so no game is read. */
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "store/field.h"
#include "store/finals.h"
#include "store/sql.h"

static void read_match_rules(Query *query, MatchRules *rules) {
    rules->best_of = query_int(query);
    rules->games = query_int(query);
    rules->draws = (DrawPolicy)query_word(query, draw_policy_names);
}

static void read_tournament(Query *query, StoredTournament *out) {
    TournamentRules *rules = &out->facts.rules;
    out->name = mem_text(query_text(query));
    out->state = (TournamentState)query_word(query, tournament_state_names);
    out->is_served = query_int(query);
    out->plays_on = query_int(query);
    out->is_imported = query_int(query);
    out->folder = mem_text(query_text(query));
    out->link_name = mem_text(query_text(query));
    out->link_seed = strtoull(query_text(query), NULL, 10);
    rules->seed = strtoull(query_text(query), NULL, 10);
    rules->format = (Format)query_word(query, format_names);
    rules->stake = query_int(query);
    read_match_rules(query, &rules->match);
    query_game_rules(query, &out->game);
    query_time_control(query, &out->game.time[SEAT_OPENER]);
    out->game.time[SEAT_SECOND] = out->game.time[SEAT_OPENER];
}

/* The rules that the views need have columns, which hold over the settings. */
static bool load_rules(Store *store, StoredTournament *out, Error *error) {
    Query query =
        sql_query(store,
                  "SELECT name, state, served_from IS NOT NULL, plays_on, imported, folder,"
                  " coalesce(link_name, name), coalesce(link_seed, seed),"
                  " seed, format, stake, best_of, games, draw_policy,"
                  " rule, size, opening, move_limit, move_time_ms, game_time_ms,"
                  " increment_ms FROM tournament WHERE id = ?",
                  VALUES(sql_number(out->id)), error);
    bool found = query_next(&query);
    if (found)
        read_tournament(&query, out);
    return query_end(&query) &&
           (found || error_set(error, ERROR_NOT_FOUND, "database-lacks-id",
                               ARG_TEXT("path", store->path), ARG_NUMBER("id", out->id)));
}

static bool read_settings(Query query, Settings *settings) {
    while (query_next(&query)) {
        const char *player = query_text(&query);
        const char *key = query_text(&query);
        settings_add(settings, player, key, query_text(&query));
    }
    return query_end(&query);
}

static bool add_kept_edition(Store *store, TournamentId id, Settings *settings, Error *error) {
    return settings_find(settings, "", "tiebreak_edition") ||
           read_settings(sql_query(store,
                                   "SELECT '', 'tiebreak_edition', kept_edition FROM tournament"
                                   " WHERE id = ? AND kept_edition IS NOT NULL",
                                   VALUES(sql_number(id)), error),
                         settings);
}

/* A row that was added later still follows its player's kind. */
bool store_load_settings(Store *store, TournamentId id, Settings *settings, Error *error) {
    return read_settings(
               sql_query(store,
                         "SELECT s.player, s.key, s.value FROM setting s LEFT JOIN setting k"
                         " ON k.tournament_id = ?1 AND k.player = s.player AND k.key = 'kind'"
                         " WHERE s.tournament_id = ?1 ORDER BY k.id, s.id IS NOT k.id, s.id",
                         VALUES(sql_number(id)), error),
               settings) &&
           add_kept_edition(store, id, settings, error);
}

bool store_load_file_settings(Store *store, TournamentId id, Settings *settings, Error *error) {
    return read_settings(
        sql_query(store,
                  "SELECT player, key, value FROM (SELECT player, key, s.value, id FROM setting s"
                  " LEFT JOIN file_setting f USING (tournament_id, player, key)"
                  " WHERE tournament_id = ?1 AND f.key IS NULL UNION ALL"
                  " SELECT player, key, value, NULL FROM file_setting"
                  " WHERE tournament_id = ?1 AND value IS NOT NULL) ORDER BY id NULLS LAST",
                  VALUES(sql_number(id)), error),
        settings);
}

static const char *given_setting(const StoredTournament *tournament, const char *key) {
    const char *value = settings_find(&tournament->settings, "", key);
    return value && strcmp(value, "none") != 0 ? value : NULL;
}

static Date stored_date(const char *text) {
    Date date;
    date_read(text ? text : "", DAY_ORDER_UNKNOWN, &date);
    return date;
}

static EventDetails given_details(const StoredTournament *tournament) {
    Date date = stored_date(given_setting(tournament, "date"));
    const char *rated = given_setting(tournament, "rated");
    return (EventDetails){date,
                          stored_date(given_setting(tournament, "end_date")),
                          given_setting(tournament, "place"),
                          given_setting(tournament, "arbiter"),
                          .is_date_given = date != 0,
                          .is_unrated = rated && strcmp(rated, "no") == 0};
}

/* It frees what it has loaded, unless all is well. */
static bool complete(Store *store, bool has_settings, StoredTournament *out, Error *error) {
    if (!has_settings || !settings_read_rules(&out->settings, &out->facts.rules, error) ||
        !load_rules(store, out, error) || !store_load_stages(store, out->id, &out->stages, error)) {
        stored_tournament_free(out);
        return false;
    }
    out->details = given_details(out);
    /* A writer that was killed could not say that it had stopped. */
    if (out->state == STATE_RUNNING && store->mode == STORE_READ &&
        !database_lock_has_writer(store->lock))
        out->state = STATE_PAUSED;
    return true;
}

bool store_load_rules(Store *store, TournamentId id, StoredTournament *out, Error *error) {
    *out = (StoredTournament){.id = id};
    Query query = sql_query(
        store, "SELECT player, key, value FROM setting WHERE tournament_id = ? AND player = ''",
        VALUES(sql_number(id)), error);
    bool has_settings =
        read_settings(query, &out->settings) && add_kept_edition(store, id, &out->settings, error);
    return complete(store, has_settings, out, error);
}

static bool load_first_day(Store *store, StoredTournament *out, Error *error) {
    Query query = sql_query(store, "SELECT first_day FROM tournament_days WHERE tournament_id = ?",
                            VALUES(sql_number(out->id)), error);
    if (query_next(&query))
        out->details.date = stored_date(query_text(&query));
    return query_end(&query);
}

bool store_load_tournament(Store *store, TournamentId id, StoredTournament *out, Error *error) {
    *out = (StoredTournament){.id = id};
    if (!complete(store, store_load_settings(store, id, &out->settings, error), out, error))
        return false;
    if (store_load_field(store, id, &out->facts, error) && load_first_day(store, out, error))
        return true;
    stored_tournament_free(out);
    return false;
}

void stored_tournament_free(StoredTournament *tournament) {
    free(tournament->name);
    free(tournament->folder);
    free(tournament->link_name);
    settings_free(&tournament->settings);
    stages_free(&tournament->stages);
    tournament_free(&tournament->facts);
    *tournament = (StoredTournament){0};
}
