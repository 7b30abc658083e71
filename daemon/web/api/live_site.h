/* The site's pages as they stand, at /site/. They are made on a thread of their own, so that
 * neither a clock nor a spectator's report waits for a rating list. */
#pragma once

#include "base/loop.h"
#include "web/http/request.h"

typedef struct LiveSite LiveSite;

/* It borrows the path, and opens nothing until a page is asked for. */
LiveSite *live_site_new(const char *database, Loop *loop);
void live_site_free(LiveSite *live);

/* `address` may start with a language's tag, as in "vi/index.html". Without one, the language is
 * the browser's. */
void live_site_send(LiveSite *live, HttpRequest *request, const char *address);
