/* What a ladder makes of every edit, and its deadline. */
#include "arbiter/tournament/ladder/ladder.h"
#include "arbiter/tournament/format.h"
#include "tournament/edit/recount.h"

static bool is_ladder(const Editor *editor) {
    return format_traits(editor->facts.rules.format)->is_ladder;
}

bool ladder_check_edit(const Editor *editor, const Edit *edit, Error *error) {
    EditKind kind = edit->kind;
    bool needs_rounds = kind == EDIT_BYE || kind == EDIT_START_ROUND || kind == EDIT_SWAP ||
                        kind == EDIT_REPAIR || kind == EDIT_LINEUP;
    return !is_ladder(editor) || !needs_rounds ||
           error_set(error, ERROR_REFUSED, "ladder-has-no-rounds");
}

static bool check_only_engines(Editor *editor, Error *error) {
    int index = NO_ENTRY;
    if (!store_find_person(editor->store, editor->id, &index, error))
        return false;
    if (index == NO_ENTRY)
        return true;
    const Entry *person = editor_entry(editor, index, error);
    return person && error_set(error, ERROR_REFUSED, "ladder-is-for-engines",
                               ARG_TEXT("player", person->name));
}

/* The entries that the edit has read may have had their versions changed behind it. */
static bool find_replaced(Editor *editor, const Match *match, const Entry **replaced,
                          Error *error) {
    for (int side = 0; side < SIDES; side++) {
        Entry stored = {0};
        bool done =
            store_load_entry(editor->store, editor->id, match->entries[side], &stored, error);
        const Entry *entry = done ? editor_entry(editor, match->entries[side], error) : NULL;
        if (stored.version != match->versions[side])
            *replaced = entry;
        entry_free(&stored);
        if (!entry)
            return false;
    }
    return true;
}

static bool end_if_replaced(Editor *editor, const Edit *edit, int number, Error *error) {
    Match match;
    const Entry *replaced = NULL;
    if (!store_load_match(editor->store, editor->id, number, &match, error) ||
        (!match_is_over(&match) && !find_replaced(editor, &match, &replaced, error)))
        return false;
    if (!replaced)
        return true;
    if (edit->kind == EDIT_REOPEN)
        return error_set(error, ERROR_REFUSED, "version-was-replaced", ARG_NUMBER("match", number),
                         ARG_TEXT("player", replaced->name));
    if (edit->match == number)
        editor_warn(editor, "version-was-replaced", ARG_NUMBER("match", number),
                    ARG_TEXT("player", replaced->name));
    match.ending = match.ruling = score_games(&match.score) ? ENDING_CLOSED : ENDING_CANCELLED;
    return recount_match(editor, &match, error);
}

bool ladder_follow_edit(Editor *editor, const Edit *edit, Error *error) {
    if (!is_ladder(editor))
        return true;
    EditOutcome *outcome = editor->outcome;
    /* Whoever has lost a game from the count wants another. */
    outcome->changes_schedule |= editor->changed_matches.count || editor->changed_entries.count;
    if (!outcome->changes_schedule && !outcome->changes_settings)
        return true;
    Numbers unended = {0};
    bool done = check_only_engines(editor, error) &&
                store_list_unended_matches(editor->store, editor->id, &unended, error);
    for (int i = 0; done && i < unended.count; i++)
        done = end_if_replaced(editor, edit, unended.items[i], error);
    numbers_free(&unended);
    return done;
}

bool edit_freeze(Editor *editor, const Edit *edit, Error *error) {
    editor->outcome->changes_schedule = editor->outcome->needs_loading = true;
    editor_say(editor, edit->undo ? "ladder-thawed" : "ladder-frozen");
    return store_set_frozen(editor->store, editor->id, !edit->undo, error);
}
