/* A tournament in a temporary database, amended as a director would amend it but with no daemon.
 * Requests are JSON with ' in place of ". */
#pragma once

#include "unit.h"

#include "command/amend/edit.h"

typedef struct {
    char *folder, *path;
    Store *store;
    StoredTournament cup; /* as it is stored now */
    Numbers begun;        /* the matches that have a game at a table */
} TestDesk;

int desk_set_up(void **state);
int desk_tear_down(void **state);
#define DESK_TEST(test) cmocka_unit_test_setup_teardown(test, desk_set_up, desk_tear_down)

/* `settings` are lines of [tournament]. The people are A, B, C and so on. Round 1 is paired. */
void open_cup(TestDesk *desk, const char *settings, int people);
/* It must be done. Whatever is due then is paired. */
void amend(TestDesk *desk, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* It must be refused with this status, and with these words in its cause. */
void expect_refusal(TestDesk *desk, int status, const char *words, const char *request);

/* Enters a game for each letter: f if the first side wins, s if the second does, d for a draw. */
void play(TestDesk *desk, int match, const char *games);
/* Stores game `game` as a person's table would, unfinished. */
void begin_game(TestDesk *desk, int match, int game, const char *actions);
const Match *match_at(const TestDesk *desk, int number);
/* As "A-C B-D E". */
void expect_round(const TestDesk *desk, int round, const char *pairings);
/* `rows` as the sqlite3 shell prints them, but with ";" between rows. */
void expect_rows(const TestDesk *desk, const char *sql, const char *rows);
void run_sql(TestDesk *desk, const char *sql);
