/* Matches that members arrange between themselves. A challenge waits in memory for its answer. Once
 * accepted it is an ordinary tournament, made by the commands that an organiser would give. Each
 * function that takes a request answers it, or if all goes well leaves that to its `answer`. */
#pragma once

#include "web/api/route.h"

Challenges *challenges_new(void);
/* Once no command is under way, and the readers have stopped. */
void challenges_free(Challenges *challenges);

void challenges_offer(RouteContext *context, HttpRequest *request, const json_t *body,
                      RouteAnswer *answer);
void challenges_accept(RouteContext *context, HttpRequest *request, const json_t *body,
                       RouteAnswer *answer);
/* Either may: it also takes back his own, and calls off a match in which nothing is played yet. */
void challenges_decline(RouteContext *context, HttpRequest *request, const json_t *body,
                        RouteAnswer *answer);
void challenges_list_opponents(RouteContext *context, HttpRequest *request);

/* What /api/me says of them; null if the daemon takes none. */
json_t *challenges_value(RouteContext *context, const Membership *membership);
