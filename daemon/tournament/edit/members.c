/* Edits that say which member of the register an entry is. */
#include "store/register/members.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "config/spelling.h"
#include "store/names.h"
#include "tournament/edit/editor.h"

enum { MAX_FIELD_BY_SIGN_UP = 2000 };

static bool check_takes_sign_up(const Editor *editor, Error *error) {
    if (!editor->facts.rules.sign_up || editor->match_count || editor->facts.is_ended)
        return error_set(error, ERROR_REFUSED, "sign-up-closed");
    return editor->facts.entry_count < MAX_FIELD_BY_SIGN_UP ||
           error_set(error, ERROR_REFUSED, "sign-up-full",
                     ARG_NUMBER("limit", MAX_FIELD_BY_SIGN_UP));
}

static bool check_not_entered(Editor *editor, const Member *member, Error *error) {
    int index = NO_ENTRY;
    return store_find_entry_of_member(editor->store, editor->id, member->id, &index, error) &&
           (index == NO_ENTRY ||
            error_set(error, ERROR_REFUSED, "already-entered", ARG_TEXT("player", member->name)));
}

/* A namesake may have been entered before the register had to tell the two apart. To free(). */
static char *free_name_for(Editor *editor, const Member *member, Error *error) {
    int namesake = NO_ENTRY;
    if (!store_find_entry_alike(editor->store, editor->id, member->name, &namesake, error))
        return NULL;
    return namesake == NO_ENTRY ? mem_text(member->name)
                                : mem_format("%s #%" PRId64, member->name, member->id);
}

/* He may sign up from home, so it is no check-in. */
static bool enter_member(Editor *editor, const Member *member, Error *error) {
    char *name = free_name_for(editor, member, error);
    Edit enter = {EDIT_ENTER, .player = name, .club = member->club, .rating = &member->rating};
    Entry *entry =
        name && edit_enter(editor, &enter, error) ? editor_find_entry(editor, name, error) : NULL;
    free(name);
    if (!entry)
        return false;
    entry->is_checked_in = false;
    details_copy(entry->details, member->details);
    editor->outcome->signed_up = mem_text(entry->name);
    editor->outcome->member_link = member->link;
    return editor_save_entry(editor, entry, error) &&
           store_give_entry(editor->store, editor->id, editor_index_of(editor, entry), member->id,
                            error);
}

static bool find_or_add(Editor *editor, const Edit *edit, Member *member, Error *error) {
    if (edit->member)
        return store_load_member(editor->store, edit->member, member, error) &&
               (member->id || error_set(error, ERROR_NO_TOKEN, "needs-valid-link")) &&
               check_not_entered(editor, member, error);
    char *name = spelling_single_spaces(edit->player);
    bool done = store_add_newcomer(editor->store, name, edit->club, member, error);
    free(name);
    return done;
}

bool edit_sign_up(Editor *editor, const Edit *edit, Error *error) {
    Member member = {0};
    bool done = check_takes_sign_up(editor, error) && find_or_add(editor, edit, &member, error) &&
                enter_member(editor, &member, error);
    member_free(&member);
    return done;
}

static bool check_may_be_one(const Member *member, const Member *into, Error *error) {
    if (member->id == into->id)
        return error_set(error, ERROR_REFUSED, "merge-needs-two", ARG_TEXT("player", member->name));
    if (member->is_engine != into->is_engine)
        return error_set(error, ERROR_REFUSED, "merge-mixes-kinds");
    return !member->details[DETAIL_ID] || !into->details[DETAIL_ID] ||
           error_set(error, ERROR_REFUSED, "merge-has-two-ids", ARG_TEXT("player", member->name),
                     ARG_TEXT("other", into->name));
}

/* His versions would get new numbers. */
static bool check_not_in_ladder(Editor *editor, const Member *member, Error *error) {
    bool is_in = false;
    return store_is_in_ladder(editor->store, member->id, &is_in, error) &&
           (!is_in || error_set(error, ERROR_REFUSED, "ladder-keeps-versions",
                                ARG_TEXT("player", member->name)));
}

bool edit_merge_players(Editor *editor, const Edit *edit, Error *error) {
    Member member = {0}, into = {0};
    Numbers *tournaments = &editor->outcome->renamed_in;
    bool done = store_find_member(editor->store, edit->player, &member, error) &&
                store_find_member(editor->store, edit->other, &into, error) &&
                check_may_be_one(&member, &into, error) &&
                check_not_in_ladder(editor, &member, error) &&
                store_merge_members(editor->store, &member, &into, tournaments, error);
    if (done)
        editor_say(editor, "players-merged", ARG_TEXT("player", member.name),
                   ARG_TEXT("into", into.name), ARG_NUMBER("count", tournaments->count));
    member_free(&member);
    member_free(&into);
    return done && editor_refresh(editor, error);
}

/* The other member whose name that is in the register, or else a new one. */
static bool give_to_other(Editor *editor, int index, const Member *former, const char *name,
                          Error *error) {
    Member other;
    if (!store_find_member(editor->store, name, &other, error) && error->kind == ERROR_SYSTEM)
        return false;
    bool is_known = other.id && other.id != former->id && other.is_engine == former->is_engine;
    if (is_known)
        editor_warn(editor, "split-to-member", ARG_TEXT("player", other.name));
    bool done = is_known ? check_not_entered(editor, &other, error) &&
                               store_give_entry(editor->store, editor->id, index, other.id, error)
                         : store_split_entry(editor->store, editor->id, index, name, error);
    member_free(&other);
    return done;
}

/* A link that came by merging may be that of the very person who is split off again. */
static bool shut_out_links(Editor *editor, const Member *former, Error *error) {
    bool had_merged = false;
    if (!former->id || former->is_engine)
        return true;
    if (!store_drop_merged_links(editor->store, former->id, &had_merged, error))
        return false;
    editor_warn(editor, "split-keeps-link", ARG_TEXT("player", former->name));
    if (had_merged)
        editor_warn(editor, "split-drops-merged-links", ARG_TEXT("player", former->name));
    return true;
}

/* By its own name, or by its player's in the register. */
static const Entry *find_entry_or_member(Editor *editor, const char *name, Error *error) {
    const Entry *entry = editor_find_entry(editor, name, error);
    Member member = {0};
    int index = NO_ENTRY;
    if (!entry && error->kind == ERROR_NOT_FOUND &&
        store_find_member(editor->store, name, &member, error) &&
        store_find_entry_of_member(editor->store, editor->id, member.id, &index, error) &&
        index != NO_ENTRY)
        entry = editor_entry(editor, index, error);
    member_free(&member);
    return entry;
}

bool edit_split_player(Editor *editor, const Edit *edit, Error *error) {
    const Entry *entry = find_entry_or_member(editor, edit->player, error);
    if (!entry)
        return false;
    int index = editor_index_of(editor, entry);
    char *name = spelling_single_spaces(edit->name);
    Member former = {0};
    Correction correction = {
        .player = name, .field = "name", .old_value = entry->name, .new_value = name};
    editor_say(editor, "player-split", ARG_TEXT("player", entry->name), ARG_TEXT("name", name));
    bool done = store_load_member_of_entry(editor->store, editor->id, index, &former, error) &&
                shut_out_links(editor, &former, error) &&
                store_hand_over_entry(editor->store, editor->id, index, name, error) &&
                give_to_other(editor, index, &former, name, error) &&
                store_settle_split_id(editor->store, editor->id, index, former.id, error) &&
                editor_record(editor, correction, error) && editor_refresh(editor, error);
    member_free(&former);
    free(name);
    return done;
}
