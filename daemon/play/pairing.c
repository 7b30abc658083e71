#include "play/pairing.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/format.h"
#include "store/field.h"

struct PairingJob {
    Event *event;
    Requests *requests;
    Callback callback;
    TournamentId id;
    LadderList list; /* these two are of a ladder, and the rest of other formats */
    Match match;
    int known;        /* matches */
    Tournament facts; /* a copy, to which the new ones are added */
    Error failure;    /* which may come after some rounds of byes and walkovers alone */
    Pairer *pairer;
    Request *step; /* that the pairing program is */
    bool is_cancelled;
};

static void finish(PairingJob *pairing) {
    call_back(pairing->callback, pairing->failure.kind ? &pairing->failure : NULL);
    ladder_list_free(&pairing->list);
    tournament_free(&pairing->facts);
    free(pairing);
}

/* Rounds */

static bool write_matches(Store *store, void *content, Error *error) {
    const PairingJob *pairing = content;
    for (int i = pairing->known; i < pairing->facts.match_count; i++)
        if (!store_save_match(store, pairing->id, &pairing->facts.matches[i], error))
            return false;
    return true;
}

static void on_written(void *sender, void *content, const Error *failure) {
    (void)sender;
    PairingJob *pairing = content;
    if (failure)
        pairing->failure = *failure;
    else
        event_add_matches(pairing->event, &pairing->facts);
    finish(pairing);
}

static void on_paired(void *content, const Error *failure) {
    PairingJob *pairing = content;
    if (failure) {
        pairing->failure = *failure;
        pairing->failure.kind = failure->kind == ERROR_SYSTEM ? ERROR_SYSTEM : ERROR_REFUSED;
    }
    if (pairing->facts.match_count > pairing->known)
        requests_write(pairing->requests, (WriteJob){write_matches, on_written, NULL, pairing},
                       true);
    else
        finish(pairing);
}

static bool pair(void *content, Error *error) {
    return format_pair(&((PairingJob *)content)->facts, error);
}

static void on_program_ended(void *context, const Error *failure) {
    PairingJob *pairing = context;
    Requests *requests = pairing->requests;
    Request *step = pairing->step, *outer = requests_enter(requests, step);
    pairing->pairer = NULL;
    Error error = failure ? *failure : (Error){0};
    if (failure)
        error_wrap(&error, "program-cannot-pair",
                   ARG_NUMBER("round", tournament_last_round(&pairing->facts) + 1),
                   ARG_TEXT("program", pairing->event->config->pairing_program[0]));
    on_paired(pairing, failure && !pairing->is_cancelled ? &error : NULL);
    requests_end_step(requests, step, outer);
}

static void ask_program(PairingJob *pairing) {
    const Ports *ports = pairing->requests->ports;
    pairing->step = requests_begin_step(pairing->requests);
    pairing->pairer = ports->start_pairer(ports->context, pairing->event->config, &pairing->facts,
                                          (Callback){on_program_ended, pairing});
}

static void pair_rounds(PairingJob *pairing) {
    const Event *event = pairing->event;
    pairing->known = event->facts.match_count;
    pairing->facts = tournament_copy(&event->facts);
    if (event->config->pairing_program)
        ask_program(pairing);
    else
        requests_work(pairing->requests, (Job){pair, on_paired, pairing});
}

/* A ladder */

static bool write_ladder_match(Store *store, void *content, Error *error) {
    const PairingJob *pairing = content;
    return store_save_match(store, pairing->id, &pairing->match, error);
}

static void on_ladder_match_written(void *sender, void *content, const Error *failure) {
    (void)sender;
    PairingJob *pairing = content;
    if (failure)
        pairing->failure = *failure;
    else
        event_add_ladder_match(pairing->event, &pairing->match);
    finish(pairing);
}

/* False if no match is wanted. */
static bool choose_ladder_match(PairingJob *pairing) {
    if (!event_choose_ladder_match(pairing->event, &pairing->match))
        return false;
    requests_write(pairing->requests,
                   (WriteJob){write_ladder_match, on_ladder_match_written, NULL, pairing}, true);
    return true;
}

static bool rate(void *content, Error *error) {
    (void)error;
    ladder_list_rate(&((PairingJob *)content)->list);
    return true;
}

static void on_rated(void *content, const Error *failure) {
    PairingJob *pairing = content;
    if (failure) {
        pairing->failure = *failure;
        finish(pairing);
        return;
    }
    ladder_take_list(pairing->event->ladder, &pairing->list);
    if (!choose_ladder_match(pairing))
        finish(pairing); /* an engine went missing while the list was made */
}

/* If its estimates are old, a worker renews the exact list first. */
static void pair_ladder(PairingJob *pairing) {
    const Event *event = pairing->event;
    if (!ladder_wants_list(event->ladder) && choose_ladder_match(pairing))
        return;
    pairing->list = ladder_list_gather(&event->facts, event->facts.match_count);
    requests_work(pairing->requests, (Job){rate, on_rated, pairing});
}

PairingJob *pairing_start(Event *event, Requests *requests, Callback callback) {
    PairingJob *pairing = mem_new(1, sizeof *pairing);
    *pairing = (PairingJob){event, requests, callback, .id = event->id};
    if (event->ladder)
        pair_ladder(pairing);
    else
        pair_rounds(pairing);
    return pairing;
}

void pairing_cancel(PairingJob *pairing) {
    if (pairing->pairer && !pairing->is_cancelled)
        pairer_cancel(pairing->pairer);
    pairing->is_cancelled = true;
}
