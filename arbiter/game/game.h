/* One game: state, action and time in; new state or a refusal out. All judging is here.
 * A Game is a large plain value that owns no memory. Read its fields; change it only by calls. */
#pragma once

#include "arbiter/game/action.h"
#include "arbiter/game/opening.h"
#include "arbiter/game/rule.h"

enum {
    GAME_MAX_MOVES = 2 * BOARD_MAX_POINTS + 2, /* a pass may come between any two stones */
    GAME_MAX_ACTIONS = GAME_MAX_MOVES + 320,
    GAME_MAX_DRAW_OFFERS = 50,    /* by each seat, so that talk cannot fill the list of actions */
    GAME_MAX_TIME_ADDITIONS = 50, /* for each seat */
    GAME_MAX_ADDED_MS = 24 * 3600 * 1000, /* at once */
};

/* How a pass stands in the list of moves. */
#define PASS_POINT ((Point){-1, -1})

typedef struct {
    Rule rule;
    int size;
    Opening opening;
    int move_limit;          /* a draw once this many stones stand; 0 for none */
    TimeControl time[SEATS]; /* by seat */
} GameRules;

typedef struct {
    GameRules rules;
    Board board;
    Clock clocks[SEATS];
    Millis turn_used;    /* of the turn under way, by actions that did not end it */
    Millis move_used;    /* the part of it since the last move */
    bool turn_is_played; /* the player took a step of it himself, so it goes on his clock */
    Seat black;          /* the opener until colours are chosen */
    int step;            /* of the opening; past its last during ordinary play */
    int named;           /* how many fifth moves were asked for, or 0 */
    int proposed_count;  /* 0 again once one is kept */
    Point proposed[ACTION_MAX_POINTS];
    bool assisted[SEATS];
    bool offers_draw[SEATS];
    int draw_offers_made[SEATS];
    int time_additions[SEATS];
    Result result;
    Reason reason;

    int opening_moves; /* how many of the moves a book or the opening's steps made */
    int move_count;    /* move i is Black's when i is even */
    Point moves[GAME_MAX_MOVES];
    Millis times[GAME_MAX_MOVES]; /* of several stones placed at once, the first has it all */
    Evaluation evaluations[GAME_MAX_MOVES];
    int action_count;
    Action actions[GAME_MAX_ACTIONS];
} Game;

/* What the game waits for. */
typedef struct {
    Seat seat;
    bool in_opening; /* a step of the opening, as against an ordinary move */
    int stones;      /* how many a `place` must hold; 0 if none may be placed */
    bool restricted; /* some free points are not allowed to them */
    bool
        may_choose; /* a colour may be chosen (instead of placing or proposing, if both are open) */
    Area areas[STEP_MAX_STONES]; /* for each of the stones */
    int name_up_to;              /* the largest number that may be named; 0 if none may be */
    int propose; /* how many fifth moves a `propose` must hold; 0 if none may be offered */
    bool keep;   /* one of the proposed points must be kept */
} Turn;

typedef enum {
    ACCEPTED,
    REFUSED_GAME_OVER,
    REFUSED_OUT_OF_TURN,
    REFUSED_NOT_NOW, /* no such action at this step, such as accepting a draw never offered */
    REFUSED_STONE_COUNT,
    REFUSED_OFF_BOARD,
    REFUSED_TAKEN,
    REFUSED_OUTSIDE_AREA,
    REFUSED_NUMBER,
    REFUSED_SAME_FIFTH,
    REFUSED_NOT_PROPOSED,
} Ruling;
/* The code of the sentence that explains it, such as "point-taken". */
const char *ruling_code(Ruling ruling);

void game_init(Game *game, const GameRules *rules);
bool game_is_over(const Game *game);
Turn game_turn(const Game *game);
Colour game_colour_of(const Game *game, Seat seat);
/* No step is left at which the players could exchange colours. */
bool game_colours_are_final(const Game *game);

/* Some move has a score. */
bool game_has_scores(const Game *game);

/* Applies and records the action, or refuses it and changes nothing. It does not judge lateness:
 * an action that arrives before game_call_time() has ended the game is in time. */
Ruling game_act(Game *game, const Action *action);
/* What game_act() would answer, without changing anything. */
Ruling ruling_on(const Game *game, const Action *action);

/* How long after the last action the seat to act runs out, or UNLIMITED_TIME. */
Millis game_time_left(const Game *game);
/* Records a loss on time, and returns true, if `elapsed` since the last action is more than the
 * time left and the `grace` that this player is given. */
bool game_call_time(Game *game, Millis elapsed, Millis grace);
