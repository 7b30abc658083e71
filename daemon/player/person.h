/* A person as a player, for one game. The person acts when they like, may try again after an
 * illegal point, and gets network lag back; and each action is stored before the next clock starts.
 */
#pragma once

#include "arbiter/game/action.h"
#include "arbiter/game/lag.h"
#include "arbiter/support/error.h"
#include "player/player.h"

enum { NOT_STATED = -1 };

typedef struct {
    int64_t game;   /* the record's id */
    int ply;        /* the number of moves that the person saw, or NOT_STATED */
    Millis thought; /* how long the position had been on the screen, or NOT_STATED */
    Action action;  /* its seat and time are filled in for it */
} PersonAction;

typedef struct {
    Player player;
    bool is_seated;
    Lag lag;
    Millis thought; /* as the action in hand states it */
} Person;

/* The Person is the caller's, and must last until it has left. */
Player *person_init(Person *person);
/* What comes too late or out of turn is ERROR_REFUSED, and what breaks the rules ERROR_ILLEGAL. */
bool person_act(Person *person, const PersonAction *request, Error *error);
