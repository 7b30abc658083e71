/* One amendment at work on the writer's thread, and what all amendments need. An Edit owns its
 * lists and its message. */
#pragma once

#include "command/table.h"
#include "store/corrections.h"
#include "store/scorelines.h"

typedef struct Edit Edit;
typedef bool Amend(Edit *edit, Error *error);

struct Edit {
    Amend *amend;
    const CommandArgs *order;
    Numbers begun; /* the matches with a game in progress; the store adds those that it knows */

    Store *store; /* these four are set while it is applied */
    TournamentId id;
    Tournament *facts;
    const GameRules *game_rules;

    Buffer message;    /* what was done, for the organiser */
    ErrorKind refusal; /* 0 for an ordinary one */
};

/* The `apply` of an Amendment whose content is an Edit. */
bool edit_apply(Store *store, StoredTournament *tournament, void *content, Error *error);
void edit_free(Edit *edit);

/* Gives a refusal its status. `refused` is the false of error_input(), and is returned. */
bool edit_refuse(Edit *edit, ErrorKind status, bool refused);
/* Keeps a correction, with the order's reason unless it has its own. */
bool edit_note(Edit *edit, Correction correction, Error *error);

bool edit_find_entry(Edit *edit, const char *name, int *entry, Error *error);
/* The order's match, which is not a bye or cancelled; or null. */
Match *edit_find_match(Edit *edit, Error *error);
const char *edit_name_at(const Edit *edit, const Match *match, int side);
/* By its player's name, or "first" or "second". */
bool edit_find_side(Edit *edit, const Match *match, const char *word, int *side, Error *error);
/* The result that the order's `winner` stands for. */
bool edit_read_result(Edit *edit, const Match *match, int black_side, Result *result, Error *error);

/* Voids a game, and notes that unless nobody had acted in it. */
bool edit_void_game(Edit *edit, const Scoreline *game, const char *reason, Error *error);
