/* A command's parameters, and the checked values that one request gives them. */
#pragma once

#include <jansson.h>

#include "arbiter/game/clock.h"
#include "arbiter/support/error.h"
#include "config/option/option.h"

enum { COMMAND_MAX_PEOPLE_BYTES = 512 << 10 };

/* What was left out is zero. Everything that it points to belongs to `request`. */
typedef struct {
    json_t *request;
    const char *tournament, *player, *other, *winner, *black, *club, *name, *entries_from;
    const char *moves, *reason, *scope, *people, *group, *file, *encoding;
    int match, game, round, rating, qualifiers, first, second, draws;
    const char *id, *country, *sex, *born, *category;
    const char *into;
    json_t *members;
    bool member, sign_up;
    bool undo, force, inherit, dry_run, keep_pairings;
    const char *data; /* a file's bytes, in base64 */
    const char *bonus;
    int best;
    Millis time;
    const char *team;
    json_t *lineup;
    json_t *settings, *engines, *players;
} CommandArgs;

typedef enum {
    PARAMETER_NAME, /* composed, as names are stored */
    PARAMETER_LINE, /* at most `max` bytes, without control characters */
    PARAMETER_TEXT, /* at most `max` bytes */
    PARAMETER_FILE, /* an absolute path */
    PARAMETER_NUMBER,
    PARAMETER_NUMBERS, /* a line such as "9, 5, 3", which JSON may also give as a list */
    PARAMETER_SWITCH,
    PARAMETER_TIME,
    PARAMETER_NAMES,
    PARAMETER_SETTINGS,
} ParameterType;

typedef struct {
    const char *name;
    ParameterType type;
    size_t offset; /* of its field in a CommandArgs */
    int min, max;
} Parameter;

/* Checks the value of that name in the args's request, and fills in its field. */
bool command_args_read(CommandArgs *args, const Parameter *parameter, Error *error);
bool command_args_has(const CommandArgs *args, const char *parameter);
void command_args_free(CommandArgs *args);

/* One value of `settings` as a file would give it, to free(); null for null. */
char *command_setting_text(const json_t *value);
/* Nothing over HTTP may name a file or a program, or say how an engine runs: not for the finals
 * either. A null value is the key's default. */
bool command_check_key_over_http(SectionKind section, const char *key, const char *value,
                                 Error *error);
