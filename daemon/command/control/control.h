/* The control socket, DATABASE.sock, through which `ctl` reaches a daemon of its own user. A client
 * sends one request as a line of JSON, and gets one line back: {"status": N, "body": ANSWER}. */
#pragma once

#include "command/command.h"

enum { CONTROL_MAX_REQUEST = 1 << 20 };

#define CONTROL_ANSWER_BEGIN "{\"status\": %d, \"body\": "
#define CONTROL_ANSWER_END "}\n"

typedef struct Control Control;

/* Listens on the main loop. The caller holds the database, so a socket that is already there
 * is stale, and is replaced. */
Control *control_open(CommandContext *daemon, Error *error);
/* Until this call, clients wait. */
void control_start(Control *control);
/* Removes the socket. Call it before the threads are closed: it turns the main loop until the
 * commands under way have been answered. Null is allowed. */
void control_close(Control *control);
