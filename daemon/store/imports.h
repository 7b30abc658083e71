/* What importing asks of the database. All of it runs inside one transaction. */
#pragma once

#include "store/games/games.h"

/* As store_begin(), but it gives the connection more memory, for as long as it is open. */
bool store_begin_import(Store *store, Error *error);
/* The imported tournament of that name, or 0. One that was played here is refused. */
bool store_find_import(Store *store, const char *name, TournamentId *id, Error *error);
/* The same, but it makes a missing one and sets *is_new. */
bool store_open_import(Store *store, const char *name, TournamentId *id, bool *is_new,
                       Error *error);
/* For one that this transaction has made, and that is still empty. */
bool store_discard_import(Store *store, TournamentId id, Error *error);
/* The name, to free(), of the tournament that an import began with that event; or null. */
bool store_find_import_of_event(Store *store, const char *event, char **name, Error *error);
/* Gives it its rules, those of the `settings` that are no player's, and its state of finished. Of
 * two rows with one key the later holds, and the rules hold over both. */
bool store_describe_import(Store *store, TournamentId id, const TournamentRules *rules,
                           const GameRules *game, const Settings *settings, Error *error);
/* Each name in the register once, former ones included. */
bool store_each_known_name(Store *store, void visit(void *context, const char *name), void *context,
                           Error *error);

bool store_has_fingerprint(Store *store, TournamentId id, const char *fingerprint, bool *found,
                           Error *error);

/* Records that the organiser had forfeited the game. Its match must have its final number. */
bool store_mark_ruled_forfeit(Store *store, int64_t game, Error *error);
/* Gives the game that has the record's fingerprint its rule, result and actions, unless the
 * organiser has corrected it or added its moves. */
bool store_rejudge_game(Store *store, const GameRecord *record, bool *is_changed, Error *error);

typedef struct {
    char *event; /* null if its file names none */
    int number;  /* there, or 0 */
} MatchSource;
/* One for each of the tournament's `count` matches, to be freed even after a failure. */
bool store_load_match_sources(Store *store, TournamentId id, int count, MatchSource **sources,
                              Error *error);
bool store_save_match_source(Store *store, TournamentId id, int match, MatchSource source,
                             Error *error);
/* Null is allowed. */
void match_sources_free(MatchSource *sources, int count);

typedef enum { SLOT_FREE, SLOT_OTHER_GAME, SLOT_OTHER_RESULT, SLOT_SAME_GAME } GameSlot;
/* What stands at the record's match and game number. The same play shares the first `length`
 * characters of its fingerprint, and the same game its result too. */
bool store_check_slot(Store *store, const GameRecord *record, int length, GameSlot *slot,
                      Error *error);
/* The highest number among the match's games, void ones too; or 0. */
bool store_find_highest_game(Store *store, TournamentId id, int match, int *number, Error *error);

/* Moves match number `from`, with its games, to the free number that `match` has. */
bool store_renumber_match(Store *store, TournamentId id, int from, const Match *match,
                          Error *error);
/* Frees every entry's name, so that all can be saved again in another order. */
bool store_release_names(Store *store, TournamentId id, Error *error);

/* Adds their ids, in the order of storing, to an array to free(). */
bool store_list_imported_games(Store *store, TournamentId id, int64_t **ids, int *count,
                               Error *error);
/* The text is to free(). */
bool store_load_fingerprint(Store *store, int64_t game, char **fingerprint, Error *error);
/* Deletes every tournament. Only for the scratch database of an import beside a daemon. */
bool store_clear_staging(Store *store, Error *error);
/* Deletes that database, and closes it. Null is allowed. */
void store_discard_staging(Store *store);
