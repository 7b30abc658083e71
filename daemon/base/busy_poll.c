#include "base/busy_poll.h"

void busy_poll_note_answer(BusyPoll *sprint, Micros now) {
    sprint->last_answer = now;
    sprint->lap_answers++;
}

bool busy_poll_should_poll(BusyPoll *sprint, Micros now) {
    Micros lap = now - sprint->lap_start;
    if (lap >= BUSY_POLL_LAP) {
        sprint->is_on = lap <= (Micros)sprint->lap_answers * BUSY_POLL_PACE;
        sprint->lap_start = now;
        sprint->lap_answers = 0;
    }
    return sprint->is_on && now - sprint->last_answer < BUSY_POLL_LINGER;
}
