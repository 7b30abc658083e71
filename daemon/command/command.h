/* The organiser's commands: one table, served by the control socket and by HTTP. */
#pragma once

#include <jansson.h>

#include "auth/access.h"
#include "play/event_set.h"

/* Engines that a tournament may name without giving a program: those declared on this machine. */
typedef struct Catalogue Catalogue;

/* What commands act on. It owns none of it. */
typedef struct {
    EventSet *event_set;
    Access *access;
    Catalogue *catalogue;
    const char *base_url; /* of the links, without a final slash */
    const char *warning;  /* why phones cannot reach that address and what to do, or null */
    int under_way;        /* commands not yet answered; they keep this count themselves */
    bool is_importing;    /* one import at a time may write */
} CommandContext;

/* The status of an answer that is no refusal. */
enum { ANSWER_OK = 200 };

/* Only the socket may name a file or a program. */
typedef enum { FROM_SOCKET, FROM_HTTP } CommandSource;

/* Called exactly once, on the main loop. `body` is {"error": ...} unless `status` is 200, and lasts
 * for the call. */
typedef void CommandReply(void *context, int status, const json_t *body);

/* `request` is {"command": NAME, PARAMETER: VALUE...}, and need not outlast the call. */
void command_run(CommandContext *daemon, const json_t *request, CommandSource source,
                 CommandReply *reply, void *context);
