/* A command's parameters, and the checked values that one request gives them. */
#pragma once

#include <jansson.h>

#include "arbiter/game/clock.h"
#include "arbiter/support/error.h"

/* What was left out is zero. Everything that it points to belongs to `request`. */
typedef struct {
    json_t *request;
    const char *tournament, *player, *other, *winner, *black, *club, *name, *entries_from;
    const char *moves, *reason, *scope, *people, *file;
    int match, game, round, rating, qualifiers, first, second, draws;
    bool undo, force;
    Millis time;
    json_t *settings, *engines;
} CommandArgs;

typedef enum {
    PARAMETER_NAME, /* composed, as names are stored */
    PARAMETER_LINE, /* at most `max` bytes, without control characters */
    PARAMETER_TEXT, /* at most `max` bytes */
    PARAMETER_FILE, /* an absolute path */
    PARAMETER_NUMBER,
    PARAMETER_SWITCH,
    PARAMETER_TIME,
    PARAMETER_NAMES,
    PARAMETER_SETTINGS,
} ParameterType;

typedef struct {
    const char *name;
    ParameterType type;
    size_t offset; /* of its field in an Order */
    int min, max;
} Parameter;

/* Checks the value of that name in the order's request, and fills in its field. */
bool order_read(CommandArgs *order, const Parameter *parameter, Error *error);
bool order_has(const CommandArgs *order, const char *parameter);
void order_free(CommandArgs *order);
