#include "tournament/tournament.h"

#include <sodium.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/swiss/swiss.h"
#include "config/field.h"
#include "register/register.h"
#include "register/seeding.h"
#include "store/finals.h"
#include "store/games/duel.h"
#include "store/submissions.h"
#include "store/tournaments.h"
#include "store/undo.h"
#include "tournament/config_diff.h"
#include "tournament/edit/pair_again.h"
#include "tournament/edit/recount.h"
#include "tournament/edit/teams/teams.h"
#include "tournament/edit/undo.h"

static bool check_name_is_free(Store *store, const char *name, Error *error) {
    TournamentId id = 0;
    return store_find_tournament(store, name, &id, error) &&
           (!id || error_set(error, ERROR_REFUSED, "name-taken", ARG_TEXT("tournament", name)));
}

/* A shard is paired at once, since its share follows from the whole schedule. */
static bool store_share(Store *store, TournamentId id, Shard shard, Error *error) {
    StoredTournament stored;
    if (!store_load_tournament(store, id, &stored, error))
        return false;
    bool done = store_save_shard(store, id, shard, error) && format_pair(&stored.facts, error) &&
                store_save_field(store, id, &stored.facts, error);
    stored_tournament_free(&stored);
    return done;
}

/* Authors who have qualified play with the versions that they had there. */
static bool carry_versions(Store *store, TournamentId id, const Config *config, Error *error) {
    if (!config->takes_submissions || !config->entries_from)
        return true;
    TournamentId source = 0;
    Settings rows = {0};
    bool done = store_find_tournament(store, config->entries_from, &source, error) &&
                store_load_settings(store, source, &rows, error);
    for (int i = 0; done && i < config->player_count; i++) {
        const char *name = config->players[i].name;
        const char *hash = settings_find(&rows, name, SETTING_FILE_HASH);
        if (hash && config->players[i].is_author)
            done = store_set_setting(store, id, name, SETTING_FILE_HASH, hash, error) &&
                   register_set_version(store, id, i, hash, error);
    }
    settings_free(&rows);
    return done;
}

bool tournament_create(Store *store, const Config *config, Shard shard, Sentences *notes,
                       TournamentId *id, Error *error) {
    /* Small enough to retype, and to survive a reader that keeps numbers as doubles. */
    uint64_t seed = config->has_seed ? config->rules.seed : randombytes_random();
    Settings rows = config_diff_rows(config);
    bool done =
        check_name_is_free(store, config->name, error) && field_check_names(config, error) &&
        field_check_teams(config, error) &&
        store_create_tournament(store, config, seed, &rows, id, error) &&
        (!config->entries_from || store_link_qualifier(store, *id, config->entries_from, error)) &&
        register_match_entries(store, *id, notes, error) &&
        carry_versions(store, *id, config, error) &&
        (config->rules.seeding != SEEDING_LIST ||
         seeding_look_up(store, *id, config->game.rule, NULL, &(int){0}, notes, error)) &&
        (!shard.number || store_share(store, *id, shard, error));
    settings_free(&rows);
    return done;
}

static void recall_hashes(Event *event, const Settings *settings) {
    SettingIndex rows = setting_index_of(settings);
    event->book_hash = hash_from_text(setting_index_find(&rows, "", SETTING_BOOK_HASH));
    for (int i = 0; i < event->facts.entry_count; i++) {
        const char *name = event->facts.entries[i].name;
        const char *found = setting_index_find(&rows, name, SETTING_SWAP2_FOUND);
        int dialect = found ? names_find(swap2_dialect_names, found) : SWAP2_AUTO;
        event->entrants[i].version =
            (EngineVersion){hash_from_text(setting_index_find(&rows, name, SETTING_FILE_HASH)),
                            dialect < 0 ? SWAP2_AUTO : (Swap2Dialect)dialect};
    }
    setting_index_free(&rows);
}

static bool recall_games(Store *store, Event *event, Error *error) {
    bool done = true;
    for (int i = 0; done && i < event->facts.match_count; i++) {
        const Match *match = &event->facts.matches[i];
        Numbers played = {0};
        done = store_list_played(store, event->id, match, &played, error);
        for (int game = 0; game < played.count; game++)
            game_queue_mark_played(event->queue, match->number, played.items[game]);
        numbers_free(&played);
    }
    return done;
}

/* The stored games may hold a verdict that was never written. */
static bool recall_duel(Store *store, Event *event, Error *error) {
    if (!store_load_series(store, event->id, 1, &event->series, error))
        return false;
    bool is_open = !match_is_over(&event->facts.matches[0]);
    for (int game = 1; is_open && game <= event->series.room; game++)
        if (series_has_game(&event->series, game))
            game_queue_mark_played(event->queue, 1, game);
    event_close_if_decided(event);
    return true;
}

static Event *event_of_rows(Store *store, StoredTournament *stored, Error *error) {
    Shard shard;
    Config *config =
        store_load_shard(store, stored->id, &shard, error)
            ? settings_to_config(&stored->settings, stored->folder ? stored->folder : "/", error)
            : NULL;
    if (!config)
        return NULL;
    if (stored->is_imported) {
        free(config->name);
        config->name = mem_text(stored->name);
    }
    Event *event = event_of(config, stored->facts, shard);
    event->is_imported = stored->is_imported;
    stored->facts = (Tournament){0};
    event->id = stored->id;
    event->stored = (PlayState){stored->state, stored->is_served, stored->plays_on};
    free(event->link_name);
    event->link_name = mem_text(stored->link_name);
    event->link_seed = stored->link_seed;
    recall_hashes(event, &stored->settings);
    return event;
}

static bool recall_play(Store *store, Event *event, Error *error) {
    if (event->config->takes_submissions &&
        !store_count_pending_submissions(store, event->id, &event->pending_submissions, error))
        return false;
    bool has_series = event_is_duel(event) && event->facts.matches[0].ending == ENDING_NONE;
    return has_series ? recall_duel(store, event, error) : recall_games(store, event, error);
}

/* Nothing is played from a preview, so it reads games only where they may decide a test. */
static Event *load_event(Store *store, TournamentId id, bool is_preview, Error *error) {
    StoredTournament stored;
    if (!store_load_tournament(store, id, &stored, error))
        return NULL;
    Event *event = event_of_rows(store, &stored, error);
    stored_tournament_free(&stored);
    if (!event || (is_preview && !sprt_is_set(&event->facts.rules.sprt)) ||
        recall_play(store, event, error))
        return event;
    event_release(event);
    return NULL;
}

Event *tournament_load(Store *store, TournamentId id, Error *error) {
    return load_event(store, id, false, error);
}

static EditFunction *const edit_functions[] = {
    [EDIT_ENTER] = edit_enter,
    [EDIT_WITHDRAW] = edit_withdraw,
    [EDIT_DISQUALIFY] = edit_disqualify,
    [EDIT_CHECK_IN] = edit_check_in,
    [EDIT_CLOSE_CHECK_IN] = edit_close_check_in,
    [EDIT_RENEW_LINK] = edit_renew_link,
    [EDIT_BYE] = edit_bye,
    [EDIT_START_ROUND] = edit_start_round,
    [EDIT_SWAP] = edit_swap,
    [EDIT_REPAIR] = edit_repair,
    [EDIT_LINEUP] = edit_lineup,
    [EDIT_PAPER] = edit_paper,
    [EDIT_GAME] = edit_game,
    [EDIT_FORFEIT_GAME] = edit_forfeit_game,
    [EDIT_SCORE] = edit_score,
    [EDIT_CORRECT] = edit_correct,
    [EDIT_ANNUL] = edit_annul,
    [EDIT_FORFEIT] = edit_forfeit,
    [EDIT_REOPEN] = edit_reopen,
    [EDIT_MOVES] = edit_moves,
    [EDIT_REMOVE] = edit_remove,
    [EDIT_FINISH] = edit_finish,
    [EDIT_FREEZE] = edit_freeze,
    [EDIT_PLAY_OFF] = edit_play_off,
    [EDIT_MAKE_FINALS] = edit_make_finals,
    [EDIT_ENTER_QUALIFIERS] = edit_enter_qualifiers,
    [EDIT_CONFIRM_QUALIFIERS] = edit_enter_qualifiers,
    [EDIT_RENAME] = edit_rename,
    [EDIT_SIGN_UP] = edit_sign_up,
    [EDIT_MERGE_PLAYERS] = edit_merge_players,
    [EDIT_SPLIT_PLAYER] = edit_split_player,
    [EDIT_UNDO] = edit_undo,
    [EDIT_DELETE] = edit_delete,
    [EDIT_SETTINGS] = edit_settings,
    [EDIT_REPLAY] = edit_replay,
    [EDIT_ADMIT_ENGINE] = edit_admit_engine,
    [EDIT_EXCLUDE_ENGINE] = edit_exclude_engine,
    [EDIT_SUBMIT] = edit_submit,
    [EDIT_SETTLE_SUBMISSION] = edit_settle_submission,
    [EDIT_CLOSE_SUBMISSIONS] = edit_close_submissions,
};

typedef struct {
    TournamentId id;
    const Edits *edits;
    EditOutcome *outcome;
    bool is_made;
} Attempt;

/* Settings have rules of their own for shards and tests. */
static bool check_may_change(const Editor *editor, EditKind kind, Error *error) {
    if (kind >= EDIT_SETTINGS)
        return true;
    if (editor->shard.number)
        return error_set(error, ERROR_REFUSED, "shard-is-fixed");
    return !sprt_is_set(&editor->facts.rules.sprt) ||
           error_set(error, ERROR_REFUSED, "test-is-fixed");
}

/* In a larger field nobody runs out of opponents, and reading it would be slow. */
static bool warn_of_rounds(Editor *editor, EditKind kind, Error *error) {
    enum { MANY_PLAYERS = 1000 };
    bool may_run_out = kind == EDIT_WITHDRAW || kind == EDIT_DISQUALIFY || kind == EDIT_REMOVE ||
                       kind == EDIT_CLOSE_CHECK_IN ||
                       (kind == EDIT_SETTINGS && editor->outcome->changes_settings);
    if (!may_run_out || !format_traits(editor->facts.rules.format)->counts_rounds ||
        editor->facts.entry_count > MANY_PLAYERS)
        return true;
    Tournament whole = {0};
    Sentence warning;
    bool done = editor_whole(editor, &whole, error);
    if (done && !swiss_has_opponents(&whole, &warning))
        *sentences_append(&editor->outcome->notes) = warning;
    tournament_free(&whole);
    return done;
}

static bool follow_entries(Editor *editor, const Edit *edit, int boards_before, Error *error) {
    if (edit->kind == EDIT_CHECK_IN || edit->kind == EDIT_RENEW_LINK || edit->upload)
        return true;
    return editor->facts.rules.boards ? teams_follow_edit(editor, edit, boards_before, error)
                                      : round_follow_entries(editor, edit, error);
}

/* A runner hears of the one entry that has come; of more, only by loading them all. */
static bool look_up_seeds(Editor *editor, const Edit *edit, Error *error) {
    bool enters = edit->kind == EDIT_ENTER || edit->kind == EDIT_SIGN_UP;
    if (editor->facts.rules.seeding != SEEDING_LIST || (!enters && edit->kind != EDIT_SETTINGS))
        return true;
    int count = 0;
    bool done = seeding_look_up(editor->store, editor->id, editor->game_rules.rule, edit->seed_list,
                                &count, &editor->outcome->notes, error);
    editor->outcome->needs_loading |= count > enters;
    return done;
}

static bool make_edit(Editor *editor, const Edit *edit, Error *error) {
    const EditOutcome *outcome = editor->outcome;
    int boards = editor->facts.rules.boards;
    return check_may_change(editor, edit->kind, error) && ladder_check_edit(editor, edit, error) &&
           editor_check_players(editor, edit, error) &&
           teams_make_edit(editor, edit, edit_functions[edit->kind], error) &&
           (outcome->is_deleted ||
            (look_up_seeds(editor, edit, error) && follow_entries(editor, edit, boards, error) &&
             ladder_follow_edit(editor, edit, error) && warn_of_rounds(editor, edit->kind, error)));
}

static bool make_and_keep(Editor *editor, Error *error) {
    const Edits *edits = editor->edits;
    if (undo_covers(edits))
        store_start_recording(editor->store);
    bool done = true;
    for (int i = 0; done && i < edits->count; i++)
        done = make_edit(editor, &edits->items[i], error);
    json_t *changes = store_stop_recording(editor->store);
    if (done)
        return undo_keep(editor, changes, error);
    json_decref(changes);
    return false;
}

/* A match that stays open ends nothing, and so the whole need not be read. */
static bool follow_finals(Editor *editor, bool was_finished, Error *error) {
    EditOutcome *outcome = editor->outcome;
    const Edits *edits = editor->edits;
    EditKind kind = edits->count ? edits->items[0].kind : EDIT_RENAME;
    if ((outcome->leaves_match_open && !was_finished) || kind == EDIT_CHECK_IN ||
        kind == EDIT_RENEW_LINK || kind == EDIT_RENAME || kind == EDIT_MOVES ||
        kind == EDIT_SUBMIT || kind == EDIT_SETTLE_SUBMISSION)
        return true;
    int notes = outcome->notes.count;
    outcome->has_followed_finals = true;
    bool done = finals_follow(editor->store, editor->id, &outcome->finals, &outcome->notes, error);
    outcome->does_more |= was_finished && kind != EDIT_PLAY_OFF && outcome->notes.count > notes;
    return done;
}

static bool complete_outcome(Editor *editor, Error *error) {
    EditOutcome *outcome = editor->outcome;
    const Edits *edits = editor->edits;
    bool loads = edits->loads_event ||
                 ((outcome->changes_settings || outcome->needs_loading) && !edits->is_preview);
    bool was_finished = outcome->state == STATE_FINISHED;
    outcome->voids_open_games |= outcome->changes_games;
    return editor_report(editor, error) && follow_finals(editor, was_finished, error) &&
           (!outcome->voids_open_games ||
            store_list_open_games(editor->store, editor->id, &outcome->open_games, error)) &&
           (!loads ||
            (outcome->event = load_event(editor->store, editor->id, edits->is_preview, error)));
}

/* A preview ends as a refusal does, so that it is rolled back. */
static bool make_edits(Store *store, void *content, Error *error) {
    Attempt *attempt = content;
    const Edits *edits = attempt->edits;
    Editor editor;
    attempt->is_made = editor_open(&editor, store, attempt->id, edits, attempt->outcome, error) &&
                       make_and_keep(&editor, error) &&
                       (attempt->outcome->is_deleted || complete_outcome(&editor, error));
    editor_close(&editor);
    if (attempt->is_made && edits->is_preview)
        error->kind = ERROR_REFUSED;
    return attempt->is_made && !edits->is_preview;
}

bool tournament_apply(Store *store, TournamentId id, const Edits *edits, EditOutcome *outcome,
                      Error *error) {
    Attempt attempt = {id, edits, outcome, false};
    Error refusal = {0};
    if ((undo_covers(edits) && !store_prepare_recording(store, error)) ||
        !store_attempt(store, make_edits, &attempt, &refusal, error))
        return false;
    if (!attempt.is_made)
        *error = refusal;
    return attempt.is_made;
}

static bool store_with_forfeit(Store *store, GameRecord *record, Error *error) {
    Match match;
    if (!store_load_match(store, record->tournament, record->match, &match, error))
        return false;
    match_count_game(&match, record->game, record->result, record->reason, record->black);
    return store_add_game(store, record, error) &&
           store_save_match(store, record->tournament, &match, error);
}

bool tournament_add_game(Store *store, GameRecord *record, EditOutcome *outcome, Error *error) {
    bool has_people = record->id != 0; /* only their games have a row before play */
    bool is_stored = record->reason == REASON_ABSENT ? store_with_forfeit(store, record, error)
                                                     : store_add_game(store, record, error);
    return is_stored && recount_after_game(store, record, has_people, outcome, error);
}
