#include <string.h>

#include "model.h"
#include "unit.h"

enum { MOST_STEPS = 100 }; /* that gomokud keeps */

/* Outside the model, which is copied often. The last of `undo_depth` steps is the latest. */
static struct { Model before, after; } steps[MOST_STEPS];

#define DIFFER(a, b) (memcmp(&(a), &(b), sizeof(a)) != 0)

void model_keep_step(Model *model, const Model *before, bool is_step) {
    if (!is_step) {
        model->undo_depth = 0;
        return;
    }
    assert_true(model->undo_depth < MOST_STEPS);
    steps[model->undo_depth].before = *before;
    steps[model->undo_depth++].after = *model;
}

static void take_back_matches(Model *model, const Model *before, const Model *after,
                              const Rows *found) {
    for (int number = 1; number <= found->totals.match_count; number++) {
        bool was_changed = number <= before->rows.totals.match_count &&
                           (number > after->rows.totals.match_count ||
                            DIFFER(before->rows.matches[number], after->rows.matches[number]) ||
                            DIFFER(before->rulings[number], after->rulings[number]));
        if (was_changed) {
            model->rows.matches[number] = before->rows.matches[number];
            model->rulings[number] = before->rulings[number];
        }
    }
    model->rows.totals.match_count = found->totals.match_count;
}

static void take_back_games(Model *model, const Model *before, const Model *after,
                            const Rows *found) {
    for (int id = 1; id <= found->totals.game_count; id++) {
        const GameRow *was = &before->rows.games[id], *game = &found->games[id];
        bool is_old = id <= before->rows.totals.game_count,
             is_blank = was->result == RESULT_OPEN && !was->actions_length;
        bool was_changed = id <= after->rows.totals.game_count &&
                           (!is_old || DIFFER(*was, after->rows.games[id]) ||
                            before->is_annulled[id] != after->is_annulled[id]);
        if (was_changed && is_old && !is_blank) {
            int played = model->rows.games[id].actions_length;
            assert_true(!was->is_void || was->result != RESULT_OPEN ||
                        played == after->rows.games[id].actions_length);
            model->rows.games[id] = *was;
            if (was->result == RESULT_OPEN && after->rows.games[id].result == RESULT_OPEN)
                model->rows.games[id].actions_length = played; /* moves made since are kept */
            model->is_annulled[id] = before->is_annulled[id];
        } else if (was_changed || DIFFER(*game, model->rows.games[id])) {
            assert_true(game->is_void);
            assert_true(was_changed || model->rows.games[id].is_void || !game->actions_length);
            model->rows.games[id] = *game;
            model->is_annulled[id] = true;
        }
    }
}

/* An engine that was excluded after the step loses a match that is open again. */
static void follow_exclusions(Model *model) {
    for (int number = 1; number <= model->rows.totals.match_count; number++) {
        const int *entries = model->rows.matches[number].entries;
        if (entries[1] != NO_ENTRY && (model->rows.entries[entries[0]].status == ENTRY_EXCLUDED ||
                                       model->rows.entries[entries[1]].status == ENTRY_EXCLUDED))
            model_recount(model, number);
    }
}

void model_take_step_back(Model *model, const Rows *found) {
    const Model *before = &steps[--model->undo_depth].before,
                *after = &steps[model->undo_depth].after;
    Totals *totals = &model->rows.totals;
    totals->entry_count = before->rows.totals.entry_count;
    totals->started_round = before->rows.totals.started_round;
    totals->void_scores = found->totals.void_scores;
    for (int entry = 0; entry < totals->entry_count; entry++) {
        EntryRow *row = &model->rows.entries[entry];
        const EntryRow *was = &before->rows.entries[entry], *then = &after->rows.entries[entry];
        *row = (EntryRow){was->player,
                          was->is_engine,
                          was->status == then->status ? row->status : was->status,
                          was->is_checked_in,
                          was->rating,
                          was->club,
                          row->link_generation,
                          was->byes};
    }
    take_back_matches(model, before, after, found);
    take_back_games(model, before, after, found);
    follow_exclusions(model);
}

bool model_last_step_has_game(const Model *model) {
    int entries = model->undo_depth ? steps[model->undo_depth - 1].before.rows.totals.entry_count
                                    : MOST_ENTRIES;
    for (int id = 1; id <= model->rows.totals.game_count; id++)
        if (model->rows.games[id].entries[0] >= entries ||
            model->rows.games[id].entries[1] >= entries)
            return true;
    return false;
}
