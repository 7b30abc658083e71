/* People who enter themselves: a newcomer by a tournament's code, and a member by his own link.
 * Each function that takes a request answers it, or if all goes well leaves that to its `answer`.
 */
#pragma once

#include "web/api/route.h"

void sign_up_show(RouteContext *context, HttpRequest *request);
void sign_up_newcomer(RouteContext *context, HttpRequest *request);
void sign_up_member(RouteContext *context, HttpRequest *request, const json_t *body,
                    RouteAnswer *answer);
/* The names of the tournaments that he could join. */
json_t *sign_up_open_to(const EventSet *set, const Membership *membership);
