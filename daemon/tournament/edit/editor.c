#include "tournament/edit/editor.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/format.h"
#include "config/draft.h"
#include "config/spelling.h"
#include "store/tournaments.h"
#include "tournament/event.h"
#include "words/words.h"

static bool measure(Editor *editor, Error *error) {
    FieldSize size;
    if (!store_measure_field(editor->store, editor->id, &size, error))
        return false;
    editor->facts.entry_count = size.entries;
    editor->facts.started_round = size.started_round;
    editor->facts.is_ended = size.is_ended;
    editor->facts.is_frozen = size.is_frozen;
    editor->match_count = size.matches;
    editor->last_round = size.last_round;
    return true;
}

static bool read_rules(Editor *editor, Error *error) {
    StoredTournament stored;
    if (!store_load_rules(editor->store, editor->id, &stored, error))
        return false;
    editor->facts.rules = stored.facts.rules;
    editor->game_rules = stored.game;
    editor->outcome->state = stored.state;
    stored_tournament_free(&stored);
    return measure(editor, error);
}

bool editor_open(Editor *editor, Store *store, TournamentId id, const Edits *edits,
                 EditOutcome *outcome, Error *error) {
    *editor = (Editor){.store = store, .id = id, .edits = edits, .outcome = outcome};
    if (!read_rules(editor, error) || !store_load_shard(store, id, &editor->shard, error))
        return false;
    int room = editor->facts.entry_count + DRAFT_MAX_PLAYERS;
    editor->facts.entries = mem_new((size_t)room, sizeof(Entry));
    return true;
}

static void forget_entries(Editor *editor) {
    for (int i = 0; i < editor->read_entries.count; i++) {
        entry_free(&editor->facts.entries[editor->read_entries.items[i]]);
        editor->facts.entries[editor->read_entries.items[i]] = (Entry){0};
    }
    numbers_free(&editor->read_entries);
    numbers_free(&editor->changed_entries);
}

bool editor_refresh(Editor *editor, Error *error) {
    forget_entries(editor);
    editor->outcome->needs_loading = true;
    return read_rules(editor, error);
}

void editor_close(Editor *editor) {
    forget_entries(editor);
    free(editor->facts.entries);
    numbers_free(&editor->changed_matches);
    numbers_free(&editor->started_matches);
}

static bool report_entry(Editor *editor, int index, Error *error) {
    EditOutcome *outcome = editor->outcome;
    outcome->entries = mem_append(outcome->entries, outcome->entry_count, sizeof(ChangedEntry));
    ChangedEntry *changed = &outcome->entries[outcome->entry_count++];
    changed->index = index;
    return store_load_entry(editor->store, editor->id, index, &changed->entry, error);
}

static bool report_match(Editor *editor, int number, Error *error) {
    EditOutcome *outcome = editor->outcome;
    if (number > editor->match_count || outcome->needs_loading)
        return true;
    outcome->matches = mem_append(outcome->matches, outcome->match_count, sizeof(ChangedMatch));
    ChangedMatch *changed = &outcome->matches[outcome->match_count++];
    return store_load_match(editor->store, editor->id, number, &changed->match, error) &&
           store_list_played(editor->store, editor->id, &changed->match, &changed->played, error);
}

/* In the same transaction, since no daemon loads a tournament that is stored as finished. */
static bool reopen_if_needed(Editor *editor, Error *error) {
    EditOutcome *outcome = editor->outcome;
    for (int i = 0; i < outcome->match_count; i++)
        outcome->leaves_match_open |= !match_is_over(&outcome->matches[i].match);
    bool may_reopen =
        outcome->changes_schedule || outcome->changes_settings || outcome->leaves_match_open;
    if (outcome->state != STATE_FINISHED || !may_reopen)
        return true;
    bool is_finished = false;
    if (!editor_is_finished(editor, &is_finished, error) || is_finished)
        return is_finished;
    outcome->state = STATE_PAUSED;
    return store_set_state(editor->store, editor->id, outcome->state, error);
}

bool editor_report(Editor *editor, Error *error) {
    bool done = true;
    for (int i = 0; done && i < editor->changed_entries.count; i++)
        done = report_entry(editor, editor->changed_entries.items[i], error);
    for (int i = 0; done && i < editor->changed_matches.count; i++)
        done = report_match(editor, editor->changed_matches.items[i], error);
    editor->outcome->matches_in_all = editor->match_count;
    editor->outcome->started_round = editor->facts.started_round;
    editor->outcome->is_ended = editor->facts.is_ended;
    return done && reopen_if_needed(editor, error);
}

void edit_outcome_free(EditOutcome *outcome) {
    for (int i = 0; i < outcome->entry_count; i++)
        entry_free(&outcome->entries[i].entry);
    for (int i = 0; i < outcome->match_count; i++)
        numbers_free(&outcome->matches[i].played);
    event_release(outcome->event);
    numbers_free(&outcome->renamed_in);
    numbers_free(&outcome->open_games);
    free(outcome->entries);
    free(outcome->matches);
    free(outcome->signed_up);
    sentences_free(&outcome->message);
    sentences_free(&outcome->notes);
    *outcome = (EditOutcome){0};
}

Entry *editor_entry(Editor *editor, int index, Error *error) {
    Entry read = {0};
    if (index >= 0 && index < editor->facts.entry_count && editor->facts.entries[index].name)
        return &editor->facts.entries[index];
    if (!store_load_entry(editor->store, editor->id, index, &read, error)) {
        entry_free(&read);
        return NULL;
    }
    numbers_add(&editor->read_entries, index);
    editor->facts.entries[index] = read;
    return &editor->facts.entries[index];
}

Entry *editor_find_entry(Editor *editor, const char *name, Error *error) {
    int index = NO_ENTRY;
    if (!store_find_entry(editor->store, editor->id, name, &index, error) ||
        (index == NO_ENTRY &&
         !store_find_entry_alike(editor->store, editor->id, name, &index, error)))
        return NULL;
    if (index != NO_ENTRY)
        return editor_entry(editor, index, error);
    error_set(error, ERROR_NOT_FOUND, "no-such-player", ARG_TEXT("player", name));
    return NULL;
}

int editor_index_of(const Editor *editor, const Entry *entry) {
    return (int)(entry - editor->facts.entries);
}

Entry *editor_add_entry(Editor *editor, const char *name) {
    numbers_add(&editor->read_entries, editor->facts.entry_count);
    Entry *entry = &editor->facts.entries[editor->facts.entry_count++];
    entry->name = mem_text(name);
    editor->outcome->changes_schedule = true;
    return entry;
}

bool editor_save_entry(Editor *editor, const Entry *entry, Error *error) {
    numbers_add(&editor->changed_entries, editor_index_of(editor, entry));
    return store_save_entry(editor->store, editor->id, editor_index_of(editor, entry), entry,
                            error);
}

static bool read_players(Editor *editor, const Match *matches, int count, Error *error) {
    for (int i = 0; i < count; i++)
        if (!editor_entry(editor, matches[i].entries[0], error) ||
            (!match_is_bye(&matches[i]) && !editor_entry(editor, matches[i].entries[1], error)))
            return false;
    return true;
}

bool editor_load_match(Editor *editor, int number, Match *match, Error *error) {
    return store_load_match(editor->store, editor->id, number, match, error) &&
           read_players(editor, match, 1, error);
}

bool editor_find_match(Editor *editor, int number, Match *match, Error *error) {
    if (number > editor->match_count)
        return error_set(error, ERROR_NOT_FOUND, "no-such-match", ARG_NUMBER("match", number),
                         ARG_NUMBER("count", editor->match_count));
    if (!editor_load_match(editor, number, match, error))
        return false;
    if (match_is_bye(match))
        return error_set(error, ERROR_REFUSED, "match-is-bye", ARG_NUMBER("match", number),
                         ARG_TEXT("player", editor_name_at(editor, match, 0)));
    return match->ending != ENDING_CANCELLED ||
           error_set(error, ERROR_REFUSED,
                     match->ruling == ENDING_CANCELLED ? "match-was-not-begun"
                                                       : "match-is-cancelled",
                     ARG_NUMBER("match", number));
}

bool editor_check_players(Editor *editor, const Edit *edit, Error *error) {
    Match match = {0};
    if (!edit->players[0])
        return true;
    if (!edit->match)
        return error_set(error, ERROR_INPUT, "players-need-match");
    if (!editor_find_match(editor, edit->match, &match, error))
        return false;
    const char *first = editor_name_at(editor, &match, 0),
               *second = editor_name_at(editor, &match, 1);
    return (spelling_is_same_name(first, edit->players[0]) &&
            spelling_is_same_name(second, edit->players[1])) ||
           error_set(error, ERROR_REFUSED, "players-differ", ARG_NUMBER("match", match.number),
                     ARG_TEXT("first", first), ARG_TEXT("second", second),
                     ARG_TEXT("seen_first", edit->players[0]),
                     ARG_TEXT("seen_second", edit->players[1]));
}

bool editor_round(Editor *editor, int round, Matches *matches, Error *error) {
    return store_load_round(editor->store, editor->id, round, matches, error) &&
           read_players(editor, matches->items, matches->count, error);
}

bool editor_matches_of(Editor *editor, const Entry *entry, Matches *matches, Error *error) {
    return store_load_matches_of(editor->store, editor->id, editor_index_of(editor, entry), matches,
                                 error) &&
           read_players(editor, matches->items, matches->count, error);
}

bool editor_matches_after(Editor *editor, int number, Matches *matches, Error *error) {
    return store_load_matches_after(editor->store, editor->id, number, matches, error) &&
           read_players(editor, matches->items, matches->count, error);
}

bool editor_whole(Editor *editor, Tournament *whole, Error *error) {
    whole->rules = editor->facts.rules;
    return store_load_field(editor->store, editor->id, whole, error);
}

bool editor_is_finished(Editor *editor, bool *is_finished, Error *error) {
    Tournament whole = {0};
    bool done = editor_whole(editor, &whole, error);
    *is_finished = done && format_is_finished(&whole);
    tournament_free(&whole);
    return done;
}

bool editor_save_match(Editor *editor, const Match *match, Error *error) {
    if (match->number > editor->match_count) {
        editor->match_count = match->number;
        editor->last_round = match->round;
        editor->outcome->changes_schedule = true;
    }
    numbers_add(&editor->changed_matches, match->number);
    return store_save_match(editor->store, editor->id, match, error);
}

bool editor_retire_matches(Editor *editor, const Matches *last, Error *error) {
    editor->outcome->changes_schedule = true;
    for (int i = 0; i < last->count; i++)
        if (!store_retire_match(editor->store, editor->id, last->items[i].number, error))
            return false;
    return measure(editor, error);
}

bool editor_set_started_round(Editor *editor, int round, Error *error) {
    editor->facts.started_round = round;
    editor->outcome->changes_schedule = true;
    return store_set_started_round(editor->store, editor->id, round, error);
}

const char *editor_name_at(const Editor *editor, const Match *match, int side) {
    return editor->facts.entries[match->entries[side]].name;
}

static int side_named(const Editor *editor, const Match *match, const char *name) {
    for (int side = 0; side < SIDES; side++)
        if (strcmp(name, editor_name_at(editor, match, side)) == 0)
            return side;
    for (int side = 0; side < SIDES; side++)
        if (spelling_is_same_name(name, editor_name_at(editor, match, side)))
            return side;
    return NO_SIDE;
}

/* In another letter case, the word may be a player's name. */
static bool is_keyword(const Editor *editor, const Match *match, const char *word,
                       const char *keyword) {
    return strcmp(word, keyword) == 0 ||
           (strcasecmp(word, keyword) == 0 && side_named(editor, match, word) == NO_SIDE);
}

bool editor_find_side(const Editor *editor, const Match *match, const char *word, int *side,
                      Error *error) {
    *side = is_keyword(editor, match, word, "first")    ? 0
            : is_keyword(editor, match, word, "second") ? 1
                                                        : side_named(editor, match, word);
    return *side != NO_SIDE ||
           error_set(error, ERROR_NOT_FOUND, "not-in-match", ARG_NUMBER("match", match->number),
                     ARG_TEXT("first", editor_name_at(editor, match, 0)),
                     ARG_TEXT("second", editor_name_at(editor, match, 1)),
                     ARG_TEXT("player", word));
}

bool editor_read_result(const Editor *editor, const Match *match, const char *winner,
                        int black_side, Result *result, Error *error) {
    int side = NO_SIDE;
    if (is_keyword(editor, match, winner, "draw"))
        *result = RESULT_DRAW;
    else if (is_keyword(editor, match, winner, "none"))
        *result = RESULT_BOTH_LOSE;
    else if (editor_find_side(editor, match, winner, &side, error))
        *result = side == black_side ? RESULT_BLACK_WINS : RESULT_WHITE_WINS;
    else
        return error_wrap(error, "winner-unknown");
    return true;
}

Sentences *editor_consequences(Editor *editor) {
    editor->outcome->does_more = true;
    return &editor->outcome->notes;
}

bool editor_has_results(Editor *editor, bool *has, Error *error) {
    *has = editor->edits->begun.count > 0;
    return *has || store_has_results(editor->store, editor->id, has, error);
}

bool editor_record(Editor *editor, Correction correction, Error *error) {
    Buffer reason = {0};
    if (correction.reason) {
        correction.reason_code = NULL;
    } else {
        correction.reason_code =
            correction.reason_code ? correction.reason_code : "reason-organiser";
        words_say(&reason, ENGLISH, correction.reason_code);
        correction.reason = buffer_text(&reason);
    }
    bool recorded = store_add_correction(editor->store, editor->id, &correction, error);
    buffer_free(&reason);
    return recorded;
}
