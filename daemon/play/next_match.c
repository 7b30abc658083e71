#include "play/next_match.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "store/field.h"

typedef struct {
    Event *event;
    Requests *requests;
    Callback callback;
    TournamentId id;
    LadderList list;
    Match match;
} NextMatch;

static void finish(NextMatch *next, const Error *failure) {
    call_back(next->callback, failure);
    ladder_list_free(&next->list);
    free(next);
}

static bool write_match(Store *store, void *content, Error *error) {
    const NextMatch *next = content;
    return store_save_match(store, next->id, &next->match, error);
}

static void on_written(void *sender, void *content, const Error *failure) {
    (void)sender;
    NextMatch *next = content;
    if (!failure)
        event_add_ladder_match(next->event, &next->match);
    finish(next, failure);
}

static void choose(NextMatch *next) {
    if (event_choose_ladder_match(next->event, &next->match))
        requests_write(next->requests, (WriteJob){write_match, on_written, NULL, next}, true);
    else
        finish(next, NULL); /* an engine went missing while the list was made */
}

static bool rate(void *content, Error *error) {
    (void)error;
    ladder_list_rate(&((NextMatch *)content)->list);
    return true;
}

static void on_rated(void *content, const Error *failure) {
    NextMatch *next = content;
    if (failure) {
        finish(next, failure);
        return;
    }
    ladder_take_list(next->event->ladder, &next->list);
    choose(next);
}

void next_match_start(Event *event, Requests *requests, Callback callback) {
    NextMatch *next = mem_new(1, sizeof *next);
    *next = (NextMatch){event, requests, callback, .id = event->id};
    if (!ladder_wants_list(event->ladder)) {
        choose(next);
        return;
    }
    next->list = ladder_list_gather(&event->facts, event->facts.match_count);
    requests_work(requests, (Job){rate, on_rated, next});
}
