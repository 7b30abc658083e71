/* Edits that end a tournament: with its results as they stand, or with nothing left of it. */
#include <stdlib.h>

#include "arbiter/tournament/format.h"
#include "arbiter/tournament/round.h"
#include "tournament/config_diff.h"
#include "tournament/edit/recount.h"

typedef struct {
    Editor *editor;
    int cancelled, closed;
} FinishEdit;

/* A bye or a walkover is worth nothing in a Swiss round that nobody has played. */
static bool end_match(FinishEdit *self, Match *match, bool is_round_void, Error *error) {
    if (match_is_bye(match)) {
        match->bye = BYE_REST;
        match->bye_points = 0;
        return !is_round_void || editor_save_match(self->editor, match, error);
    }
    if (match_is_over(match) && !is_round_void)
        return true;
    bool has_games = score_games(&match->score) > 0;
    match->ending = match->ruling = has_games ? ENDING_CLOSED : ENDING_CANCELLED;
    ++*(has_games ? &self->closed : &self->cancelled);
    return recount_match(self->editor, match, error);
}

static bool end_round(FinishEdit *self, int round, Error *error) {
    Editor *editor = self->editor;
    Matches matches = {0};
    bool done = editor_round(editor, round, &matches, error);
    bool has_result = false, is_open = false;
    for (int i = 0; i < matches.count; i++) {
        has_result |= round_match_has_result(&matches.items[i]);
        is_open |= !match_is_over(&matches.items[i]);
    }
    bool is_void = format_traits(editor->facts.rules.format)->counts_rounds && !has_result;
    for (int i = 0; done && is_open && i < matches.count; i++)
        done = end_match(self, &matches.items[i], is_void, error);
    free(matches.items);
    return done;
}

static bool check_is_unfinished(Editor *editor, Error *error) {
    bool is_finished = false;
    return editor_is_finished(editor, &is_finished, error) &&
           (!is_finished || error_set(error, ERROR_REFUSED, "finished-already"));
}

bool edit_finish(Editor *editor, const Edit *edit, Error *error) {
    FinishEdit self = {.editor = editor};
    bool done = check_is_unfinished(editor, error);
    editor->facts.is_ended = editor->outcome->changes_schedule = true;
    for (int round = 1; done && round <= editor->last_round; round++)
        done = end_round(&self, round, error);
    editor_say(editor, "tournament-ended");
    if (done && self.cancelled)
        editor_warn(editor, "matches-cancelled", ARG_NUMBER("count", self.cancelled));
    if (done && self.closed)
        editor_warn(editor, "matches-closed", ARG_NUMBER("count", self.closed));
    Correction correction = {.field = "state", .new_value = "finished", .reason = edit->reason};
    return done && store_set_ended(editor->store, editor->id, error) &&
           editor_record(editor, correction, error);
}

bool edit_delete(Editor *editor, const Edit *edit, Error *error) {
    bool has_results = false;
    if (!editor_has_results(editor, &has_results, error))
        return false;
    if (has_results && !edit->force)
        return error_set(error, ERROR_REFUSED, "delete-needs-force");
    if (has_results)
        editor_warn(editor, "results-deleted");
    editor_say(editor, "tournament-deleted", ARG_TEXT("tournament", edit->name));
    EditOutcome *outcome = editor->outcome;
    outcome->is_deleted = outcome->is_ended = outcome->changes_schedule = true;
    /* A preview does not spend the time. */
    Settings last_read = {0};
    bool done = editor->edits->is_preview ||
                (store_load_file_settings(editor->store, editor->id, &last_read, error) &&
                 store_delete_tournament(editor->store, editor->id,
                                         config_diff_hash(&last_read).hex, error));
    settings_free(&last_read);
    return done;
}
