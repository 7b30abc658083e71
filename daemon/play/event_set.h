/* The tournaments of one daemon, each with its runner. A finished one is only rows: it is loaded
 * when somebody asks for it, and a few of those are kept. Everything here is for the main loop. */
#pragma once

#include "play/runner.h"

typedef struct EventSet EventSet;

/* `database` is the path of the threads' store. `is_serving` is for `serve`, whose tournaments
 * include those that it has served before, and all that were played to their end. */
EventSet *event_set_new(Threads *threads, const char *database, bool is_serving);
/* Once it has closed, and after the threads. */
void event_set_free(EventSet *set);

/* The main loop. */
Loop *event_set_loop(const EventSet *set);
const char *event_set_database(const EventSet *set);
bool event_set_is_serving(const EventSet *set);
/* The listener hears of every tournament. */
void event_set_listen(EventSet *set, RunnerListener listener);

/* These see only the tournaments that are in memory. */
int event_set_count(const EventSet *set);
Runner *event_set_runner(const EventSet *set, int index);
Runner *event_set_find_id(const EventSet *set, TournamentId id);

/* Called exactly once, perhaps before the asking call has returned, with a runner or a failure. The
 * runner lasts for the call, for any request made of it until that is answered, and from
 * runner_hold() to runner_release(). */
typedef struct {
    void (*call)(void *context, Runner *runner, const Error *failure);
    void *context;
} RunnerCallback;

/* Finds a tournament, and loads it if need be. ERROR_NOT_FOUND if the daemon has none such. A null
 * name means the only one. */
void event_set_open(EventSet *set, const char *name, RunnerCallback callback);
void event_set_open_id(EventSet *set, TournamentId id, RunnerCallback callback);
/* The same for any tournament of the database. It becomes the daemon's by runner_announce(). */
void event_set_load(EventSet *set, TournamentId id, RunnerCallback callback);
/* Takes over one that has just been stored. */
Runner *event_set_adopt(EventSet *set, Event *event);

/* The set does not close between these two. */
void event_set_hold(EventSet *set);
void event_set_release(EventSet *set);
/* As writer_send(), for a write that is no runner's. The set does not close until it is answered,
 * and fails if the database does. */
void event_set_write(EventSet *set, WriteJob job);
/* A write has failed for good, so every tournament halts. */
void event_set_fail(EventSet *set, const Error *failure);

/* The signal that stops the daemon may have reached the engines too: no forfeit counts any more. */
void event_set_expect_shutdown(EventSet *set);
/* Halts every tournament, so that the next `serve` goes on with those that were playing. */
void event_set_close(EventSet *set, Halt how);
/* It was told to close, or the database failed. */
bool event_set_is_closing(const EventSet *set);
/* And all has come to rest. */
bool event_set_has_closed(const EventSet *set);
/* Null unless the database failed. */
const Error *event_set_failure(const EventSet *set);
