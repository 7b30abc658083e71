#include "play/event_set.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/buffer.h"
#include "arbiter/support/memory.h"
#include "tournament/tournament.h"

/* So that the pages of a tournament that has just ended need not load it for each request. */
enum { KEPT_FINISHED = 4 };

struct EventSet {
    Threads *threads;
    char *database;
    RunnerContext context;
    int count;
    Runner **runners; /* in the order of loading */
    int holds;
    bool is_closing, will_unload;
    Error failure;
};

static bool can_unload(const Runner *runner) {
    return runner_is_idle(runner) && !runner_is_held(runner) &&
           (event_is_finished(runner_event(runner)) || !runner_event(runner)->stored.is_served);
}

static void unload(void *recipient, void *content) {
    (void)content;
    EventSet *set = recipient;
    int spare = 0, kept = 0;
    for (int i = 0; i < set->count; i++)
        spare += can_unload(set->runners[i]);
    for (int i = 0; i < set->count; i++) {
        Runner *runner = set->runners[i];
        /* An import would add to its rows behind the runner's back. */
        bool is_worth_keeping = event_is_finished(runner_event(runner)) &&
                                !runner_is_deleted(runner) && !runner_event(runner)->is_imported;
        if (can_unload(runner) && (spare-- > KEPT_FINISHED || !is_worth_keeping))
            runner_free(runner);
        else
            set->runners[kept++] = runner;
    }
    set->count = kept;
    set->will_unload = false;
}

static void on_idle(void *owner, Runner *runner) {
    EventSet *set = owner;
    if (!set->context.is_serving || set->will_unload || set->is_closing || !can_unload(runner))
        return;
    set->will_unload = true;
    loop_post(threads_main_loop(set->threads), (Message){unload, set, NULL});
}

/* The writer takes nothing more after a failure, so no tournament can go on. */
void event_set_fail(EventSet *set, const Error *failure) {
    if (set->failure.kind)
        return;
    set->failure = *failure;
    event_set_close(set, HALT_DROP);
}

static void on_store_failed(void *owner, const Error *failure) {
    event_set_fail(owner, failure);
}

static bool write_job(Store *store, void *content, Error *error) {
    const WriteJob *job = content;
    return job->write(store, job->content, error);
}

static void on_written(void *set, void *content, const Error *failure) {
    WriteJob *job = content;
    if (failure && failure->kind == ERROR_SYSTEM)
        event_set_fail(set, failure);
    job->done(job->sender, job->content, failure);
    free(job);
    event_set_release(set);
}

void event_set_write(EventSet *set, WriteJob job) {
    event_set_hold(set);
    writer_send(threads_writer(set->threads),
                (WriteJob){write_job, on_written, set, mem_copy(&job, sizeof job)});
}

typedef struct {
    EventSet *set;
    Callback callback;
    Runner *runner;
    EditOutcome outcome;
} FinalsJob;

static void on_finals_done(void *context, const Error *failure) {
    FinalsJob *job = context;
    call_back(job->callback, failure);
    if (job->runner)
        runner_release(job->runner);
    event_set_release(job->set);
    edit_outcome_free(&job->outcome);
    free(job);
}

/* Engines start at once. `run` starts them itself, once it is ready to show their games. */
static void on_qualifiers_entered(void *context, const Error *failure) {
    FinalsJob *job = context;
    const Tournament *facts = &runner_event(job->runner)->facts;
    if (failure)
        on_finals_done(job, failure);
    else if (job->set->context.is_serving && runner_state(job->runner) == STATE_WAITING &&
             !tournament_has_people(facts) && !facts->rules.check_in)
        runner_start(job->runner, (Callback){on_finals_done, job});
    else
        runner_announce(job->runner, (Callback){on_finals_done, job});
}

static void on_finals_loaded(void *context, Runner *runner, const Error *failure) {
    static const Edit enter = {.kind = EDIT_ENTER_QUALIFIERS};
    FinalsJob *job = context;
    if (failure) {
        on_finals_done(job, failure);
        return;
    }
    job->runner = runner;
    runner_hold(runner);
    runner_edit(runner, &(Edits){.count = 1, .items = &enter}, &job->outcome,
                (Callback){on_qualifiers_entered, job});
}

static void follow_finals(void *owner, TournamentId finals, Callback callback) {
    FinalsJob job = {owner, .callback = callback};
    event_set_hold(owner);
    event_set_load(owner, finals, (RunnerCallback){on_finals_loaded, mem_copy(&job, sizeof job)});
}

EventSet *event_set_new(Threads *threads, const char *database, bool is_serving) {
    EventSet *set = mem_new(1, sizeof *set);
    *set = (EventSet){.threads = threads, .database = mem_text(database)};
    set->context = (RunnerContext){ports_of(threads),
                                   set->database,
                                   is_serving,
                                   .owner = set,
                                   .idle = on_idle,
                                   .store_failed = on_store_failed,
                                   .follow_finals = follow_finals};
    return set;
}

void event_set_free(EventSet *set) {
    for (int i = 0; i < set->count; i++)
        runner_free(set->runners[i]);
    free(set->runners);
    free(set->context.listeners);
    free(set->database);
    free(set);
}

Loop *event_set_loop(const EventSet *set) {
    return threads_main_loop(set->threads);
}

const char *event_set_database(const EventSet *set) {
    return set->database;
}

bool event_set_is_serving(const EventSet *set) {
    return set->context.is_serving;
}

void event_set_listen(EventSet *set, RunnerListener listener) {
    RunnerContext *context = &set->context;
    context->listeners = mem_append(context->listeners, context->listener_count, sizeof listener);
    context->listeners[context->listener_count++] = listener;
}

Runner *event_set_adopt(EventSet *set, Event *event) {
    Runner *runner = runner_new(&set->context, event);
    set->runners = mem_resize(set->runners, (size_t)set->count + 1, sizeof(Runner *));
    set->runners[set->count++] = runner;
    if (set->is_closing)
        runner_close(runner, HALT_DROP);
    return runner;
}

int event_set_count(const EventSet *set) {
    return set->count;
}

Runner *event_set_runner(const EventSet *set, int index) {
    return set->runners[index];
}

Runner *event_set_find_id(const EventSet *set, TournamentId id) {
    for (int i = 0; i < set->count; i++)
        if (runner_event(set->runners[i])->id == id && !runner_is_deleted(set->runners[i]))
            return set->runners[i];
    return NULL;
}

/* It is done by the writer, in order with the writes, so what it loads is not behind them. */
typedef struct {
    RunnerCallback callback;
    char *name;
    TournamentId id;
    bool is_any;       /* it need not be the daemon's */
    Numbers in_memory; /* the tournaments that need no loading, as it was sent */
    Event *event;
} OpenJob;

static bool refuse_name(const char *name, const TournamentNames *own, Error *error) {
    if (!own->count)
        return error_set(error, ERROR_NOT_FOUND, "no-tournament-yet");
    return name ? error_set(error, ERROR_NOT_FOUND, "no-such-tournament",
                            ARG_TEXT("tournament", name), ARG_SENTENCE("names", &own->list))
                : error_set(error, ERROR_INPUT, "name-a-tournament",
                            ARG_SENTENCE("names", &own->list));
}

static bool find_served(Store *store, OpenJob *job, Error *error) {
    bool is_named = job->name || job->id, is_ours = false;
    if ((job->name && !store_find_tournament(store, job->name, &job->id, error)) ||
        (job->id && !store_is_served(store, job->id, &is_ours, error)))
        return false;
    TournamentNames served;
    if (is_ours || !store_name_tournaments(store, true, &served, error))
        return is_ours;
    job->id = served.last;
    return (!is_named && served.count == 1) ||
           refuse_name(is_named && !job->name ? "?" : job->name, &served, error);
}

static bool load(Store *store, void *content, Error *error) {
    OpenJob *job = content;
    return (job->is_any || find_served(store, job, error)) &&
           (numbers_contain(&job->in_memory, (int)job->id) ||
            (job->event = tournament_load(store, job->id, error)));
}

static void hand_over(Runner *runner, RunnerCallback callback) {
    runner_hold(runner);
    callback.call(callback.context, runner, NULL);
    runner_release(runner);
}

static void on_loaded(void *sender, void *content, const Error *failure) {
    EventSet *set = sender;
    OpenJob *job = content;
    Runner *runner = failure ? NULL : event_set_find_id(set, job->id);
    if (failure || runner)
        event_release(job->event);
    if (failure)
        job->callback.call(job->callback.context, NULL, failure);
    else if (runner || job->event)
        hand_over(runner ? runner : event_set_adopt(set, job->event), job->callback);
    else /* it has been unloaded meanwhile */
        event_set_load(set, job->id, job->callback);
    numbers_free(&job->in_memory);
    free(job->name);
    free(job);
}

static void send_job(EventSet *set, OpenJob job) {
    for (int i = 0; i < set->count; i++)
        if (!runner_is_deleted(set->runners[i]))
            numbers_add(&job.in_memory, (int)runner_event(set->runners[i])->id);
    event_set_write(set, (WriteJob){load, on_loaded, set, mem_copy(&job, sizeof job)});
}

void event_set_load(EventSet *set, TournamentId id, RunnerCallback callback) {
    Runner *runner = event_set_find_id(set, id);
    if (runner)
        hand_over(runner, callback);
    else
        send_job(set, (OpenJob){.callback = callback, .id = id, .is_any = true});
}

static void refuse_unloaded(const EventSet *set, const char *name, RunnerCallback callback) {
    Buffer names = {0};
    for (int i = 0; i < set->count; i++)
        buffer_format(&names, "%s%s", i ? ", " : "", runner_event(set->runners[i])->config->name);
    TournamentNames own = {.count = set->count};
    sentence_set(&own.list, "as-written", ARG_TEXT("text", names.data));
    buffer_free(&names);
    Error error;
    refuse_name(name, &own, &error);
    callback.call(callback.context, NULL, &error);
}

void event_set_open(EventSet *set, const char *name, RunnerCallback callback) {
    Runner *runner = !name && !set->context.is_serving && set->count == 1 ? set->runners[0] : NULL;
    for (int i = 0; name && !runner && i < set->count; i++)
        if (strcmp(runner_event(set->runners[i])->config->name, name) == 0 &&
            !runner_is_deleted(set->runners[i]))
            runner = set->runners[i];
    if (runner)
        hand_over(runner, callback);
    else if (set->context.is_serving)
        send_job(set, (OpenJob){.callback = callback, .name = mem_text(name)});
    else
        refuse_unloaded(set, name, callback);
}

void event_set_open_id(EventSet *set, TournamentId id, RunnerCallback callback) {
    Runner *runner = event_set_find_id(set, id);
    if (runner)
        hand_over(runner, callback);
    else if (set->context.is_serving && id)
        send_job(set, (OpenJob){.callback = callback, .id = id});
    else
        refuse_unloaded(set, "?", callback);
}

void event_set_hold(EventSet *set) {
    set->holds++;
}

void event_set_release(EventSet *set) {
    set->holds--;
}

void event_set_expect_shutdown(EventSet *set) {
    for (int i = 0; i < set->count; i++)
        runner_expect_shutdown(set->runners[i]);
}

void event_set_close(EventSet *set, Halt how) {
    set->is_closing = true;
    for (int i = 0; i < set->count; i++)
        runner_close(set->runners[i], how);
}

bool event_set_is_closing(const EventSet *set) {
    return set->is_closing;
}

bool event_set_has_closed(const EventSet *set) {
    for (int i = 0; set->is_closing && i < set->count; i++)
        if (!runner_is_idle(set->runners[i]))
            return false;
    return set->is_closing && !set->holds && !set->will_unload;
}

const Error *event_set_failure(const EventSet *set) {
    return set->failure.kind ? &set->failure : NULL;
}
