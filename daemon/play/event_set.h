/* All the tournaments that one daemon plays, each with its director. Everything here is for the
 * hall's main loop. */
#pragma once

#include "play/config_files.h"
#include "play/runner.h"

typedef struct EventSet EventSet;

/* `database` is the path of the hall's store. */
EventSet *event_set_new(Threads *hall, const char *database);
/* Once it has closed, and after the hall. */
void event_set_free(EventSet *club);

Threads *event_set_threads(const EventSet *club);
const char *event_set_database(const EventSet *club);
/* The listener hears of every tournament. Any of its functions may be null. */
void event_set_listen(EventSet *club, RunnerListener listener);

/* Takes over a contest that is registered and mustered. It does not play yet. */
Runner *event_set_adopt(EventSet *club, Event *event);
/* Takes the config over, tries its engines, and stores the tournament or takes up the stored one of
 * that name. It does not play yet. A name that the club already has is refused. */
void event_set_add(EventSet *club, Config *config, Callback callback);

/* Plays it, unless it waits for check-in. */
void event_set_start(Runner *runner);
/* For `serve`: starts the programme's tournaments, and takes up those that an earlier `serve` left.
 * Only a named file can make it fail, and only here are changes accepted. It turns the main loop
 * until that is done. Close the club even if it fails. */
bool event_set_restore(EventSet *club, ConfigFiles *programme, bool accepts_changes, Error *error);
/* Starts those of the programme that are new, likewise. Whatever else differs is only logged. */
void event_set_extend(EventSet *club, ConfigFiles *programme);

/* For `serve`, whose tournaments include the finished ones that it has served before. */
bool event_set_is_serving(const EventSet *set);
int event_set_count(const EventSet *club);
Runner *event_set_runner(const EventSet *club, int index);
/* Null if it has none such. */
Runner *event_set_find(const EventSet *club, const char *name);
Runner *event_set_find_id(const EventSet *club, TournamentId id);

/* The signal that stops the daemon may have reached the engines too: no forfeit counts any more. */
void event_set_expect_shutdown(EventSet *club);
/* Halts every tournament, in such a way that the next `serve` goes on with those that were playing.
 */
void event_set_close(EventSet *club, Halt how);
/* It was told to close, or the database failed; and all has come to rest. */
bool event_set_has_closed(const EventSet *club);
/* Null unless the database failed. */
const Error *event_set_failure(const EventSet *club);

/* Called exactly once, perhaps before the asking call has returned, with a runner or a failure. The
 * runner lasts for the call, for any request made of it until that is answered, and from
 * runner_hold() to runner_release(). */
typedef struct {
    void (*call)(void *context, Runner *runner, const Error *failure);
    void *context;
} RunnerCallback;

/* Finds a tournament, and loads it if it is finished and was not in memory. ERROR_NOT_FOUND if the
 * daemon has none such. A null name means the only one. */
void event_set_open(EventSet *set, const char *name, RunnerCallback callback);
void event_set_open_id(EventSet *set, TournamentId id, RunnerCallback callback);
