/* /api/me: what a player is shown, and what he does. Each function answers its request. */
#pragma once

#include "web/api/route.h"

void me_show(RouteContext *context, HttpRequest *request);
void me_act(RouteContext *context, HttpRequest *request);
