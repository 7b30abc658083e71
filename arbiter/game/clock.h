/* One player's time. Nothing here reads a clock: it is told how long a turn took. */
#pragma once

#include <stdint.h>

typedef int64_t Millis;

#define UNLIMITED_TIME INT64_MAX

/* Zero means none. */
typedef struct {
    Millis move_time, game_time, increment;
} TimeControl;

typedef struct {
    TimeControl control;
    Millis game_left; /* UNLIMITED_TIME without a game_time; never negative */
    Millis extension; /* of move_time, for the present or next turn alone */
} Clock;

Clock clock_start(TimeControl control);
/* How long the next turn may last, or UNLIMITED_TIME. */
Millis clock_allowance(const Clock *clock);
/* Adds to the game's time, and to the present or next turn's. */
void clock_add(Clock *clock, Millis time);
/* Takes a finished turn off the clock and adds the increment. Lateness that was forgiven is not
 * charged: a turn costs its allowance at most. */
void clock_charge(Clock *clock, Millis turn);
