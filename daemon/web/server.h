/* The HTTP server: the pages, the API and the event stream, on the main loop. */
#pragma once

#include "command/command.h"

typedef struct Server Server;

/* Takes the listening socket over, even if it fails. Callers wait until server_start(). */
Server *server_open(CommandContext *commands, int descriptor, Error *error);
void server_start(Server *server);
bool server_has_had_visitors(const Server *server);
/* Once the event set has closed, and before the threads do: it turns the loop for a moment, so that
 * the last answers and events arrive. Null is allowed. */
void server_close(Server *server);
