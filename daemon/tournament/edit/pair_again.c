#include "tournament/edit/pair_again.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/tournament/format.h"
#include "arbiter/tournament/round.h"
#include "store/games/scorelines.h"

/* Such as "An - Bình" or "An (bye)", as corrections have it. */
static void add_pairing(const Editor *editor, const Match *match, Buffer *out) {
    if (match_is_bye(match))
        buffer_format(out, "%s (bye)", editor_name_at(editor, match, 0));
    else
        buffer_format(out, "%s - %s", editor_name_at(editor, match, 0),
                      editor_name_at(editor, match, 1));
}

static void add_pairings(const Editor *editor, const Matches *matches, Buffer *out) {
    for (int i = 0; i < matches->count; i++) {
        buffer_add(out, out->length ? "; " : "");
        add_pairing(editor, &matches->items[i], out);
    }
}

static bool is_in_progress(Editor *editor, const Match *match, bool *found, Error *error) {
    Scorelines games = {0};
    bool listed = store_list_match(editor->store, editor->id, match->number, &games, error);
    *found = numbers_contain(&editor->edits->begun, match->number);
    for (int i = 0; i < games.count; i++)
        *found |= games.items[i].has_actions;
    free(games.items);
    return listed;
}

bool match_check_untouched(Editor *editor, const Match *match, Error *error) {
    if (match_is_bye(match))
        return true;
    bool has_result = round_match_has_result(match), has_game = false;
    if (!has_result && !is_in_progress(editor, match, &has_game, error))
        return false;
    return (!has_result && !has_game) ||
           error_set(error, ERROR_REFUSED, has_result ? "round-has-result" : "round-has-game",
                     ARG_NUMBER("round", match->round), ARG_NUMBER("match", match->number),
                     ARG_TEXT("first", editor_name_at(editor, match, 0)),
                     ARG_TEXT("second", editor_name_at(editor, match, 1)));
}

bool round_check_untouched(Editor *editor, int round, Error *error) {
    Matches matches = {0};
    bool is_untouched = editor_round(editor, round, &matches, error);
    for (int i = 0; is_untouched && i < matches.count; i++)
        is_untouched = match_check_untouched(editor, &matches.items[i], error);
    free(matches.items);
    return is_untouched;
}

bool round_check_unstarted(const Editor *editor, int round, Error *error) {
    return !editor->facts.rules.rounds_by_hand || round_waits(&editor->facts, round) ||
           error_set(error, ERROR_REFUSED, "round-was-started", ARG_NUMBER("round", round));
}

static bool record_pairings(Editor *editor, const Edit *edit, const Matches *matches,
                            Error *error) {
    Buffer pairings = {0};
    buffer_format(&pairings, "round %d", editor->last_round);
    add_pairings(editor, matches, &pairings);
    Correction correction = {
        .field = "pairings", .old_value = pairings.data, .reason = edit->reason};
    bool recorded = editor_record(editor, correction, error);
    buffer_free(&pairings);
    return recorded;
}

static bool is_moved(const Editor *editor, const Match *match) {
    const Entry *entries = editor->facts.entries;
    return !match_is_bye(match) && !entries[match->entries[0]].is_engine &&
           !entries[match->entries[1]].is_engine &&
           match->is_on_paper != editor->facts.rules.on_paper;
}

/* What the organiser has arranged by hand goes with the round, whose players have been read. */
static bool note_discarded(Editor *editor, const Matches *matches, Error *error) {
    int round = editor->last_round, moved = 0;
    Matches swapped = {0};
    Buffer pairings = {0};
    bool done = store_load_swapped(editor->store, editor->id, round, &swapped, error);
    add_pairings(editor, &swapped, &pairings);
    if (swapped.count)
        editor_warn(editor, "swaps-discarded", ARG_NUMBER("round", round),
                    ARG_TEXT("pairings", pairings.data));
    for (int i = 0; i < matches->count; i++)
        moved += is_moved(editor, &matches->items[i]);
    if (moved)
        editor_warn(editor, "paper-discarded", ARG_NUMBER("round", round));
    buffer_free(&pairings);
    free(swapped.items);
    return done;
}

bool round_take_last(Editor *editor, const Edit *edit, Error *error) {
    int round = editor->last_round;
    Matches matches = {0};
    editor->outcome->does_more |= edit->kind != EDIT_REPAIR;
    bool done =
        editor_round(editor, round, &matches, error) && note_discarded(editor, &matches, error) &&
        record_pairings(editor, edit, &matches, error) &&
        editor_retire_matches(editor, &matches, error) &&
        (editor->facts.started_round < round || editor_set_started_round(editor, round - 1, error));
    free(matches.items);
    return done;
}

bool round_pair_again(Editor *editor, const Edit *edit, Error *error) {
    editor_say(editor, "round-paired-again", ARG_NUMBER("round", editor->last_round));
    editor->outcome->round_paired_again = editor->last_round;
    return round_take_last(editor, edit, error);
}

bool round_pair_again_if_untouched(Editor *editor, const Edit *edit, Error *error) {
    if (round_check_untouched(editor, editor->last_round, error))
        return round_pair_again(editor, edit, error);
    sentences_add(&editor->outcome->notes, "pairings-stay",
                  ARG_SENTENCE("cause", &error->sentence));
    return error->kind == ERROR_REFUSED;
}

bool round_pair_all_again(Editor *editor, const Edit *edit, Error *error) {
    if (!editor->last_round)
        return true;
    editor_say(editor, "all-paired-again");
    editor->outcome->round_paired_again = 1;
    while (editor->last_round)
        if (!round_take_last(editor, edit, error))
            return false;
    return true;
}

static bool fits_round(const Editor *editor, const Tournament *round, int index) {
    const Entry *entry = &editor->facts.entries[index];
    const Match *match = round_match_of(round, editor->last_round, index);
    if (!match || !entry_is_present(entry, editor->last_round))
        return !match && !entry_is_present(entry, editor->last_round);
    int side = match_side_of(match, index);
    return !match_has_defaulted(match, side) &&
           !numbers_contain(&entry->avoids, match->entries[1 - side]);
}

static bool fits_changed_entries(Editor *editor, bool *fits, Error *error) {
    Matches matches = {0};
    bool done = store_load_round(editor->store, editor->id, editor->last_round, &matches, error);
    Tournament round = {.matches = matches.items, .match_count = matches.count};
    for (int i = 0; done && *fits && i < editor->changed_entries.count; i++)
        *fits = fits_round(editor, &round, editor->changed_entries.items[i]);
    free(matches.items);
    return done;
}

/* After its first round, a bracket says who plays. */
bool round_follow_entries(Editor *editor, const Edit *edit, Error *error) {
    const FormatTraits *traits = format_traits(editor->facts.rules.format);
    int round = editor->last_round;
    bool fits = true;
    if (!traits->depends_on_results || (traits->has_bracket && round > 1) ||
        !round_waits(&editor->facts, round) || editor->facts.is_ended ||
        editor->outcome->round_paired_again || !editor->changed_entries.count)
        return true;
    return fits_changed_entries(editor, &fits, error) &&
           (fits || round_pair_again_if_untouched(editor, edit, error));
}

bool round_change_pairing(Editor *editor, const Edit *edit, const Match *match, const Match *before,
                          Error *error) {
    Buffer old = {0}, new = {0};
    add_pairing(editor, before, &old);
    add_pairing(editor, match, &new);
    Correction correction = {.match = match->number,
                             .field = "pairing",
                             .old_value = old.data,
                             .new_value = new.data,
                             .reason = edit->reason};
    editor->outcome->changes_schedule = true;
    bool done = store_retire_match(editor->store, editor->id, match->number, error) &&
                editor_save_match(editor, match, error) && editor_record(editor, correction, error);
    buffer_free(&old);
    buffer_free(&new);
    return done;
}

static bool has_same_players(const Match *a, const Match *b) {
    return match_side_of(a, b->entries[0]) != NO_SIDE && match_side_of(a, b->entries[1]) != NO_SIDE;
}

static bool is_of_club(const Tournament *whole, const Match *match, int entry) {
    for (int side = 0; side < SIDES && match->entries[side] != NO_ENTRY; side++)
        if (strcmp(whole->entries[match->entries[side]].club, whole->entries[entry].club) == 0)
            return true;
    return false;
}

/* A tie that is still between the same teams keeps its line-ups. */
static bool stays(const Tournament *whole, const Match *due, const Match *paired) {
    if (!whole->rules.boards)
        return has_same_players(due, paired);
    return match_is_bye(due) == match_is_bye(paired) &&
           is_of_club(whole, due, paired->entries[0]) &&
           (match_is_bye(paired) || is_of_club(whole, due, paired->entries[1]));
}

static bool follow_match(Editor *editor, const Edit *edit, Match due, const Match *paired,
                         Error *error) {
    if (!match_check_untouched(editor, paired, error))
        return false;
    for (int side = 0; side < (match_is_bye(&due) ? 1 : SIDES); side++)
        if (!editor_entry(editor, due.entries[side], error))
            return false;
    if (is_moved(editor, paired) && !match_is_bye(&due))
        due.is_on_paper = paired->is_on_paper && !editor->facts.entries[due.entries[0]].is_engine &&
                          !editor->facts.entries[due.entries[1]].is_engine;
    Buffer old = {0}, new = {0};
    add_pairing(editor, paired, &old);
    add_pairing(editor, &due, &new);
    editor_warn(editor, "bracket-follows", ARG_NUMBER("match", due.number),
                ARG_NUMBER("round", due.round), ARG_TEXT("before", old.data),
                ARG_TEXT("after", new.data));
    buffer_free(&old);
    buffer_free(&new);
    return round_change_pairing(editor, edit, &due, paired, error);
}

static bool has_same_shape(const Tournament *due, const Matches *paired) {
    int last = paired->items[paired->count - 1].number, round = paired->items[0].round;
    return due->match_count >= last && due->matches[last - 1].round == round &&
           (due->match_count == last || due->matches[last].round > round);
}

bool round_follow_bracket(Editor *editor, const Edit *edit, Error *error) {
    Matches paired = {0};
    Tournament due = {0};
    bool done = editor_round(editor, editor->last_round, &paired, error) &&
                editor_whole(editor, &due, error);
    due.is_ended = false;
    if (done)
        tournament_keep_matches(&due, editor->match_count - paired.count);
    done = done && format_pair(&due, error);
    if (done && !has_same_shape(&due, &paired))
        done = round_check_untouched(editor, editor->last_round, error) &&
               round_pair_again(editor, edit, error);
    else
        for (const Match *match = paired.items; done && match < paired.items + paired.count;
             match++)
            done = stays(&due, &due.matches[match->number - 1], match) ||
                   follow_match(editor, edit, due.matches[match->number - 1], match, error);
    tournament_free(&due);
    free(paired.items);
    return done;
}
