/* One command, from its request to its answer. Whichever of these functions answers a Call frees
 * it, with all that it holds. Slow work is a Job of base/worker, which may read `args`. */
#pragma once

#include "command/answer.h"
#include "command/arguments.h"
#include "command/command.h"

typedef struct Call Call;

struct Call {
    CommandContext *daemon;
    CommandSource source;
    CommandArgs args;
    Runner *runner;     /* held until the answer; null if the command is about the daemon */
    EditKind edit_kind; /* of its row */
    Sentences notes;    /* what was passed over, guessed or decided; sent with any answer */
    Error error;        /* for the handler to fill, and to pass to call_fail() */

    /* The handler's own, between its steps. `free_content`, if set, is called after the answer. */
    void *content;
    void (*free_content)(void *content);

    /* The rest is for command.c, call.c and edits.c. */
    struct CallEdit *edit;
    void (*free_edit)(struct CallEdit *edit);
    void (*then)(Call *call);
    bool changes_daemon;
    CommandReply *reply;
    void *context;
};

Call *call_new(CommandContext *daemon, CommandSource source, CommandReply *reply, void *context);
const Tournament *call_facts(const Call *call);
const char *call_tournament(const Call *call);
/* The entry that `args.player` names, as an edit would find it, or NO_ENTRY. The argument takes the
 * entry's spelling. */
int call_find_player(Call *call);
/* The main loop, for worker_start(). */
Loop *call_loop(const Call *call);

/* Takes the body over. */
void call_answer(Call *call, json_t *body);
/* Answers with a message: one code and its arguments, or several sentences, which it copies. */
#define call_say(call, ...) call_say_code(call, CODE_AND_ARGUMENTS(__VA_ARGS__))
void call_say_code(Call *call, const char *code, const Argument *arguments);
void call_tell(Call *call, const Sentences *message);
/* The same with more members, as in {"tournament": NAME}. Takes the body over. */
void call_tell_with(Call *call, const Sentences *message, json_t *body);

/* For an answer that grows with the field. `write` runs on a worker, in a snapshot of the database,
 * where it may use the call's `args`, `notes` and `content`; and writes one line of JSON. Only a
 * few that are large are written at once, and any more are refused. */
typedef bool AnswerWriter(Call *call, Store *store, FILE *out, Error *error);
void call_answer_from_store(Call *call, AnswerWriter *write, bool is_large);

/* The status of a refusal is its ErrorKind. */
#define call_refuse(call, kind, ...) call_refuse_code(call, kind, CODE_AND_ARGUMENTS(__VA_ARGS__))
void call_refuse_code(Call *call, ErrorKind kind, const char *code, const Argument *arguments);
void call_fail(Call *call, const Error *error);

/* For asking the event set or a runner. A failure answers the call; otherwise `then` goes on. */
Callback call_then(Call *call, void (*then)(Call *call));
