/* Amendments to the pairings: who meets whom, when, and at what kind of board. */
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/round.h"
#include "arbiter/tournament/swiss/swiss.h"
#include "command/amend/aftermath.h"
#include "command/amend/amend.h"

/* The order's round, or else the current one. */
static bool find_round(Edit *edit, int *round, Error *error) {
    *round = edit->order->round ? edit->order->round : round_current(edit->facts);
    if (!*round)
        return error_input(error, "no round is paired yet");
    return *round <= tournament_last_round(edit->facts) ||
           edit_refuse(edit, ERROR_NOT_FOUND, error_input(error, "round %d is not paired", *round));
}

static void remove_number(Numbers *numbers, int number) {
    int kept = 0;
    for (int i = 0; i < numbers->count; i++)
        if (numbers->items[i] != number)
            numbers->items[kept++] = numbers->items[i];
    numbers->count = kept;
}

static bool check_bye(const Edit *edit, const Entry *entry, Error *error) {
    int round = edit->order->round;
    if (edit->facts->rules.format != FORMAT_SWISS)
        return error_input(error, "only a Swiss has byes on request");
    if (round > swiss_rounds(edit->facts))
        return error_input(error, "there will be no round %d", round);
    if (numbers_contain(&entry->bye_rounds, round) != edit->order->undo)
        return error_input(error, "%s has %s to sit out round %d", entry->name,
                           edit->order->undo ? "not asked" : "already asked", round);
    return round >= tournament_last_round(edit->facts)
               ? aftermath_check_untouched(edit, round, error)
               : error_input(error, "round %d is over", round);
}

bool amend_bye(Edit *edit, Error *error) {
    const CommandArgs *order = edit->order;
    int index = NO_ENTRY;
    if (!edit_find_entry(edit, order->player, &index, error) ||
        !check_bye(edit, &edit->facts->entries[index], error))
        return false;
    Entry *entry = &edit->facts->entries[index];
    if (order->undo)
        remove_number(&entry->bye_rounds, order->round);
    else
        numbers_add(&entry->bye_rounds, order->round);
    buffer_format(&edit->message, "%s %s round %d.", entry->name,
                  order->undo ? "plays" : "sits out", order->round);
    return order->round > tournament_last_round(edit->facts) || aftermath_pair_again(edit, error);
}

bool amend_start_round(Edit *edit, Error *error) {
    Tournament *facts = edit->facts;
    int asked = edit->order->round, current = round_current(facts);
    int next = current > facts->started_round ? current : facts->started_round + 1;
    if (!facts->rules.rounds_by_hand)
        return error_input(error, "its rounds start by themselves, since rounds_by_hand = no");
    if (!current)
        return error_input(error, "no round is paired yet; `start` the tournament first");
    if (format_is_finished(facts))
        return error_input(error, "every round is over");
    if (asked && asked < next)
        return error_input(error, "round %d has started already", asked);
    if (asked > next)
        return error_input(error, "round %d comes first", next);
    if (next > tournament_last_round(facts))
        return error_input(error, "round %d has started, and the next is not paired yet", next - 1);
    if (next > current && !asked)
        return error_input(error, "round %d is still being played; name round %d to start it too",
                           current, next);
    facts->started_round = next;
    buffer_format(&edit->message, "Round %d has started.", next);
    return true;
}

static bool note_pairing(Edit *edit, const Match *before, Error *error) {
    const Match *match = &edit->facts->matches[before->number - 1];
    Buffer old = {0}, new = {0};
    aftermath_add_pairing(edit, before, &old);
    aftermath_add_pairing(edit, match, &new);
    buffer_format(&edit->message, "%sMatch %d: %s.", edit->message.length ? " " : "", match->number,
                  new.data);
    Correction correction = {
        .match = match->number, .field = "pairing", .old_value = old.data, .new_value = new.data};
    bool noted = edit_note(edit, correction, error);
    buffer_free(&old);
    buffer_free(&new);
    return noted;
}

bool amend_swap(Edit *edit, Error *error) {
    Swap swap = {.is_forced = edit->order->force};
    if (!edit_find_entry(edit, edit->order->player, &swap.entries[0], error) ||
        !edit_find_entry(edit, edit->order->other, &swap.entries[1], error) ||
        !find_round(edit, &swap.round, error) ||
        !aftermath_check_untouched(edit, swap.round, error))
        return false;
    if (format_traits(edit->facts->rules.format)->depends_on_results &&
        swap.round < tournament_last_round(edit->facts))
        return error_input(error, "round %d is over", swap.round);
    Match before[2] = {0};
    for (int i = 0; i < 2; i++) {
        const Match *match = round_match_of(edit->facts, swap.round, swap.entries[i]);
        if (match)
            before[i] = *match;
    }
    return round_swap(edit->facts, swap, error) && note_pairing(edit, &before[0], error) &&
           (before[1].number == before[0].number || note_pairing(edit, &before[1], error));
}

bool amend_repair(Edit *edit, Error *error) {
    int last = tournament_last_round(edit->facts);
    if (!format_traits(edit->facts->rules.format)->depends_on_results)
        return error_input(error, "only a Swiss or a knockout is paired round by round");
    if (!last)
        return error_input(error, "no round is paired yet");
    return aftermath_check_untouched(edit, last, error) && aftermath_pair_again(edit, error);
}

static bool check_can_move(const Edit *edit, const Match *match, Error *error) {
    if (match_is_over(match))
        return error_input(error, "match %d is over", match->number);
    for (int side = 0; side < SIDES; side++)
        if (edit->facts->entries[match->entries[side]].is_engine)
            return error_input(error, "%s is an engine, and cannot sit at a real board",
                               edit_name_at(edit, match, side));
    return true;
}

static const char *place_name(const Edit *edit) {
    return edit->order->undo ? "in the browser" : "on paper";
}

static bool move_match(Edit *edit, Error *error) {
    Match *match = edit_find_match(edit, error);
    if (!match || !check_can_move(edit, match, error))
        return false;
    match->is_on_paper = !edit->order->undo;
    buffer_format(&edit->message, "Match %d is played %s.", match->number, place_name(edit));
    return true;
}

static bool move_round(Edit *edit, Error *error) {
    int round = 0, moved = 0;
    if (!find_round(edit, &round, error))
        return false;
    for (int i = 0; i < edit->facts->match_count; i++) {
        Match *match = &edit->facts->matches[i];
        Error stays;
        if (match->round == round && check_can_move(edit, match, &stays)) {
            match->is_on_paper = !edit->order->undo;
            moved++;
        }
    }
    buffer_format(&edit->message, "Round %d is played %s.", round, place_name(edit));
    return moved || error_input(error, "round %d has no open match between people", round);
}

bool amend_paper(Edit *edit, Error *error) {
    if (edit->order->match && edit->order->round)
        return edit_refuse(edit, ERROR_INPUT,
                           error_input(error, "give a match or a round, not both"));
    return edit->order->match ? move_match(edit, error) : move_round(edit, error);
}
