/* Reads a whole tournament back. Scores come from the tally, so no game is read. */
#include <inttypes.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "store/columns.h"
#include "store/tournaments.h"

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

static bool load_settings(Store *store, StoredTournament *out, Error *error) {
    Query query = sql_query(
        store, "SELECT player, key, value FROM setting WHERE tournament_id = ? ORDER BY id",
        VALUES(sql_number(out->id)), error);
    while (query_next(&query)) {
        const char *player = query_text(&query);
        const char *key = query_text(&query);
        settings_add(&out->settings, player, key, query_text(&query));
    }
    return query_end(&query);
}

/* Entries and matches are found by index, so a row deleted by hand must not shift the rest. */
static void require_row(Query *query, bool present, const char *what, int number) {
    if (present)
        return;
    query->failed = true;
    error_input(query->error, "%s is damaged: %s %d is missing", query->store->path, what, number);
}

static bool load_entries(Store *store, StoredTournament *out, Error *error) {
    Query query = sql_query(
        store, "SELECT position, name FROM entry WHERE tournament_id = ? ORDER BY position",
        VALUES(sql_number(out->id)), error);
    for (int position = 1; query_next(&query); position++) {
        require_row(&query, query_int(&query) == position, "entry", position);
        tournament_add_entry(&out->facts, query_text(&query));
    }
    return query_end(&query);
}

static int read_entry(Query *query, const Tournament *facts) {
    int position = query_int(query);
    require_row(query, position >= 0 && position <= facts->entry_count, "entry", position);
    return position ? position - 1 : NO_ENTRY;
}

static void read_match(Query *query, Tournament *facts) {
    int number = query_int(query);
    int round = query_int(query);
    int first = read_entry(query, facts);
    int second = read_entry(query, facts);
    Match *match = tournament_add_match(facts, round, first, second);
    require_row(query, match->number == number, "match", match->number);
    read_match_rules(query, &match->rules);
    match->score.wins[0] = query_int(query);
    match->score.wins[1] = query_int(query);
    match->score.draws = query_int(query);
    match->score.double_forfeits = query_int(query);
}

static bool load_matches(Store *store, StoredTournament *out, Error *error) {
    Query query = sql_query(store,
                            "SELECT match, round, first, second, best_of, games, draw_policy,"
                            " first_wins, second_wins, draws, double_forfeits"
                            " FROM scores WHERE tournament_id = ? ORDER BY match",
                            VALUES(sql_number(out->id)), error);
    while (query_next(&query))
        read_match(&query, &out->facts);
    return query_end(&query);
}

bool store_load_tournament(Store *store, TournamentId id, StoredTournament *out, Error *error) {
    *out = (StoredTournament){.id = id};
    if (!load_rules(store, out, error) || !load_settings(store, out, error) ||
        !load_entries(store, out, error) || !load_matches(store, out, error)) {
        stored_tournament_free(out);
        return false;
    }
    /* A writer that was killed could not say that it had stopped. */
    if (out->state == STATE_RUNNING && !claim_has_writer(store->claim))
        out->state = STATE_PAUSED;
    return true;
}

void stored_tournament_free(StoredTournament *tournament) {
    free(tournament->name);
    settings_free(&tournament->settings);
    tournament_free(&tournament->facts);
    *tournament = (StoredTournament){0};
}
