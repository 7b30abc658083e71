#include "engine/probe.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "engine/protocol/request.h"

enum { START_OBJECTION_MS = 2000 };

static void on_deadline(void *context) {
    Probe *probe = context;
    process_drain(probe->session->process);
    probe->is_waiting = false;
}

static void on_answered(void *context, const Reply *reply) {
    Probe *probe = context;
    probe->answer = *reply;
    probe->was_answered = true;
    probe->is_waiting = false;
}

static void on_objected(void *context) {
    Probe *probe = context;
    free(probe->objection);
    probe->objection = mem_text(probe->session->objection.data);
    if (probe->after_objection)
        alarm_hasten(&probe->deadline, probe->after_objection);
}

static void note_complaint(Probe *probe) {
    const Buffer *complaint = &probe->session->complaint;
    free(probe->complaint);
    probe->complaint = complaint->length ? mem_text(complaint->data) : NULL;
    probe->has_complained = probe->session->has_complained;
}

static void on_ended(void *context, const KeeperReport *ending) {
    Probe *probe = context;
    note_complaint(probe);
    alarm_cancel(&probe->deadline);
    probe->ending = *ending;
    probe->session = NULL;
    probe->is_waiting = false;
}

static bool wait_for_answer(Probe *probe, Millis patience) {
    Timeline *timeline = loop_timeline(probe->loop);
    alarm_set_after(&probe->deadline, patience);
    Micros asked = timeline_now(timeline);
    for (probe->is_waiting = true; probe->is_waiting;)
        loop_step(probe->loop);
    probe->taken = (timeline_now(timeline) - asked) / MICROS_PER_MILLI;
    alarm_cancel(&probe->deadline);
    if (probe->session)
        note_complaint(probe);
    return probe->was_answered;
}

bool probe_ask(Probe *probe, Await awaited, Millis patience) {
    probe->was_answered = false;
    if (!probe->session)
        return false;
    session_ask(probe->session, awaited);
    return wait_for_answer(probe, patience);
}

void probe_set_up(Probe *probe) {
    if (!probe->session || probe->session->engine->set_up_sign == SET_UP_AT_ONCE)
        return;
    session_ask_to_set_up(probe->session);
    wait_for_answer(probe, probe->session->engine->set_up_patience);
}

bool probe_ask_move(Probe *probe, const Game *game, int known, Millis patience) {
    if (probe->session) {
        request_time_left(&probe->session->request, game->clocks[game_turn(game).seat].game_left);
        request_move(&probe->session->request, game, known);
    }
    return probe_ask(probe, AWAIT_MOVE, patience);
}

void probe_end(Probe *probe) {
    if (probe->session)
        session_dismiss(probe->session, true);
    while (probe->session)
        loop_step(probe->loop);
    free(probe->objection);
    free(probe->complaint);
    probe->objection = probe->complaint = NULL;
}

static void explain_refusal(Probe *probe, int size, Error *error) {
    char *objection = mem_text(probe->objection);
    probe_end(probe);
    ExitCause cause = probe->ending.cause;
    Sentence ending;
    process_describe_ending(&probe->ending, &ending);
    char *tail = process_last_errors(&probe->ending);
    if (objection)
        error_set(error, ERROR_INPUT, "start-refused", ARG_NUMBER("size", size),
                  ARG_TEXT("text", objection));
    else if (cause == EXIT_CAUSE_UNKNOWN || cause == EXIT_CAUSE_STARVED)
        *error = (Error){ERROR_SYSTEM, ending};
    else if (cause == EXIT_CAUSE_NOT_STARTED)
        *error = (Error){ERROR_INPUT, ending};
    else if (tail)
        error_set(error, ERROR_INPUT, "start-unanswered-with-errors", ARG_NUMBER("size", size),
                  ARG_SENTENCE("ending", &ending), ARG_TEXT("text", tail));
    else
        error_set(error, ERROR_INPUT, "start-unanswered", ARG_NUMBER("size", size),
                  ARG_SENTENCE("ending", &ending));
    free(objection);
    free(tail);
}

bool probe_begin(Probe *probe, Loop *loop, Engine *engine, const Game *game, Error *error) {
    static const SessionListener listener = {
        .answered = on_answered, .objected = on_objected, .ended = on_ended};
    *probe = (Probe){.loop = loop,
                     .session = session_start(loop, engine, (Placement){0}, error),
                     .after_objection = START_OBJECTION_MS,
                     .deadline = alarm_new(loop_timeline(loop), on_deadline, probe)};
    if (!probe->session)
        return false;
    session_listen(probe->session, &listener, probe);
    request_start(&probe->session->request, game->rules.size);
    if (!probe_ask(probe, AWAIT_OK, engine->settings->start_time)) {
        explain_refusal(probe, game->rules.size, error);
        return false;
    }
    probe->after_objection = 0;
    if (probe->session)
        request_terms(&probe->session->request, engine, game, SEAT_OPENER, GAME_TYPE_TRIAL);
    return true;
}
