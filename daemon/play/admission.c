/* A tournament's way into a club that is already running: the writer takes up what is stored, a
 * thread of its own tries the engines, the writer registers it, and the main loop adopts it. */
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/format.h"
#include "base/log.h"
#include "base/thread.h"
#include "play/clubhouse.h"
#include "play/preflight.h"
#include "play/qualify.h"

struct Arrival {
    EventSet *club;
    char *name;
    Event *event; /* it belongs to whichever thread has the arrival */
    Callback callback;
    ResumeOrders orders;
    Error refusal;
    pthread_t muster;
    Arrival *next;
};

static void conclude(Arrival *arrival, const Error *failure) {
    EventSet *club = arrival->club;
    Arrival **link = &club->arrivals;
    while (*link != arrival)
        link = &(*link)->next;
    *link = arrival->next;
    const Error *cause = failure ? failure : &arrival->refusal;
    if (failure)
        event_set_fail(club, failure);
    if (cause->kind) {
        contest_free(arrival->event);
        call_back(arrival->callback, cause);
    } else {
        runner_announce(event_set_adopt(club, arrival->event), arrival->callback);
    }
    free(arrival->name);
    free(arrival);
}

static bool write_contest(Store *store, void *content, Error *error) {
    return contest_store(((Arrival *)content)->event, store, error);
}

static void on_registered(void *sender, void *content, const Error *failure) {
    (void)sender;
    conclude(content, failure);
}

static void on_mustered(void *recipient, void *content) {
    Arrival *arrival = content;
    pthread_join(arrival->muster, NULL);
    if (arrival->refusal.kind)
        conclude(arrival, NULL);
    else
        writer_send(threads_writer(((EventSet *)recipient)->hall),
                    (WriteJob){write_contest, on_registered, NULL, arrival});
}

static void *muster(void *context) {
    Arrival *arrival = context;
    Event *event = arrival->event;
    EventSet *club = arrival->club;
    Error error;
    if (!(event->id && format_is_finished(&event->facts)) &&
        !(threads_reserve_descriptors(event->config->concurrency, &error) &&
          preflight_engines(event, club->database, &error)))
        arrival->refusal = error;
    loop_post(threads_main_loop(club->hall), (Message){on_mustered, club, arrival});
    return NULL;
}

static bool take_up_stored(Store *store, void *content, Error *error) {
    (void)error; /* it only reads, so nothing that goes wrong here concerns the other tournaments */
    Arrival *arrival = content;
    Error refusal;
    if (!qualify_contest(&arrival->event, NULL, store, &refusal) ||
        !contest_resume(arrival->event, store, arrival->orders, &refusal))
        arrival->refusal = refusal;
    return true;
}

static void on_taken_up(void *sender, void *content, const Error *failure) {
    (void)sender;
    Arrival *arrival = content;
    if (failure || arrival->refusal.kind ||
        !thread_start(&arrival->muster, "muster", muster, arrival, &arrival->refusal))
        conclude(arrival, failure);
}

static bool knows(const EventSet *club, const char *name) {
    for (const Arrival *arrival = club->arrivals; arrival; arrival = arrival->next)
        if (strcmp(arrival->name, name) == 0)
            return true;
    return event_set_find(club, name) != NULL;
}

void event_set_add(EventSet *club, Config *config, Callback callback) {
    Arrival *arrival = mem_new(1, sizeof *arrival);
    *arrival = (Arrival){club,
                         mem_text(config->name),
                         contest_new(config),
                         callback,
                         .orders.accepts_changes = club->accepts_changes,
                         .next = club->arrivals};
    if (club->is_closing)
        error_input(&arrival->refusal, "the daemon is stopping");
    else if (knows(club, config->name))
        error_input(&arrival->refusal, "there is already a tournament called \"%s\"", config->name);
    club->arrivals = arrival;
    if (arrival->refusal.kind)
        conclude(arrival, NULL);
    else
        writer_send(threads_writer(club->hall),
                    (WriteJob){take_up_stored, on_taken_up, NULL, arrival});
}
