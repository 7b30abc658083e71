/* What the database says of a simulated tournament, as plain numbers that can be compared. */
#pragma once

#include "arbiter/tournament/tournament.h"
#include "store/tournaments.h"

enum { MOST_ENTRIES = 7, MOST_MATCHES = 128, MOST_GAMES = 768, RETIRED = 0 };

typedef struct {
    int player; /* N, for the name "pN" */
    int is_engine, status, is_checked_in, rating, club, link_generation;
    int byes; /* a bit for each round */
} EntryRow;

typedef struct {
    int round, entries[SIDES];
    int best_of, games, replays_draws, extra_games; /* the last is -1 unless somebody must win */
    int is_on_paper, ending, has_entered_score;
    Score score;
} MatchRow;

typedef struct {
    int match; /* or RETIRED */
    int number, entries[SIDES], is_void, result, reason, black_side;
    int has_started, actions_length;
} GameRow;

typedef struct {
    int entry_count, match_count, game_count;
    int started_round, corrections, void_scores, settings_length, is_finished;
} Totals;

typedef struct {
    Totals totals;
    EntryRow entries[MOST_ENTRIES];
    MatchRow matches[MOST_MATCHES + 1]; /* by number */
    GameRow games[MOST_GAMES + 1];      /* by id; a missing one fails the reading */
} Rows;

/* The database has no other tournament. */
void rows_read(Rows *rows, Store *store);
void rows_read_game(Rows *rows, Store *store, int id);
/* Fails the test, showing the first row that differs. */
void rows_check_equal(const Rows *expected, const Rows *found);
MatchRow match_row_of(const Match *match);
EntryRow entry_row_of(const Entry *entry);

/* Fails the test with the error, unless all is `done`. */
void must(bool done, const Error *error);
