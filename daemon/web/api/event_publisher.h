/* Turns what the runners tell into events. What people do goes out at once. Engines can play far
 * faster than anyone can watch, so theirs go out in batches, a few a second and each of bounded
 * size; whoever has missed something is then told the whole state again. */
#pragma once

#include "web/api/event_streams.h"

typedef struct EventPublisher EventPublisher;

EventPublisher *event_publisher_new(const EventSet *event_set, EventStreams *streams);
void event_publisher_free(EventPublisher *publisher);

/* As in RunnerListener. */
void event_publisher_game_changed(EventPublisher *publisher, Runner *runner, const LiveGame *game);
void event_publisher_game_gone(EventPublisher *publisher, Runner *runner, const LiveGame *game);
void event_publisher_game_finished(EventPublisher *publisher, Runner *runner,
                                   const GameRecord *record);
void event_publisher_tournament_changed(EventPublisher *publisher, Runner *runner);
/* Sends all that is waiting, as before closing. */
void event_publisher_publish(EventPublisher *publisher);
