#include "arbiter/game/lag.h"

enum {
    EXPECTED_TURNS = 40,
    LEAST_GAIN_MS = 150,
    MOST_GAIN_MS = 1000,
    GAME_MS_PER_GAIN_MS = 250,
    GAINS_AT_START = 3,
    GAINS_AT_MOST = 7,
    MOST_GRACE_MS = 2000,
};

static Millis lesser(Millis a, Millis b) {
    return a < b ? a : b;
}

static Millis estimate_game(TimeControl control) {
    Millis by_game = control.game_time + EXPECTED_TURNS * control.increment;
    Millis by_moves = EXPECTED_TURNS * control.move_time;
    return lesser(control.game_time ? by_game : UNLIMITED_TIME,
                  control.move_time ? by_moves : UNLIMITED_TIME);
}

Lag lag_start(TimeControl control) {
    Millis gain =
        lesser(MOST_GAIN_MS, LEAST_GAIN_MS + estimate_game(control) / GAME_MS_PER_GAIN_MS);
    return (Lag){.gain = gain, .quota = GAINS_AT_START * gain};
}

Millis lag_grace(const Lag *lag) {
    return lesser(lag->quota, MOST_GRACE_MS);
}

Millis lag_forgive(Lag *lag, Millis delay) {
    Millis forgiven = delay > 0 ? lesser(delay, lag->quota) : 0;
    lag->quota = lesser(lag->quota - forgiven + lag->gain, GAINS_AT_MOST * lag->gain);
    return forgiven;
}
