#include "store/field.h"

#include <stdlib.h>

#include "arbiter/support/buffer.h"
#include "arbiter/support/memory.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/teams/lineup.h"
#include "config/spelling.h"
#include "store/corrections.h"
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

static bool save_stage(Store *store, TournamentId id, int index, const Entry *entry, Error *error) {
    return sql_run(store,
                   "UPDATE entry SET asked_group = nullif(?3, 0), play_off_rank = nullif(?4, 0),"
                   " play_off_group_rank = nullif(?5, 0), qualified_as = nullif(?6, 0),"
                   " from_group = nullif(?7, 0) WHERE tournament_id = ?1 AND position = ?2",
                   VALUES(sql_number(id), sql_number(index + 1), sql_number(entry->group),
                          sql_number(entry->play_off_rank), sql_number(entry->play_off_group_rank),
                          sql_number(entry->qualified_as), sql_number(entry->from_group)),
                   error);
}

bool store_save_entry(Store *store, TournamentId id, int index, const Entry *entry, Error *error) {
    char *const *details = entry->details;
    return sql_run(store,
                   "INSERT INTO entry (tournament_id, position, name, kind, rating, club, status,"
                   " first_round, last_round, checked_in, link_generation,"
                   " member_id, country, sex, born, category)"
                   " VALUES (?1, ?2, ?3, ?4, nullif(?5, 0), ?6, ?7, nullif(?8, 0), nullif(?9, 0),"
                   " ?10, ?11, ?12, ?13, ?14, ?15, ?16)"
                   " ON CONFLICT (tournament_id, position) DO UPDATE SET name = ?3, kind = ?4,"
                   " rating = nullif(?5, 0), club = ?6, status = ?7, first_round = nullif(?8, 0),"
                   " last_round = nullif(?9, 0), checked_in = ?10, link_generation = ?11,"
                   " member_id = ?12, country = ?13, sex = ?14, born = ?15, category = ?16",
                   VALUES(sql_number(id), sql_number(index + 1), sql_text(entry->name),
                          sql_text(entry->is_engine ? "engine" : "human"),
                          sql_number(entry->rating), sql_text(entry->club),
                          sql_text(entry_status_names[entry->status]),
                          sql_number(entry->first_round), sql_number(entry->last_round),
                          sql_number(entry->is_checked_in), sql_number(entry->link_generation),
                          sql_text(details[DETAIL_ID]), sql_text(details[DETAIL_COUNTRY]),
                          sql_text(details[DETAIL_SEX]), sql_text(details[DETAIL_BORN]),
                          sql_text(details[DETAIL_CATEGORY])),
                   error) &&
           save_stage(store, id, index, entry, error) &&
           replace_numbers(store, id, index,
                           "DELETE FROM bye_request WHERE tournament_id = ? AND entry = ?",
                           "INSERT INTO bye_request VALUES (?, ?, ?)", &entry->bye_rounds, error) &&
           replace_numbers(
               store, id, index, "DELETE FROM forbidden_pair WHERE tournament_id = ? AND entry = ?",
               "INSERT INTO forbidden_pair VALUES (?, ?, ? + 1)", &entry->avoids, error);
}

bool store_save_lineup_board(Store *store, TournamentId id, int index, int round, int board,
                             Error *error) {
    return sql_run(store, "DELETE FROM lineup WHERE tournament_id = ? AND entry = ? AND round = ?",
                   VALUES(sql_number(id), sql_number(index + 1), sql_number(round)), error) &&
           (!board || sql_run(store, "INSERT INTO lineup VALUES (?, ?, ?, ?)",
                              VALUES(sql_number(id), sql_number(index + 1), sql_number(round),
                                     sql_number(board)),
                              error));
}

bool store_save_match(Store *store, TournamentId id, const Match *match, Error *error) {
    bool bye = match_is_bye(match);
    const MatchRules *rules = &match->rules;
    return sql_run(
        store,
        "INSERT INTO pairing (tournament_id, match, round, first, second, bye,"
        " bye_points, best_of, games, draw_policy, extra_games, ending, on_paper, ruling,"
        " group_number, first_version, second_version)"
        " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, nullif(?15, 0),"
        " nullif(?16, 0), nullif(?17, 0))"
        " ON CONFLICT (tournament_id, match) DO UPDATE SET round = ?3, first = ?4,"
        " second = ?5, bye = ?6, bye_points = ?7, best_of = ?8, games = ?9,"
        " draw_policy = ?10, extra_games = ?11, ending = ?12, on_paper = ?13, ruling = ?14,"
        " group_number = nullif(?15, 0)",
        VALUES(sql_number(id), sql_number(match->number), sql_number(match->round),
               sql_number(match->entries[0] + 1), sql_number_if(!bye, match->entries[1] + 1),
               sql_text(bye ? bye_kind_names[match->bye] : NULL),
               bye ? sql_real(match->bye_points) : sql_text(NULL), sql_number(rules->best_of),
               sql_number(rules->games), sql_text(draw_policy_names[rules->draws]),
               sql_number_if(rules->is_decisive, rules->extra_games),
               sql_text(match_ending_names[match->ending]), sql_number(match->is_on_paper),
               sql_text(match_ending_names[match->ruling]), sql_number(match->group),
               sql_number(match->versions[0]), sql_number(match->versions[1])),
        error);
}

bool store_set_started_round(Store *store, TournamentId id, int round, Error *error) {
    return sql_run(store, "UPDATE tournament SET started_round = ? WHERE id = ?",
                   VALUES(sql_number(round), sql_number(id)), error);
}

bool store_set_ended(Store *store, TournamentId id, Error *error) {
    return sql_run(store, "UPDATE tournament SET ended = 1 WHERE id = ?", VALUES(sql_number(id)),
                   error);
}

bool store_save_field(Store *store, TournamentId id, const Tournament *facts, Error *error) {
    bool done = store_set_started_round(store, id, facts->started_round, error);
    for (int i = 0; done && i < facts->entry_count; i++)
        done = store_save_entry(store, id, i, &facts->entries[i], error);
    for (int i = 0; done && i < facts->match_count; i++)
        done = store_save_match(store, id, &facts->matches[i], error);
    return done;
}

bool store_mark_swapped(Store *store, TournamentId id, int match, Error *error) {
    return sql_run(store, "UPDATE pairing SET swapped = 1" OF_MATCH,
                   VALUES(sql_number(id), sql_number(match)), error);
}

static bool keep_retired(Store *store, TournamentId id, int match, int64_t number, Error *error) {
    const Value *move = VALUES(sql_number(id), sql_number(match), sql_number(number));
    return sql_run(store,
                   "INSERT INTO pairing (tournament_id, match, former_match, round, first, second,"
                   " best_of, games, draw_policy, extra_games, ending, on_paper)"
                   " SELECT ?1, ?3, ?2, round, first, second, best_of, games, draw_policy,"
                   " extra_games, 'cancelled', on_paper FROM pairing" OF_MATCH,
                   move, error) &&
           sql_run(store, "UPDATE game SET match = ?3, void = 1, surplus = 0" OF_MATCH, move,
                   error) &&
           sql_run(store, "UPDATE void_score SET match = ?3" OF_MATCH, move, error);
}

bool store_retire_match(Store *store, TournamentId id, int match, Error *error) {
    const Value *which = VALUES(sql_number(id), sql_number(match));
    int64_t number = 0;
    return store_void_entered_score(store, id, match, error) &&
           sql_get(store,
                   "SELECT max(" FIRST_RETIRED ", 1 + (SELECT max(match) FROM pairing"
                   " WHERE tournament_id = ?1)) WHERE EXISTS (SELECT 1 FROM game" OF_MATCH ")"
                   " OR EXISTS (SELECT 1 FROM void_score" OF_MATCH ")",
                   which, &number, error) &&
           (!number || keep_retired(store, id, match, number, error)) &&
           sql_run(store, "DELETE FROM pairing" OF_MATCH, which, error);
}

/* A game that nobody has acted in is only a reserved number. */
bool store_release_entry(Store *store, TournamentId id, int entry, Error *error) {
    const Value *which = VALUES(sql_number(id), sql_number(entry + 1));
    if (!sql_run(store,
                 "DELETE FROM pairing AS p WHERE tournament_id = ?1 AND ?2 IN (first, second)"
                 " AND former_match IS NOT NULL AND NOT EXISTS (SELECT 1 FROM game"
                 " WHERE tournament_id = ?1 AND match = p.match"
                 " AND (result <> '*' OR actions <> '[]')) AND NOT EXISTS"
                 " (SELECT 1 FROM void_score WHERE tournament_id = ?1 AND match = p.match)",
                 which, error) ||
        !sql_run(store, "UPDATE correction SET entry = NULL WHERE tournament_id = ? AND entry = ?",
                 which, error))
        return false;
    Query query = sql_query(store,
                            "SELECT name FROM entry WHERE tournament_id = ?1 AND position = ?2"
                            " AND EXISTS (SELECT 1 FROM pairing WHERE tournament_id = ?1"
                            " AND ?2 IN (first, second))",
                            which, error);
    bool is_kept = query_next(&query);
    if (is_kept)
        error_set(error, ERROR_REFUSED, "entry-has-void-games",
                  ARG_TEXT("player", query_text(&query)));
    return query_end(&query) && !is_kept;
}

static const struct {
    const char *table, *column;
} entry_references[] = {
    {"entry", "position"},    {"pairing", "first"},        {"pairing", "second"},
    {"bye_request", "entry"}, {"forbidden_pair", "entry"}, {"forbidden_pair", "other"},
    {"lineup", "entry"},      {"entry_build", "entry"},    {"correction", "entry"},
    {"submission", "entry"},
};

static void add_moves(Buffer *script, TournamentId id, int from, int step) {
    for (int i = 0; i < COUNT_OF(entry_references); i++) {
        const char *column = entry_references[i].column;
        buffer_format(script, "UPDATE %s SET %s = %s + %d WHERE tournament_id = %lld AND %s >= %d;",
                      entry_references[i].table, column, column, step, (long long)id, column, from);
    }
}

/* By way of unused numbers, since a key must be unique after each row. The foreign keys are not
 * checked meanwhile: each entry would look through all the pairings. */
bool store_move_entries(Store *store, TournamentId id, int first, int step, Error *error) {
    enum { UNUSED = 1000000 };
    Buffer script = {0};
    add_moves(&script, id, first + 1, UNUSED);
    add_moves(&script, id, UNUSED, step - UNUSED);
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_ENABLE_FKEY, 0, NULL);
    bool done = sql_run(store,
                        "UPDATE entry SET link_position = position"
                        " WHERE tournament_id = ? AND position > ? AND link_position IS NULL",
                        VALUES(sql_number(id), sql_number(first)), error) &&
                sql_script(store, script.data, error);
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_ENABLE_FKEY, 1, NULL);
    buffer_free(&script);
    return done;
}

/* Entries and matches are found by index, so a row deleted by hand must not shift the rest. */
static bool require_row(Query *query, bool present, const char *code, int number) {
    if (!present && !query->failed) {
        query->failed = true;
        error_set(query->error, ERROR_INPUT, code, ARG_TEXT("path", query->store->path),
                  ARG_NUMBER("number", number));
    }
    return present;
}

/* Elsewhere an engine with a command is one player, whatever its builds. */
#define ACTIVE_VERSION                                                                        \
    "CASE WHEN kind = 'engine' AND ((SELECT format FROM tournament WHERE id = ?1) = 'ladder'" \
    " OR NOT EXISTS (SELECT 1 FROM setting"                                                   \
    "  WHERE tournament_id = ?1 AND player = entry.name AND key = 'command'))"                \
    " THEN (SELECT number FROM engine_version WHERE player_id = entry.player_id AND hash ="   \
    "  (SELECT hash FROM entry_build WHERE tournament_id = ?1 AND entry = position"           \
    "   ORDER BY since_at DESC LIMIT 1)) END"

#define SELECT_ENTRIES                                                                        \
    "SELECT position, name, kind = 'engine', rating, list_rating, club, status, first_round," \
    " asked_group, play_off_rank, play_off_group_rank, qualified_as, from_group,"             \
    " last_round, checked_in, link_generation, link_name, link_position,"                     \
    " member_id, country, sex, born, category, " ACTIVE_VERSION                               \
    " FROM entry WHERE tournament_id = ?1"

static void read_entry(Query *query, int index, Entry *entry) {
    require_row(query, query_int(query) == index + 1, "entry-row-missing", index + 1);
    entry->name = mem_text(query_text(query));
    entry->is_engine = query_int(query);
    entry->rating = query_int(query);
    entry->list_rating = query_int(query);
    entry->club = mem_text(query_text(query));
    entry->status = (EntryStatus)query_word(query, entry_status_names);
    entry->first_round = query_int(query);
    entry->group = query_int(query);
    entry->play_off_rank = query_int(query);
    entry->play_off_group_rank = query_int(query);
    entry->qualified_as = query_int(query);
    entry->from_group = query_int(query);
    entry->last_round = query_int(query);
    entry->is_checked_in = query_int(query);
    entry->link_generation = query_int(query);
    entry->link_name = mem_text(query_text(query));
    entry->link_position = query_int(query);
    for (int kind = 0; kind < DETAIL_KINDS; kind++)
        entry->details[kind] = mem_text(query_text(query));
    entry->version = query_int(query);
}

/* The byes, boards and forbidden pairs of `count` entries, the first of which has that index. */
static bool load_entry_lists(Store *store, TournamentId id, int first, int count, Entry *entries,
                             Error *error) {
    Query query =
        sql_query(store,
                  "SELECT entry - ?2, round, NULL FROM bye_request"
                  " WHERE tournament_id = ?1 AND entry BETWEEN ?2 AND ?3 UNION ALL"
                  " SELECT entry - ?2, round, board FROM lineup"
                  " WHERE tournament_id = ?1 AND entry BETWEEN ?2 AND ?3 UNION ALL"
                  " SELECT entry - ?2, NULL, other FROM forbidden_pair"
                  " WHERE tournament_id = ?1 AND entry BETWEEN ?2 AND ?3 AND other"
                  " BETWEEN 1 AND (SELECT max(position) FROM entry WHERE tournament_id = ?1)",
                  VALUES(sql_number(id), sql_number(first + 1), sql_number(first + count)), error);
    while (query_next(&query)) {
        Entry *entry = &entries[query_int(&query)];
        int round = query_int(&query);
        int number = query_int(&query);
        if (round && number)
            lineup_set_board(entry, round, number);
        else if (round)
            numbers_add(&entry->bye_rounds, round);
        else
            numbers_add(&entry->avoids, number - 1);
    }
    return query_end(&query);
}

bool store_load_entries(Store *store, TournamentId id, Tournament *facts, Error *error) {
    Query query =
        sql_query(store, SELECT_ENTRIES " ORDER BY position", VALUES(sql_number(id)), error);
    for (int index = 0; query_next(&query); index++)
        read_entry(&query, index, tournament_add_entry(facts, NULL));
    return query_end(&query) &&
           load_entry_lists(store, id, 0, facts->entry_count, facts->entries, error);
}

bool store_load_entry(Store *store, TournamentId id, int index, Entry *entry, Error *error) {
    Query query = sql_query(store, SELECT_ENTRIES " AND position = ?2",
                            VALUES(sql_number(id), sql_number(index + 1)), error);
    if (require_row(&query, query_next(&query), "entry-row-missing", index + 1))
        read_entry(&query, index, entry);
    return query_end(&query) && load_entry_lists(store, id, index, 1, entry, error);
}

bool store_find_entry(Store *store, TournamentId id, const char *name, int *index, Error *error) {
    return sql_get_index(store, "SELECT position FROM entry WHERE tournament_id = ? AND name = ?",
                         VALUES(sql_number(id), sql_text(name)), index, error);
}

bool store_find_person(Store *store, TournamentId id, int *index, Error *error) {
    return sql_get_index(store,
                         "SELECT position FROM entry WHERE tournament_id = ? AND kind <> 'engine'",
                         VALUES(sql_number(id)), index, error);
}

bool store_find_entry_alike(Store *store, TournamentId id, const char *name, int *index,
                            Error *error) {
    char *single = spelling_single_spaces(name);
    Query query = sql_query(store,
                            "SELECT name, position - 1 FROM entry"
                            " WHERE tournament_id = ? AND (name = ? OR instr(name, '  '))",
                            VALUES(sql_number(id), sql_text(single)), error);
    for (*index = NO_ENTRY; *index == NO_ENTRY && query_next(&query);)
        if (spelling_is_same_name(query_text(&query), name))
            *index = query_int(&query);
    bool done = query_end(&query);
    free(single);
    return done;
}

#define SELECT_MATCHES(index)                                                                \
    "SELECT match, round, first, second, coalesce(bye, 'allocated'), bye_points, ending,"    \
    " ruling, on_paper, group_number, first_version, second_version,"                        \
    " best_of, games, draw_policy, extra_games,"                                             \
    " coalesce(e.first_wins, t.first_wins), coalesce(e.second_wins, t.second_wins),"         \
    " coalesce(e.draws, t.draws), coalesce(e.double_forfeits, t.double_forfeits),"           \
    " iif(e.draws IS NULL, f.first_forfeits, 0), iif(e.draws IS NULL, f.second_forfeits, 0)" \
    " FROM pairing " index " LEFT JOIN tally t USING (tournament_id, match)"                 \
    " LEFT JOIN forfeit_tally f USING (tournament_id, match)"                                \
    " LEFT JOIN entered_score e USING (tournament_id, match)"                                \
    " WHERE tournament_id = ? AND match < " FIRST_RETIRED

static Match read_match(Query *query) {
    Match match = {.number = query_int(query)};
    match.round = query_int(query);
    for (int side = 0; side < SIDES; side++)
        match.entries[side] = query_int(query) - 1;
    match.bye = (ByeKind)query_word(query, bye_kind_names);
    match.bye_points = query_real(query);
    match.ending = (MatchEnding)query_word(query, match_ending_names);
    match.ruling = (MatchEnding)query_word(query, match_ending_names);
    match.is_on_paper = query_int(query);
    match.group = query_int(query);
    for (int side = 0; side < SIDES; side++)
        match.versions[side] = query_int(query);
    match.rules.best_of = query_int(query);
    match.rules.games = query_int(query);
    match.rules.draws = (DrawPolicy)query_word(query, draw_policy_names);
    match.rules.is_decisive = !query_is_null(query);
    match.rules.extra_games = query_int(query);
    match.score.wins[0] = query_int(query);
    match.score.wins[1] = query_int(query);
    match.score.draws = query_int(query);
    match.score.double_forfeits = query_int(query);
    for (int side = 0; side < SIDES; side++)
        match.forfeits[side] = query_int(query);
    return match;
}

static bool names_entries(Query *query, const Tournament *facts, const Match *match) {
    for (int side = 0; side < (match_is_bye(match) ? 1 : SIDES); side++) {
        int entry = match->entries[side];
        if (!require_row(query, entry >= 0 && entry < facts->entry_count, "entry-row-missing",
                         entry + 1))
            return false;
    }
    return true;
}

static bool load_matches(Store *store, TournamentId id, Tournament *facts, Error *error) {
    Query query =
        sql_query(store, SELECT_MATCHES("") " ORDER BY match", VALUES(sql_number(id)), error);
    for (int number = 1; query_next(&query); number++) {
        Match match = read_match(&query);
        if (require_row(&query, match.number == number, "match-row-missing", number) &&
            names_entries(&query, facts, &match))
            *tournament_add_match(facts, match.round, match.entries[0], match.entries[1]) = match;
    }
    return query_end(&query);
}

bool store_load_match(Store *store, TournamentId id, int number, Match *match, Error *error) {
    Query query = sql_query(store, SELECT_MATCHES("") " AND match = ?",
                            VALUES(sql_number(id), sql_number(number)), error);
    if (require_row(&query, query_next(&query), "match-row-missing", number))
        *match = read_match(&query);
    return query_end(&query);
}

static bool list_matches(Query query, Matches *list) {
    while (query_next(&query)) {
        list->items = mem_append(list->items, list->count, sizeof *list->items);
        list->items[list->count++] = read_match(&query);
    }
    return query_end(&query);
}

bool store_load_round(Store *store, TournamentId id, int round, Matches *list, Error *error) {
    return list_matches(
        sql_query(store, SELECT_MATCHES("INDEXED BY pairing_round") " AND round = ? ORDER BY match",
                  VALUES(sql_number(id), sql_number(round)), error),
        list);
}

bool store_load_swapped(Store *store, TournamentId id, int round, Matches *list, Error *error) {
    return list_matches(
        sql_query(
            store,
            SELECT_MATCHES("INDEXED BY pairing_round") " AND round = ? AND swapped ORDER BY match",
            VALUES(sql_number(id), sql_number(round)), error),
        list);
}

bool store_load_matches_after(Store *store, TournamentId id, int number, Matches *list,
                              Error *error) {
    return list_matches(sql_query(store, SELECT_MATCHES("") " AND match > ? ORDER BY match",
                                  VALUES(sql_number(id), sql_number(number)), error),
                        list);
}

bool store_list_unended_matches(Store *store, TournamentId id, Numbers *matches, Error *error) {
    return sql_list(store,
                    "SELECT match FROM pairing JOIN tally USING (tournament_id, match)"
                    " WHERE tournament_id = ? AND ending = 'none' AND second IS NOT NULL"
                    " AND (games = 0"
                    "      OR first_wins + second_wins + draws + double_forfeits < games)",
                    VALUES(sql_number(id)), matches, error);
}

bool store_has_results(Store *store, TournamentId id, bool *has, Error *error) {
    return sql_get_bool(store,
                        "SELECT EXISTS (SELECT 1 FROM game WHERE tournament_id = ?1 AND NOT void"
                        " AND (result <> '*' OR actions <> '[]')) OR EXISTS (SELECT 1 FROM pairing"
                        " WHERE tournament_id = ?1 AND ruling NOT IN ('none', 'cancelled'))",
                        VALUES(sql_number(id)), has, error);
}

bool store_load_matches_of(Store *store, TournamentId id, int entry, Matches *list, Error *error) {
    return list_matches(sql_query(store,
                                  SELECT_MATCHES("") " AND ? IN (first, second) ORDER BY match",
                                  VALUES(sql_number(id), sql_number(entry + 1)), error),
                        list);
}

bool store_measure_field(Store *store, TournamentId id, FieldSize *size, Error *error) {
    Query query =
        sql_query(store,
                  "SELECT (SELECT max(position) FROM entry WHERE tournament_id = ?1),"
                  " match, round, started_round, ended OR (imported AND format = 'ladder'),"
                  " frozen,"
                  " EXISTS (SELECT 1 FROM setting WHERE tournament_id = ?1 AND player = ''"
                  "  AND key = 'submissions' AND value = 'yes')"
                  " FROM tournament LEFT JOIN"
                  " (SELECT match, round FROM pairing WHERE tournament_id = ?1"
                  " AND match < " FIRST_RETIRED " ORDER BY match DESC LIMIT 1)"
                  " WHERE id = ?1",
                  VALUES(sql_number(id)), error);
    *size = (FieldSize){0};
    if (query_next(&query)) {
        size->entries = query_int(&query);
        size->matches = query_int(&query);
        size->last_round = query_int(&query);
        size->started_round = query_int(&query);
        size->is_ended = query_int(&query);
        size->is_frozen = query_int(&query);
        size->takes_submissions = query_int(&query);
    }
    return query_end(&query);
}

/* An imported ladder has no builds, so the version that played last is the active one. */
static void find_imported_versions(Tournament *facts) {
    for (int i = facts->match_count - 1; i >= 0 && format_traits(facts->rules.format)->is_ladder;
         i--) {
        const Match *match = &facts->matches[i];
        for (int side = 0; side < SIDES && !match_is_bye(match); side++)
            if (!facts->entries[match->entries[side]].version)
                facts->entries[match->entries[side]].version = match->versions[side];
    }
}

bool store_load_field(Store *store, TournamentId id, Tournament *facts, Error *error) {
    FieldSize size;
    bool measured = store_measure_field(store, id, &size, error);
    facts->started_round = size.started_round;
    facts->is_ended = size.is_ended;
    facts->is_frozen = size.is_frozen;
    facts->takes_submissions = size.takes_submissions;
    if (!measured || !store_load_entries(store, id, facts, error) ||
        !load_matches(store, id, facts, error))
        return false;
    find_imported_versions(facts);
    return true;
}
