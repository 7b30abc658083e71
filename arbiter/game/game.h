/* One game: state, action and time in; new state or a refusal out. All judging is here.
 * A Game is a large plain value that owns no memory. Read its fields; change it only by calls. */
#pragma once

#include "arbiter/game/action.h"
#include "arbiter/game/opening.h"
#include "arbiter/game/rule.h"

enum {
    GAME_MAX_MOVES = 2 * BOARD_MAX_POINTS + 2, /* a pass may come between any two stones */
    GAME_MAX_ACTIONS = GAME_MAX_MOVES + 256,
    GAME_MAX_DRAW_OFFERS = 50, /* by each seat, so that talk cannot fill the list of actions */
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
    Millis turn_used; /* of the turn under way, by actions that did not end it */
    Seat black;       /* the opener until colours are chosen */
    int step;         /* of the opening; past its last during ordinary play */
    bool assisted[SEATS];
    bool offers_draw[SEATS];
    int draw_offers_made[SEATS];
    Result result;
    Reason reason;

    int move_count; /* move i is Black's when i is even */
    Point moves[GAME_MAX_MOVES];
    Millis times[GAME_MAX_MOVES]; /* of a turn that placed several stones, the first has it all */
    int action_count;
    Action actions[GAME_MAX_ACTIONS];
} Game;

/* What the game waits for. */
typedef struct {
    Seat seat;
    bool in_opening; /* a step of the opening, as against an ordinary move */
    int stones;      /* how many a `place` must hold; 0 if none may be placed */
    bool restricted; /* some free points are not allowed to them */
    bool may_choose; /* a colour may be chosen (in Swap2, instead of placing two) */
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
} Ruling;
/* Such as "that point is taken". */
const char *ruling_text(Ruling ruling);

void game_init(Game *game, const GameRules *rules);
bool game_is_over(const Game *game);
Turn game_turn(const Game *game);
Colour game_colour_of(const Game *game, Seat seat);

/* Applies and records the action, or refuses it and changes nothing. It does not judge lateness:
 * an action that arrives before game_call_time() has ended the game is in time. */
Ruling game_act(Game *game, const Action *action);

/* How long after the last action the seat to act runs out, or UNLIMITED_TIME. */
Millis game_time_left(const Game *game);
/* Records a loss on time, and returns true, if `elapsed` since the last action is more than the
 * time left and the `grace` that this player is given. */
bool game_call_time(Game *game, Millis elapsed, Millis grace);
