/* The open event streams. An event is written once, and all who follow its tournament share those
 * bytes. */
#pragma once

#include "web/http/request.h"

typedef struct EventStreams EventStreams;

EventStreams *event_streams_new(const EventSet *event_set);
/* Once the listener has closed every stream. */
void event_streams_free(EventStreams *streams);

/* Answers with a stream of the tournament's events, or of all for null. */
void event_streams_open(EventStreams *streams, HttpRequest *request, const char *tournament);
bool event_streams_follows(const EventStreams *streams, const Runner *runner);

/* Takes the data over. All the events of one turn of the loop go out together, at its end. */
void event_streams_send(EventStreams *streams, const Runner *runner, const char *event,
                        json_t *data);
/* The same, but it waits for the next event_streams_flush(), or for an event that does not wait. */
void event_streams_send_later(EventStreams *streams, const Runner *runner, const char *event,
                              json_t *data);
/* To every stream, whatever it follows. */
void event_streams_send_to_all(EventStreams *streams, const char *event, json_t *data);
/* A new `live` event, for those who have missed some of the tournament's. */
void event_streams_refresh(EventStreams *streams, const Runner *runner);
void event_streams_flush(EventStreams *streams);
