/* What is stored comes back, and the tally follows the games. */
#include "fixture.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/buffer.h"
#include "arbiter/support/memory.h"
#include "store/field.h"
#include "store/games/repeated_games.h"
#include "store/sql.h"
#include "store/submissions.h"

static StoredTournament load(Fixture *f) {
    StoredTournament tournament;
    expect_done(f, store_load_tournament(f->store, f->id, &tournament, &f->error));
    return tournament;
}

static void expect_score(Fixture *f, Score score) {
    StoredTournament cup = load(f);
    assert_memory_equal(&cup.facts.matches[0].score, &score, sizeof score);
    stored_tournament_free(&cup);
}

static void a_tournament_comes_back(void **state) {
    Fixture *f = *state;
    add_cup(f);
    add_match(f, 2, 1, NO_ENTRY);
    expect_done(f, store_set_state(f->store, f->id, STATE_RUNNING, &f->error));
    StoredTournament cup = load(f);
    GameRecord game = game_of(f, 1, RESULT_DRAW);
    assert_string_equal(cup.name, "cup");
    assert_int_equal(cup.state, STATE_RUNNING);
    assert_int_equal(cup.facts.rules.seed, UINT64_MAX);
    assert_int_equal(cup.facts.rules.stake, 3);
    assert_int_equal(cup.facts.rules.match.best_of, 9);
    assert_memory_equal(&cup.game, &game.rules, sizeof cup.game);
    assert_int_equal(cup.settings.count, 3);
    assert_string_equal(cup.settings.items[0].key, "size");
    assert_string_equal(settings_find(&cup.settings, "alpha", "command"), "./a");
    assert_string_equal(cup.facts.entries[1].name, "beta");
    assert_int_equal(cup.facts.matches[1].entries[0], 1);
    assert_int_equal(cup.facts.matches[1].entries[1], NO_ENTRY);
    stored_tournament_free(&cup);
}

static void picking_lists_the_choices(void **state) {
    Fixture *f = *state;
    TournamentId id = 0;
    add_cup(f);
    expect_done(f, store_pick_tournament(f->store, NULL, &id, &f->error));
    assert_int_equal(id, f->id);
    expect_error(f, store_pick_tournament(f->store, "cap", &id, &f->error), ERROR_INPUT,
                 "no tournament \"cap\"; it holds cup");
    add_tournament(f, "gi\u1ea3i", (const char *[]){NULL});
    expect_error(f, store_pick_tournament(f->store, NULL, &id, &f->error), ERROR_INPUT,
                 "name one of cup, gi\u1ea3i");
    expect_done(f, store_pick_tournament(f->store, "gia\u0309i", &id, &f->error));
    assert_int_equal(id, f->id);
}

static bool compare_game(void *context, const GameRecord *found, Error *error) {
    (void)error;
    GameRecord *stored = context;
    assert_memory_equal(found, stored, offsetof(GameRecord, entries) + sizeof found->entries);
    assert_memory_equal(&found->rules, &stored->rules, sizeof found->rules);
    assert_true(found->black == stored->black && found->result == stored->result &&
                found->reason == stored->reason);
    assert_string_equal(found->actions, stored->actions);
    assert_true(found->started_at == 1000 && found->finished_at == 2000);
    assert_true(!found->usage[0].measured && found->usage[1].measured);
    assert_true(found->usage[1].peak_memory == 5000000000 && found->usage[1].cpu_ms == 7);
    stored->id = 0;
    return true;
}

static void a_game_comes_back(void **state) {
    Fixture *f = *state;
    add_cup(f);
    GameRecord game = game_of(f, 2, RESULT_WHITE_WINS);
    game.black = SEAT_SECOND;
    game.reason = REASON_CRASH;
    game.rules.time[SEAT_SECOND] = (TimeControl){1, 2, 3};
    game.actions = "[[0,5,\"h8 i9 j10\"]]";
    game.started_at = 1000;
    game.finished_at = 2000;
    game.usage[SEAT_SECOND] = (Usage){true, 5000000000, 7};
    game.evidence[SEAT_SECOND] = (Evidence){.summary = "it's gone", .ending = "exit status 3"};
    expect_done(f, store_add_game(f->store, &game, &f->error));
    assert_int_equal(game.id, 1);
    expect_done(f, store_each_game(f->store, f->id, compare_game, &game, &f->error));
    assert_int_equal(game.id, 0);
    expect_rows(f, "SELECT * FROM evidence", "1|1|it's gone|||exit status 3");
    expect_score(f, (Score){.wins = {0, 1}});
}

static void a_game_must_be_new_and_paired(void **state) {
    Fixture *f = *state;
    add_cup(f);
    GameRecord game = game_of(f, 1, RESULT_DRAW);
    add_game(f, game);
    expect_error(f, store_add_game(f->store, &game, &f->error), ERROR_INPUT, "game 1 of match 1");
    run_sql(f, "UPDATE game SET void = 1");
    add_game(f, game);
    game.match = 2;
    expect_error(f, store_add_game(f->store, &game, &f->error), ERROR_INPUT, "not paired");
    expect_score(f, (Score){.draws = 1});
}

static void expect_forfeits(Fixture *f, int first, int second) {
    Match match;
    assert_true(store_load_match(f->store, f->id, 1, &match, &f->error));
    assert_int_equal(match.forfeits[0], first);
    assert_int_equal(match.forfeits[1], second);
}

static void forfeits_follow_every_change(void **state) {
    Fixture *f = *state;
    add_cup(f);
    GameRecord game = game_of(f, 1, RESULT_BOTH_LOSE);
    game.reason = REASON_ABSENT;
    add_game(f, game);
    expect_forfeits(f, 1, 1);
    for (int reason = REASON_OPEN + 1; reason_names[reason]; reason++) {
        char *sql = mem_format("UPDATE game SET result = '1-0', black_side = 0, reason = '%s'",
                               reason_names[reason]);
        run_sql(f, sql);
        expect_forfeits(f, 0, reason_is_forfeit((Reason)reason));
        free(sql);
    }
    run_sql(f, "UPDATE game SET reason = 'time', black_side = 1");
    expect_forfeits(f, 1, 0);
    run_sql(f, "UPDATE game SET void = 1");
    expect_forfeits(f, 0, 0);
    run_sql(f, "UPDATE game SET void = 0; DELETE FROM game");
    expect_forfeits(f, 0, 0);
}

static void the_tally_follows_every_change(void **state) {
    Fixture *f = *state;
    add_cup(f);
    add_game(f, game_of(f, 1, RESULT_BLACK_WINS));
    add_game(f, game_of(f, 2, RESULT_BOTH_LOSE));
    add_game(f, game_of(f, 3, RESULT_OPEN));
    expect_score(f, (Score){{1, 0}, 0, 1});
    run_sql(f, "UPDATE game SET result = '1/2-1/2', reason = 'agreement' WHERE number = 3");
    expect_score(f, (Score){{1, 0}, 1, 1});
    run_sql(f, "UPDATE game SET black_side = 1 WHERE number = 1");
    expect_score(f, (Score){{0, 1}, 1, 1});
    run_sql(f, "UPDATE game SET void = 1 WHERE number = 2");
    expect_score(f, (Score){{0, 1}, 1, 0});
    run_sql(f, "DELETE FROM game WHERE number >= 2");
    expect_score(f, (Score){{0, 1}, 0, 0});
    run_sql(f, "BEGIN; DELETE FROM game; ROLLBACK");
    expect_score(f, (Score){{0, 1}, 0, 0});
    run_sql(f, "UPDATE tally SET draws = 99");
    expect_rows(f, "DELETE FROM tally; INSERT INTO tally SELECT * FROM recounts", "");
    expect_score(f, (Score){{0, 1}, 0, 0});
    run_sql(f, "INSERT INTO entered_score (tournament_id, match, first_wins, second_wins)"
               " VALUES (1, 1, 5, 3)");
    expect_score(f, (Score){{5, 3}, 0, 0});
}

static void expect_repeats(Fixture *f, int expected) {
    StoredTournament cup = load(f);
    int count = -1;
    expect_done(f, store_count_repeats(f->store, f->id, &cup.facts, &count, &f->error));
    assert_int_equal(count, expected);
    stored_tournament_free(&cup);
}

static void add_played_game(Fixture *f, int match, int game, int black, int white, char *actions) {
    GameRecord record = game_of(f, game, RESULT_DRAW);
    record.match = match;
    record.entries[SEAT_OPENER] = black;
    record.entries[SEAT_SECOND] = white;
    record.actions = actions;
    add_game(f, record);
}

static void repeats_follow_every_change(void **state) {
    Fixture *f = *state;
    char centre[] = "[[0,1,\"h8\"]]", corner[] = "[[0,1,\"a1\"]]";
    add_tournament(f, "league", (const char *[]){"a", "b", "c", NULL});
    add_match(f, 1, 0, 1);
    add_match(f, 2, 0, 2);
    add_match(f, 3, 1, 2);
    add_played_game(f, 1, 1, 0, 1, centre);
    add_played_game(f, 2, 1, 0, 2, centre);
    add_played_game(f, 2, 2, 2, 0, centre);
    add_played_game(f, 3, 1, 1, 2, centre);
    add_played_game(f, 3, 3, 1, 2, corner);
    expect_repeats(f, 0);
    add_played_game(f, 2, 3, 0, 2, centre);
    expect_repeats(f, 1);
    add_match(f, 4, 1, 0);
    add_played_game(f, 4, 2, 0, 1, centre);
    expect_repeats(f, 2);
    run_sql(f, "UPDATE game SET moves_hash = 7 WHERE match = 3");
    expect_repeats(f, 3);
    run_sql(f, "UPDATE game SET void = 1 WHERE number = 1");
    expect_repeats(f, 0);
}

static void note_result(void *notes, int game, Result result, int black_side) {
    buffer_format(notes, "%d:%s:%d ", game, result_names[result], black_side);
}

static bool note_game(void *notes, const GameRecord *record, Error *error) {
    (void)error;
    note_result(notes, record->game, record->result, record->entries[record->black]);
    return true;
}

static void visits_take_the_games_that_count_in_order(void **state) {
    Fixture *f = *state;
    add_cup(f);
    add_game(f, game_of(f, 4, RESULT_DRAW));
    add_game(f, game_of(f, 3, RESULT_OPEN));
    add_game(f, game_of(f, 2, RESULT_DRAW));
    add_game(f, game_of(f, 1, RESULT_WHITE_WINS));
    run_sql(f, "UPDATE game SET void = 1 WHERE number = 2");
    Buffer notes = {0};
    expect_done(f, store_each_result(f->store, f->id, 1, note_result, &notes, &f->error));
    expect_done(f, store_each_game(f->store, f->id, note_game, &notes, &f->error));
    assert_string_equal(buffer_text(&notes), "1:0-1:0 4:1/2-1/2:1 1:0-1:0 4:1/2-1/2:1 ");
    buffer_free(&notes);

    for (int i = 0; i < f->store->statement_count; i++)
        assert_int_equal(
            sqlite3_stmt_status(f->store->statements[i].prepared, SQLITE_STMTSTATUS_SORT, 0), 0);
}

static int forbid_games(void *context, int action, const char *table, const char *column,
                        const char *database, const char *view) {
    (void)context, (void)column, (void)database;
    if (view && strcmp(view, "tournament_days") == 0) /* it reads a bounded number */
        return SQLITE_OK;
    return action == SQLITE_READ && strcmp(table, "game") == 0 ? SQLITE_DENY : SQLITE_OK;
}

static void loading_reads_no_game(void **state) {
    Fixture *f = *state;
    add_cup(f);
    add_game(f, game_of(f, 1, RESULT_DRAW));
    sqlite3_set_authorizer(f->store->db, forbid_games, NULL);
    expect_score(f, (Score){.draws = 1});
}

static void facts_edited_into_nonsense_are_named(void **state) {
    Fixture *f = *state;
    const char *const cases[][2] = {
        {"UPDATE tournament SET opening = 'tic-tac'", "does not know the opening \"tic-tac\""},
        {"UPDATE tournament SET size = 99", "size 99"},
        {"DELETE FROM pairing WHERE match = 1", "match 1 is missing"},
    };
    add_cup(f);
    add_match(f, 2, 1, 0);
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        StoredTournament cup;
        expect_done(f, store_begin(f->store, &f->error));
        run_sql(f, cases[i][0]);
        expect_error(f, store_load_tournament(f->store, f->id, &cup, &f->error), ERROR_INPUT,
                     cases[i][1]);
        store_rollback(f->store);
    }
}

static void logs_are_trimmed_to_the_last_games_of_each_entry(void **state) {
    Fixture *f = *state;
    add_tournament(f, "cup", (const char *[]){"alpha", "beta", "gamma", NULL});
    add_match(f, 1, 0, 1);
    add_match(f, 2, 2, 0);
    for (int i = 0; i < 4; i++) {
        GameRecord game = game_of(f, i % 2 + 1, RESULT_DRAW);
        game.match = i / 2 + 1;
        game.entries[i % 2] = i < 2 ? 0 : 2;
        game.entries[1 - i % 2] = i < 2 ? 1 : 0;
        add_game(f, game);
    }
    run_sql(f, "INSERT INTO protocol_log (game_id, seat, text)"
               " SELECT id, column1, '' FROM game, (VALUES (0), (1))");
    expect_done(f, store_trim_logs(f->store, f->id + 1, 0, &f->error));
    expect_done(f, store_trim_logs(f->store, f->id, 3, &f->error));
    const char *kept = "SELECT game_id, seat FROM protocol_log ORDER BY 1, 2";
    expect_rows(f, kept, "1|1;2|0;2|1;3|0;3|1;4|0;4|1");
    expect_done(f, store_trim_logs(f->store, f->id, 1, &f->error));
    expect_rows(f, kept, "2|0;4|0;4|1");
    expect_rows(f, "SELECT count(*) FROM game", "4");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STORE_TEST(logs_are_trimmed_to_the_last_games_of_each_entry),
        STORE_TEST(a_tournament_comes_back),
        STORE_TEST(picking_lists_the_choices),
        STORE_TEST(a_game_comes_back),
        STORE_TEST(a_game_must_be_new_and_paired),
        STORE_TEST(the_tally_follows_every_change),
        STORE_TEST(repeats_follow_every_change),
        STORE_TEST(forfeits_follow_every_change),
        STORE_TEST(visits_take_the_games_that_count_in_order),
        STORE_TEST(loading_reads_no_game),
        STORE_TEST(facts_edited_into_nonsense_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
