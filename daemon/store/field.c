#include "store/field.h"

#include "arbiter/support/memory.h"
#include "store/sql.h"

/* Both statements take the tournament and the entry; the second also one of the numbers. */
static bool replace_numbers(Store *store, TournamentId id, int index, const char *delete,
                            const char *insert, const Numbers *numbers, Error *error) {
    bool done = sql_run(store, delete, VALUES(sql_number(id), sql_number(index + 1)), error);
    for (int i = 0; done && i < numbers->count; i++)
        done = sql_run(store, insert,
                       VALUES(sql_number(id), sql_number(index + 1), sql_number(numbers->items[i])),
                       error);
    return done;
}

bool store_save_entry(Store *store, TournamentId id, int index, const Entry *entry, Error *error) {
    return sql_run(store,
                   "INSERT INTO entry (tournament_id, position, name, kind, rating, club, status,"
                   " first_round, last_round, checked_in, link_generation)"
                   " VALUES (?1, ?2, ?3, ?4, nullif(?5, 0), ?6, ?7, nullif(?8, 0), nullif(?9, 0),"
                   " ?10, ?11)"
                   " ON CONFLICT (tournament_id, position) DO UPDATE SET name = ?3, kind = ?4,"
                   " rating = nullif(?5, 0), club = ?6, status = ?7, first_round = nullif(?8, 0),"
                   " last_round = nullif(?9, 0), checked_in = ?10, link_generation = ?11",
                   VALUES(sql_number(id), sql_number(index + 1), sql_text(entry->name),
                          sql_text(entry->is_engine ? "engine" : "human"),
                          sql_number(entry->rating), sql_text(entry->club),
                          sql_text(entry_status_names[entry->status]),
                          sql_number(entry->first_round), sql_number(entry->last_round),
                          sql_number(entry->is_checked_in), sql_number(entry->link_generation)),
                   error) &&
           replace_numbers(store, id, index,
                           "DELETE FROM bye_request WHERE tournament_id = ? AND entry = ?",
                           "INSERT INTO bye_request VALUES (?, ?, ?)", &entry->bye_rounds, error) &&
           replace_numbers(
               store, id, index, "DELETE FROM forbidden_pair WHERE tournament_id = ? AND entry = ?",
               "INSERT INTO forbidden_pair VALUES (?, ?, ? + 1)", &entry->avoids, error);
}

bool store_save_match(Store *store, TournamentId id, const Match *match, Error *error) {
    bool bye = match_is_bye(match);
    const MatchRules *rules = &match->rules;
    return sql_run(
        store,
        "INSERT INTO pairing (tournament_id, match, round, first, second, bye,"
        " bye_points, best_of, games, draw_policy, extra_games, ending, on_paper)"
        " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13)"
        " ON CONFLICT (tournament_id, match) DO UPDATE SET round = ?3, first = ?4,"
        " second = ?5, bye = ?6, bye_points = ?7, best_of = ?8, games = ?9,"
        " draw_policy = ?10, extra_games = ?11, ending = ?12, on_paper = ?13"
        " WHERE (round, first, second, bye, bye_points, best_of, games, draw_policy, extra_games,"
        " ending, on_paper) IS NOT (?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13)",
        VALUES(sql_number(id), sql_number(match->number), sql_number(match->round),
               sql_number(match->entries[0] + 1), sql_number_if(!bye, match->entries[1] + 1),
               sql_text(bye ? bye_kind_names[match->bye] : NULL),
               bye ? sql_real(match->bye_points) : sql_text(NULL), sql_number(rules->best_of),
               sql_number(rules->games), sql_text(draw_policy_names[rules->draws]),
               sql_number_if(rules->is_decisive, rules->extra_games),
               sql_text(match_ending_names[match->ending]), sql_number(match->is_on_paper)),
        error);
}

bool store_save_field(Store *store, TournamentId id, const Tournament *facts, Error *error) {
    bool done = sql_run(store, "UPDATE tournament SET started_round = ? WHERE id = ?",
                        VALUES(sql_number(facts->started_round), sql_number(id)), error) &&
                sql_run(store, "DELETE FROM pairing WHERE tournament_id = ? AND match > ?",
                        VALUES(sql_number(id), sql_number(facts->match_count)), error);
    for (int i = 0; done && i < facts->entry_count; i++)
        done = store_save_entry(store, id, i, &facts->entries[i], error);
    for (int i = 0; done && i < facts->match_count; i++)
        done = store_save_match(store, id, &facts->matches[i], error);
    return done;
}

/* Entries and matches are found by index, so a row deleted by hand must not shift the rest. */
static bool require_row(Query *query, bool present, const char *what, int number) {
    if (!present) {
        query->failed = true;
        error_input(query->error, "%s is damaged: %s %d is missing", query->store->path, what,
                    number);
    }
    return present;
}

static bool load_entries(Store *store, TournamentId id, Tournament *facts, Error *error) {
    Query query =
        sql_query(store,
                  "SELECT position, name, kind = 'engine', rating, club, status, first_round,"
                  " last_round, checked_in, link_generation"
                  " FROM entry WHERE tournament_id = ? ORDER BY position",
                  VALUES(sql_number(id)), error);
    for (int position = 1; query_next(&query); position++) {
        require_row(&query, query_int(&query) == position, "entry", position);
        Entry *entry = tournament_add_entry(facts, query_text(&query));
        entry->is_engine = query_int(&query);
        entry->rating = query_int(&query);
        entry->club = mem_text(query_text(&query));
        entry->status = (EntryStatus)query_word(&query, entry_status_names);
        entry->first_round = query_int(&query);
        entry->last_round = query_int(&query);
        entry->is_checked_in = query_int(&query);
        entry->link_generation = query_int(&query);
    }
    return query_end(&query);
}

static int read_entry(Query *query, const Tournament *facts) {
    int position = query_int(query);
    bool exists =
        require_row(query, position >= 0 && position <= facts->entry_count, "entry", position);
    return exists ? position - 1 : NO_ENTRY;
}

static bool load_wishes(Store *store, TournamentId id, Tournament *facts, Error *error) {
    Query query =
        sql_query(store,
                  "SELECT entry, round, NULL FROM bye_request WHERE tournament_id = ?1 UNION ALL"
                  " SELECT entry, NULL, other FROM forbidden_pair WHERE tournament_id = ?1",
                  VALUES(sql_number(id)), error);
    while (query_next(&query)) {
        int entry = read_entry(&query, facts);
        int round = query_int(&query);
        int other = read_entry(&query, facts);
        if (entry != NO_ENTRY && round)
            numbers_add(&facts->entries[entry].bye_rounds, round);
        else if (entry != NO_ENTRY && other != NO_ENTRY)
            numbers_add(&facts->entries[entry].avoids, other);
    }
    return query_end(&query);
}

static void read_match(Query *query, Tournament *facts) {
    int number = query_int(query);
    int round = query_int(query);
    int first = read_entry(query, facts);
    int second = read_entry(query, facts);
    Match *match = tournament_add_match(facts, round, first, second);
    require_row(query, match->number == number, "match", match->number);
    match->bye = (ByeKind)query_word(query, bye_kind_names);
    match->bye_points = query_real(query);
    match->ending = (MatchEnding)query_word(query, match_ending_names);
    match->is_on_paper = query_int(query);
    match->rules.best_of = query_int(query);
    match->rules.games = query_int(query);
    match->rules.draws = (DrawPolicy)query_word(query, draw_policy_names);
    match->rules.is_decisive = !query_is_null(query);
    match->rules.extra_games = query_int(query);
    match->score.wins[0] = query_int(query);
    match->score.wins[1] = query_int(query);
    match->score.draws = query_int(query);
    match->score.double_forfeits = query_int(query);
}

static bool load_matches(Store *store, TournamentId id, Tournament *facts, Error *error) {
    Query query =
        sql_query(store,
                  "SELECT match, round, first, second, coalesce(bye, 'allocated'), bye_points,"
                  " ending, on_paper, best_of, games, draw_policy, extra_games,"
                  " first_wins, second_wins, draws, double_forfeits"
                  " FROM scores WHERE tournament_id = ? ORDER BY match",
                  VALUES(sql_number(id)), error);
    while (query_next(&query))
        read_match(&query, facts);
    return query_end(&query);
}

bool store_load_field(Store *store, TournamentId id, Tournament *facts, Error *error) {
    int64_t started_round = 0;
    bool found = sql_get(store, "SELECT started_round FROM tournament WHERE id = ?",
                         VALUES(sql_number(id)), &started_round, error);
    facts->started_round = (int)started_round;
    return found && load_entries(store, id, facts, error) && load_wishes(store, id, facts, error) &&
           load_matches(store, id, facts, error);
}
