/* The commands that change a tournament's facts. */
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "command/amend/amend.h"
#include "command/handlers.h"

typedef struct {
    Edit edit;
    void (*then)(Call *call);
} Pending;

static void pending_free(void *content) {
    edit_free(&((Pending *)content)->edit);
    free(content);
}

static void on_amended(void *context, const Error *failure) {
    Call *call = context;
    Pending *pending = call->content;
    if (failure) {
        call->error = *failure;
        if (failure->kind == ERROR_INPUT)
            call->error.kind = pending->edit.refusal ? pending->edit.refusal : ERROR_REFUSED;
        call_fail(call, &call->error);
    } else if (pending->then) {
        pending->then(call);
    } else {
        call_say(call, "uncoded", ARG_TEXT("text", buffer_text(&pending->edit.message)));
    }
}

void call_amend(Call *call, Amend *amend, void (*then)(Call *call)) {
    Pending *pending = mem_new(1, sizeof *pending);
    *pending = (Pending){{.amend = amend, .order = &call->args}, then};
    for (int table = 0; table < runner_table_count(call->runner); table++) {
        const LiveGame *game = runner_game_at(call->runner, table);
        if (game && game->has_started)
            numbers_add(&pending->edit.begun, game->record.match);
    }
    call->content = pending;
    call->free_content = pending_free;
    runner_amend(call->runner, (Amendment){edit_apply, &pending->edit},
                 (Callback){on_amended, call});
}

const char *call_amend_message(const Call *call) {
    return call->content ? buffer_text(&((Pending *)call->content)->edit.message) : "";
}

void renew_player_link(Call *call, void (*then)(Call *call)) {
    call_amend(call, amend_renew_link, then);
}

void handle_withdraw(Call *call) {
    call_amend(call, amend_withdraw, NULL);
}

void handle_disqualify(Call *call) {
    call_amend(call, amend_disqualify, NULL);
}

void handle_check_in(Call *call) {
    call_amend(call, amend_check_in, NULL);
}

void handle_bye(Call *call) {
    call_amend(call, amend_bye, NULL);
}

void handle_start_round(Call *call) {
    call_amend(call, amend_start_round, NULL);
}

void handle_swap(Call *call) {
    call_amend(call, amend_swap, NULL);
}

void handle_repair(Call *call) {
    call_amend(call, amend_repair, NULL);
}

void handle_paper(Call *call) {
    call_amend(call, amend_paper, NULL);
}

void handle_game(Call *call) {
    call_amend(call, amend_game, NULL);
}

void handle_score(Call *call) {
    call_amend(call, amend_score, NULL);
}

void handle_correct(Call *call) {
    call_amend(call, amend_correct, NULL);
}

void handle_annul(Call *call) {
    call_amend(call, amend_annul, NULL);
}

void handle_forfeit(Call *call) {
    call_amend(call, amend_forfeit, NULL);
}

void handle_reopen(Call *call) {
    call_amend(call, amend_reopen, NULL);
}
