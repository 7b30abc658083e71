#include "play/clubhouse.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "base/text.h"

/* The writer takes nothing more after a failure, so no tournament can go on. */
static void watch_for_failure(void *context, Runner *runner) {
    EventSet *club = context;
    if (runner->store_failure)
        event_set_fail(club, runner->store_failure);
}

void event_set_fail(EventSet *club, const Error *failure) {
    if (club->failure.kind)
        return;
    club->failure = *failure;
    event_set_close(club, HALT_DROP);
}

EventSet *event_set_new(Threads *hall, const char *database) {
    EventSet *club = mem_new(1, sizeof *club);
    *club = (EventSet){.hall = hall, .database = mem_text(database)};
    event_set_listen(club, (RunnerListener){club, .tournament_changed = watch_for_failure});
    return club;
}

void event_set_free(EventSet *club) {
    for (int i = 0; i < club->count; i++) {
        contest_free(club->directors[i]->event);
        runner_free(club->directors[i]);
    }
    free(club->directors);
    free(club->audience.items);
    free(club->database);
    free(club);
}

Threads *event_set_threads(const EventSet *club) {
    return club->hall;
}

const char *event_set_database(const EventSet *club) {
    return club->database;
}

void event_set_listen(EventSet *club, RunnerListener listener) {
    Listeners *audience = &club->audience;
    audience->items = mem_append(audience->items, audience->count, sizeof listener);
    audience->items[audience->count++] = listener;
}

Runner *event_set_adopt(EventSet *club, Event *event) {
    Runner *runner = runner_new(club->hall, event, &club->audience);
    runner->is_served = club->is_serving;
    runner->is_closing = club->is_closing;
    club->directors = mem_append(club->directors, club->count, sizeof(Runner *));
    club->directors[club->count++] = runner;
    return runner;
}

void event_set_start(Runner *runner) {
    const Tournament *facts = &runner->event->facts;
    if (facts->rules.check_in && !facts->match_count)
        log_line("\"%s\" waits for check-in, and then for `gomokud ctl start`.",
                 runner->event->config->name);
    else if (!runner->is_closing)
        runner_play(runner, (Callback){0});
}

bool event_set_is_serving(const EventSet *set) {
    return set->is_serving;
}

int event_set_count(const EventSet *club) {
    return club->count;
}

Runner *event_set_runner(const EventSet *club, int index) {
    return club->directors[index];
}

Runner *event_set_find(const EventSet *club, const char *name) {
    char *composed = text_compose(name);
    Runner *found = NULL;
    for (int i = 0; composed && !found && i < club->count; i++)
        if (strcmp(club->directors[i]->event->config->name, composed) == 0)
            found = club->directors[i];
    free(composed);
    return found;
}

Runner *event_set_find_id(const EventSet *club, TournamentId id) {
    for (int i = 0; i < club->count; i++)
        if (club->directors[i]->event->id == id)
            return club->directors[i];
    return NULL;
}

void event_set_expect_shutdown(EventSet *club) {
    for (int i = 0; i < club->count; i++)
        scheduler_expect_shutdown(club->directors[i]->scheduler);
}

void event_set_close(EventSet *club, Halt how) {
    club->is_closing = true;
    for (int i = 0; i < club->count; i++) {
        club->directors[i]->is_closing = true;
        runner_halt(club->directors[i], how, (Callback){0});
    }
}

bool event_set_has_closed(const EventSet *club) {
    for (int i = 0; club->is_closing && i < club->count; i++)
        if (!runner_is_done(club->directors[i]))
            return false;
    return club->is_closing && !club->arrivals;
}

const Error *event_set_failure(const EventSet *club) {
    return club->failure.kind ? &club->failure : NULL;
}

static void hand_over(Runner *runner, RunnerCallback callback) {
    Error error;
    error_set(&error, ERROR_NOT_FOUND, "uncoded", ARG_TEXT("text", "there is no such tournament"));
    callback.call(callback.context, runner, runner ? NULL : &error);
}

void event_set_open(EventSet *set, const char *name, RunnerCallback callback) {
    hand_over(name              ? event_set_find(set, name)
              : set->count == 1 ? set->directors[0]
                                : NULL,
              callback);
}

void event_set_open_id(EventSet *set, TournamentId id, RunnerCallback callback) {
    hand_over(event_set_find_id(set, id), callback);
}
