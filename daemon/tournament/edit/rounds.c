/* Edits to the pairings: who meets whom, when, and at what kind of board. */
#include <stdlib.h>

#include "arbiter/tournament/format.h"
#include "arbiter/tournament/round.h"
#include "arbiter/tournament/swiss/swiss.h"
#include "tournament/edit/pair_again.h"
#include "tournament/edit/teams/teams.h"

static bool refuse_round(const char *code, int round, Error *error) {
    return error_set(error, ERROR_REFUSED, code, ARG_NUMBER("round", round));
}

/* The first round that has a match that is not over, or 0. */
static bool find_open_round(Editor *editor, int *open, Error *error) {
    bool done = true;
    *open = 0;
    for (int round = 1; done && !*open && round <= editor->last_round; round++) {
        Matches matches = {0};
        done = store_load_round(editor->store, editor->id, round, &matches, error);
        for (int i = 0; i < matches.count; i++)
            *open = match_is_over(&matches.items[i]) ? *open : round;
        free(matches.items);
    }
    return done;
}

/* The edit's round, or else the current one. */
static bool find_round(Editor *editor, const Edit *edit, int *round, Error *error) {
    *round = edit->round;
    if (!*round && !find_open_round(editor, round, error))
        return false;
    *round = *round ? *round : editor->last_round;
    if (!*round)
        return error_set(error, ERROR_REFUSED, "nothing-paired");
    return *round <= editor->last_round ||
           error_set(error, ERROR_NOT_FOUND, "round-not-paired", ARG_NUMBER("round", *round));
}

static bool check_round_comes(Editor *editor, int round, Error *error) {
    Tournament whole = {0};
    bool comes = editor_whole(editor, &whole, error) &&
                 (round <= swiss_rounds(&whole) || refuse_round("round-never-comes", round, error));
    tournament_free(&whole);
    return comes;
}

/* A file may ask for a round that `rounds` does not reach yet. */
static bool check_bye(Editor *editor, const Edit *edit, const Entry *entry, Error *error) {
    if (!format_traits(editor->facts.rules.format)->counts_rounds)
        return error_set(error, ERROR_REFUSED, "byes-need-swiss");
    if (!edit->is_from_file && !check_round_comes(editor, edit->round, error))
        return false;
    if (numbers_contain(&entry->bye_rounds, edit->round) != edit->undo)
        return error_set(error, ERROR_REFUSED, edit->undo ? "bye-not-asked" : "bye-asked-already",
                         ARG_TEXT("player", entry->name), ARG_NUMBER("round", edit->round));
    if (edit->round < editor->last_round)
        return refuse_round("round-is-over", edit->round, error);
    return round_check_untouched(editor, edit->round, error) &&
           (round_check_unstarted(editor, edit->round, error) || error_wrap(error, "bye-too-late"));
}

bool edit_bye(Editor *editor, const Edit *edit, Error *error) {
    Entry *entry = editor_find_entry(editor, edit->player, error);
    if (!entry || !check_bye(editor, edit, entry, error))
        return false;
    if (edit->undo)
        numbers_remove(&entry->bye_rounds, edit->round);
    else
        numbers_add(&entry->bye_rounds, edit->round);
    editor_say(editor, edit->undo ? "bye-taken-back" : "bye-granted",
               ARG_TEXT("player", entry->name), ARG_NUMBER("round", edit->round));
    return editor_save_entry(editor, entry, error) &&
           (edit->round > editor->last_round || editor->facts.rules.boards ||
            round_pair_again(editor, edit, error));
}

static bool check_is_unfinished(Editor *editor, Error *error) {
    bool is_finished = false;
    return editor_is_finished(editor, &is_finished, error) &&
           (!is_finished || error_set(error, ERROR_REFUSED, "all-rounds-over"));
}

static bool check_is_next(const Editor *editor, int asked, int current, int next, Error *error) {
    if (asked && asked < next)
        return refuse_round("round-started-already", asked, error);
    if (asked > next)
        return refuse_round("round-comes-first", next, error);
    if (next > editor->last_round)
        return refuse_round("next-round-not-paired", next - 1, error);
    return next == current || asked ||
           error_set(error, ERROR_REFUSED, "round-still-played", ARG_NUMBER("round", current),
                     ARG_NUMBER("next", next));
}

static bool list_started(Editor *editor, int round, Error *error) {
    Matches matches = {0};
    bool done = store_load_round(editor->store, editor->id, round, &matches, error);
    for (int i = 0; i < matches.count; i++)
        numbers_add(&editor->started_matches, matches.items[i].number);
    free(matches.items);
    return done;
}

bool edit_start_round(Editor *editor, const Edit *edit, Error *error) {
    int open = 0, started = editor->facts.started_round;
    if (!editor->facts.rules.rounds_by_hand)
        return error_set(error, ERROR_REFUSED, "rounds-start-themselves");
    if (!editor->last_round)
        return error_set(error, ERROR_REFUSED, "start-first");
    if (!find_open_round(editor, &open, error) || (!open && !check_is_unfinished(editor, error)))
        return false;
    int current = open ? open : editor->last_round;
    int next = current > started ? current : started + 1;
    editor_say(editor, "round-started", ARG_NUMBER("round", next));
    return check_is_next(editor, edit->round, current, next, error) &&
           editor_set_started_round(editor, next, error) && list_started(editor, next, error);
}

static bool save_pairing(Editor *editor, const Edit *edit, const Match *match, const Match *before,
                         Error *error) {
    editor_say(editor, match_is_bye(match) ? "match-is-now-bye" : "match-is-now",
               ARG_NUMBER("match", match->number),
               ARG_TEXT("first", editor_name_at(editor, match, 0)),
               ARG_TEXT("second", match_is_bye(match) ? "" : editor_name_at(editor, match, 1)));
    return round_change_pairing(editor, edit, match, before, error) &&
           store_mark_swapped(editor->store, editor->id, match->number, error);
}

static bool swap_in(Editor *editor, const Edit *edit, Tournament *facts, Swap swap, Error *error) {
    Match *matches[2], before[2] = {0};
    for (int i = 0; i < 2; i++)
        if ((matches[i] = round_match_of(facts, swap.round, swap.entries[i])))
            before[i] = *matches[i];
    bool done = round_swap(facts, swap, error);
    for (int i = 0; done && i < (matches[1] == matches[0] ? 1 : 2); i++)
        done = !matches[i] || save_pairing(editor, edit, matches[i], &before[i], error);
    return done;
}

/* Where the schedule is made in advance only sides can change, so no other round matters. */
static bool swap_sides(Editor *editor, const Edit *edit, Swap swap, Error *error) {
    Matches matches = {0};
    bool done = editor_round(editor, swap.round, &matches, error);
    Tournament round = editor->facts;
    round.matches = matches.items;
    round.match_count = matches.count;
    done = done && swap_in(editor, edit, &round, swap, error);
    free(matches.items);
    return done;
}

static bool swap_players(Editor *editor, const Edit *edit, Swap swap, Error *error) {
    if (swap.round < editor->last_round)
        return refuse_round("round-is-over", swap.round, error);
    Tournament whole = {0};
    bool done = editor_whole(editor, &whole, error) && swap_in(editor, edit, &whole, swap, error);
    tournament_free(&whole);
    return done;
}

bool edit_swap(Editor *editor, const Edit *edit, Error *error) {
    int round = 0;
    if (editor->facts.rules.boards)
        return find_round(editor, edit, &round, error) &&
               round_check_untouched(editor, round, error) &&
               teams_swap(editor, edit, round, error);
    const Entry *player = editor_find_entry(editor, edit->player, error);
    const Entry *other = player ? editor_find_entry(editor, edit->other, error) : NULL;
    if (!other || !find_round(editor, edit, &round, error) ||
        !round_check_untouched(editor, round, error))
        return false;
    Swap swap = {
        round, {editor_index_of(editor, player), editor_index_of(editor, other)}, edit->force};
    return format_traits(editor->facts.rules.format)->depends_on_results
               ? swap_players(editor, edit, swap, error)
               : swap_sides(editor, edit, swap, error);
}

bool edit_repair(Editor *editor, const Edit *edit, Error *error) {
    if (!format_traits(editor->facts.rules.format)->depends_on_results)
        return error_set(error, ERROR_REFUSED, "not-paired-by-round");
    if (!editor->last_round)
        return error_set(error, ERROR_REFUSED, "nothing-paired");
    return round_check_untouched(editor, editor->last_round, error) &&
           round_pair_again(editor, edit, error);
}

static bool check_can_move(const Editor *editor, const Match *match, Error *error) {
    if (match_is_over(match))
        return error_set(error, ERROR_REFUSED, "match-is-over", ARG_NUMBER("match", match->number));
    for (int side = 0; side < SIDES; side++)
        if (editor->facts.entries[match->entries[side]].is_engine)
            return error_set(error, ERROR_REFUSED, "engine-not-on-paper",
                             ARG_TEXT("player", editor_name_at(editor, match, side)));
    return true;
}

static bool move_match(Editor *editor, const Edit *edit, Error *error) {
    Match match;
    if (!editor_find_match(editor, edit->match, &match, error) ||
        !check_can_move(editor, &match, error))
        return false;
    match.is_on_paper = !edit->undo;
    editor_say(editor, edit->undo ? "match-in-browser" : "match-on-paper",
               ARG_NUMBER("match", match.number));
    return editor_save_match(editor, &match, error);
}

static bool move_round(Editor *editor, const Edit *edit, Error *error) {
    int round = 0, moved = 0;
    Matches matches = {0};
    bool done =
        find_round(editor, edit, &round, error) && editor_round(editor, round, &matches, error);
    for (int i = 0; done && i < matches.count; i++) {
        Error stays;
        if (!check_can_move(editor, &matches.items[i], &stays))
            continue;
        matches.items[i].is_on_paper = !edit->undo;
        done = editor_save_match(editor, &matches.items[i], error);
        moved++;
    }
    free(matches.items);
    editor_say(editor, edit->undo ? "round-in-browser" : "round-on-paper",
               ARG_NUMBER("round", round));
    return done && (moved || refuse_round("no-match-to-move", round, error));
}

bool edit_paper(Editor *editor, const Edit *edit, Error *error) {
    if (edit->match && edit->round)
        return error_set(error, ERROR_INPUT, "match-or-round");
    return edit->match ? move_match(editor, edit, error) : move_round(editor, edit, error);
}
