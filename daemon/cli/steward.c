#include "cli/steward.h"

#include <signal.h>

#include "base/log.h"
#include "cli/stop.h"

static void obey_signal(Steward *steward, int number) {
    if (number == SIGHUP && steward->reloads) {
        steward->wants_reload = true;
        return;
    }
    /* A closing terminal may hang up twice, and nobody means the second. */
    if (number == SIGHUP && steward->is_stopping)
        return;
    log_line(steward->is_stopping ? "Dropping the games under way."
                                  : "Stopping after the games under way; once more drops them.");
    if (number == SIGTERM)
        club_expect_shutdown(steward->club);
    club_close(steward->club, steward->is_stopping ? HALT_DROP : HALT_PAUSE);
    steward->is_stopping = true;
}

static void on_signal(evutil_socket_t signals, short what, void *steward) {
    (void)what;
    for (int number; (number = stop_take_signal(signals));)
        obey_signal(steward, number);
}

void steward_begin(Steward *steward, Club *club, int signals) {
    Loop *loop = hall_main_loop(club_hall(club));
    *steward = (Steward){club, .watch = loop_watch(loop, signals, on_signal, steward)};
}

bool steward_await_reload(Steward *steward) {
    while (!steward->is_stopping && !club_has_closed(steward->club)) {
        if (steward->wants_reload) {
            steward->wants_reload = false;
            return true;
        }
        loop_step(hall_main_loop(club_hall(steward->club)));
    }
    return false;
}

void steward_see_out(Steward *steward) {
    while (!club_has_closed(steward->club))
        loop_step(hall_main_loop(club_hall(steward->club)));
    event_free(steward->watch);
}
