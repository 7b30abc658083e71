/* A tournament's entries and pairings in the database. Saving adds the row, or brings it up to
 * date, inside the caller's transaction. */
#pragma once

#include "store/tournaments.h"

bool store_save_entry(Store *store, TournamentId id, int index, const Entry *entry, Error *error);
/* store_save_entry() leaves these alone. Board 0 takes him out of that round's line-up. */
bool store_save_lineup_board(Store *store, TournamentId id, int index, int round, int board,
                             Error *error);
/* All but its score, which follows from its games. */
bool store_save_match(Store *store, TournamentId id, const Match *match, Error *error);
/* Every entry and every match. */
bool store_save_field(Store *store, TournamentId id, const Tournament *facts, Error *error);
bool store_set_started_round(Store *store, TournamentId id, int round, Error *error);
bool store_set_ended(Store *store, TournamentId id, Error *error);
bool store_mark_swapped(Store *store, TournamentId id, int match, Error *error);
/* Frees the match's number. If it has games or entered scores, they become void, and are kept with
 * it under a number that no list of matches includes. */
bool store_retire_match(Store *store, TournamentId id, int match, Error *error);
/* Readies an entry's row to be deleted. It refuses if void games or scores are kept under it. */
bool store_release_entry(Store *store, TournamentId id, int entry, Error *error);
/* Moves the entries from that index on by `step` places, wherever they are referred to. */
bool store_move_entries(Store *store, TournamentId id, int first, int step, Error *error);

/* Into facts that have none yet. */
bool store_load_field(Store *store, TournamentId id, Tournament *facts, Error *error);

/* The same without the matches. */
bool store_load_entries(Store *store, TournamentId id, Tournament *facts, Error *error);

/* What follows reads a part, at a cost that does not grow with the whole. */
typedef struct {
    int entries, matches, last_round, started_round;
    bool is_ended, is_frozen, takes_submissions;
} FieldSize;

bool store_measure_field(Store *store, TournamentId id, FieldSize *size, Error *error);
/* Sets *index to NO_ENTRY if there is none of that name. */
bool store_find_entry(Store *store, TournamentId id, const char *name, int *index, Error *error);
/* The same for a name that may differ by a doubled space. It looks through all the names. */
bool store_find_entry_alike(Store *store, TournamentId id, const char *name, int *index,
                            Error *error);
/* The index of an entry that is not an engine, or NO_ENTRY. */
bool store_find_person(Store *store, TournamentId id, int *index, Error *error);
/* Into a zeroed one, which the caller frees either way. It lacks `is_paired`. */
bool store_load_entry(Store *store, TournamentId id, int index, Entry *entry, Error *error);
bool store_load_match(Store *store, TournamentId id, int number, Match *match, Error *error);

/* By number. A zeroed one is empty, and its owner frees `items`. */
typedef struct {
    int count;
    Match *items;
} Matches;

/* These add to the list. The last has to look through all the pairings. */
bool store_load_swapped(Store *store, TournamentId id, int round, Matches *list, Error *error);
bool store_load_matches_after(Store *store, TournamentId id, int number, Matches *list,
                              Error *error);
bool store_load_round(Store *store, TournamentId id, int round, Matches *list, Error *error);
bool store_load_matches_of(Store *store, TournamentId id, int entry, Matches *list, Error *error);

/* Adds the numbers of the matches that may have games to come. */
bool store_list_unended_matches(Store *store, TournamentId id, Numbers *matches, Error *error);
/* A game that counts or has a move, or a match that a ruling has decided. */
bool store_has_results(Store *store, TournamentId id, bool *has, Error *error);
