#include "arbiter/tournament/attendance.h"

#include "arbiter/tournament/format.h"
#include "arbiter/tournament/round.h"

static void lose_board(Match *match, int side) {
    if (match->ending != ENDING_CANCELLED)
        match_default(match, side);
}

static void leave_match(const Tournament *tournament, Match *match, int side) {
    EntryStatus status = tournament->entries[match->entries[side]].status;
    bool is_prearranged = !format_traits(tournament->rules.format)->depends_on_results;
    if (status == ENTRY_DISQUALIFIED && is_prearranged) {
        match->score = (Score){0};
        match->forfeits[0] = match->forfeits[1] = 0;
        if (match->ruling == ENDING_CLOSED)
            match->ruling = ENDING_NONE;
        if (tournament->rules.boards)
            lose_board(match, side);
        else
            match->ending = ENDING_CANCELLED;
    } else if (status == ENTRY_EXCLUDED && is_prearranged && !tournament->rules.boards &&
               !match_is_over(match)) {
        match->ending = ENDING_CANCELLED;
    } else if (status != ENTRY_ACTIVE && !match_is_over(match)) {
        match_default(match, side);
    }
}

void attendance_enforce(const Tournament *tournament, Match *match) {
    for (int side = 0; side < SIDES && !match_is_bye(match); side++)
        leave_match(tournament, match, side);
}

void attendance_follow(const Tournament *tournament, Match *match, int entry) {
    int side = match_side_of(match, entry);
    if (side == NO_SIDE || match_is_bye(match))
        return;
    bool comes_back = tournament->entries[entry].status == ENTRY_ACTIVE &&
                      !format_traits(tournament->rules.format)->depends_on_results;
    if (comes_back && (match->ending == ENDING_CANCELLED || match_has_defaulted(match, side))) {
        bool other_has_defaulted = match_has_defaulted(match, 1 - side);
        match->ending = match->ruling;
        if (other_has_defaulted)
            match_default(match, 1 - side);
        attendance_enforce(tournament, match);
    } else {
        leave_match(tournament, match, side);
    }
}

static bool can_be_drawn_again(const Tournament *tournament) {
    for (int i = 0; i < tournament->match_count; i++)
        if (!round_waits(tournament, 1) || round_match_has_result(&tournament->matches[i]))
            return false;
    return true;
}

bool attendance_takes_late_entry(const Tournament *tournament) {
    const FormatTraits *traits = format_traits(tournament->rules.format);
    if (tournament->is_ended)
        return false;
    if (tournament->rules.boards && traits->has_bracket)
        return !format_is_finished(tournament);
    if (traits->takes_late_entries)
        return !traits->counts_rounds || !format_is_finished(tournament);
    return traits->has_bracket ? can_be_drawn_again(tournament) : tournament->entry_count < SIDES;
}
