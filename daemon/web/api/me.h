/* A player's own route: what is due, and taking one action. The request is the player's. */
#pragma once

#include "web/http/request.h"

void me_show(HttpRequest *request);
void me_act(HttpRequest *request);
