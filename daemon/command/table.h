/* The one table of commands, which drives the checking of requests, `ctl` and its help. To add a
 * command, add a row to table.c and a function. */
#pragma once

#include "arbiter/support/buffer.h"
#include "command/arguments.h"
#include "tournament/edit/edit.h"

typedef struct Call Call;

typedef enum {
    ABOUT_DAEMON,
    ABOUT_TOURNAMENT, /* which may be left out where there is only one */
    ABOUT_EITHER,     /* the daemon, unless a tournament, a player or a round is named */
    ABOUT_PLAYER,     /* whom a tournament, if one is named, tells from his namesakes */
} Subject;

enum { COMMAND_MAX_PARAMETERS = 9 };

typedef struct {
    const char *name;
    Subject subject;
    int required;                                            /* how many of the first parameters */
    const Parameter *parameters[COMMAND_MAX_PARAMETERS + 1]; /* but for the tournament */
    bool changes;                                            /* and so takes `dry_run` */
    void (*run)(Call *call);                                 /* answers the call, now or later */
    EditKind edit;                                           /* what handle_edit() makes */
    const char *help;
} Command;

extern const Command commands[]; /* ends with a null name */
extern const Parameter tournament_parameter, dry_run_parameter;

/* The error suggests what was meant. */
const Command *command_find(const char *word, Error *error);
/* Null if it has none such. */
const Parameter *command_parameter(const Command *command, const char *word);
/* Adds text such as "bye [TOURNAMENT] PLAYER ROUND [undo]". */
void command_add_usage(const Command *command, Buffer *out);
/* HTTP may not name a file, so it may not use a command that needs one. */
bool command_names_file(const Command *command, const json_t *request);
/* Checks a request. The args, which has a copy of it, is to be freed either way. */
bool command_read(const Command *command, const json_t *request, CommandArgs *args, Error *error);
