/* A temporary database with a writer on it, for the tests of the store and of the reports. Every
 * helper fails the test if the store refuses. */
#pragma once

#include "unit.h"

#include "store/games/games.h"

typedef struct {
    char *folder, *path;
    Store *store;
    TournamentId id; /* of the last tournament added */
    Error error;
} Fixture;

int fixture_set_up(void **state);
int fixture_tear_down(void **state);
#define STORE_TEST(test) cmocka_unit_test_setup_teardown(test, fixture_set_up, fixture_tear_down)

/* Fails with the fixture's error unless `done`. */
void expect_done(const Fixture *fixture, bool done);
/* Fails unless the call failed with an error of this kind that has these words in it. */
void expect_error(const Fixture *fixture, bool done, ErrorKind kind, const char *words);

void fixture_close(Fixture *fixture);
void fixture_reopen(Fixture *fixture, StoreMode mode);

/* Best of nine, caro with Swap2 on 15x15, a stake of 3. `players` ends with null. */
void add_tournament(Fixture *fixture, const char *name, const char *const *players);
/* The tournament "cup", and its match 1 between alpha and beta. */
void add_cup(Fixture *fixture);
void add_match(Fixture *fixture, int number, int first, int second);
/* A game of match 1 without moves, in which the opener has Black; nothing in it is to be freed. */
GameRecord game_of(const Fixture *fixture, int game, Result result);
void add_game(Fixture *fixture, GameRecord record);

void run_sql(Fixture *fixture, const char *sql);
/* `rows` as the sqlite3 shell prints them, but with ";" between rows. */
void expect_rows(const Fixture *fixture, const char *sql, const char *rows);

/* The whole file in hexadecimal, to free(). */
char *file_bytes(const char *path);
void write_file(const char *path, const char *text);
