/* Edits that put the list of players right: a wrong name, or an entry that was a mistake. */
#include "store/names.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/tournament/format.h"
#include "arbiter/tournament/round.h"
#include "config/spelling.h"
#include "register/register.h"
#include "tournament/edit/pair_again.h"
#include "tournament/edit/teams/teams.h"

static bool rename_entry(Editor *editor, const Entry *entry, const char *name, Error *error) {
    Numbers *tournaments = &editor->outcome->renamed_in;
    if (strcmp(entry->name, name) == 0)
        return error_set(error, ERROR_REFUSED, "has-that-name", ARG_TEXT("player", name));
    Correction correction = {
        .player = name, .field = "name", .old_value = entry->name, .new_value = name};
    if (!store_rename_player(editor->store, editor->id, editor_index_of(editor, entry), name,
                             tournaments, error) ||
        !editor_record(editor, correction, error))
        return false;
    editor_say(editor, "player-renamed", ARG_TEXT("player", entry->name), ARG_TEXT("name", name));
    if (tournaments->count > 1)
        editor_warn(editor, "renamed-elsewhere", ARG_NUMBER("count", tournaments->count - 1));
    return register_match_entries(editor->store, editor->id, NULL, error) &&
           editor_refresh(editor, error);
}

bool edit_rename(Editor *editor, const Edit *edit, Error *error) {
    const Entry *entry = editor_find_entry(editor, edit->player, error);
    bool may_be_team = !entry && error->kind == ERROR_NOT_FOUND && editor->facts.rules.boards;
    char *name = spelling_single_spaces(edit->name);
    bool done = may_be_team ? teams_rename(editor, edit->player, name, error)
                            : entry && rename_entry(editor, entry, name, error);
    free(name);
    return done;
}

bool entries_check_can_move(Editor *editor, int first, Error *error) {
    const Numbers *begun = &editor->edits->begun;
    for (int i = 0; i < begun->count; i++) {
        Match match;
        if (!store_load_match(editor->store, editor->id, begun->items[i], &match, error))
            return false;
        if (match.entries[0] >= first || match.entries[1] >= first)
            return error_set(error, ERROR_REFUSED, "entries-are-playing",
                             ARG_NUMBER("match", match.number));
    }
    return true;
}

static bool refuse_removal(const Entry *entry, const Match *match, Error *error) {
    return error_set(error, ERROR_REFUSED,
                     match_is_bye(match) ? "entry-has-bye" : "entry-has-result",
                     ARG_TEXT("player", entry->name), ARG_NUMBER("match", match->number),
                     ARG_NUMBER("round", match->round));
}

/* Whether all the entry's matches can go by pairing again: those of the last round, or of a
 * schedule that is made in advance. */
static bool can_pair_again(Editor *editor, const Matches *matches, bool *can, Error *error) {
    const FormatTraits *traits = format_traits(editor->facts.rules.format);
    if (!traits->depends_on_results) {
        bool has_results = false;
        bool done = editor_has_results(editor, &has_results, error);
        *can = !has_results && (traits->is_one_match || !editor->facts.started_round);
        return done;
    }
    int round = editor->last_round;
    error->kind = ERROR_REFUSED;
    *can = matches->items[0].round == round && round_check_unstarted(editor, round, error) &&
           round_check_untouched(editor, round, error);
    return *can || error->kind == ERROR_REFUSED;
}

/* The other matches keep their numbers and their players. */
static bool give_opponent_a_bye(Editor *editor, const Edit *edit, const Entry *entry,
                                const Match *match, Error *error) {
    const FormatTraits *traits = format_traits(editor->facts.rules.format);
    int other = 1 - match_side_of(match, editor_index_of(editor, entry));
    if (match_is_bye(match) || (traits->depends_on_results && match_has_defaulted(match, other)))
        return refuse_removal(entry, match, error);
    Match bye = {.number = match->number,
                 .round = match->round,
                 .group = match->group,
                 .entries = {match->entries[other], NO_ENTRY},
                 .rules = editor->facts.rules.match,
                 .bye = traits->depends_on_results ? BYE_ALLOCATED : BYE_REST,
                 .bye_points = traits->counts_rounds ? editor->facts.rules.points.win : 0};
    editor_warn(editor, "opponent-has-bye", ARG_TEXT("player", editor_name_at(editor, &bye, 0)),
                ARG_NUMBER("round", bye.round));
    return round_change_pairing(editor, edit, &bye, match, error);
}

static bool leave_schedule(Editor *editor, const Edit *edit, const Entry *entry,
                           const Matches *matches, Error *error) {
    for (int i = 0; i < matches->count; i++)
        if (!match_check_untouched(editor, &matches->items[i], error))
            return error->kind == ERROR_REFUSED && refuse_removal(entry, &matches->items[i], error);
    bool pairs_again = false;
    if (matches->count && !can_pair_again(editor, matches, &pairs_again, error))
        return false;
    if (matches->count && editor->facts.rules.boards && !(pairs_again && edit->team))
        return error_set(error, ERROR_REFUSED, "entry-is-in-tie",
                         ARG_TEXT("player", edit->team ? edit->team : entry->name),
                         ARG_NUMBER("round", matches->items[0].round));
    if (pairs_again)
        return format_traits(editor->facts.rules.format)->depends_on_results
                   ? round_pair_again(editor, edit, error)
                   : round_pair_all_again(editor, edit, error);
    for (int i = 0; i < matches->count; i++)
        if (!give_opponent_a_bye(editor, edit, entry, &matches->items[i], error))
            return false;
    return true;
}

bool edit_remove(Editor *editor, const Edit *edit, Error *error) {
    const Entry *entry = editor_find_entry(editor, edit->player, error);
    if (!entry)
        return false;
    int index = editor_index_of(editor, entry);
    EditOutcome *outcome = editor->outcome;
    outcome->changes_schedule = outcome->moves_entries = outcome->changes_engines = true;
    editor_say(editor, "player-taken-out", ARG_TEXT("player", entry->name));
    Matches matches = {0};
    bool done =
        (!editor->facts.rules.boards || edit->team || teams_release_player(editor, entry, error)) &&
        editor_matches_of(editor, entry, &matches, error) &&
        leave_schedule(editor, edit, entry, &matches, error) &&
        entries_check_can_move(editor, index, error) &&
        editor_record(editor, (Correction){.field = "entry", .old_value = entry->name}, error) &&
        store_remove_entry(editor->store, editor->id, index, entry->name, error) &&
        editor_refresh(editor, error);
    free(matches.items);
    return done;
}
