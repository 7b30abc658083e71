#include "store/register/ratings.h"

#include <math.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "store/sql.h"

static bool load_entries(Store *store, RatedEvent *event, Error *error) {
    Query query = sql_query(store,
                            "SELECT player_id, rating, kind = 'engine' FROM entry"
                            " WHERE tournament_id = ? ORDER BY position",
                            VALUES(sql_number(event->id)), error);
    while (query_next(&query)) {
        numbers_add(&event->players, query_int(&query));
        numbers_add(&event->ratings, query_int(&query));
        bool is_engine = query_int(&query);
        event->has_engines |= is_engine;
        event->has_people |= !is_engine;
    }
    return query_end(&query);
}

static int player_at(const RatedEvent *event, int position) {
    return position >= 1 && position <= event->players.count ? event->players.items[position - 1]
                                                             : 0;
}

static void add_encounter(RatedGames *games, RatedEvent *event, Encounter encounter) {
    const int *players = encounter.players;
    if (!players[0] || !players[1] || players[0] == players[1]) {
        event->nameless_games += (int64_t)encounter_games(&encounter);
        return;
    }
    int count = games->encounter_count++;
    games->encounters = mem_append(games->encounters, count, sizeof encounter);
    games->days = mem_append(games->days, count, sizeof *games->days);
    games->encounters[count] = encounter;
    games->days[count] = event->day;
}

#define WAS_NOT_PLAYED "(reason = 'absent' OR " IS_RULED_FORFEIT(" AND tournament_id = ?1") ")"

/* A side's wins over an opponent who had not come, or whose game was ruled a forfeit. Games are
 * read only in a match that can have one. */
#define UNPLAYED_WINS(forfeits, side)                                                       \
    "iif(e.draws IS NULL AND (f." forfeits " OR p.match IN"                                 \
    " (SELECT match FROM correction WHERE tournament_id = ?1 AND " GIVES_FIRST_RESULT "))," \
    " (SELECT count(*) FROM game WHERE tournament_id = ?1 AND match = p.match AND NOT void" \
    " AND result = iif(black_side = " side ", '1-0', '0-1') AND " WAS_NOT_PLAYED "), 0)"
#define FIRST_UNPLAYED_WINS UNPLAYED_WINS("second_forfeits", "0")
#define SECOND_UNPLAYED_WINS UNPLAYED_WINS("first_forfeits", "1")

#define FROM_MATCHES                                                 \
    " FROM pairing p LEFT JOIN tally t USING (tournament_id, match)" \
    " LEFT JOIN entered_score e USING (tournament_id, match)"        \
    " LEFT JOIN forfeit_tally f USING (tournament_id, match)"        \
    " WHERE p.tournament_id = ?1 AND p.second IS NOT NULL AND p.former_match IS NULL"

bool store_keep_unrated_forfeits(Store *store, TournamentId id, Tournament *facts, Error *error) {
    Query query = sql_query(store,
                            "SELECT p.match, " SECOND_UNPLAYED_WINS
                            ", " FIRST_UNPLAYED_WINS FROM_MATCHES " AND p.match <= ?2",
                            VALUES(sql_number(id), sql_number(facts->match_count)), error);
    while (query_next(&query)) {
        Match *match = &facts->matches[query_int(&query) - 1];
        for (int side = 0; side < SIDES; side++)
            match->forfeits[side] = query_int(&query);
    }
    return query_end(&query);
}

static bool load_encounters(Store *store, RatedGames *games, RatedEvent *event, Error *error) {
    Query query = sql_query(
        store,
        "SELECT p.first, p.second, coalesce(e.first_wins, t.first_wins) - " FIRST_UNPLAYED_WINS ","
        " coalesce(e.second_wins, t.second_wins) - " SECOND_UNPLAYED_WINS ","
        " coalesce(e.draws, t.draws)" FROM_MATCHES " ORDER BY p.match",
        VALUES(sql_number(event->id)), error);
    event->first = games->encounter_count;
    while (query_next(&query)) {
        Encounter encounter;
        for (int side = 0; side < SIDES; side++)
            encounter.players[side] = player_at(event, query_int(&query));
        for (int side = 0; side < SIDES; side++)
            encounter.wins[side] = query_int(&query);
        encounter.draws = query_int(&query);
        if (encounter_games(&encounter) > 0)
            add_encounter(games, event, encounter);
    }
    event->end = games->encounter_count;
    return query_end(&query);
}

static void event_free(RatedEvent *event) {
    free(event->name);
    numbers_free(&event->players);
    numbers_free(&event->ratings);
}

static bool add_event(Query *query, RatedGames *games, Error *error) {
    RatedEvent event = {.id = query_number(query)};
    event.name = mem_text(query_text(query));
    event.rule = (Rule)query_word(query, rule_names);
    event.day = query_is_null(query) ? UNDATED : query_int(query);
    bool done = load_entries(query->store, &event, error) &&
                load_encounters(query->store, games, &event, error);
    if (event.end == event.first && !event.nameless_games) {
        event_free(&event);
        return done;
    }
    games->events = mem_append(games->events, games->event_count, sizeof event);
    games->events[games->event_count++] = event;
    return done;
}

bool store_load_rated_games(Store *store, int rule, RatedGames *games, Error *error) {
    *games = (RatedGames){0};
    int64_t last_id = 0;
    bool done = sql_get(store, "SELECT max(id) FROM player", NO_VALUES, &last_id, error);
    games->player_count = (int)last_id + 1;
    Query query = sql_query(
        store,
        "SELECT id, name, rule, julianday(last_day) - julianday('1970-01-01') AS day"
        " FROM tournament t JOIN tournament_days d ON d.tournament_id = t.id"
        " WHERE rule = coalesce(?, rule) AND NOT EXISTS (SELECT 1 FROM setting s"
        "  WHERE s.tournament_id = t.id AND player = '' AND key = 'rated' AND value = 'no')"
        " ORDER BY day, id",
        VALUES(sql_text(rule == ANY_RULE ? NULL : rule_names[rule])), error);
    while (done && query_next(&query))
        done = add_event(&query, games, error);
    return query_end(&query) && done;
}

void rated_games_free(RatedGames *games) {
    for (int i = 0; i < games->event_count; i++)
        event_free(&games->events[i]);
    free(games->events);
    free(games->encounters);
    free(games->days);
    *games = (RatedGames){0};
}

bool store_players_to_look_up(Store *store, TournamentId id, Numbers *players, bool *has_played,
                              Error *error) {
    Query query = sql_query(
        store,
        "SELECT player_id, EXISTS (SELECT 1 FROM entry o"
        "  WHERE o.player_id = e.player_id AND o.tournament_id <> ?1) OR"
        " EXISTS (SELECT 1 FROM pairing WHERE tournament_id = ?1 AND e.position IN (first, second))"
        " FROM entry e WHERE tournament_id = ?1"
        " AND player_id IS NOT NULL AND list_player IS NOT player_id",
        VALUES(sql_number(id)), error);
    while (query_next(&query)) {
        numbers_add(players, query_int(&query));
        *has_played |= query_int(&query) != 0;
    }
    return query_end(&query);
}

bool store_set_list_rating(Store *store, TournamentId id, int player, double rating, Error *error) {
    return sql_run(store,
                   "UPDATE entry SET list_rating = nullif(?3, 0), list_player = ?2"
                   " WHERE tournament_id = ?1 AND player_id = ?2",
                   VALUES(sql_number(id), sql_number(player), sql_number(lround(rating))), error);
}

bool store_forget_list_ratings(Store *store, TournamentId id, Error *error) {
    return sql_run(store,
                   "UPDATE entry SET list_rating = NULL, list_player = NULL"
                   " WHERE tournament_id = ? AND list_player IS NOT NULL",
                   VALUES(sql_number(id)), error);
}
