/* A tournament's way into a club that is already running: the writer takes up what is stored, a
 * thread of its own tries the engines, the writer registers it, and the main loop adopts it. */
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/format.h"
#include "base/log.h"
#include "base/thread.h"
#include "play/clubhouse.h"
#include "play/muster.h"
#include "play/qualify.h"

struct Arrival {
    Club *club;
    char *name;
    Contest *contest; /* it belongs to whichever thread has the arrival */
    Callback callback;
    ResumeOrders orders;
    Error refusal;
    pthread_t muster;
    Arrival *next;
};

static void conclude(Arrival *arrival, const Error *failure) {
    Club *club = arrival->club;
    Arrival **link = &club->arrivals;
    while (*link != arrival)
        link = &(*link)->next;
    *link = arrival->next;
    const Error *cause = failure ? failure : &arrival->refusal;
    if (failure)
        club_fail(club, failure);
    if (cause->kind) {
        contest_free(arrival->contest);
        call_back(arrival->callback, cause->kind == ERROR_INPUT ? VERDICT_REFUSED : VERDICT_FAILED,
                  cause->text);
    } else {
        director_announce(club_adopt(club, arrival->contest), arrival->callback);
    }
    free(arrival->name);
    free(arrival);
}

static bool write_contest(Store *store, void *content, Error *error) {
    return contest_store(((Arrival *)content)->contest, store, error);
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
        writer_send(hall_writer(((Club *)recipient)->hall),
                    (Change){write_contest, on_registered, NULL, arrival});
}

static void *muster(void *context) {
    Arrival *arrival = context;
    Contest *contest = arrival->contest;
    Club *club = arrival->club;
    Error error;
    if (!(contest->id && format_is_finished(&contest->facts)) &&
        !(hall_reserve_descriptors(contest->config->concurrency, &error) &&
          muster_engines(contest, club->database, &error)))
        arrival->refusal = error;
    loop_post(hall_main_loop(club->hall), (Letter){on_mustered, club, arrival});
    return NULL;
}

static bool take_up_stored(Store *store, void *content, Error *error) {
    (void)error; /* it only reads, so nothing that goes wrong here concerns the other tournaments */
    Arrival *arrival = content;
    Error refusal;
    if (!qualify_contest(&arrival->contest, NULL, store, &refusal) ||
        !contest_resume(arrival->contest, store, arrival->orders, &refusal))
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

static bool knows(const Club *club, const char *name) {
    for (const Arrival *arrival = club->arrivals; arrival; arrival = arrival->next)
        if (strcmp(arrival->name, name) == 0)
            return true;
    return club_find(club, name) != NULL;
}

void club_add(Club *club, Config *config, Callback callback) {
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
        writer_send(hall_writer(club->hall), (Change){take_up_stored, on_taken_up, NULL, arrival});
}
