/* A player's own route: what is due, and taking one action. The exchange's bearer is the player. */
#pragma once

#include "web/http/request.h"

void me_show(HttpRequest *exchange);
void me_act(HttpRequest *exchange);
