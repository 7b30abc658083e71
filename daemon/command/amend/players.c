/* Amendments to the field: who comes, and who leaves. */
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/attendance.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/swiss/swiss.h"
#include "command/amend/aftermath.h"
#include "command/amend/amend.h"
#include "config/draft.h"

static bool change_status(Edit *edit, int index, EntryStatus status, const char *reason,
                          Error *error) {
    const Entry *entry = &edit->facts->entries[index];
    Correction correction = {.player = entry->name,
                             .field = "status",
                             .old_value = entry_status_names[entry->status],
                             .new_value = entry_status_names[status],
                             .reason = reason};
    attendance_set_status(edit->facts, index, status);
    return edit_note(edit, correction, error);
}

static bool check_has_room(const Edit *edit, Error *error) {
    const Tournament *facts = edit->facts;
    Format format = facts->rules.format;
    if (format == FORMAT_SWISS && !aftermath_check_untouched(edit, swiss_rounds(facts), error))
        return error_prefix(error, "no round is left to be paired, since ");
    if (attendance_takes_late_entry(facts))
        return true;
    if (format == FORMAT_KNOCKOUT)
        return error_input(error, "the bracket is drawn, and has no room for another player");
    return error_input(error, format == FORMAT_SWISS ? "no round is left to be paired"
                                                     : "a match has room for only two players");
}

static void describe(Entry *entry, const CommandArgs *order) {
    entry->is_checked_in = true;
    if (command_args_has(order, "rating"))
        entry->rating = order->rating;
    if (order->club) {
        free(entry->club);
        entry->club = mem_text(order->club);
    }
}

static bool bring_back(Edit *edit, int index, Error *error) {
    Entry *entry = &edit->facts->entries[index];
    if (entry->status == ENTRY_ACTIVE)
        return error_input(error, "%s is entered already", entry->name);
    if (entry->status != ENTRY_WITHDRAWN)
        return error_input(error, "%s is %s, and cannot come back", entry->name,
                           entry_status_names[entry->status]);
    if (!entry->is_paired && !check_has_room(edit, error))
        return false;
    describe(entry, edit->order);
    buffer_format(&edit->message, "%s is back.", entry->name);
    return change_status(edit, index, ENTRY_ACTIVE, NULL, error);
}

bool amend_enter(Edit *edit, Error *error) {
    const char *name = edit->order->player;
    int index = tournament_find_entry(edit->facts, name);
    if (index != NO_ENTRY)
        return bring_back(edit, index, error);
    if (edit->facts->entry_count >= DRAFT_MAX_PLAYERS)
        return error_input(error, "too many players; the limit is %d", DRAFT_MAX_PLAYERS);
    if (!check_has_room(edit, error))
        return false;
    describe(tournament_add_entry(edit->facts, name), edit->order);
    buffer_format(&edit->message, "%s is entered.", name);
    return true;
}

static bool leave(Edit *edit, EntryStatus status, int *index, Error *error) {
    Tournament *facts = edit->facts;
    if (!edit_find_entry(edit, edit->order->player, index, error))
        return false;
    const Entry *entry = &facts->entries[*index];
    if (entry->status == status || entry->status == ENTRY_DISQUALIFIED)
        return error_input(error, "%s is %s already", entry->name,
                           entry_status_names[entry->status]);
    /* A single match is between its two players whatever becomes of them. */
    if (facts->rules.format == FORMAT_MATCH && !format_pair(facts, error))
        return false;
    buffer_format(&edit->message, "%s is %s.", entry->name, entry_status_names[status]);
    return change_status(edit, *index, status, NULL, error);
}

bool amend_withdraw(Edit *edit, Error *error) {
    int index = NO_ENTRY;
    return leave(edit, ENTRY_WITHDRAWN, &index, error);
}

bool amend_disqualify(Edit *edit, Error *error) {
    int index = NO_ENTRY;
    const char *reason = edit->order->reason ? edit->order->reason : "disqualified";
    return leave(edit, ENTRY_DISQUALIFIED, &index, error) &&
           (format_traits(edit->facts->rules.format)->depends_on_results ||
            store_void_games_of(edit->store, edit->id, index, reason, error));
}

static Entry *find_person(Edit *edit, Error *error) {
    int index = NO_ENTRY;
    if (!edit_find_entry(edit, edit->order->player, &index, error))
        return NULL;
    Entry *entry = &edit->facts->entries[index];
    if (!entry->is_engine)
        return entry;
    error_input(error, "%s is an engine, not a person", entry->name);
    return NULL;
}

bool amend_check_in(Edit *edit, Error *error) {
    Entry *entry = find_person(edit, error);
    if (!entry)
        return false;
    if (entry->status != ENTRY_ACTIVE && !edit->order->undo)
        return error_input(error, "%s is %s%s", entry->name, entry_status_names[entry->status],
                           entry->status == ENTRY_WITHDRAWN ? "; `enter` brings a player back"
                                                            : "");
    entry->is_checked_in = !edit->order->undo;
    buffer_format(&edit->message, "%s is %schecked in.", entry->name,
                  entry->is_checked_in ? "" : "not ");
    return true;
}

bool amend_renew_link(Edit *edit, Error *error) {
    Entry *entry = find_person(edit, error);
    if (entry)
        entry->link_generation++;
    return entry != NULL;
}

/* Whoever is not due in round 1 is not missed. */
static bool is_missing(const Entry *entry) {
    return !entry->is_engine && !entry->is_checked_in && entry_is_present(entry, 1) &&
           !numbers_contain(&entry->bye_rounds, 1);
}

bool amend_close_check_in(Edit *edit, Error *error) {
    const Tournament *facts = edit->facts;
    int present = 0, missing = 0;
    for (int i = 0; i < facts->entry_count; i++) {
        if (is_missing(&facts->entries[i])) {
            buffer_format(
                &edit->message, "%s%s",
                missing++ ? ", " : "Not checked in, so withdrawn: ", facts->entries[i].name);
            if (!change_status(edit, i, ENTRY_WITHDRAWN, "not checked in", error))
                return false;
        }
        present += facts->entries[i].status == ENTRY_ACTIVE;
    }
    buffer_add(&edit->message, missing ? ". " : "");
    return present >= SIDES ||
           error_input(error, "it needs two players, and %d would be left after check-in", present);
}
