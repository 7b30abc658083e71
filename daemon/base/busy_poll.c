#include "base/busy_poll.h"

void busy_poll_note_answer(BusyPoll *polling, Micros now) {
    polling->last_answer = now;
    polling->lap_answers++;
}

bool busy_poll_should_poll(BusyPoll *polling, Micros now) {
    Micros lap = now - polling->lap_start;
    if (lap >= BUSY_POLL_LAP) {
        polling->is_on = lap <= (Micros)polling->lap_answers * BUSY_POLL_PACE;
        polling->lap_start = now;
        polling->lap_answers = 0;
    }
    return polling->is_on && now - polling->last_answer < BUSY_POLL_LINGER;
}
