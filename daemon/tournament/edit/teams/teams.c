#include "tournament/edit/teams/teams.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "arbiter/tournament/attendance.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/round.h"
#include "arbiter/tournament/teams/tie.h"
#include "config/spelling.h"
#include "register/register.h"
#include "tournament/config_diff.h"
#include "tournament/edit/pair_again.h"

bool teams_find(const TeamEvent *event, const char *name, int *team, Error *error) {
    const Tournament *field = &event->teams.field;
    *team = tournament_find_entry(field, name);
    if (*team != NO_ENTRY)
        return true;
    const char **names = mem_new((size_t)field->entry_count + 1, sizeof *names);
    for (int i = 0; i < field->entry_count; i++)
        names[i] = field->entries[i].name;
    Sentence hint = spelling_suggestion(name, names);
    free(names);
    return error_set(error, ERROR_NOT_FOUND, "no-such-team", ARG_TEXT("team", name),
                     ARG_SENTENCE("hint", &hint));
}

/* Edits to a whole team */

static bool takes_team(const Edit *edit) {
    EditKind kind = edit->kind;
    return kind == EDIT_WITHDRAW || kind == EDIT_DISQUALIFY || kind == EDIT_CHECK_IN ||
           kind == EDIT_BYE || kind == EDIT_REMOVE || (kind == EDIT_ENTER && !edit->club);
}

static bool concerns(const Edit *edit, const Entry *entry) {
    bool is_active = entry->status == ENTRY_ACTIVE;
    switch (edit->kind) {
    case EDIT_ENTER:
        return entry->status == ENTRY_WITHDRAWN;
    case EDIT_WITHDRAW:
        return is_active || entry->status == ENTRY_EXCLUDED;
    case EDIT_DISQUALIFY:
        return entry->status != ENTRY_DISQUALIFIED;
    case EDIT_CHECK_IN:
        return is_active && !entry->is_engine;
    case EDIT_BYE:
        return is_active && numbers_contain(&entry->bye_rounds, edit->round) == edit->undo;
    default:
        return true;
    }
}

/* Null unless it names a team. If it concerns none of the players, the first gives the refusal. */
static char **players_of(const TeamEvent *event, const Edit *edit) {
    int team = tournament_find_entry(&event->teams.field, edit->player);
    if (team == NO_ENTRY)
        return NULL;
    const Numbers *members = &event->teams.members[team];
    char **names = NULL;
    for (int i = 0; i < members->count; i++)
        if (concerns(edit, &event->whole.entries[members->items[i]]))
            texts_add(&names, mem_text(event->whole.entries[members->items[i]].name));
    if (!names)
        texts_add(&names, mem_text(event->whole.entries[members->items[0]].name));
    return names;
}

/* NO_SIDE unless it names one of the teams of the match's tie, and neither of its players. */
static int side_of_team(const Editor *editor, const Match *match, const char *name) {
    int side = NO_SIDE;
    if (editor_find_side(editor, match, name, &side, &(Error){0}))
        return NO_SIDE;
    for (side = 0; side < SIDES; side++)
        if (strcmp(editor->facts.entries[match->entries[side]].club, name) == 0)
            return side;
    return NO_SIDE;
}

/* A team forfeits all the boards of the tie that are still open. */
static bool forfeit(Editor *editor, const Edit *edit, Error *error) {
    const TournamentRules *rules = &editor->facts.rules;
    Match match;
    if (!editor_find_match(editor, edit->match, &match, error))
        return false;
    int side = side_of_team(editor, &match, edit->player), lost = 0;
    if (side == NO_SIDE)
        return edit_forfeit(editor, edit, error);
    side = tie_side_at(rules, &match, side);
    Edit each = *edit;
    each.match = tie_first_match(rules, tie_number(rules, match.number));
    for (int board = 0; board < rules->boards; board++, each.match++) {
        if (!store_load_match(editor->store, editor->id, each.match, &match, error))
            return false;
        if (match_is_over(&match))
            continue;
        each.player = tie_side_at(rules, &match, side) ? "second" : "first";
        lost++;
        if (!edit_forfeit(editor, &each, error))
            return false;
    }
    return lost || error_set(error, ERROR_REFUSED, "tie-has-no-open-board");
}

bool teams_make_edit(Editor *editor, const Edit *edit, EditFunction *function, Error *error) {
    if (editor->facts.rules.boards && edit->kind == EDIT_FORFEIT)
        return forfeit(editor, edit, error);
    if (!editor->facts.rules.boards || !takes_team(edit) ||
        editor_find_entry(editor, edit->player, error))
        return function(editor, edit, error);
    TeamEvent event = {0};
    bool done = error->kind == ERROR_NOT_FOUND && team_event_read(editor, &event, error);
    char **names = done ? players_of(&event, edit) : NULL;
    team_event_free(&event);
    if (!names)
        return done && function(editor, edit, error);
    Edit each = *edit;
    each.team = edit->player;
    for (char **name = names; done && *name; name++) {
        each.player = *name;
        done = function(editor, &each, error);
    }
    texts_free(names);
    return done;
}

/* Following the entries */

/* Before the first result the ties are simply made anew. */
static bool check_players_stay(TeamEvent *event, const Edit *edit, Error *error) {
    Editor *editor = event->editor;
    int stray = teams_find_stray_match(&event->whole, &event->teams);
    bool has_results = false;
    if (!stray)
        return true;
    if (!editor_has_results(editor, &has_results, error))
        return false;
    if (has_results || event->whole.is_ended)
        return error_set(error, ERROR_REFUSED, "player-has-played-for-team",
                         ARG_NUMBER("round", event->whole.matches[stray - 1].round));
    team_event_free(event);
    return round_pair_all_again(editor, edit, error) && team_event_read(editor, event, error);
}

static bool check_new_team(const TeamEvent *event, int team, Error *error) {
    const Tournament *field = &event->teams.field;
    const Numbers *members = &event->teams.members[team];
    const Entry *own = &field->entries[team];
    if (own->is_paired ||
        (members->count >= event->whole.rules.boards && own->status != ENTRY_ACTIVE))
        return true;
    if (format_traits(field->rules.format)->has_bracket && !attendance_takes_late_entry(field))
        return error_set(error, ERROR_REFUSED, "bracket-takes-no-team",
                         ARG_TEXT("team", own->name));
    if (members->count < event->whole.rules.boards)
        sentences_add(&event->editor->outcome->notes, "team-not-full", ARG_TEXT("team", own->name),
                      ARG_NUMBER("count", members->count),
                      ARG_NUMBER("boards", event->whole.rules.boards));
    return true;
}

/* As for players: a bye has its round paired again, and any other change a round that waits. */
static bool fits_last_round(const TeamEvent *event, int team) {
    const Tournament *field = &event->teams.field;
    const Entry *own = &field->entries[team];
    int round = event->editor->last_round;
    const Match *tie = round_match_of(field, round, team);
    bool is_present = entry_is_present(own, round);
    if (tie && is_present &&
        numbers_contain(&own->bye_rounds, round) !=
            (match_is_bye(tie) && tie->bye == BYE_REQUESTED))
        return false;
    if (!round_waits(field, round))
        return true;
    if (!tie || !is_present)
        return !tie && !is_present;
    return !numbers_contain(&own->avoids, tie->entries[1 - match_side_of(tie, team)]);
}

static bool follow_round(const TeamEvent *event, const Edit *edit, const Numbers *changed,
                         Error *error) {
    Editor *editor = event->editor;
    const FormatTraits *traits = format_traits(event->whole.rules.format);
    int round = editor->last_round;
    bool fits = true;
    if (!traits->depends_on_results || !round || (traits->has_bracket && round > 1) ||
        event->whole.is_ended || editor->outcome->round_paired_again)
        return true;
    for (int i = 0; fits && i < changed->count; i++)
        fits = fits_last_round(event, changed->items[i]);
    return fits || round_pair_again_if_untouched(editor, edit, error);
}

/* Each once. */
static Numbers changed_teams(const TeamEvent *event) {
    const Numbers *entries = &event->editor->changed_entries;
    Numbers teams = {0};
    for (int i = 0; i < entries->count; i++)
        if (!numbers_contain(&teams, event->teams.team_of[entries->items[i]]))
            numbers_add(&teams, event->teams.team_of[entries->items[i]]);
    return teams;
}

static bool follow_entries(TeamEvent *event, const Edit *edit, Error *error) {
    Numbers changed = changed_teams(event);
    bool done = true, enters = edit->kind == EDIT_ENTER || edit->kind == EDIT_SETTINGS;
    for (int i = 0; done && enters && i < changed.count; i++)
        done = check_new_team(event, changed.items[i], error);
    done = done && follow_round(event, edit, &changed, error);
    for (int i = 0; done && i < changed.count; i++)
        done = ties_seat_team(event, changed.items[i], error);
    numbers_free(&changed);
    return done;
}

bool teams_follow_edit(Editor *editor, const Edit *edit, int boards_before, Error *error) {
    bool is_resized = editor->facts.rules.boards != boards_before && edit->kind != EDIT_UNDO;
    if (edit->kind == EDIT_LINEUP || (!editor->changed_entries.count && !is_resized))
        return true;
    TeamEvent event;
    editor->outcome->changes_schedule = true;
    bool done =
        team_event_read(editor, &event, error) && teams_check_clubs(&event.whole, error) &&
        (!is_resized || event.whole.rules.sign_up || teams_check_sizes(&event.whole, error)) &&
        check_players_stay(&event, edit, error) && follow_entries(&event, edit, error);
    team_event_free(&event);
    return done;
}

/* Swapping, renaming and removing */

/* A player's name stands for his team. */
static bool find_named(const TeamEvent *event, const char *name, int *team, Error *error) {
    int entry = tournament_find_entry(&event->whole, name);
    if (entry == NO_ENTRY || tournament_find_entry(&event->teams.field, name) != NO_ENTRY)
        return teams_find(event, name, team, error);
    *team = event->teams.team_of[entry];
    return true;
}

static bool save_swapped(TeamEvent *event, const Edit *edit, const Match *tie, Error *error) {
    Editor *editor = event->editor;
    const Entry *teams = event->teams.field.entries;
    const char *first = teams[tie->entries[0]].name;
    const char *second = match_is_bye(tie) ? "" : teams[tie->entries[1]].name;
    editor_say(editor, match_is_bye(tie) ? "tie-is-now-bye" : "tie-is-now",
               ARG_TEXT("first", first), ARG_TEXT("second", second));
    char *pairing = mem_format(match_is_bye(tie) ? "%s%s (bye)" : "%s - %s", first, second);
    int match = tie_first_match(&event->whole.rules, tie->number);
    Correction correction = {
        .match = match, .field = "pairing", .new_value = pairing, .reason = edit->reason};
    bool done = ties_seat(event, tie, error) && editor_record(editor, correction, error) &&
                store_mark_swapped(editor->store, editor->id, match, error);
    free(pairing);
    return done;
}

static bool swap_teams(TeamEvent *event, const Edit *edit, Swap swap, Error *error) {
    Tournament *field = &event->teams.field;
    if (swap.entries[0] == swap.entries[1])
        return error_set(error, ERROR_REFUSED, "swap-within-team",
                         ARG_TEXT("team", field->entries[swap.entries[0]].name));
    if (format_traits(field->rules.format)->depends_on_results &&
        swap.round < event->editor->last_round)
        return error_set(error, ERROR_REFUSED, "round-is-over", ARG_NUMBER("round", swap.round));
    const Match *one = round_match_of(field, swap.round, swap.entries[0]);
    const Match *other = round_match_of(field, swap.round, swap.entries[1]);
    return round_swap(field, swap, error) && save_swapped(event, edit, one, error) &&
           (other == one || save_swapped(event, edit, other, error));
}

bool teams_swap(Editor *editor, const Edit *edit, int round, Error *error) {
    TeamEvent event;
    Swap swap = {round, .is_forced = edit->force};
    bool done = team_event_read(editor, &event, error) &&
                find_named(&event, edit->player, &swap.entries[0], error) &&
                find_named(&event, edit->other, &swap.entries[1], error) &&
                swap_teams(&event, edit, swap, error);
    team_event_free(&event);
    return done;
}

/* Whoever was entered by command has no settings. */
static bool set_club(Editor *editor, const Settings *rows, int index, const char *club,
                     Error *error) {
    Entry *entry = editor_entry(editor, index, error);
    if (!entry)
        return false;
    free(entry->club);
    entry->club = mem_text(club);
    return editor_save_entry(editor, entry, error) &&
           (!settings_find(rows, entry->name, SETTING_KIND) ||
            store_override_setting(editor->store, editor->id, entry->name, "club", club, error)) &&
           register_follow_club(editor->store, editor->id, index, error);
}

static bool rename_team(const TeamEvent *event, const char *old, const char *name, Error *error) {
    Editor *editor = event->editor;
    int team = tournament_find_entry(&event->teams.field, old);
    if (team == NO_ENTRY)
        return error_set(error, ERROR_NOT_FOUND, "no-such-player", ARG_TEXT("player", old));
    if (tournament_find_entry(&event->teams.field, name) != NO_ENTRY)
        return error_set(error, ERROR_REFUSED, "team-name-taken", ARG_TEXT("team", name));
    const Numbers *members = &event->teams.members[team];
    Settings rows = {0};
    bool done = store_load_settings(editor->store, editor->id, &rows, error);
    for (int i = 0; done && i < members->count; i++)
        done = set_club(editor, &rows, members->items[i], name, error);
    settings_free(&rows);
    editor_say(editor, "team-renamed", ARG_TEXT("team", old), ARG_TEXT("name", name));
    Correction correction = {.field = "club", .old_value = old, .new_value = name};
    return done && editor_record(editor, correction, error) && editor_refresh(editor, error);
}

bool teams_rename(Editor *editor, const char *team, const char *name, Error *error) {
    TeamEvent event;
    bool done = team_event_read(editor, &event, error) && rename_team(&event, team, name, error);
    team_event_free(&event);
    return done;
}

static bool release(TeamEvent *event, int entry, Error *error) {
    int team = event->teams.team_of[entry], boards = event->whole.rules.boards;
    Numbers *members = &event->teams.members[team];
    if (members->count == boards)
        return error_set(error, ERROR_REFUSED, "team-would-be-too-small",
                         ARG_TEXT("team", event->teams.field.entries[team].name),
                         ARG_NUMBER("boards", boards));
    numbers_remove(members, entry);
    return ties_seat_team(event, team, error);
}

bool teams_release_player(Editor *editor, const Entry *entry, Error *error) {
    TeamEvent event;
    bool done = team_event_read(editor, &event, error) &&
                release(&event, editor_index_of(editor, entry), error);
    team_event_free(&event);
    return done;
}
