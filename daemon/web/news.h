/* Turns what the directors tell into events. What people do goes out at once. Engines can play far
 * faster than anyone can watch, so theirs go out in bulletins, a few a second and each of bounded
 * size; whoever has missed something is then told the whole state again. */
#pragma once

#include "web/gallery.h"

typedef struct News News;

News *news_new(const Club *club, Gallery *gallery);
void news_free(News *news);

/* As in DirectorListener. */
void news_game_changed(News *news, const Director *director, const LiveGame *game);
void news_game_gone(News *news, const Director *director, const LiveGame *game);
void news_game_finished(News *news, const Director *director, const GameRecord *record);
void news_tournament_changed(News *news, const Director *director);
/* Sends all that is waiting, as before closing. */
void news_publish(News *news);
