/* All by which people reach a daemon: the key, the HTTP server and the control socket. `serve` and
 * `run` go through its steps in this order. */
#pragma once

#include "cli/subcommand.h"
#include "command/command.h"

#define LISTEN_FLAG \
    { "listen", "HOST:PORT", "where to serve (default: 127.0.0.1:8719); port 0 picks a free one" }
#define PUBLIC_URL_FLAG \
    { "public-url", "URL", "how others reach it through a proxy or a tunnel; links start with it" }

typedef struct Service Service;

/* Takes the port that the flags above name, so that one in use fails before anything else is done.
 */
Service *service_new(const Arguments *arguments, Error *error);
/* Takes it over. */
void service_replace_catalogue(Service *service, Catalogue catalogue);
void service_allow_challenges(Service *service, ChallengePolicy policy);
/* Where to say why automatic backups fail, for the organiser to see. */
Sentence *service_backup_trouble(Service *service);
/* Callers can connect from here on, and wait. */
bool service_open(Service *service, EventSet *event_set, Error *error);
/* Answers them, and says where. Only a terminal is shown a link. */
void service_start(Service *service);
void service_show_links(const Service *service, const Runner *runner);
/* Answers for a moment more, so that open pages can fetch the last result. */
void service_linger(Service *service);
/* Once the event set has been told to close, and before the threads are closed. */
void service_close(Service *service);
/* Null is allowed. */
void service_free(Service *service);
