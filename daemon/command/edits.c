#include "command/edits.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "command/handlers.h"
#include "play/late_entry.h"
#include "store/names.h"
#include "tournament/tournament.h"

typedef struct CallEdit {
    Edit edit;
    Edits edits;
    EditOutcome outcome;
    void (*then)(Call *call);

    /* For bringing the other tournaments of a renamed player up to date. */
    int reloaded;
    Edits reload;
    EditOutcome reload_outcome;
} CallEdit;

static void call_edit_free(CallEdit *self) {
    edit_outcome_free(&self->outcome);
    edit_outcome_free(&self->reload_outcome);
    free(self);
}

EditOutcome *call_outcome(const Call *call) {
    return call->edit ? &call->edit->outcome : NULL;
}

void call_tell_outcome(Call *call, json_t *body) {
    const EditOutcome *outcome = call_outcome(call);
    json_object_set_new(body, "does_more", json_boolean(outcome->does_more));
    if (outcome->round_paired_again)
        json_object_set_new(body, "pairs_again", json_integer(outcome->round_paired_again));
    sentences_add_all(&call->notes, &outcome->notes);
    call_tell_with(call, &outcome->message, body);
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void reload_others(Call *call) {
    CallEdit *self = call->edit;
    const Numbers *ids = &self->outcome.renamed_in;
    while (!self->edits.is_preview && self->reloaded < ids->count) {
        Runner *runner = event_set_find_id(call->daemon->event_set, ids->items[self->reloaded++]);
        if (!runner || runner == call->runner)
            continue;
        edit_outcome_free(&self->reload_outcome);
        self->reload = (Edits){.loads_event = true};
        runner_edit(runner, &self->reload, &self->reload_outcome, call_then(call, reload_others));
        return;
    }
    if (self->then)
        self->then(call);
    else
        call_tell_outcome(call, json_object());
}

/* No runner tells of the pages that a former name, or another tournament, has. */
static void on_edited(void *context, const Error *failure) {
    Call *call = context;
    const EditOutcome *outcome = call_outcome(call);
    call->changes_daemon |=
        outcome->changes_settings || outcome->needs_loading || outcome->is_deleted;
    if (!failure) {
        reload_others(call);
        return;
    }
    if (call->edit->edit.kind == EDIT_SETTINGS)
        sentences_add_all(&call->notes, &outcome->notes);
    call_fail(call, failure);
}

static const char *player_at(const CommandArgs *args, size_t side) {
    return json_string_value(json_array_get(args->players, side));
}

Edit command_edit(const CommandArgs *args, EditKind kind) {
    Edit edit = {.kind = kind,
                 .team = args->team,
                 .player = args->player,
                 .other = args->other,
                 .winner = args->winner,
                 .black = args->black,
                 .club = args->club,
                 .group = args->group,
                 .details = {[DETAIL_ID] = args->id,
                             [DETAIL_COUNTRY] = args->country,
                             [DETAIL_SEX] = args->sex,
                             [DETAIL_BORN] = args->born,
                             [DETAIL_CATEGORY] = args->category},
                 .moves = args->moves,
                 .reason = args->reason,
                 .name = args->name,
                 .players = {player_at(args, 0), player_at(args, 1)},
                 .match = args->match,
                 .game = args->game,
                 .round = args->round,
                 .rating = command_args_has(args, "rating") ? &args->rating : NULL,
                 .score = {.wins = {args->first, args->second}, .draws = args->draws},
                 .undo = args->undo,
                 .force = args->force,
                 .keep_pairings = args->keep_pairings};
    for (size_t board = 0; board < json_array_size(args->lineup); board++)
        edit.lineup[board] = json_string_value(json_array_get(args->lineup, board));
    return edit;
}

static CallEdit *begin_edit(Call *call, Edit edit, bool is_preview, void (*then)(Call *call)) {
    if (call->edit)
        call_edit_free(call->edit);
    CallEdit *self = call->edit = mem_new(1, sizeof *self);
    *self = (CallEdit){edit, {1, &self->edit, .is_preview = is_preview}, .then = then};
    call->free_edit = call_edit_free;
    return self;
}

void call_make_edit(Call *call, Edit edit, bool is_preview, void (*then)(Call *call)) {
    CallEdit *self = begin_edit(call, edit, is_preview, then);
    late_entry_edit(call->daemon->event_set, call->runner, &self->edit, &self->edits,
                    &self->outcome, (Callback){on_edited, call});
}

void call_edit(Call *call, EditKind kind, void (*then)(Call *call)) {
    call_make_edit(call, command_edit(&call->args, kind), call->args.dry_run, then);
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

void handle_play_off(Call *call) {
    call_make_edit(call, (Edit){EDIT_PLAY_OFF, .ranked = call->args.players}, call->args.dry_run,
                   NULL);
}

static bool write_renaming(Store *store, void *content, Error *error) {
    CallEdit *self = ((Call *)content)->edit;
    TournamentId id = 0;
    char *name = NULL;
    bool done = store_find_player(store, self->edit.player, &id, &name, error);
    self->edit.player = name;
    done = done && tournament_apply(store, id, &self->edits, &self->outcome, error);
    free(name);
    return done;
}

static bool write_merging(Store *store, void *content, Error *error) {
    CallEdit *self = ((Call *)content)->edit;
    Member member;
    bool done = store_find_member(store, self->edit.player, &member, error) &&
                tournament_apply(store, member.latest, &self->edits, &self->outcome, error);
    member_free(&member);
    return done;
}

static void on_player_edited(void *sender, void *call, const Error *failure) {
    (void)sender;
    on_edited(call, failure);
}

/* It is an edit of his latest tournament. That need not be the daemon's, so no runner is asked. */
static void edit_player(Call *call, Edit edit, bool (*write)(Store *, void *, Error *)) {
    EventSet *set = call->daemon->event_set;
    if (event_set_is_closing(set)) {
        call_refuse(call, ERROR_REFUSED, "daemon-stopping");
        return;
    }
    begin_edit(call, edit, call->args.dry_run, NULL);
    event_set_write(set, (WriteJob){write, on_player_edited, NULL, call});
}

void handle_rename(Call *call) {
    if (call->runner)
        call_edit(call, EDIT_RENAME, NULL);
    else
        edit_player(call, command_edit(&call->args, EDIT_RENAME), write_renaming);
}

void handle_merge_players(Call *call) {
    const CommandArgs *args = &call->args;
    edit_player(call, (Edit){EDIT_MERGE_PLAYERS, .player = args->player, .other = args->into},
                write_merging);
}
