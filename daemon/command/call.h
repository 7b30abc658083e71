/* One command, from its request to its answer. A Call owns its order, and is freed by whichever of
 * these functions answers it. */
#pragma once

#include "command/amend/edit.h"
#include "command/command.h"

struct Call {
    CommandContext *daemon;
    CommandSource origin;
    CommandArgs order;
    Runner *runner; /* null if it is about the daemon */
    CommandReply *reply;
    void *context;
    Edit edit;
    void (*then)(Call *call); /* what follows the step that it waits for */
    char *message;
    Error error;
};

Call *call_new(CommandContext *daemon, CommandSource origin, CommandReply *reply, void *context);
const Tournament *call_facts(const Call *call);
const char *call_tournament(const Call *call);

/* Takes the body over. */
void call_answer(Call *call, json_t *body);
void call_say(Call *call, const char *format, ...) __attribute__((format(printf, 2, 3)));
void call_refuse(Call *call, CommandStatus status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Answers with the call's error: with `status`, unless the machine is to blame. */
void call_fail(Call *call, CommandStatus status);

/* For asking the club or a director. A refusal answers the call; otherwise `then` goes on. */
Callback call_then(Call *call, void (*then)(Call *call));
/* The same, to answer with this message, which it takes over. */
Callback call_then_say(Call *call, char *message);
/* Amends its tournament. With a null `then`, the amendment's message is the answer. */
void call_amend(Call *call, Amend *amend, void (*then)(Call *call));

/* Slow work, such as reading files or the database, on a thread of its own. */
typedef struct {
    /* It may read the call's order, and must leave the club alone. */
    bool (*work)(const CommandArgs *order, const char *database, void *content, Error *error);
    /* Back on the main loop. Unless `worked`, the call has the error. */
    void (*done)(Call *call, void *content, bool worked);
    void *content;
} Chore;

void call_start_chore(Call *call, Chore chore);
