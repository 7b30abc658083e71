/* /api/me: what a player is shown, and what he does. Each function answers its request. */
#pragma once

#include "web/api/routes.h"

void me_show(RouteContext *context, HttpRequest *request);
/* For a member, once his tournaments may have changed. The request's client must be there. */
void me_show_afresh(RouteContext *context, HttpRequest *request);
void me_act(RouteContext *context, HttpRequest *request);
