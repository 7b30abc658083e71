/* One thing that a player does. A game is nothing but its list of these. */
#pragma once

#include "arbiter/game/board.h"
#include "arbiter/game/clock.h"
#include "arbiter/game/evaluation.h"
#include "arbiter/game/outcome.h"

/* Seats stay put when colours are swapped. */
typedef enum { SEAT_OPENER, SEAT_SECOND } Seat;
enum { SEATS = 2 };

static inline Seat seat_opposite(Seat seat) {
    return seat == SEAT_OPENER ? SEAT_SECOND : SEAT_OPENER;
}

typedef enum {
    ACTION_PLACE,  /* `points`, in playing order */
    ACTION_CHOOSE, /* `colour` is the one that the seat takes */
    ACTION_PASS,
    ACTION_OFFER_DRAW,
    ACTION_ACCEPT_DRAW,
    ACTION_DECLINE_DRAW,
    ACTION_RESIGN,
    ACTION_FORFEIT, /* the seat loses for `reason` */
    ACTION_BOTH_FORFEIT,
    ACTION_NAME,       /* `number` is how many fifth moves Black must offer */
    ACTION_PROPOSE,    /* `points` are the fifth moves on offer */
    ACTION_KEEP,       /* the one of `points` becomes stone 5 */
    ACTION_ADD_TIME,   /* the seat is given `number` milliseconds */
    ACTION_ADJUDICATE, /* by the engines' scores: `colour` wins, or with none it is a draw */
} ActionKind;
extern const char *const action_names[]; /* "place", "choose", "pass", "offer-draw", ... */

typedef enum {
    BY_PLAYER,
    BY_ARBITER, /* an opening decision taken for a player who cannot; costs and earns no time */
    BY_BOOK,    /* one stone of a book line; costs and earns no time */
} Author;

enum { ACTION_MAX_POINTS = 10 };

typedef struct {
    ActionKind kind;
    Seat seat;
    Author author;
    Millis elapsed; /* since the action before it, on the clock of whoever was to act */
    int count;
    Point points[ACTION_MAX_POINTS];
    Colour colour;
    Reason reason;
    int64_t number;
    Evaluation evaluation; /* of an engine's move */
} Action;
