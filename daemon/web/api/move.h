/* What a player posts, read from its JSON. */
#pragma once

#include <jansson.h>

#include "arbiter/support/error.h"
#include "player/request.h"

typedef struct {
    bool is_ready; /* it is `ready`, which has only a game */
    PersonAction action;
} Move;

typedef enum { MOVE_READ, MOVE_MALFORMED, MOVE_ILLEGAL } MoveReading;

/* As against those that only the arbiter or the organiser takes. */
bool is_players_action(ActionKind kind);
MoveReading move_read(const json_t *body, Move *move, Error *error);
