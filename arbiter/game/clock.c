#include "arbiter/game/clock.h"

Clock clock_start(TimeControl control) {
    return (Clock){.control = control,
                   .game_left = control.game_time ? control.game_time : UNLIMITED_TIME};
}

Millis clock_allowance(const Clock *clock) {
    Millis turn = clock->control.move_time + clock->extension;
    return turn && turn < clock->game_left ? turn : clock->game_left;
}

void clock_add(Clock *clock, Millis time) {
    if (clock->control.game_time)
        clock->game_left += time;
    if (clock->control.move_time)
        clock->extension += time;
}

void clock_charge(Clock *clock, Millis turn) {
    Millis allowance = clock_allowance(clock);
    clock->extension = 0;
    if (!clock->control.game_time)
        return;
    clock->game_left -= turn < allowance ? turn : allowance;
    clock->game_left += clock->control.increment;
}
