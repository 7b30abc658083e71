/* The rows that a tournament should have, by the manual. It pairs nobody and plays no game: those
 * it takes from the database, once it has seen that they may be there. It shares no code with the
 * product, and never reads the columns by which that remembers a ruling or a surplus game. */
#pragma once

#include "random/file.h"

/* Why a match is over, other than by its games. */
typedef struct {
    bool has_forfeited[SIDES]; /* by a command or an absence */
    bool has_left[SIDES];      /* the tournament, while this was open */
    bool is_cancelled;
} Rulings;

typedef struct {
    Rows rows;
    Rulings rulings[MOST_MATCHES + 1];
    bool is_annulled[MOST_GAMES + 1]; /* void for good */
    TournamentFile file;              /* as it was last read */
    int undo_depth;                   /* how many steps may be taken back */
} Model;

/* Each round is paired from the results of those before. */
bool model_pairs_by_round(const Model *model);
int model_last_round(const Model *model);
/* The index of the entry, or NO_ENTRY. */
int model_find_entry(const Model *model, const char *name);
/* The id of the match's game of that number that is not void, or 0. */
int model_find_game(const Model *model, int match, int number);
bool model_is_decided(const MatchRow *match, Score score);
bool model_is_over(const MatchRow *match);
/* A match of the round has a result, or a game in progress. `begun` is as in Edits. */
bool model_round_is_touched(const Model *model, int round, const Numbers *begun);
bool model_match_is_touched(const Model *model, int number, const Numbers *begun);
/* With rounds_by_hand, one or the other holds for each round. */
bool model_round_waits(const Model *model, int round);
bool model_round_was_started(const Model *model, int round);
/* The side that goes on in a bracket. */
int model_who_advances(const MatchRow *match);

/* Returns its id. */
int model_add_game(Model *model, int match, int number);
void model_annul(Model *model, int id);
/* With all its games, and its entered score. */
void model_annul_match(Model *model, int match);
/* Its games stay with their players, and leave the schedule. */
void model_retire_match(Model *model, int match);
void model_retire_last_round(Model *model);
/* Works out which of the match's games count, and how it stands. */
void model_recount(Model *model, int match);
void model_set_status(Model *model, int entry, EntryStatus status);
/* What a changed result means for later rounds. False if it must be refused. */
bool model_review_rounds(Model *model, const MatchRow *now, MatchRow before, const Numbers *begun,
                         bool keeps_pairings);

void model_take_pairing(Model *model, int number, const MatchRow *found);
/* Takes the matches that are new in the rows. */
void model_take_pairings(Model *model, const Rows *found);
/* After a write that was no edit, which can only have paired a round or added to a game. */
void model_follow_play(Model *model, const Rows *found);
/* After an edit that was made, and of which the model has been told. */
void model_check_edit(Model *model, const Rows *found);

/* model_undo.c. After an edit: keeps it as a step, or else forgets all steps. */
void model_keep_step(Model *model, const Model *before, bool is_step);
/* Checks that what the last step changed is as it was before, and takes the rest from the rows. */
void model_take_step_back(Model *model, const Rows *found);
/* The last step entered somebody who has a game's row by now. */
bool model_last_step_has_game(const Model *model);
