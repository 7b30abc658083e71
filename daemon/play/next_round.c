#include "play/next_round.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/format.h"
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

static void on_program_ended(void *context, const Error *failure) {
    NextRound *next = context;
    Requests *requests = next->requests;
    Request *step = next->step, *outer = requests_enter(requests, step);
    next->pairer = NULL;
    Error error = failure ? *failure : (Error){0};
    if (failure)
        error_wrap(&error, "program-cannot-pair",
                   ARG_NUMBER("round", tournament_last_round(&next->facts) + 1),
                   ARG_TEXT("program", next->event->config->pairing_program[0]));
    on_paired(next, failure && !next->is_cancelled ? &error : NULL);
    requests_end_step(requests, step, outer);
}

static void ask_program(NextRound *next) {
    const Ports *ports = next->requests->ports;
    next->step = requests_begin_step(next->requests);
    next->pairer = ports->start_pairer(ports->context, next->event->config, &next->facts,
                                       (Callback){on_program_ended, next});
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
