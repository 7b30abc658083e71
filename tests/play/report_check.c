#include "report_check.h"

#include "counts.h"
#include "unit.h"

static void check_replays(const GameRecord *record) {
    static Game game;
    Error error;
    assert_true(game_record_replay(record, &game, &error));
    assert_true(game_is_over(&game));
    assert_int_equal(game.result, record->result);
    assert_int_equal(game.reason, record->reason);
    assert_int_equal(game.black, record->black);
}

static void check_blame(const Reason *faults, const GameRecord *record) {
    for (int seat = 0; seat < SEATS; seat++)
        assert_true((record->evidence[seat].summary != NULL) == (faults[seat] != REASON_OPEN));
    bool black_failed = faults[record->black], white_failed = faults[seat_opposite(record->black)];
    if (!black_failed && !white_failed) {
        assert_false(reason_is_forfeit(record->reason));
        return;
    }
    Result single_loss = black_failed ? RESULT_WHITE_WINS : RESULT_BLACK_WINS;
    assert_int_equal(record->result, black_failed && white_failed ? RESULT_BOTH_LOSE : single_loss);
    assert_true(record->reason == faults[SEAT_OPENER] || record->reason == faults[SEAT_SECOND]);
    if (faults[SEAT_OPENER] == REASON_CRASH || faults[SEAT_SECOND] == REASON_CRASH)
        assert_int_equal(record->reason, REASON_CRASH);
}

static void count_ending(const GameRecord *record) {
    counts[SEEN_WIN] += record->reason == REASON_FIVE;
    counts[SEEN_DRAW] += record->result == RESULT_DRAW;
    counts[SEEN_CRASH] += record->reason == REASON_CRASH;
    counts[SEEN_ILLEGAL_MOVE] += record->reason == REASON_ILLEGAL_MOVE;
    counts[SEEN_DOUBLE_FORFEIT] += record->result == RESULT_BOTH_LOSE;
}

void report_check(const GameAttempt *attempt, const TableReport *report) {
    assert_true(!attempt->puppets[SEAT_OPENER] && !attempt->puppets[SEAT_SECOND]);
    counts[SEEN_HINDRANCE] += attempt->was_hindered;
    counts[SEEN_SHUTDOWN_CRASH] += attempt->was_cut;
    counts[SEEN_DROP] += report->ending == GAME_DROPPED;
    if (report->ending == GAME_DROPPED)
        return;
    assert_true((report->ending == GAME_HINDERED) == attempt->was_hindered);
    if (report->ending == GAME_HINDERED)
        return;
    check_replays(&report->record);
    check_blame(attempt->faults, &report->record);
    count_ending(&report->record);
}
