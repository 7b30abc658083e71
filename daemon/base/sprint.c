#include "base/sprint.h"

void sprint_note_answer(Sprint *sprint, Micros now) {
    sprint->last_answer = now;
    sprint->lap_answers++;
}

bool sprint_should_poll(Sprint *sprint, Micros now) {
    Micros lap = now - sprint->lap_start;
    if (lap >= SPRINT_LAP) {
        sprint->is_on = lap <= (Micros)sprint->lap_answers * SPRINT_PACE;
        sprint->lap_start = now;
        sprint->lap_answers = 0;
    }
    return sprint->is_on && now - sprint->last_answer < SPRINT_LINGER;
}
