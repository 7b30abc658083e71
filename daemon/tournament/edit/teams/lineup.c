/* The `lineup` command. What is handed in is kept, so it may come before its round is paired, and
 * it holds if that is paired again. */
#include "arbiter/tournament/teams/lineup.h"

#include "arbiter/tournament/format.h"
#include "arbiter/tournament/formats/knockout.h"
#include "arbiter/tournament/round.h"
#include "arbiter/tournament/swiss/swiss.h"
#include "arbiter/tournament/teams/tie.h"
#include "tournament/edit/teams/teams.h"

typedef struct {
    TeamEvent event;
    int team, round;
    const char *name;
    int stored_ties; /* any after these are only foreseen */
    Numbers players;
} LineupEdit;

static bool refuse(const LineupEdit *self, const char *code, Error *error) {
    return error_set(error, ERROR_REFUSED, code, ARG_TEXT("team", self->name),
                     ARG_NUMBER("round", self->round));
}

/* Before the start, all that does not depend on results can be told. */
static bool foresee(LineupEdit *self, Error *error) {
    Tournament *field = &self->event.teams.field;
    self->stored_ties = field->match_count;
    return field->match_count || format_traits(field->rules.format)->counts_rounds ||
           field->entry_count < SIDES || format_pair(field, error);
}

static int count_rounds(const Tournament *field) {
    const FormatTraits *traits = format_traits(field->rules.format);
    if (traits->counts_rounds)
        return swiss_rounds(field);
    return traits->has_bracket ? knockout_rounds(field) : tournament_last_round(field);
}

static bool is_knocked_out(const LineupEdit *self) {
    const Tournament *field = &self->event.teams.field;
    int last = tournament_last_round(field);
    if (!format_traits(field->rules.format)->has_bracket || !last)
        return false;
    const Match *tie = round_match_of(field, last, self->team);
    bool may_play_for_third = field->rules.third_place && last == knockout_rounds(field) - 1;
    return !tie || (match_is_over(tie) && !may_play_for_third &&
                    match_advancing_side(tie) != match_side_of(tie, self->team));
}

static bool check_round(const LineupEdit *self, Error *error) {
    const Tournament *field = &self->event.teams.field;
    Editor *editor = self->event.editor;
    if (self->round > count_rounds(field))
        return refuse(self, "round-never-comes", error);
    if (self->round > tournament_last_round(field))
        return !is_knocked_out(self) || refuse(self, "team-has-no-tie", error);
    const Match *tie = round_match_of(field, self->round, self->team);
    if (!tie || match_is_bye(tie))
        return refuse(self, "team-has-no-tie", error);
    if (format_traits(field->rules.format)->depends_on_results && self->round < editor->last_round)
        return refuse(self, "round-is-over", error);
    return tie->number > self->stored_ties || ties_check_unbegun(editor, tie->number, error) ||
           (error->kind == ERROR_REFUSED &&
            error_wrap(error, "lineup-too-late", ARG_TEXT("team", self->name)));
}

/* The one that was asked for, or else the team's next tie that has not begun. */
static bool choose_round(LineupEdit *self, int asked, Error *error) {
    const Tournament *field = &self->event.teams.field;
    self->round = asked;
    if (field->is_ended)
        return error_set(error, ERROR_REFUSED, "tournament-was-ended");
    if (asked)
        return check_round(self, error);
    for (self->round = 1; self->round <= tournament_last_round(field) + 1; self->round++) {
        const Match *tie = round_match_of(field, self->round, self->team);
        if (tie && tie->ending != ENDING_NONE)
            continue;
        if (check_round(self, error))
            return true;
        if (error->kind != ERROR_REFUSED)
            return false;
    }
    return refuse(self, "team-has-no-tie-left", error);
}

static bool add_player(LineupEdit *self, const char *name, Error *error) {
    Editor *editor = self->event.editor;
    const Entry *entry = editor_find_entry(editor, name, error);
    if (!entry)
        return false;
    int index = editor_index_of(editor, entry);
    const char *fault = NULL;
    if (self->event.teams.team_of[index] != self->team)
        fault = "lineup-player-of-other-team";
    else if (numbers_contain(&self->players, index))
        fault = "lineup-player-twice";
    else if (!entry_can_play(entry, self->round))
        fault = entry->status == ENTRY_ACTIVE ? "sits-out-round" : "player-is-out";
    numbers_add(&self->players, index);
    return !fault || error_set(error, ERROR_REFUSED, fault, ARG_TEXT("player", entry->name),
                               ARG_TEXT("team", self->name), ARG_TEXT("club", entry->club),
                               ARG_NUMBER("round", self->round),
                               ARG_CODE("status", entry_status_codes[entry->status]));
}

static bool read_players(LineupEdit *self, const Edit *edit, Error *error) {
    int boards = self->event.whole.rules.boards;
    for (int i = 0; i < MAX_BOARDS && edit->lineup[i]; i++)
        if (!add_player(self, edit->lineup[i], error))
            return false;
    return self->players.count <= boards ||
           error_set(error, ERROR_REFUSED, "lineup-too-long",
                     ARG_NUMBER("count", self->players.count), ARG_NUMBER("boards", boards));
}

static bool store_board(LineupEdit *self, int index, Error *error) {
    Editor *editor = self->event.editor;
    Entry *entry = &self->event.whole.entries[index];
    int board = self->players.count;
    while (board && self->players.items[board - 1] != index)
        board--;
    if (board == lineup_board(entry, self->round))
        return true;
    lineup_set_board(entry, self->round, board);
    numbers_add(&editor->changed_entries, index);
    return store_save_lineup_board(editor->store, editor->id, index, self->round, board, error);
}

static void tell(const LineupEdit *self) {
    Editor *editor = self->event.editor;
    const Tournament *whole = &self->event.whole;
    Lineup lineup = lineup_of(whole, &self->event.teams.members[self->team], self->round);
    Buffer names = {0};
    for (int board = 0; board < whole->rules.boards; board++) {
        const char *name = whole->entries[lineup.entries[board]].name;
        buffer_format(&names, "%s%d. %s", board ? ", " : "", board + 1,
                      lineup.is_empty[board] ? "–" : name);
        if (lineup.is_empty[board])
            editor_warn(editor, "board-is-empty", ARG_NUMBER("board", board + 1),
                        ARG_TEXT("player", name));
    }
    editor_say(editor, "lineup-is", ARG_TEXT("team", self->name), ARG_NUMBER("round", self->round),
               ARG_TEXT("players", buffer_text(&names)));
    buffer_free(&names);
    for (int i = 1; i < self->players.count; i++)
        if (self->players.items[i] < self->players.items[i - 1]) {
            sentences_add(&editor->outcome->notes, "lineup-out-of-order",
                          ARG_TEXT("player", whole->entries[self->players.items[i]].name),
                          ARG_TEXT("other", whole->entries[self->players.items[i - 1]].name));
            break;
        }
}

static bool hand_in(LineupEdit *self, const Edit *edit, Error *error) {
    const Teams *teams = &self->event.teams;
    const Numbers *members = &teams->members[self->team];
    self->name = teams->field.entries[self->team].name;
    if (members->count < self->event.whole.rules.boards)
        return error_set(error, ERROR_REFUSED, "team-too-small", ARG_TEXT("team", self->name),
                         ARG_NUMBER("count", members->count),
                         ARG_NUMBER("boards", self->event.whole.rules.boards));
    bool done = foresee(self, error) && choose_round(self, edit->round, error) &&
                read_players(self, edit, error);
    for (int i = 0; done && i < members->count; i++)
        done = store_board(self, members->items[i], error);
    if (!done)
        return false;
    tell(self);
    const Match *tie = round_match_of(&teams->field, self->round, self->team);
    self->event.editor->outcome->changes_schedule = true;
    return !tie || tie->number > self->stored_ties ||
           ties_seat_side(&self->event, tie, match_side_of(tie, self->team), error);
}

bool edit_lineup(Editor *editor, const Edit *edit, Error *error) {
    if (!editor->facts.rules.boards)
        return error_set(error, ERROR_REFUSED, "lineup-needs-teams");
    LineupEdit self = {0};
    bool done = team_event_read(editor, &self.event, error) &&
                teams_find(&self.event, edit->team, &self.team, error) &&
                hand_in(&self, edit, error);
    numbers_free(&self.players);
    team_event_free(&self.event);
    return done;
}
