/* The organiser's commands: one table, served by the control socket and by HTTP. */
#pragma once

#include <jansson.h>

#include "auth/access.h"
#include "base/payload.h"
#include "command/catalogue.h"
#include "play/event_set.h"
#include "submission/intake.h"

typedef enum { CHALLENGES_OFF, CHALLENGES_UNRATED, CHALLENGES_RATED } ChallengePolicy;

/* What commands act on. It owns none of it. */
typedef struct {
    EventSet *event_set;
    Access *access;
    Intake *intake;
    Catalogue catalogue; /* the engines of `serve --engines` */
    ChallengePolicy challenges;
    const char *base_url;    /* of the links, without a final slash */
    const Sentence *warning; /* why phones cannot reach that address and what to do, or null */
    Sentence key_trouble, backup_trouble; /* empty while there is none */

    /* The commands keep these themselves. */
    int under_way;           /* not yet answered */
    int large_answers;       /* being written */
    unsigned daemon_changes; /* answered ones, such as `import`, that no runner has told of */
    bool is_importing;       /* one import at a time may write */
} CommandContext;

/* The status of an answer that is no refusal. */
enum { ANSWER_OK = 200 };

/* Only the socket may name a file or a program. */
typedef enum { FROM_SOCKET, FROM_HTTP } CommandSource;

/* Called exactly once, on the main loop. `body` is one line of JSON, and lasts for the call. It is
 * a refusal unless `status` is ANSWER_OK, and then `status` is its ErrorKind. */
typedef void CommandReply(void *context, int status, Payload *body);

/* `request` is {"command": NAME, PARAMETER: VALUE...}, and need not outlast the call. */
void command_run(CommandContext *daemon, const json_t *request, CommandSource source,
                 CommandReply *reply, void *context);
