#include "arbiter/tournament/round.h"

#include <stddef.h>

#include "arbiter/tournament/format.h"

bool round_waits(const Tournament *tournament, int round) {
    return tournament->rules.rounds_by_hand && round > tournament->started_round;
}

Match *round_match_of(const Tournament *tournament, int round, int entry) {
    for (int i = 0; i < tournament->match_count; i++) {
        Match *match = &tournament->matches[i];
        if (match->round == round && match_side_of(match, entry) != NO_SIDE)
            return match;
    }
    return NULL;
}

Numbers round_boards(const Match *matches, int count) {
    Numbers boards = {0};
    for (int i = 0, board = 0; i < count; i++) {
        if (i && matches[i].round != matches[i - 1].round)
            board = 0;
        numbers_add(&boards, match_is_bye(&matches[i]) ? 0 : ++board);
    }
    return boards;
}

bool round_match_has_result(const Match *match) {
    return match->ruling != ENDING_NONE || score_games(&match->score) > 0;
}

static const char *name_of(const Tournament *tournament, int entry) {
    return tournament->entries[entry].name;
}

static void turn_sides(Match *match) {
    int first = match->entries[0];
    match->entries[0] = match->entries[1];
    match->entries[1] = first;
}

static bool check_can_move(const Tournament *tournament, const Match *match, int entry, int round,
                           Error *error) {
    const char *name = name_of(tournament, entry);
    EntryStatus status = tournament->entries[entry].status;
    if (!match)
        return error_set(error, ERROR_REFUSED, "not-in-round", ARG_TEXT("player", name),
                         ARG_NUMBER("round", round));
    if (status != ENTRY_ACTIVE)
        return error_set(error, ERROR_REFUSED, "player-is-out", ARG_TEXT("player", name),
                         ARG_CODE("status", entry_status_codes[status]));
    if (match_has_defaulted(match, match_side_of(match, entry)))
        return error_set(error, ERROR_REFUSED, "match-is-forfeited",
                         ARG_NUMBER("match", match->number));
    return !match_is_bye(match) || match->bye != BYE_REQUESTED ||
           error_set(error, ERROR_REFUSED, "sits-out-round", ARG_TEXT("player", name),
                     ARG_NUMBER("round", round));
}

static bool swap_sides(const Tournament *tournament, Match *match, Swap swap, Error *error) {
    if (match->rules.is_decisive && !swap.is_forced)
        return error_set(error, ERROR_REFUSED, "swap-higher-seed",
                         ARG_TEXT("player", name_of(tournament, match->entries[0])));
    turn_sides(match);
    return true;
}

static bool check_format(const Tournament *tournament, int round, Error *error) {
    Format format = tournament->rules.format;
    if (!format_traits(format)->depends_on_results)
        return error_set(error, ERROR_REFUSED, "swap-only-sides",
                         ARG_TEXT("format", format_names[format]));
    return !format_traits(format)->has_bracket || round == 1 ||
           error_set(error, ERROR_REFUSED, "swap-after-first-round");
}

static bool check_does_not_repeat(const Tournament *tournament, const Match *match,
                                  const Match *past, Error *error) {
    const char *name = name_of(tournament, match->entries[0]);
    if (match_side_of(past, match->entries[0]) == NO_SIDE ||
        match_side_of(past, match->entries[1]) == NO_SIDE)
        return true;
    if (match_is_bye(past))
        return past->bye != BYE_ALLOCATED ||
               error_set(error, ERROR_REFUSED, "swap-second-bye", ARG_TEXT("player", name),
                         ARG_NUMBER("round", past->round));
    return match_is_unplayed(past) ||
           error_set(error, ERROR_REFUSED, "already-met", ARG_TEXT("player", name),
                     ARG_TEXT("other", name_of(tournament, match->entries[1])),
                     ARG_NUMBER("round", past->round));
}

static bool check_may_meet(const Tournament *tournament, const Match *match, Error *error) {
    for (int side = 0; side < SIDES && !match_is_bye(match); side++) {
        const Entry *entry = &tournament->entries[match->entries[side]];
        if (numbers_contain(&entry->avoids, match->entries[1 - side]))
            return error_set(error, ERROR_REFUSED, "swap-forbidden-pair",
                             ARG_TEXT("player", entry->name),
                             ARG_TEXT("other", name_of(tournament, match->entries[1 - side])));
    }
    for (const Match *past = tournament->matches; past->round < match->round; past++)
        if (!check_does_not_repeat(tournament, match, past, error))
            return false;
    return true;
}

static bool is_between_people(const Tournament *tournament, const Match *match) {
    return !match_is_bye(match) && !tournament->entries[match->entries[0]].is_engine &&
           !tournament->entries[match->entries[1]].is_engine;
}

static bool second_is_higher_seed(const Tournament *tournament, const Match *match) {
    Numbers seeding = tournament_seeding(tournament);
    int at = 0;
    while (match_side_of(match, seeding.items[at]) == NO_SIDE)
        at++;
    bool is_second = seeding.items[at] == match->entries[1];
    numbers_free(&seeding);
    return is_second;
}

static Match with_other_player(const Tournament *tournament, const Match *match, int leaving,
                               int coming) {
    Match changed = *match;
    changed.entries[match_side_of(match, leaving)] = coming;
    bool wants_paper =
        is_between_people(tournament, match) ? match->is_on_paper : tournament->rules.on_paper;
    changed.is_on_paper = wants_paper && is_between_people(tournament, &changed);
    if (changed.rules.is_decisive && changed.ending == ENDING_NONE &&
        second_is_higher_seed(tournament, &changed))
        turn_sides(&changed);
    return changed;
}

bool round_swap(Tournament *tournament, Swap swap, Error *error) {
    int a = swap.entries[0], b = swap.entries[1];
    Match *of_a = round_match_of(tournament, swap.round, a);
    Match *of_b = round_match_of(tournament, swap.round, b);
    if (a == b)
        return error_set(error, ERROR_REFUSED, "swap-same-player");
    if (!check_can_move(tournament, of_a, a, swap.round, error) ||
        !check_can_move(tournament, of_b, b, swap.round, error))
        return false;
    if (of_a == of_b)
        return swap_sides(tournament, of_a, swap, error);
    if (!check_format(tournament, swap.round, error))
        return false;
    if (of_a->group != of_b->group)
        return error_set(error, ERROR_REFUSED, "swap-between-groups",
                         ARG_TEXT("player", name_of(tournament, a)),
                         ARG_TEXT("other", name_of(tournament, b)));
    Match with_b = with_other_player(tournament, of_a, a, b);
    Match with_a = with_other_player(tournament, of_b, b, a);
    if (!swap.is_forced && (!check_may_meet(tournament, &with_a, error) ||
                            !check_may_meet(tournament, &with_b, error)))
        return false;
    *of_a = with_b;
    *of_b = with_a;
    return true;
}
