/* The routes of an author. Each takes who he is from his token alone, so none can be asked about
 * another's versions or logs. */
#pragma once

#include "web/api/route.h"

void author_show(RouteContext *context, HttpRequest *request);
void author_submit(RouteContext *context, HttpRequest *request);
void author_list_games(RouteContext *context, HttpRequest *request);
void author_show_game(RouteContext *context, HttpRequest *request);
