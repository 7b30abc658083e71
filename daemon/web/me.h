/* A player's own route: what is due, and taking one action. The exchange's bearer is the player. */
#pragma once

#include "web/exchange.h"

void me_show(Exchange *exchange);
void me_act(Exchange *exchange);
