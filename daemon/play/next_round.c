#include "play/next_round.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/swiss/swiss.h"
#include "store/field.h"

struct NextRound {
    Event *event;
    Requests *requests;
    Callback callback;
    TournamentId id;
    int known;        /* matches */
    Tournament facts; /* a copy, to which the new ones are added */
    Error failure;    /* which may come after some rounds of byes and walkovers alone */
    Pairer *pairer;
    Request *step; /* that the pairing program is */
    bool is_cancelled;
};

static void finish(NextRound *next) {
    call_back(next->callback, next->failure.kind ? &next->failure : NULL);
    tournament_free(&next->facts);
    free(next);
}

static bool write_matches(Store *store, void *content, Error *error) {
    const NextRound *next = content;
    for (int i = next->known; i < next->facts.match_count; i++)
        if (!store_save_match(store, next->id, &next->facts.matches[i], error))
            return false;
    return true;
}

static void on_written(void *sender, void *content, const Error *failure) {
    (void)sender;
    NextRound *next = content;
    if (failure)
        next->failure = *failure;
    else
        event_add_matches(next->event, &next->facts);
    finish(next);
}

static void on_paired(void *content, const Error *failure) {
    NextRound *next = content;
    if (failure) {
        next->failure = *failure;
        next->failure.kind = failure->kind == ERROR_SYSTEM ? ERROR_SYSTEM : ERROR_REFUSED;
    }
    if (next->facts.match_count > next->known)
        requests_write(next->requests, (WriteJob){write_matches, on_written, NULL, next}, true);
    else
        finish(next);
}

static bool pair(void *content, Error *error) {
    return format_pair(&((NextRound *)content)->facts, error);
}

static bool blame_program(const NextRound *next, Error *error) {
    return error_wrap(error, "program-cannot-pair",
                      ARG_NUMBER("round", tournament_last_round(&next->facts) + 1),
                      ARG_TEXT("program", next->event->config->pairing_program[0]));
}

static void on_program_answered(void *context, const Numbers *pairs, const Error *failure) {
    NextRound *next = context;
    Requests *requests = next->requests;
    Request *step = next->step, *outer = requests_enter(requests, step);
    next->pairer = NULL;
    Error error = failure ? *failure : (Error){0};
    bool is_paired = !failure && swiss_add_round(&next->facts, pairs, &error);
    if (!is_paired)
        blame_program(next, &error);
    on_paired(next, is_paired || next->is_cancelled ? NULL : &error);
    requests_end_step(requests, step, outer);
}

static void on_program_not_started(void *recipient, void *content) {
    on_program_answered(recipient, NULL, content);
    free(content);
}

static void ask_program(NextRound *next) {
    const Ports *ports = next->requests->ports;
    Error error;
    next->step = requests_begin_step(next->requests);
    next->pairer = ports->start_pairer(ports->context, next->event,
                                       (PairerListener){next, on_program_answered}, &error);
    if (!next->pairer)
        ports->post(ports->context,
                    (Message){on_program_not_started, next, mem_copy(&error, sizeof error)});
}

NextRound *next_round_start(Event *event, Requests *requests, Callback callback) {
    NextRound *next = mem_new(1, sizeof *next);
    *next = (NextRound){event,
                        requests,
                        callback,
                        event->id,
                        event->facts.match_count,
                        .facts = tournament_copy(&event->facts)};
    if (event->config->pairing_program)
        ask_program(next);
    else
        requests_work(requests, (Job){pair, on_paired, next});
    return next;
}

void next_round_cancel(NextRound *next) {
    if (next->pairer && !next->is_cancelled)
        pairer_cancel(next->pairer);
    next->is_cancelled = true;
}
