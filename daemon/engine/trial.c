#include "engine/trial.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "engine/request.h"

/* How long a good answer may still take after ERROR or UNKNOWN. */
enum { START_OBJECTION_MS = 2000, MOVE_OBJECTION_MS = 700 };

static void on_deadline(void *context) {
    Trial *trial = context;
    process_drain(trial->brain->process);
    trial->is_waiting = false;
}

static void on_answered(void *context, const Reply *reply) {
    Trial *trial = context;
    trial->answer = *reply;
    trial->was_answered = true;
    trial->is_waiting = false;
}

static void on_objected(void *context) {
    Trial *trial = context;
    free(trial->objection);
    trial->objection = mem_text(trial->brain->objection.data);
    alarm_hasten(&trial->deadline, trial->after_objection);
}

static void on_ended(void *context, const KeeperNews *ending) {
    Trial *trial = context;
    alarm_cancel(&trial->deadline);
    trial->ending = *ending;
    trial->brain = NULL;
    trial->is_waiting = false;
}

bool trial_ask(Trial *trial, Await awaited, Millis patience) {
    trial->was_answered = false;
    trial->is_waiting = true;
    trial->after_objection = awaited == AWAIT_OK ? START_OBJECTION_MS : MOVE_OBJECTION_MS;
    brain_ask(trial->brain, awaited);
    alarm_set_after(&trial->deadline, patience);
    while (trial->is_waiting)
        loop_step(trial->loop);
    alarm_cancel(&trial->deadline);
    return trial->was_answered;
}

void trial_end(Trial *trial) {
    if (trial->brain)
        brain_dismiss(trial->brain, true);
    while (trial->brain)
        loop_step(trial->loop);
    free(trial->objection);
    trial->objection = NULL;
}

static void explain_refusal(Trial *trial, int size, Error *error) {
    char *objection = mem_text(trial->objection);
    trial_end(trial);
    Fate fate = trial->ending.fate;
    char *ending = brain_describe_ending(&trial->ending);
    char *tail = fate == FATE_NOT_STARTED ? NULL : brain_error_tail(&trial->ending);
    const char *before_tail = tail ? "; its standard error ends:\n" : "";
    if (objection)
        error_input(error, "refused START %d: %s", size, objection);
    else if (fate == FATE_UNKNOWN || fate == FATE_STARVED)
        error_system(error, "%s", ending);
    else if (fate == FATE_NOT_STARTED)
        error_input(error, "%s", ending);
    else
        error_input(error, "did not answer START %d (%s)%s%s", size, ending, before_tail,
                    tail ? tail : "");
    free(objection);
    free(ending);
    free(tail);
}

bool trial_begin(Trial *trial, Loop *loop, Engine *engine, const Game *game, Error *error) {
    static const BrainListener listener = {
        .answered = on_answered, .objected = on_objected, .ended = on_ended};
    *trial = (Trial){.loop = loop,
                     .brain = brain_start(loop, engine, (Placement){0}, error),
                     .deadline = alarm_new(loop_timeline(loop), on_deadline, trial)};
    if (!trial->brain)
        return false;
    brain_listen(trial->brain, &listener, trial);
    request_start(&trial->brain->request, game->rules.size);
    if (!trial_ask(trial, AWAIT_OK, engine->settings->start_time)) {
        explain_refusal(trial, game->rules.size, error);
        return false;
    }
    if (trial->brain)
        request_terms(&trial->brain->request, engine, game, SEAT_OPENER, false);
    return true;
}
