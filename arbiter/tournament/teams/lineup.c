#include "arbiter/tournament/teams/lineup.h"

#include "arbiter/tournament/teams/tie.h"

int lineup_board(const Entry *entry, int round) {
    return round <= entry->lineup_boards.count ? entry->lineup_boards.items[round - 1] : 0;
}

void lineup_set_board(Entry *entry, int round, int board) {
    while (board && entry->lineup_boards.count < round)
        numbers_add(&entry->lineup_boards, 0);
    if (round <= entry->lineup_boards.count)
        entry->lineup_boards.items[round - 1] = board;
}

typedef struct {
    const Tournament *tournament;
    const Numbers *members;
    int round, boards;
    Lineup lineup;
} LineupChoice;

static bool is_seated(const LineupChoice *choice, int entry) {
    for (int board = 0; board < choice->boards; board++)
        if (choice->lineup.entries[board] == entry)
            return true;
    return false;
}

/* The first member without a board who can play, or who cannot; or NO_ENTRY. */
static int next_member(const LineupChoice *choice, bool can_play) {
    for (int i = 0; i < choice->members->count; i++) {
        int entry = choice->members->items[i];
        if (entry_can_play(&choice->tournament->entries[entry], choice->round) == can_play &&
            !is_seated(choice, entry))
            return entry;
    }
    return NO_ENTRY;
}

/* Returns the last board that the organiser has named somebody for, or 0. */
static int seat_named(LineupChoice *choice) {
    int last = 0;
    for (int i = 0; i < choice->members->count; i++) {
        const Entry *entry = &choice->tournament->entries[choice->members->items[i]];
        int board = lineup_board(entry, choice->round);
        if (!board || board > choice->boards)
            continue;
        last = board > last ? board : last;
        if (entry_can_play(entry, choice->round))
            choice->lineup.entries[board - 1] = choice->members->items[i];
    }
    return last;
}

Lineup lineup_of(const Tournament *tournament, const Numbers *members, int round) {
    LineupChoice choice = {tournament, members, round, .boards = tournament->rules.boards};
    int *entries = choice.lineup.entries;
    for (int board = 0; board < choice.boards; board++)
        entries[board] = NO_ENTRY;
    int named = seat_named(&choice);
    for (int board = 0; board < (named ? named : choice.boards); board++)
        if (entries[board] == NO_ENTRY)
            entries[board] = next_member(&choice, true);
    for (int board = 0; board < choice.boards; board++) {
        if (entries[board] != NO_ENTRY)
            continue;
        int absent = next_member(&choice, false);
        entries[board] = absent != NO_ENTRY ? absent : next_member(&choice, true);
        choice.lineup.is_empty[board] = true;
    }
    return choice.lineup;
}

void lineup_seat(const Tournament *tournament, const Lineup lineups[SIDES], bool is_bye,
                 Match *match) {
    int board = tie_board(&tournament->rules, match->number) - 1;
    match->entries[0] = lineups[0].entries[board];
    match->entries[1] = is_bye ? NO_ENTRY : lineups[1].entries[board];
    match->ending = match->ruling = ENDING_NONE;
    match->is_on_paper &= !is_bye;
    for (int side = 0; side < SIDES && !is_bye; side++) {
        int own = tie_side_at(&tournament->rules, match, side);
        match->entries[own] = lineups[side].entries[board];
        match->is_on_paper &= !tournament->entries[match->entries[own]].is_engine;
        if (lineups[side].is_empty[board])
            match_default(match, own);
    }
}
