/* A step's summary holds what its edit said ("message"), what the runner must hear of again, and
 * what shows whether anybody has built on it: the number of "matches" that were paired, unless it
 * had no bearing on later ones, and the "play" so far in each match that it touched. */
#include "tournament/edit/undo.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "store/undo.h"
#include "tournament/edit/pair_again.h"
#include "tournament/edit/recount.h"
#include "words/words.h"

enum { ALL_MATCHES = 0 };

/* The numbers in a row of "play". The amount and the moves are store/undo.h's two measures. */
typedef enum {
    PLAY_MATCH,
    PLAY_AMOUNT,
    PLAY_MOVES,
    PLAY_FIRST,
    PLAY_SECOND,
    PLAY_HAS_ENDING
} PlayColumn;

bool undo_covers(const Edits *edits) {
    if (edits->count != 1 || edits->is_preview || edits->items[0].is_from_file)
        return false;
    EditKind kind = edits->items[0].kind;
    return kind < EDIT_RENEW_LINK || kind == EDIT_SETTINGS || kind == EDIT_RENAME ||
           kind == EDIT_REPLAY || kind == EDIT_MERGE_PLAYERS || kind == EDIT_SPLIT_PLAYER;
}

/* It stays zeroed where there is no such match. */
static bool load_match(Editor *editor, int number, Match *match, Error *error) {
    return number == ALL_MATCHES || number > editor->match_count ||
           editor_load_match(editor, number, match, error);
}

static bool add_play(Editor *editor, int number, json_t *play, Error *error) {
    int64_t amount = 0, moves = 0;
    Match match = {0};
    bool done = store_measure_play(editor->store, editor->id, number, &amount, error) &&
                store_measure_live_moves(editor->store, editor->id, number, &moves, error) &&
                load_match(editor, number, &match, error);
    json_array_append_new(play, json_pack("[iIIiii]", number, (json_int_t)amount, (json_int_t)moves,
                                          match.entries[0], match.entries[1],
                                          match.ending != ENDING_NONE));
    return done;
}

static bool add_play_of(Editor *editor, const Numbers *matches, json_t *play, Error *error) {
    for (int i = 0; i < matches->count; i++)
        if (matches->items[i] <= editor->match_count &&
            !add_play(editor, matches->items[i], play, error))
            return false;
    return true;
}

static json_t *summary_of(const Editor *editor, json_t *play) {
    const EditOutcome *outcome = editor->outcome;
    json_t *message = json_array(), *renamed_in = json_array();
    for (int i = 0; i < outcome->message.count; i++)
        json_array_append_new(message, words_sentence_value(&outcome->message.items[i]));
    for (int i = 0; i < outcome->renamed_in.count; i++)
        json_array_append_new(renamed_in, json_integer(outcome->renamed_in.items[i]));
    bool bears_on_pairing =
        outcome->changes_schedule || outcome->changes_settings || editor->changed_matches.count;
    return json_pack("{so so so so* sb sb sb}", "message", message, "play", play, "renamed_in",
                     renamed_in, "matches",
                     bears_on_pairing ? json_integer(editor->match_count) : NULL, "changes_games",
                     outcome->changes_games, "changes_engines", outcome->changes_engines,
                     "moves_entries", outcome->moves_entries);
}

static bool keep_step(Editor *editor, json_t *changes, Error *error) {
    const EditOutcome *outcome = editor->outcome;
    json_t *play = json_array();
    UndoStep step = {.summary = summary_of(editor, play), .changes = changes};
    bool bears_on_all =
        outcome->changes_games || (outcome->changes_engines && !outcome->moves_entries);
    bool done = (!changes || (add_play_of(editor, &editor->changed_matches, play, error) &&
                              add_play_of(editor, &editor->started_matches, play, error) &&
                              (!bears_on_all || add_play(editor, ALL_MATCHES, play, error)))) &&
                store_add_undo_step(editor->store, editor->id, &step, error);
    json_decref(step.summary);
    return done;
}

static bool is_changed_by_file(const Editor *editor) {
    const Edits *edits = editor->edits;
    for (int i = 0; i < edits->count; i++)
        if (edits->items[i].kind == EDIT_REPLAY ||
            (edits->items[i].is_from_file && editor->outcome->changes_settings))
            return !edits->is_preview;
    return false;
}

static bool end_history(Editor *editor, Error *error) {
    UndoStep last = {0}, end = {.summary = json_pack("{sb}", "is_from_file", true)};
    bool done = store_load_undo_step(editor->store, editor->id, false, &last, error) &&
                (!last.id || store_add_undo_step(editor->store, editor->id, &end, error));
    undo_step_free(&last);
    undo_step_free(&end);
    return done;
}

bool undo_keep(Editor *editor, json_t *changes, Error *error) {
    bool done = undo_covers(editor->edits)
                    ? (changes && !json_array_size(changes)) || keep_step(editor, changes, error)
                    : !is_changed_by_file(editor) || end_history(editor, error);
    json_decref(changes);
    return done;
}

static void read_message(const UndoStep *step, Sentences *message) {
    const json_t *sentences = json_object_get(step->summary, "message");
    for (size_t i = 0; i < json_array_size(sentences); i++)
        words_read_sentence(json_array_get(sentences, i), sentences_append(message));
}

bool undo_describe(Store *store, TournamentId id, Sentences *message, int64_t *made_at,
                   Error *error) {
    UndoStep step = {0};
    bool done = store_load_undo_step(store, id, false, &step, error);
    if (step.changes)
        read_message(&step, message);
    *made_at = step.made_at;
    undo_step_free(&step);
    return done;
}

static bool says(const UndoStep *step, const char *key) {
    return json_is_true(json_object_get(step->summary, key));
}

static int64_t play_at(const json_t *play, size_t row, PlayColumn column) {
    return json_integer_value(json_array_get(json_array_get(play, row), column));
}

static int match_at(const json_t *play, size_t row) {
    return (int)play_at(play, row, PLAY_MATCH);
}

/* A sign-up or an engine's exclusion is no step, and may have given a match to other players. */
static bool check_not_built_on(Editor *editor, const json_t *play, Error *error) {
    for (size_t i = 0; i < json_array_size(play); i++) {
        int64_t amount = 0;
        int number = match_at(play, i);
        Match match = {0};
        if (!store_measure_play(editor->store, editor->id, number, &amount, error) ||
            !load_match(editor, number, &match, error))
            return false;
        if (match.entries[0] != play_at(play, i, PLAY_FIRST) ||
            match.entries[1] != play_at(play, i, PLAY_SECOND))
            return error_set(error, ERROR_REFUSED, "match-paired-since",
                             ARG_NUMBER("match", number));
        if (amount != play_at(play, i, PLAY_AMOUNT))
            return error_set(error, ERROR_REFUSED, number ? "match-played-since" : "played-since",
                             ARG_NUMBER("match", number));
    }
    return true;
}

static bool take_later_matches(Editor *editor, const json_t *count, Error *error) {
    Matches later = {0};
    bool done =
        !count || editor_matches_after(editor, (int)json_integer_value(count), &later, error);
    for (int i = 0; done && i < later.count; i++)
        done = match_check_untouched(editor, &later.items[i], error);
    if (done && later.count) {
        editor->outcome->round_paired_again = later.items[0].round;
        editor_warn(editor, "later-pairings-go", ARG_NUMBER("round", later.items[0].round));
        done = editor_retire_matches(editor, &later, error);
    }
    free(later.items);
    return done;
}

/* An exclusion that came after the step would not have ended a match that its games decide. */
static void lift_later_exclusion(const Editor *editor, Match *match) {
    Match played = *match;
    played.ending = ENDING_NONE;
    for (int side = 0; side < SIDES && match->ruling == ENDING_NONE; side++)
        if (editor->facts.entries[match->entries[side]].status == ENTRY_EXCLUDED &&
            match_is_over(&played))
            match->ending = ENDING_NONE;
}

/* A match that is over again has no use for the blank game that a table has opened meanwhile. */
static bool recount_touched(Editor *editor, const json_t *play, Error *error) {
    bool done = true;
    for (size_t i = 0; done && i < json_array_size(play); i++) {
        Match match = {0};
        done = load_match(editor, match_at(play, i), &match, error);
        if (!done || !match.number || match_is_bye(&match))
            continue;
        if (!play_at(play, i, PLAY_HAS_ENDING))
            lift_later_exclusion(editor, &match);
        done = recount_unfinished(editor, &match, error);
    }
    return done;
}

/* The pairings that the step took away may come back with an engine that is excluded by now. */
static bool recount_returned(Editor *editor, const json_t *count, Error *error) {
    Matches returned = {0};
    bool done =
        !count || editor_matches_after(editor, (int)json_integer_value(count), &returned, error);
    for (int i = 0; done && i < returned.count; i++)
        done = match_is_bye(&returned.items[i]) ||
               recount_unfinished(editor, &returned.items[i], error);
    free(returned.items);
    return done;
}

static bool restore(Editor *editor, const UndoStep *step, Error *error) {
    EditOutcome *outcome = editor->outcome;
    const json_t *play = json_object_get(step->summary, "play");
    const json_t *renamed_in = json_object_get(step->summary, "renamed_in");
    const json_t *match_count = json_object_get(step->summary, "matches");
    outcome->changes_schedule = outcome->voids_open_games = true;
    outcome->changes_engines = says(step, "changes_engines");
    outcome->moves_entries = says(step, "moves_entries");
    for (size_t i = 0; i < json_array_size(renamed_in); i++)
        numbers_add(&outcome->renamed_in, (int)json_integer_value(json_array_get(renamed_in, i)));
    return check_not_built_on(editor, play, error) &&
           (!outcome->moves_entries || entries_check_can_move(editor, 0, error)) &&
           take_later_matches(editor, match_count, error) &&
           store_take_back(editor->store, step->changes, error) && editor_refresh(editor, error) &&
           recount_touched(editor, play, error) && recount_returned(editor, match_count, error) &&
           (!says(step, "changes_games") ||
            store_void_unstarted_games(editor->store, editor->id, error));
}

static bool measure_moves(Editor *editor, const json_t *play, size_t index, int64_t *moves,
                          Error *error) {
    return store_measure_live_moves(editor->store, editor->id, match_at(play, index), moves, error);
}

/* People who move on in a game have built on the step only if it is what lets that game go on. */
static bool take_back(Editor *editor, const UndoStep *step, Error *error) {
    const json_t *play = json_object_get(step->summary, "play");
    size_t count = json_array_size(play);
    int64_t *moves = mem_new(count + 1, sizeof *moves);
    bool done = true;
    for (size_t i = 0; done && i < count; i++)
        done = measure_moves(editor, play, i, &moves[i], error);
    done = done && restore(editor, step, error);
    for (size_t i = 0; done && i < count; i++) {
        int64_t left = 0;
        if (moves[i] > play_at(play, i, PLAY_MOVES))
            done = measure_moves(editor, play, i, &left, error) &&
                   (left >= moves[i] || error_set(error, ERROR_REFUSED, "match-played-since",
                                                  ARG_NUMBER("match", match_at(play, i))));
    }
    free(moves);
    return done;
}

static bool say_and_record(Editor *editor, const UndoStep *step, Error *error) {
    Sentences said = {0};
    Buffer text = {0};
    read_message(step, &said);
    for (int i = 0; i < said.count; i++) {
        buffer_add(&text, i ? " " : "");
        words_add(&text, ENGLISH, &said.items[i]);
    }
    editor_say(editor, "taken-back");
    sentences_add_all(&editor->outcome->message, &said);
    bool done = editor_record(editor, (Correction){.field = "undo", .old_value = text.data}, error);
    buffer_free(&text);
    sentences_free(&said);
    return done;
}

static bool check_has_changes(const UndoStep *step, Error *error) {
    return step->changes || error_set(error, ERROR_REFUSED,
                                      !step->id                    ? "nothing-to-undo"
                                      : says(step, "is_from_file") ? "file-changed-since"
                                                                   : "too-large-to-undo");
}

bool edit_undo(Editor *editor, const Edit *edit, Error *error) {
    (void)edit;
    UndoStep step = {0};
    bool done = store_load_undo_step(editor->store, editor->id, true, &step, error) &&
                check_has_changes(&step, error) &&
                (take_back(editor, &step, error) ||
                 (error->kind == ERROR_REFUSED && error_wrap(error, "cannot-undo"))) &&
                say_and_record(editor, &step, error) &&
                store_drop_undo_step(editor->store, &step, error);
    undo_step_free(&step);
    return done;
}
