/* Whose a member's link or a sign-up code is now. Its token shows only that the daemon once gave it
 * out; the database says whether it was renewed since, and where its member plays. That is read on
 * a thread of its own, so that no move waits behind a report. */
#pragma once

#include "web/api/routes.h"

typedef void LookupDone(RouteContext *context, const Route *route, HttpRequest *request);

/* Completes the request's identity, or makes it nobody's, and goes on with `done`. If that cannot
 * be found out, it answers the request itself. */
void lookup_start(RouteContext *context, const Route *route, HttpRequest *request,
                  LookupDone *done);
