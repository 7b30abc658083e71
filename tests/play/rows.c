#include "rows.h"

#include <stdlib.h>
#include <string.h>

#include "store/sql.h"
#include "unit.h"
#include "words/words.h"

void must(bool done, const Error *error) {
    if (!done)
        fail_msg("%s", words_english(&error->sentence).text);
}

static void read_numbers(Query *query, int *numbers, int count) {
    for (int i = 0; i < count; i++)
        numbers[i] = query_int(query);
}

static void read_entries(Rows *rows, Store *store) {
    Error error;
    Query query = sql_query(store,
                            "SELECT substr(name, 2), kind = 'engine', status, checked_in, rating,"
                            " club, link_generation, (SELECT sum(1 << round) FROM bye_request b"
                            " WHERE b.tournament_id = e.tournament_id AND entry = position)"
                            " FROM entry e ORDER BY tournament_id, position",
                            NO_VALUES, &error);
    while (query_next(&query)) {
        assert_true(rows->totals.entry_count < MOST_ENTRIES);
        EntryRow *entry = &rows->entries[rows->totals.entry_count++];
        entry->player = query_int(&query);
        entry->is_engine = query_int(&query);
        entry->status = query_word(&query, entry_status_names);
        entry->is_checked_in = query_int(&query);
        entry->rating = query_int(&query);
        entry->club = query_int(&query);
        entry->link_generation = query_int(&query);
        entry->byes = query_int(&query);
    }
    must(query_end(&query), &error);
}

static void read_matches(Rows *rows, Store *store) {
    Error error;
    Query query =
        sql_query(store,
                  "SELECT match, round, first - 1, coalesce(second, 0) - 1, best_of, games,"
                  " draw_policy = 'replay', coalesce(extra_games, -1), on_paper, ending,"
                  " EXISTS (SELECT 1 FROM entered_score e"
                  " WHERE e.tournament_id = s.tournament_id AND e.match = s.match),"
                  " first_wins, second_wins, draws, double_forfeits FROM scores s"
                  " ORDER BY tournament_id, match",
                  NO_VALUES, &error);
    while (query_next(&query)) {
        assert_true(rows->totals.match_count < MOST_MATCHES);
        MatchRow *match = &rows->matches[++rows->totals.match_count];
        assert_int_equal(query_int(&query), rows->totals.match_count);
        match->round = query_int(&query);
        read_numbers(&query, match->entries, SIDES);
        match->best_of = query_int(&query);
        match->games = query_int(&query);
        match->replays_draws = query_int(&query);
        match->extra_games = query_int(&query);
        match->is_on_paper = query_int(&query);
        match->ending = query_word(&query, match_ending_names);
        match->has_entered_score = query_int(&query);
        read_numbers(&query, match->score.wins, SIDES);
        match->score.draws = query_int(&query);
        match->score.double_forfeits = query_int(&query);
    }
    must(query_end(&query), &error);
}

/* Returns the last id that it has read. */
static int read_games(Rows *rows, Store *store, int first, int last) {
    Error error;
    Query query = sql_query(store,
                            "SELECT id, iif(former_match, 0, match), number, first - 1, second - 1,"
                            " void, result, reason, black_side, started_at IS NOT NULL,"
                            " iif(actions = '[]', 0, length(actions)) FROM game"
                            " CROSS JOIN pairing USING (tournament_id, match)"
                            " WHERE id BETWEEN ? AND ? ORDER BY id",
                            VALUES(sql_number(first), sql_number(last)), &error);
    int id = first;
    for (; query_next(&query); id++) {
        assert_true(id <= MOST_GAMES);
        assert_int_equal(query_int(&query), id);
        GameRow *game = &rows->games[id];
        game->match = query_int(&query);
        game->number = query_int(&query);
        read_numbers(&query, game->entries, SIDES);
        game->is_void = query_int(&query);
        game->result = query_word(&query, result_names);
        game->reason = query_word(&query, reason_names);
        game->black_side = query_int(&query);
        game->has_started = query_int(&query);
        game->actions_length = query_int(&query);
    }
    must(query_end(&query), &error);
    return id - 1;
}

void rows_read_game(Rows *rows, Store *store, int id) {
    assert_int_equal(read_games(rows, store, id, id), id);
}

static void read_totals(Totals *totals, Store *store) {
    Error error;
    Query query = sql_query(store,
                            "SELECT started_round, (SELECT count(*) FROM correction),"
                            " (SELECT count(*) FROM void_score),"
                            " (SELECT sum(length(value)) FROM setting), state = 'finished'"
                            " FROM tournament",
                            NO_VALUES, &error);
    assert_true(query_next(&query));
    *totals = (Totals){.started_round = query_int(&query)};
    totals->corrections = query_int(&query);
    totals->void_scores = query_int(&query);
    totals->settings_length = query_int(&query);
    totals->is_finished = query_int(&query);
    must(query_end(&query), &error);
}

void rows_read(Rows *rows, Store *store) {
    read_totals(&rows->totals, store);
    read_entries(rows, store);
    read_matches(rows, store);
    rows->totals.game_count = read_games(rows, store, 1, MOST_GAMES + 1);
}

static void print_row(const char *title, const int *row, size_t size) {
    print_error("%10s:", title);
    for (size_t i = 0; i < size / sizeof *row; i++)
        print_error(" %d", row[i]);
    print_error("\n");
}

static void check_row(const char *type, int index, const void *expected, const void *found,
                      size_t size) {
    if (memcmp(expected, found, size) == 0)
        return;
    print_row("expected", expected, size);
    print_row("found", found, size);
    fail_msg("%s %d differs", type, index);
}

void rows_check_equal(const Rows *expected, const Rows *found) {
    const Totals *totals = &found->totals;
    check_row("Totals", 0, &expected->totals, totals, sizeof *totals);
    for (int i = 0; i < totals->entry_count; i++)
        check_row("EntryRow", i, &expected->entries[i], &found->entries[i], sizeof(EntryRow));
    for (int i = 1; i <= totals->game_count; i++)
        check_row("GameRow", i, &expected->games[i], &found->games[i], sizeof(GameRow));
    for (int i = 1; i <= totals->match_count; i++)
        check_row("MatchRow", i, &expected->matches[i], &found->matches[i], sizeof(MatchRow));
}

MatchRow match_row_of(const Match *match) {
    const MatchRules *rules = &match->rules;
    return (MatchRow){match->round,
                      {match->entries[0], match->entries[1]},
                      rules->best_of,
                      rules->games,
                      rules->draws == DRAWS_REPLAY,
                      rules->is_decisive ? rules->extra_games : -1,
                      match->is_on_paper,
                      (int)match->ending,
                      .score = match->score};
}

EntryRow entry_row_of(const Entry *entry) {
    EntryRow row = {(int)strtol(entry->name + 1, NULL, 10),
                    entry->is_engine,
                    (int)entry->status,
                    entry->is_checked_in,
                    entry->rating,
                    entry->club ? (int)strtol(entry->club, NULL, 10) : 0,
                    .link_generation = entry->link_generation};
    for (int i = 0; i < entry->bye_rounds.count; i++)
        row.byes |= 1 << entry->bye_rounds.items[i];
    return row;
}
