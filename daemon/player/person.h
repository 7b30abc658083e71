/* A person as a player, for one game. The person acts when they like, may try again after an
 * illegal point, and gets network lag back; and each action is stored before the next clock starts.
 */
#pragma once

#include "arbiter/game/lag.h"
#include "player/player.h"
#include "player/request.h"

typedef struct {
    Player player;
    bool is_seated;
    Lag lag;
    Millis thought; /* as the action in hand states it */
} Person;

/* The Person is the caller's, and must last until it has left. */
Player *person_hire(Person *person);
/* What comes too late or out of turn is ERROR_REFUSED, and what breaks the rules ERROR_ILLEGAL. */
bool person_act(Person *person, const PersonAction *request, Error *error);
