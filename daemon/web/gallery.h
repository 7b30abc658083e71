/* The open event streams. An event is written once, and all who follow its tournament share those
 * bytes. */
#pragma once

#include "web/exchange.h"

typedef struct Gallery Gallery;

Gallery *gallery_new(const Club *club);
/* Once the door has closed every stream. */
void gallery_free(Gallery *gallery);

/* Answers with a stream of the tournament's events, or of all for null. */
void gallery_admit(Gallery *gallery, Exchange *exchange, const char *tournament);
bool gallery_follows(const Gallery *gallery, const Director *director);

/* Takes the data over. All the events of one turn of the loop go out together, at its end. */
void gallery_tell(Gallery *gallery, const Director *director, const char *event, json_t *data);
/* The same, but it waits for the next gallery_flush(), or for an event that does not wait. */
void gallery_tell_later(Gallery *gallery, const Director *director, const char *event,
                        json_t *data);
/* A new `live` event, for those who have missed some of the tournament's. */
void gallery_refresh(Gallery *gallery, const Director *director);
void gallery_flush(Gallery *gallery);
