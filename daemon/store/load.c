/* Reads a whole tournament back. Scores come from the tally, so no game is read. */
#include <inttypes.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "store/columns.h"
#include "store/field.h"

static void read_match_rules(Query *query, MatchRules *rules) {
    rules->best_of = query_int(query);
    rules->games = query_int(query);
    rules->draws = (DrawPolicy)query_word(query, draw_policy_names);
}

static void read_tournament(Query *query, StoredTournament *out) {
    TournamentRules *rules = &out->facts.rules;
    out->name = mem_text(query_text(query));
    out->state = (TournamentState)query_word(query, tournament_state_names);
    rules->seed = strtoull(query_text(query), NULL, 10);
    rules->format = (Format)query_word(query, format_names);
    rules->stake = query_int(query);
    read_match_rules(query, &rules->match);
    columns_read_rules(query, &out->game);
    columns_read_time(query, &out->game.time[SEAT_OPENER]);
    out->game.time[SEAT_SECOND] = out->game.time[SEAT_OPENER];
}

/* The rules that the views need have columns, which hold over the settings. */
static bool load_rules(Store *store, StoredTournament *out, Error *error) {
    Query query = sql_query(store,
                            "SELECT name, state, seed, format, stake, best_of, games, draw_policy,"
                            " rule, size, opening, move_limit, move_time_ms, game_time_ms,"
                            " increment_ms FROM tournament WHERE id = ?",
                            VALUES(sql_number(out->id)), error);
    bool found = query_next(&query);
    if (found)
        read_tournament(&query, out);
    return query_end(&query) &&
           (found || error_input(error, "%s has no tournament %" PRId64, store->path, out->id));
}

bool store_load_settings(Store *store, TournamentId id, Settings *settings, Error *error) {
    Query query = sql_query(
        store, "SELECT player, key, value FROM setting WHERE tournament_id = ? ORDER BY id",
        VALUES(sql_number(id)), error);
    while (query_next(&query)) {
        const char *player = query_text(&query);
        const char *key = query_text(&query);
        settings_add(settings, player, key, query_text(&query));
    }
    return query_end(&query);
}

bool store_load_tournament(Store *store, TournamentId id, StoredTournament *out, Error *error) {
    *out = (StoredTournament){.id = id};
    if (!store_load_settings(store, id, &out->settings, error) ||
        !settings_read_rules(&out->settings, &out->facts.rules, error) ||
        !load_rules(store, out, error) || !store_load_field(store, id, &out->facts, error)) {
        stored_tournament_free(out);
        return false;
    }
    /* A writer that was killed could not say that it had stopped. */
    if (out->state == STATE_RUNNING && !database_lock_has_writer(store->lock))
        out->state = STATE_PAUSED;
    return true;
}

void stored_tournament_free(StoredTournament *tournament) {
    free(tournament->name);
    settings_free(&tournament->settings);
    tournament_free(&tournament->facts);
    *tournament = (StoredTournament){0};
}
