/* Who is who across tournaments, and which version of an engine played a game. */
#include "fixture.h"

#include <stdio.h>

#include "arbiter/support/memory.h"
#include "base/now.h"
#include "register/register.h"
#include "store/register/versions.h"
#include "store/sql.h"
#include "words/words.h"

#define PLAYERS "SELECT name, tournaments FROM players ORDER BY id"

static void add_empty_tournament(Fixture *f) {
    char name[32];
    snprintf(name, sizeof name, "week-%d", (int)f->id + 1);
    add_tournament(f, name, (const char *[]){NULL});
}

static void add_entry(Fixture *f, const char *kind, const char *name, const char *club) {
    expect_done(f,
                sql_run(f->store,
                        "INSERT INTO entry (tournament_id, position, name, kind, club)"
                        " SELECT ?1, count(*) + 1, ?2, ?3, ?4 FROM entry WHERE tournament_id = ?1",
                        VALUES(sql_number(f->id), sql_text(name), sql_text(kind), sql_text(club)),
                        &f->error));
}

/* `told` is the notes in English, one after another. */
static void expect_matching_tells(Fixture *f, const char *told) {
    Sentences notes = {0};
    Buffer text = {0};
    expect_done(f, register_match_entries(f->store, f->id, &notes, &f->error));
    for (int i = 0; i < notes.count; i++)
        words_add(&text, ENGLISH, &notes.items[i]);
    assert_string_equal(buffer_text(&text), told);
    buffer_free(&text);
    sentences_free(&notes);
}

static void enter_alone(Fixture *f, const char *kind, const char *name, const char *club) {
    add_empty_tournament(f);
    add_entry(f, kind, name, club);
    expect_done(f, register_match_entries(f->store, f->id, NULL, &f->error));
}

static void enter_an(Fixture *f, const char *club) {
    enter_alone(f, "human", "An", club);
}

static void correct_club(Fixture *f, TournamentId id, const char *club) {
    expect_done(f, sql_run(f->store, "UPDATE entry SET club = ? WHERE tournament_id = ?",
                           VALUES(sql_text(club), sql_number(id)), &f->error));
    expect_done(f, register_follow_club(f->store, id, 0, &f->error));
}

static void a_member_returns_if_his_club_is_the_same_or_not_given(void **state) {
    Fixture *f = *state;
    enter_an(f, NULL);
    enter_an(f, "Huế");
    enter_an(f, NULL);
    enter_an(f, "HUẾ");
    expect_rows(f, "SELECT name, club, tournaments FROM players", "An|Huế|4");
    expect_rows(f, "SELECT name, club FROM entries ORDER BY tournament", "An|;An|Huế;An|;An|HUẾ");
}

static void another_club_or_several_who_fit_make_a_new_player(void **state) {
    Fixture *f = *state;
    enter_an(f, "10A1");
    enter_an(f, "10A2");
    enter_an(f, NULL);
    expect_rows(f, PLAYERS, "An (10A1)|1;An (10A2)|1;An|1");
    enter_an(f, "10A2");
    enter_an(f, NULL);
    expect_rows(f, PLAYERS, "An (10A1)|1;An (10A2)|2;An|2");
}

static void accents_and_kinds_tell_players_apart(void **state) {
    Fixture *f = *state;
    enter_alone(f, "human", "Dũng", NULL);
    enter_alone(f, "human", "Dung", NULL);
    enter_alone(f, "engine", "Dung", NULL);
    enter_alone(f, "engine", "Dung", NULL);
    expect_rows(f, PLAYERS, "Dũng|1;Dung|1;Dung #3|2");
}

static void what_was_decided_is_told_once(void **state) {
    Fixture *f = *state;
    enter_an(f, "10A1");
    add_entry(f, "human", "Chi", NULL);
    expect_matching_tells(f, "");
    add_empty_tournament(f);
    add_entry(f, "human", "Chi", NULL);
    expect_matching_tells(f, "Taken for a returning member: Chi");
    add_entry(f, "human", "An", "10A2");
    expect_matching_tells(
        f, "Taken for a new player, since the club fits no single member of that name: An");
    add_entry(f, "engine", "Black", NULL);
    add_entry(f, "engine", "white", NULL);
    expect_matching_tells(f, "Left out of the register, as default names: Black, white");
    expect_rows(f, PLAYERS, "An (10A1)|1;Chi|2;An (10A2)|1");
}

static void many_members_make_one_short_note(void **state) {
    Fixture *f = *state;
    expect_done(f, store_begin(f->store, &f->error));
    for (int week = 0; week < 2; week++) {
        add_empty_tournament(f);
        for (char name[] = "a"; *name <= 'z'; ++*name)
            add_entry(f, "human", name, NULL);
        expect_matching_tells(f, week ? "Taken for returning members: a, b, c, d, e, f, g, h, i, j,"
                                        " k, l, m, n, o, p, q, r, s, t and 6 more"
                                      : "");
    }
}

static void a_corrected_club_gives_what_the_right_one_would_have(void **state) {
    Fixture *f = *state;
    enter_an(f, "Hu");
    correct_club(f, 1, "Huế");
    expect_rows(f, "SELECT id, club FROM players", "1|Huế");
    enter_an(f, "Vinh");
    correct_club(f, 2, "Huế");
    expect_rows(f, PLAYERS, "An|2");
    correct_club(f, 2, "Vinh");
    expect_rows(f, PLAYERS, "An (Huế)|1;An (Vinh)|1");
    correct_club(f, 1, NULL);
    expect_rows(f, "SELECT name, club, tournaments FROM players", "An|Vinh|2");
}

static void a_player_leaves_with_his_last_entry_and_his_id_is_not_used_again(void **state) {
    Fixture *f = *state;
    enter_an(f, NULL);
    enter_an(f, NULL);
    run_sql(f, "DELETE FROM tournament WHERE id = 1");
    expect_rows(f, PLAYERS, "An|1");
    run_sql(f, "UPDATE entry SET name = 'Chi'");
    expect_matching_tells(f, "");
    expect_rows(f, "SELECT id, name FROM players", "2|Chi");
    run_sql(f, "UPDATE player SET name = 'Em'; UPDATE entry SET name = 'Em'");
    expect_rows(f, "SELECT player_id, player FROM entries", "2|Em");
}

static void add_duel(Fixture *f) {
    add_empty_tournament(f);
    add_entry(f, "engine", "alpha", NULL);
    add_entry(f, "engine", "beta", NULL);
    add_match(f, 1, 0, 1);
}

static void play_at(Fixture *f, int game, int64_t started_at) {
    GameRecord record = game_of(f, game, RESULT_DRAW);
    record.started_at = started_at;
    add_game(f, record);
}

static void a_game_has_the_versions_with_which_it_started(void **state) {
    Fixture *f = *state;
    add_duel(f);
    expect_done(f, register_set_version(f->store, f->id, 0, "a1", &f->error));
    expect_matching_tells(f, "");
    expect_done(f, register_set_version(f->store, f->id, 1, "b1", &f->error));
    play_at(f, 1, 1000);
    expect_done(f, register_set_version(f->store, f->id, 0, "a2", &f->error));
    expect_done(f, register_set_version(f->store, f->id, 0, "a2", &f->error));
    play_at(f, 2, 2000); /* under way at the change */
    play_at(f, 3, now_date() + 60000);
    play_at(f, 4, 0); /* entered by hand */
    expect_rows(f, "SELECT black, black_version, white_version FROM game_versions ORDER BY game",
                "alpha|1|1;beta|1|1;alpha|2|1;beta||");
    expect_rows(f, "SELECT count(*) FROM entry_build", "3");
}

static void a_build_is_the_same_version_in_every_tournament(void **state) {
    Fixture *f = *state;
    const char *hashes[] = {"old", "new", "old"};
    for (int i = 0; i < COUNT_OF(hashes); i++) {
        add_duel(f);
        expect_done(f, register_match_entries(f->store, f->id, NULL, &f->error));
        expect_done(f, register_set_version(f->store, f->id, 0, hashes[i], &f->error));
        play_at(f, 1, 1000);
    }
    expect_rows(f, "SELECT player, version, hash FROM versions ORDER BY 2",
                "alpha|1|old;alpha|2|new");
    expect_rows(f, "SELECT black_version FROM game_versions ORDER BY tournament", "1;2;1");
}

static void a_clock_set_back_keeps_the_builds_in_order(void **state) {
    Fixture *f = *state;
    add_duel(f);
    expect_done(f, store_add_build(f->store, f->id, 0, "a", 9000, &f->error) &&
                       store_add_build(f->store, f->id, 0, "b", 9000, &f->error) &&
                       store_add_build(f->store, f->id, 0, "c", 5000, &f->error));
    expect_rows(f, "SELECT since_at, hash FROM entry_build", "0|a;9000|b;9001|c");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STORE_TEST(a_member_returns_if_his_club_is_the_same_or_not_given),
        STORE_TEST(another_club_or_several_who_fit_make_a_new_player),
        STORE_TEST(accents_and_kinds_tell_players_apart),
        STORE_TEST(what_was_decided_is_told_once),
        STORE_TEST(many_members_make_one_short_note),
        STORE_TEST(a_corrected_club_gives_what_the_right_one_would_have),
        STORE_TEST(a_player_leaves_with_his_last_entry_and_his_id_is_not_used_again),
        STORE_TEST(a_game_has_the_versions_with_which_it_started),
        STORE_TEST(a_build_is_the_same_version_in_every_tournament),
        STORE_TEST(a_clock_set_back_keeps_the_builds_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
