/* What ratings are made from, and those that entries are seeded by. Functions that write run inside
 * the caller's transaction. */
#pragma once

#include "arbiter/rating/elo.h"
#include "store/tournaments.h"

enum { ANY_RULE = -1, UNDATED = INT32_MIN };

typedef struct {
    TournamentId id;
    char *name;
    Rule rule;
    int day;         /* its last, counted from 1970-01-01; or UNDATED */
    int first, end;  /* its encounters */
    Numbers players; /* by entry: his id in the register, or 0 under a default name */
    Numbers ratings; /* by entry: the one that he was entered with, or 0 */
    bool has_people, has_engines;
    int64_t nameless_games; /* left out, since a side is nobody or both are one player */
} RatedEvent;

/* A zeroed one is empty. */
typedef struct {
    int event_count;
    RatedEvent *events; /* by day and then by age, the undated first; each with a game */
    int player_count;   /* above every id */
    int encounter_count;
    Encounter *encounters; /* between ids */
    int *days;             /* of each encounter */
} RatedGames;

/* Those of the whole database. They come from the matches' totals, so hardly a game's row is read.
 * `rule` is a Rule or ANY_RULE. */
bool store_load_rated_games(Store *store, int rule, RatedGames *games, Error *error);
void rated_games_free(RatedGames *games);
/* Makes each match's `forfeits` the losses that are not rated: absences, and the organiser's. */
bool store_keep_unrated_forfeits(Store *store, TournamentId id, Tournament *facts, Error *error);

/* The ratings from the list that entries are seeded by. */

/* Adds the id of each player whose entry has no such rating, or somebody else's. Sets
 * `*has_played` if any of them may be on a list. */
bool store_players_to_look_up(Store *store, TournamentId id, Numbers *players, bool *has_played,
                              Error *error);
/* 0 for one who is not on the list. */
bool store_set_list_rating(Store *store, TournamentId id, int player, double rating, Error *error);
/* So that all are looked up again. */
bool store_forget_list_ratings(Store *store, TournamentId id, Error *error);
