#include "arbiter/game/clock.h"

Clock clock_start(TimeControl control) {
    return (Clock){control, control.game_time ? control.game_time : UNLIMITED_TIME};
}

Millis clock_allowance(const Clock *clock) {
    Millis move_time = clock->control.move_time;
    return move_time && move_time < clock->game_left ? move_time : clock->game_left;
}

void clock_charge(Clock *clock, Millis turn) {
    if (!clock->control.game_time)
        return;
    Millis allowance = clock_allowance(clock);
    clock->game_left -= turn < allowance ? turn : allowance;
    clock->game_left += clock->control.increment;
}
