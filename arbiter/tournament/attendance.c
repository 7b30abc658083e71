#include "arbiter/tournament/attendance.h"

#include "arbiter/tournament/format.h"

static void leave_match(const Tournament *tournament, Match *match, int side) {
    EntryStatus status = tournament->entries[match->entries[side]].status;
    bool is_prearranged = !format_depends_on_results(tournament->rules.format);
    if (status == ENTRY_DISQUALIFIED && is_prearranged) {
        match->ending = ENDING_CANCELLED;
        match->score = (Score){0};
    } else if (status == ENTRY_EXCLUDED && is_prearranged && !match_is_over(match)) {
        match->ending = ENDING_CANCELLED;
    } else if (status != ENTRY_ACTIVE && !match_is_over(match)) {
        match_default(match, side);
    }
}

void attendance_enforce(const Tournament *tournament, Match *match) {
    for (int side = 0; side < SIDES && !match_is_bye(match); side++)
        leave_match(tournament, match, side);
}

static void reopen_match(const Tournament *tournament, Match *match) {
    match->ending = ENDING_NONE;
    attendance_enforce(tournament, match);
}

void attendance_set_status(Tournament *tournament, int entry, EntryStatus status) {
    if (tournament->entries[entry].status == status)
        return;
    tournament->entries[entry].status = status;
    bool comes_back =
        status == ENTRY_ACTIVE && !format_depends_on_results(tournament->rules.format);
    for (int i = 0; i < tournament->match_count; i++) {
        Match *match = &tournament->matches[i];
        int side = match_side_of(match, entry);
        if (side == NO_SIDE || match_is_bye(match))
            continue;
        if (comes_back && (match->ending == ENDING_CANCELLED || match_has_defaulted(match, side)))
            reopen_match(tournament, match);
        else
            leave_match(tournament, match, side);
    }
}

void attendance_replay(Tournament *tournament, int entry) {
    for (int i = 0; i < tournament->match_count; i++) {
        Match *match = &tournament->matches[i];
        if (match_side_of(match, entry) != NO_SIDE && !match_is_bye(match)) {
            match->score = (Score){0};
            reopen_match(tournament, match);
        }
    }
}

bool attendance_takes_late_entry(const Tournament *tournament) {
    switch (tournament->rules.format) {
    case FORMAT_ROUND_ROBIN:
    case FORMAT_GAUNTLET:
        return true;
    case FORMAT_SWISS:
        return !format_is_finished(tournament);
    case FORMAT_KNOCKOUT:
        return tournament->match_count == 0;
    default:
        return tournament->entry_count < SIDES;
    }
}
