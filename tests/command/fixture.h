/* A tournament in a temporary database, edited as a runner would edit it but with no daemon.
 * Requests are JSON with ' in place of ". */
#pragma once

#include "unit.h"

#include "tournament/tournament.h"

typedef struct {
    char *folder, *path;
    Store *store;
    StoredTournament cup; /* as it is stored now */
    Numbers begun;        /* the matches that have a game at a table */
    bool may_stall;       /* the next round need not be one that can be paired */
} Fixture;

int fixture_set_up(void **state);
int fixture_tear_down(void **state);
#define FIXTURE_TEST(test) cmocka_unit_test_setup_teardown(test, fixture_set_up, fixture_tear_down)

/* `settings` are lines of [tournament]. The people are A, B, C and so on. Round 1 is paired. */
void open_cup(Fixture *f, const char *settings, int people);
/* It must be done. Whatever is due then is paired. */
void edit(Fixture *f, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* It may be refused. Returns whether it was done. */
bool try_edit(Fixture *f, const char *request);
/* It must be refused with this status, and with these words in its cause. */
void expect_refusal(Fixture *f, int status, const char *words, const char *request);

/* Enters a game for each letter: f if the first side wins, s if the second does, d for a draw. */
void play(Fixture *f, int match, const char *games);
/* Stores game `game` as a person's table would, unfinished. */
void begin_game(Fixture *f, int match, int game, const char *actions);
const Match *match_at(const Fixture *f, int number);
/* As "A-C B-D E". */
void expect_round(const Fixture *f, int round, const char *pairings);
/* `rows` as the sqlite3 shell prints them, but with ";" between rows. */
void expect_rows(const Fixture *f, const char *sql, const char *rows);
void run_sql(Fixture *f, const char *sql);
