/* What a line from an engine means in the Gomocup protocol. */
#pragma once

#include "arbiter/game/board.h"
#include "engine/protocol/lines.h"

typedef enum {
    REPLY_CHATTER, /* a banner, DEBUG, search output */
    REPLY_MESSAGE,
    REPLY_OBJECTION, /* ERROR or UNKNOWN */
    REPLY_OK,
    REPLY_POINTS,
    REPLY_SWAP,
    REPLY_SUGGEST,
} ReplyKind;

enum { REPLY_MAX_POINTS = 5 };

typedef struct {
    ReplyKind kind;
    bool is_error; /* of an objection: ERROR, and not UNKNOWN */
    int count;
    Point points[REPLY_MAX_POINTS]; /* they may lie off the board */
    const char *rest;               /* what follows the first word, within the line */
} Reply;

Reply reply_parse(Line line);
