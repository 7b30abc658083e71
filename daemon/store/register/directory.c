#include "store/register/directory.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "store/sql.h"

#define SETTING(key)                                                                     \
    " (SELECT nullif(nullif(value, 'none'), '') FROM setting WHERE tournament_id = t.id" \
    "  AND player = '' AND key = '" key "')"
#define PLACE SETTING("place")
#define SEASON SETTING("season")

static bool load_events(Store *store, Directory *out, Error *error) {
    Query query = sql_query(store,
                            "SELECT t.id, t.name," PLACE "," SEASON ","
                            " replace(d.first_day, '-', ''), replace(d.last_day, '-', ''),"
                            " t.qualifier_id, t.id IN (SELECT tournament_id FROM challenges)"
                            " FROM tournament_days d CROSS JOIN tournament t"
                            " ON t.id = d.tournament_id ORDER BY t.id",
                            NO_VALUES, error);
    while (query_next(&query)) {
        out->events = mem_append(out->events, out->event_count, sizeof *out->events);
        DirectoryEvent *event = &out->events[out->event_count++];
        event->id = query_number(&query);
        event->name = mem_text(query_text(&query));
        event->place = mem_text(query_text(&query));
        event->season = mem_text(query_text(&query));
        event->first_day = query_int(&query);
        event->last_day = query_int(&query);
        event->qualifier = query_number(&query);
        event->is_challenge = query_int(&query);
    }
    return query_end(&query);
}

static bool load_players(Store *store, Directory *out, Error *error) {
    Query query = sql_query(store,
                            "SELECT id, name, nullif(club, ''), (SELECT country FROM entry"
                            " WHERE player_id = players.id AND country <> ''"
                            " ORDER BY tournament_id DESC), kind = 'engine'"
                            " FROM players ORDER BY id",
                            NO_VALUES, error);
    while (query_next(&query)) {
        out->players = mem_append(out->players, out->player_count, sizeof *out->players);
        DirectoryPlayer *player = &out->players[out->player_count++];
        player->id = query_number(&query);
        player->name = mem_text(query_text(&query));
        player->club = mem_text(query_text(&query));
        player->country = mem_text(query_text(&query));
        player->is_engine = query_int(&query);
    }
    return query_end(&query);
}

static bool load_merged(Store *store, Directory *out, Error *error) {
    Query query = sql_query(store,
                            "SELECT former_id, player_id FROM merged_link"
                            " WHERE former_id NOT IN (SELECT id FROM player) ORDER BY former_id",
                            NO_VALUES, error);
    while (query_next(&query)) {
        out->merged = mem_append(out->merged, out->merged_count, sizeof *out->merged);
        MergedPlayer *merged = &out->merged[out->merged_count++];
        merged->former_id = query_number(&query);
        merged->id = query_number(&query);
    }
    return query_end(&query);
}

bool store_load_directory(Store *store, Directory *directory, Error *error) {
    return load_events(store, directory, error) && load_players(store, directory, error) &&
           load_merged(store, directory, error);
}

void directory_free(Directory *directory) {
    for (int i = 0; i < directory->event_count; i++) {
        free(directory->events[i].name);
        free(directory->events[i].place);
        free(directory->events[i].season);
    }
    for (int i = 0; i < directory->player_count; i++) {
        free(directory->players[i].name);
        free(directory->players[i].club);
        free(directory->players[i].country);
    }
    free(directory->events);
    free(directory->players);
    free(directory->merged);
    *directory = (Directory){0};
}

/* An event and a player both start with their id. */
static int by_id(const void *first, const void *second) {
    int64_t a = *(const int64_t *)first, b = *(const int64_t *)second;
    return (a > b) - (a < b);
}

static int find(int64_t id, const void *items, int count, size_t size) {
    const char *found = count ? bsearch(&id, items, (size_t)count, size, by_id) : NULL;
    return found ? (int)((size_t)(found - (const char *)items) / size) : -1;
}

int directory_find_event(const Directory *directory, TournamentId id) {
    return find(id, directory->events, directory->event_count, sizeof *directory->events);
}

int directory_find_player(const Directory *directory, int64_t id) {
    return find(id, directory->players, directory->player_count, sizeof *directory->players);
}

bool store_read_entry_players(Store *store, const StoredTournament *tournament, int64_t *players,
                              Error *error) {
    Query query = sql_query(
        store,
        "SELECT position - 1, player_id FROM entry WHERE tournament_id = ? AND position <= ?",
        VALUES(sql_number(tournament->id), sql_number(tournament->facts.entry_count)), error);
    while (query_next(&query)) {
        int entry = query_int(&query);
        players[entry] = query_number(&query);
    }
    return query_end(&query);
}

bool store_read_replayable(Store *store, const StoredTournament *tournament, bool *matches,
                           Error *error) {
    Query query = sql_query(
        store,
        "SELECT DISTINCT match - 1 FROM game WHERE tournament_id = ? AND match <= ?"
        " AND NOT void AND result <> '*' AND moves_hash IS NOT NULL",
        VALUES(sql_number(tournament->id), sql_number(tournament->facts.match_count)), error);
    while (query_next(&query))
        matches[query_int(&query)] = true;
    return query_end(&query);
}

bool store_each_entry_of(Store *store, int64_t player, EntryVisitor *visit, void *context,
                         Error *error) {
    Query query =
        sql_query(store, "SELECT tournament_id, position - 1 FROM entry WHERE player_id = ?",
                  VALUES(sql_number(player)), error);
    while (query_next(&query)) {
        TournamentId id = query_number(&query);
        visit(context, id, query_int(&query));
    }
    return query_end(&query);
}
