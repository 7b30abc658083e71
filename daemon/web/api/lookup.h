/* Whose a token is, where only the database can say. A member's link or a sign-up code shows only
 * that the daemon once gave it out: the database says whether it was renewed since, and where its
 * member plays. That is read on a thread of its own, so that no move waits behind a report. Another
 * token may name a tournament that has to be loaded first. */
#pragma once

#include "web/api/route.h"

typedef void LookupDone(RouteContext *context, const Route *route, HttpRequest *request);

/* Completes the request's identity, or makes it nobody's, and goes on with `done`. If that cannot
 * be found out, it answers the request itself. */
void lookup_start(RouteContext *context, const Route *route, HttpRequest *request,
                  LookupDone *done);
