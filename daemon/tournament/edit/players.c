/* Edits to the field: who comes, and who leaves. */
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/attendance.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/groups.h"
#include "arbiter/tournament/round.h"
#include "arbiter/tournament/swiss/swiss.h"
#include "arbiter/tournament/teams/tie.h"
#include "config/spelling.h"
#include "register/register.h"
#include "tournament/config_diff.h"
#include "tournament/edit/pair_again.h"
#include "tournament/edit/recount.h"
#include "tournament/edit/teams/ties.h"

static const FormatTraits *traits_of(const Editor *editor) {
    return format_traits(editor->facts.rules.format);
}

static bool refuse_status(const char *code, const Entry *entry, Error *error) {
    return error_set(error, ERROR_REFUSED, code, ARG_TEXT("player", entry->name),
                     ARG_CODE("status", entry_status_codes[entry->status]));
}

/* A round that waits is paired again instead, and a tie that has not begun gets another line-up. */
static bool is_lost_by_leaving(Editor *editor, const Match *match) {
    const TournamentRules *rules = &editor->facts.rules;
    if (rules->boards)
        return match_is_over(match) &&
               !ties_check_unbegun(editor, tie_number(rules, match->number), &(Error){0});
    bool follows = traits_of(editor)->depends_on_results &&
                   round_waits(&editor->facts, match->round) &&
                   (!traits_of(editor)->has_bracket || match->round == 1);
    return match_is_over(match) && !follows;
}

static bool set_status(Editor *editor, Entry *entry, EntryStatus status, Error *error) {
    entry->status = status;
    editor->outcome->changes_schedule = true;
    Matches matches = {0};
    int lost = 0;
    bool done = editor_save_entry(editor, entry, error) &&
                editor_matches_of(editor, entry, &matches, error);
    for (int i = 0; done && i < matches.count; i++) {
        Match *match = &matches.items[i];
        MatchEnding before = match->ending;
        attendance_follow(&editor->facts, match, editor_index_of(editor, entry));
        lost += match->ending != before && is_lost_by_leaving(editor, match);
        done = match->ending == before || recount_match(editor, match, error);
    }
    free(matches.items);
    if (lost && status != ENTRY_ACTIVE && status != ENTRY_EXCLUDED)
        editor_warn(
            editor,
            status == ENTRY_DISQUALIFIED && !traits_of(editor)->depends_on_results
                ? (editor->facts.rules.boards ? "leaver-loses-boards" : "leaver-loses-games")
                : "leaver-forfeits",
            ARG_TEXT("player", entry->name), ARG_NUMBER("count", lost));
    return done;
}

static bool record_status(Editor *editor, Entry *entry, EntryStatus status, Correction why,
                          Error *error) {
    why.player = entry->name;
    why.field = "status";
    why.old_value = entry_status_names[entry->status];
    why.new_value = entry_status_names[status];
    return editor_record(editor, why, error) && set_status(editor, entry, status, error);
}

/* A file is its own record. */
static bool change_status(Editor *editor, const Edit *edit, Entry *entry, EntryStatus status,
                          Error *error) {
    return edit->is_from_file
               ? set_status(editor, entry, status, error)
               : record_status(editor, entry, status, (Correction){.reason = edit->reason}, error);
}

static bool check_takes_entry(Editor *editor, const Tournament *whole, Error *error) {
    const FormatTraits *traits = traits_of(editor);
    if (traits->counts_rounds && !round_check_untouched(editor, swiss_rounds(whole), error))
        return error_wrap(error, "no-round-left-since");
    return attendance_takes_late_entry(whole) ||
           error_set(error, ERROR_REFUSED,
                     traits->has_bracket     ? "bracket-is-drawn"
                     : traits->counts_rounds ? "no-round-left"
                                             : "match-is-full");
}

/* A schedule that is made in advance may be too long to read for this. */
static bool check_has_room(Editor *editor, int players, Error *error) {
    const FormatTraits *traits = traits_of(editor);
    if (editor->facts.is_ended)
        return error_set(error, ERROR_REFUSED, "tournament-was-ended");
    if (!format_check_size(&editor->facts.rules, players, error)) {
        error->kind = ERROR_REFUSED;
        return false;
    }
    if (traits->takes_late_entries && !traits->depends_on_results)
        return true;
    Tournament whole = {0};
    bool has_room = editor_whole(editor, &whole, error) && check_takes_entry(editor, &whole, error);
    tournament_free(&whole);
    return has_room;
}

static bool check_can_return(Editor *editor, const Entry *entry, Error *error) {
    Matches matches = {0};
    bool can = editor_matches_of(editor, entry, &matches, error) &&
               (matches.count || check_has_room(editor, editor->facts.entry_count, error));
    free(matches.items);
    return can;
}

static bool read_details(Entry *entry, const Edit *edit, Error *error) {
    for (int kind = 0; kind < DETAIL_KINDS; kind++) {
        PlayerConfig given = {0};
        if (!edit->details[kind])
            continue;
        if (!option_set(option_slot(option_find(SECTION_HUMAN, detail_names[kind]), &given, ""),
                        edit->details[kind], error))
            return false;
        free(entry->details[kind]);
        entry->details[kind] = given.details[kind];
    }
    return true;
}

static bool describe(Entry *entry, const Edit *edit, Error *error) {
    entry->is_checked_in |= !edit->is_from_file;
    if (edit->rating)
        entry->rating = *edit->rating;
    if (edit->club) {
        free(entry->club);
        entry->club = mem_text(edit->club);
    }
    return read_details(entry, edit, error);
}

static bool bring_back(Editor *editor, const Edit *edit, Entry *entry, Error *error) {
    if (entry->status == ENTRY_ACTIVE)
        return error_set(error, ERROR_REFUSED, "already-entered", ARG_TEXT("player", entry->name));
    if (entry->status != ENTRY_WITHDRAWN)
        return refuse_status("cannot-come-back", entry, error);
    if (!check_can_return(editor, entry, error) || !describe(entry, edit, error))
        return false;
    editor_say(editor, "player-is-back", ARG_TEXT("player", entry->name));
    return change_status(editor, edit, entry, ENTRY_ACTIVE, error) &&
           ((!edit->club && !edit->details[DETAIL_ID]) ||
            register_follow_club(editor->store, editor->id, editor_index_of(editor, entry), error));
}

static bool read_group(const Editor *editor, const char *text, Entry *entry, Error *error) {
    int groups = editor->facts.rules.groups;
    PlayerConfig given = {0};
    if (text && !groups)
        return error_set(error, ERROR_REFUSED, "key-needs-other", ARG_TEXT("key", "group"),
                         ARG_TEXT("other", "groups"));
    if (text &&
        !option_set(option_slot(option_find(SECTION_HUMAN, "group"), &given, ""), text, error))
        return false;
    entry->group = given.group;
    return given.group <= groups ||
           error_set(error, ERROR_INPUT, "no-such-group", ARG_TEXT("player", entry->name),
                     ARG_TEXT("group", text), ARG_TEXT("last", group_name(groups)));
}

bool edit_enter(Editor *editor, const Edit *edit, Error *error) {
    Entry *entry = editor_find_entry(editor, edit->player, error);
    if (entry || error->kind != ERROR_NOT_FOUND)
        return entry && bring_back(editor, edit, entry, error);
    if (editor->facts.entry_count >= DRAFT_MAX_PLAYERS)
        return error_set(error, ERROR_REFUSED, "field-is-full",
                         ARG_NUMBER("limit", DRAFT_MAX_PLAYERS));
    if (!check_has_room(editor, editor->facts.entry_count + 1, error))
        return false;
    char *name = spelling_single_spaces(edit->player);
    entry = editor_add_entry(editor, name);
    free(name);
    editor_say(editor, "player-entered", ARG_TEXT("player", entry->name));
    return describe(entry, edit, error) && read_group(editor, edit->group, entry, error) &&
           submissions_enter_author(editor, entry, error) &&
           editor_save_entry(editor, entry, error) &&
           register_match_entries(editor->store, editor->id, &editor->outcome->notes, error);
}

/* A single match is between its two players whatever becomes of them. */
static bool pair_single_match(Editor *editor, Error *error) {
    if (!traits_of(editor)->is_one_match || editor->match_count)
        return true;
    Tournament whole = {0};
    bool done = editor_whole(editor, &whole, error) && format_pair(&whole, error) &&
                editor_save_match(editor, &whole.matches[0], error);
    tournament_free(&whole);
    return done;
}

static Entry *find_leaver(Editor *editor, const Edit *edit, EntryStatus status, Error *error) {
    Entry *entry = editor_find_entry(editor, edit->player, error);
    if (entry && (entry->status == status || entry->status == ENTRY_DISQUALIFIED)) {
        refuse_status("already-out", entry, error);
        return NULL;
    }
    if (!entry || !pair_single_match(editor, error))
        return NULL;
    editor_say(editor, "player-left", ARG_TEXT("player", entry->name),
               ARG_CODE("status", entry_status_codes[status]));
    return entry;
}

bool edit_withdraw(Editor *editor, const Edit *edit, Error *error) {
    Entry *entry = find_leaver(editor, edit, ENTRY_WITHDRAWN, error);
    return entry && change_status(editor, edit, entry, ENTRY_WITHDRAWN, error);
}

/* Each match is saved, since its score changes even if it was cancelled before. */
static bool void_games(Editor *editor, const Entry *entry, const Matches *matches, Correction why,
                       Error *error) {
    int games = 0;
    for (int i = 0; i < matches->count; i++)
        if (!store_void_match(editor->store, editor->id, matches->items[i].number, &games, error) ||
            !editor_save_match(editor, &matches->items[i], error))
            return false;
    char *count = mem_format("%d", games);
    why.player = entry->name;
    why.field = "games";
    why.old_value = count;
    why.new_value = "void";
    bool recorded = editor_record(editor, why, error);
    free(count);
    return recorded;
}

static bool disqualify(Editor *editor, const Edit *edit, Entry *entry, Error *error) {
    Matches matches = {0};
    Correction why = {.reason = edit->reason, .reason_code = "reason-disqualified"};
    bool done = traits_of(editor)->depends_on_results ||
                (editor_matches_of(editor, entry, &matches, error) &&
                 void_games(editor, entry, &matches, why, error));
    free(matches.items);
    return done && change_status(editor, edit, entry, ENTRY_DISQUALIFIED, error);
}

/* With `undo` the player comes back, though games that were voided stay so. */
bool edit_disqualify(Editor *editor, const Edit *edit, Error *error) {
    Entry *entry = edit->undo ? editor_find_entry(editor, edit->player, error)
                              : find_leaver(editor, edit, ENTRY_DISQUALIFIED, error);
    if (!entry || !edit->undo)
        return entry && disqualify(editor, edit, entry, error);
    if (entry->status != ENTRY_DISQUALIFIED)
        return refuse_status("player-is-out", entry, error);
    editor_say(editor, "player-is-back", ARG_TEXT("player", entry->name));
    return change_status(editor, edit, entry, ENTRY_ACTIVE, error);
}

static bool start_afresh(Editor *editor, Matches *matches, Error *error) {
    for (int i = 0; i < matches->count; i++) {
        Match *match = &matches->items[i];
        match->ending = match->ruling = ENDING_NONE;
        if (!match_is_bye(match) && !recount_match(editor, match, error))
            return false;
    }
    return true;
}

bool edit_replay(Editor *editor, const Edit *edit, Error *error) {
    const Entry *entry = editor_find_entry(editor, edit->player, error);
    if (!entry)
        return edit->is_from_file && error_wrap(error, "in", ARG_TEXT("place", "--replay"));
    if (!edit->is_from_file)
        editor_say(editor, "player-replays", ARG_TEXT("player", entry->name));
    if (traits_of(editor)->depends_on_results)
        return error_set(error, ERROR_REFUSED, "replay-breaks-rounds",
                         ARG_TEXT("format", format_names[editor->facts.rules.format]));
    Matches matches = {0};
    bool done = editor_matches_of(editor, entry, &matches, error) &&
                void_games(editor, entry, &matches, (Correction){.reason_code = "reason-replayed"},
                           error) &&
                start_afresh(editor, &matches, error);
    free(matches.items);
    return done;
}

static bool set_row(Editor *editor, const Entry *entry, const char *key, const char *value,
                    Error *error) {
    return store_set_setting(editor->store, editor->id, entry->name, key, value, error);
}

bool edit_admit_engine(Editor *editor, const Edit *edit, Error *error) {
    const EngineVersion *version = &edit->version;
    Entry *entry = editor_find_entry(editor, edit->player, error);
    return entry && set_row(editor, entry, SETTING_FILE_HASH, version->hash.hex, error) &&
           register_set_version(editor->store, editor->id, editor_index_of(editor, entry),
                                version->hash.hex, error) &&
           editor_save_entry(editor, entry, error) &&
           (version->dialect == SWAP2_AUTO ||
            set_row(editor, entry, SETTING_SWAP2_FOUND, swap2_dialect_names[version->dialect],
                    error)) &&
           (entry->status != ENTRY_EXCLUDED || set_status(editor, entry, ENTRY_ACTIVE, error));
}

bool edit_exclude_engine(Editor *editor, const Edit *edit, Error *error) {
    Entry *entry = editor_find_entry(editor, edit->player, error);
    return entry &&
           (entry->status != ENTRY_ACTIVE || set_status(editor, entry, ENTRY_EXCLUDED, error));
}

static Entry *find_person(Editor *editor, const Edit *edit, Error *error) {
    Entry *entry = editor_find_entry(editor, edit->player, error);
    if (!entry || !entry->is_engine)
        return entry;
    error_set(error, ERROR_REFUSED, "not-a-person", ARG_TEXT("player", entry->name));
    return NULL;
}

bool edit_check_in(Editor *editor, const Edit *edit, Error *error) {
    Entry *entry = find_person(editor, edit, error);
    if (!entry)
        return false;
    if (entry->status != ENTRY_ACTIVE && !edit->undo)
        return refuse_status(entry->status == ENTRY_WITHDRAWN ? "enter-first" : "player-is-out",
                             entry, error);
    entry->is_checked_in = !edit->undo;
    editor_say(editor, edit->undo ? "not-checked-in" : "checked-in",
               ARG_TEXT("player", entry->name));
    return editor_save_entry(editor, entry, error);
}

bool edit_renew_link(Editor *editor, const Edit *edit, Error *error) {
    Entry *entry = editor_find_entry(editor, edit->player, error);
    if (entry && entry->is_engine && !submissions_check_author(editor, entry, error))
        entry = error->kind == ERROR_SYSTEM ? NULL : find_person(editor, edit, error);
    if (entry)
        entry->link_generation++;
    return entry && editor_save_entry(editor, entry, error);
}

/* Whoever is not due in round 1 is not missed. */
static bool is_missing(const Entry *entry) {
    return !entry->is_engine && !entry->is_checked_in && entry_is_present(entry, 1) &&
           !numbers_contain(&entry->bye_rounds, 1);
}

static bool withdraw_missing(Editor *editor, Buffer *names, int *present, Error *error) {
    for (int i = 0; i < editor->facts.entry_count; i++) {
        Entry *entry = editor_entry(editor, i, error);
        if (!entry)
            return false;
        if (is_missing(entry)) {
            buffer_format(names, "%s%s", names->length ? ", " : "", entry->name);
            Correction why = {.reason_code = "reason-not-checked-in"};
            if (!record_status(editor, entry, ENTRY_WITHDRAWN, why, error))
                return false;
        }
        *present += entry->status == ENTRY_ACTIVE;
    }
    return true;
}

bool edit_close_check_in(Editor *editor, const Edit *edit, Error *error) {
    (void)edit;
    Buffer names = {0};
    int present = 0;
    bool done = withdraw_missing(editor, &names, &present, error);
    if (names.length)
        editor_say(editor, "missing-withdrawn", ARG_TEXT("players", names.data));
    buffer_free(&names);
    return done && (present >= SIDES || error_set(error, ERROR_REFUSED, "too-few-checked-in",
                                                  ARG_NUMBER("count", present)));
}
