/* Each kind of edit: what a simulated organiser may give it, and what the manual says that it does.
 * A new one is a row in commands.c, and a function. */
#pragma once

#include "model.h"

typedef enum {
    WITH_PLAYER = 1 << 0, /* one of the match's, usually, if it has a match too */
    WITH_OTHER = 1 << 1,
    WITH_NEWCOMER = 1 << 2, /* a player who may be unknown, with a rating and a club */
    WITH_MATCH = 1 << 3,
    WITH_OPEN_MATCH = 1 << 4,
    WITH_GAME = 1 << 5, /* and its match */
    WITH_ROUND = 1 << 6,
    WITH_WINNER = 1 << 7,
    WITH_SCORE = 1 << 8,
    WITH_FILE = 1 << 9,
    MAY_HAVE_MATCH_OR_ROUND = 1 << 10,
    MAY_HAVE_ROUND = 1 << 11,
    MAY_HAVE_DETAILS = 1 << 12, /* `black`, `moves` and `game` */
    MAY_UNDO = 1 << 13,
    MAY_FORCE = 1 << 14,
    ONLY_WHEN_IDLE = 1 << 15,
    MAY_KEEP_PAIRINGS = 1 << 16,
} EditParameter;

/* An edit, as the writer has just dealt with it. */
typedef struct {
    Model *model;
    const Edit *edit;
    const Numbers *begun;
    const EditOutcome *outcome;
    const Rows *found;  /* for what the manual leaves to gomokud, such as a match's sides */
    int matches_before; /* the first of the edits that are made together */
} Change;

typedef enum { MUST_BE_REFUSED, MAY_BE_MADE, MUST_BE_MADE } Expectation;

typedef struct {
    EditKind kind;
    const char *name;
    int weight; /* how often the organiser gives it, relative to the others */
    int parameters;
    /* Changes the model as if it were made. That model is thrown away if it is not. */
    Expectation (*expect)(const Change *change);
    long made, refused;
} EditCommand;

extern EditCommand edit_commands[];
extern const int edit_command_count;

EditCommand *edit_command_of(EditKind kind);
/* That of the change's command, and what then follows for a round that waits. */
Expectation edit_command_expect(const Change *change);
