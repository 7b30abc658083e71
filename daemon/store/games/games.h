/* Games in the database. Functions that write run inside the caller's transaction, and keep the
 * match's totals with them. */
#pragma once

#include "player/evidence.h"
#include "store/tournaments.h"

/* Owns its actions and evidence. */
typedef struct {
    int64_t id; /* set by the store */
    TournamentId tournament;
    int round, match, game;
    int entries[SEATS]; /* who sat where, as indexes into the tournament's entries */
    GameRules rules;
    Seat black;
    Result result;
    Reason reason;
    bool is_ruled_forfeit; /* by the organiser, so not rated; a correction stores it */
    char *actions;         /* as actions_pack() writes them */
    Millis turn_spent; /* by a person, between the last action and the game's leaving its table */
    int64_t started_at, finished_at; /* milliseconds since 1970 */
    const char *fingerprint;         /* borrowed; only for storing an imported game */
    Usage usage[SEATS];
    Evidence evidence[SEATS];
} GameRecord;

void game_record_free(GameRecord *record);
/* Restores the board, moves and clocks. */
bool game_record_replay(const GameRecord *record, Game *game, Error *error);

/* Sets the actions, the colours and the result to the game's. */
void game_record_fill(GameRecord *record, const Game *game);

/* Gives a person's game its row before play. If it has one already, the record becomes that. */
bool store_open_game(Store *store, GameRecord *record, Error *error);
/* Does nothing unless the game is still unfinished, and counts. */
bool store_save_actions(Store *store, int64_t id, const char *actions, Seat black, Error *error);
/* The same. It is forgotten with the next action. */
bool store_save_turn_spent(Store *store, int64_t id, Millis spent, Error *error);
/* A record with an id replaces that unfinished row. Fails if the match has another game of that
 * number. */
bool store_add_game(Store *store, GameRecord *record, Error *error);

/* For a database from before games had `moves_hash`. */
bool store_hash_all_games(Store *store, Error *error);

/* The record, which comes without evidence, lasts for the call. False stops the visit. */
typedef bool GameVisitor(void *context, const GameRecord *record, Error *error);
/* The games that count, by match and then by game, in constant memory. */
bool store_each_game(Store *store, TournamentId id, GameVisitor *visit, void *context,
                     Error *error);

typedef struct {
    int match, first_game, most;
} GameRange;
/* Only those of one match, from a number on, and no more than `most`. */
bool store_each_game_in(Store *store, TournamentId id, GameRange range, GameVisitor *visit,
                        void *context, Error *error);
/* Only those of them that have a forfeit's evidence. */
bool store_each_forfeit(Store *store, TournamentId id, GameVisitor *visit, void *context,
                        Error *error);
/* Adds the ids of the games that have no result and are not void. */
bool store_list_open_games(Store *store, TournamentId id, Numbers *ids, Error *error);
/* The games that have begun, have no result and are not void. */
bool store_each_unfinished_game(Store *store, TournamentId id, GameVisitor *visit, void *context,
                                Error *error);
/* Any game, even a void or unfinished one, without its evidence. */
bool store_load_game(Store *store, int64_t id, GameRecord *record, Error *error);
/* What a player left behind: the evidence of a forfeit, the protocol log and remarks. It fills an
 * empty Evidence, which the caller frees. */
bool store_load_evidence(Store *store, int64_t game, Seat seat, Evidence *evidence, Error *error);
/* Fails if the game was made void. */
bool store_check_not_void(Store *store, int64_t id, Error *error);

/* The number and result of each game of a match that counts, in order, without reading moves. */
typedef void ResultVisitor(void *context, int game, Result result, int black_side);
bool store_each_result(Store *store, TournamentId id, int match, ResultVisitor *visit,
                       void *context, Error *error);
/* Adds those numbers, unless the match is over. */
bool store_list_played(Store *store, TournamentId id, const Match *match, Numbers *played,
                       Error *error);

/* When the last game of the matches up to that one ended; 0 if none has. */
bool store_load_match_end(Store *store, TournamentId id, int match, int64_t *moment, Error *error);
