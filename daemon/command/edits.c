#include "command/edits.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "command/handlers.h"

typedef struct {
    Edit edit;
    Edits edits;
    EditOutcome outcome;
    void (*then)(Call *call);
} CallEdit;

static void call_edit_free(void *content) {
    edit_outcome_free(&((CallEdit *)content)->outcome);
    free(content);
}

static void on_edited(Call *call) {
    CallEdit *self = call->content;
    sentences_add_all(&call->notes, &self->outcome.notes);
    if (self->then)
        self->then(call);
    else
        call_tell(call, &self->outcome.message);
}

Edit command_edit(const CommandArgs *args, EditKind kind) {
    return (Edit){.kind = kind,
                  .player = args->player,
                  .other = args->other,
                  .winner = args->winner,
                  .black = args->black,
                  .club = args->club,
                  .moves = args->moves,
                  .reason = args->reason,
                  .match = args->match,
                  .game = args->game,
                  .round = args->round,
                  .rating = command_args_has(args, "rating") ? &args->rating : NULL,
                  .score = {.wins = {args->first, args->second}, .draws = args->draws},
                  .undo = args->undo,
                  .force = args->force};
}

void call_edit(Call *call, EditKind kind, void (*then)(Call *call)) {
    CallEdit *self = mem_new(1, sizeof *self);
    *self = (CallEdit){command_edit(&call->args, kind),
                       {1, &self->edit, .is_preview = call->args.dry_run},
                       .then = then};
    call->content = self;
    call->free_content = call_edit_free;
    runner_edit(call->runner, &self->edits, &self->outcome, call_then(call, on_edited));
}

Sentences *call_edit_message(const Call *call) {
    return call->content ? &((CallEdit *)call->content)->outcome.message : NULL;
}

void handle_edit(Call *call) {
    call_edit(call, call->edit_kind, NULL);
}

void handle_forfeit(Call *call) {
    const char *scope = call->args.scope;
    if (!scope || strcmp(scope, "match") == 0)
        call_edit(call, EDIT_FORFEIT, NULL);
    else if (strcmp(scope, "game") == 0)
        call_edit(call, EDIT_FORFEIT_GAME, NULL);
    else
        call_refuse(call, ERROR_INPUT, "unknown-scope", ARG_TEXT("scope", scope));
}
