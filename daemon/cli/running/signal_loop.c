#include "cli/running/signal_loop.h"

#include <signal.h>

#include "base/log.h"
#include "cli/running/stop.h"

static void obey_signal(SignalLoop *signal_loop, int number) {
    if (number == SIGHUP && signal_loop->reloads) {
        signal_loop->wants_reload = true;
        return;
    }
    /* A closing terminal may hang up twice, and nobody means the second. */
    if (number == SIGHUP && signal_loop->is_stopping)
        return;
    if (!signal_loop->is_quiet)
        log_say(signal_loop->is_stopping ? "dropping-games" : "stopping-after-games");
    if (number == SIGTERM)
        event_set_expect_shutdown(signal_loop->event_set);
    event_set_close(signal_loop->event_set, signal_loop->is_stopping ? HALT_DROP : HALT_PAUSE);
    signal_loop->is_stopping = true;
}

static void on_signal(evutil_socket_t signals, short what, void *signal_loop) {
    (void)what;
    for (int number; (number = stop_take_signal(signals));)
        obey_signal(signal_loop, number);
}

void signal_loop_begin(SignalLoop *signal_loop, EventSet *event_set, int signals) {
    Loop *loop = event_set_loop(event_set);
    *signal_loop =
        (SignalLoop){event_set, .watch = loop_watch(loop, signals, on_signal, signal_loop)};
}

bool signal_loop_await_reload(SignalLoop *signal_loop) {
    while (!signal_loop->is_stopping && !event_set_has_closed(signal_loop->event_set)) {
        if (signal_loop->wants_reload) {
            signal_loop->wants_reload = false;
            return true;
        }
        loop_step(event_set_loop(signal_loop->event_set));
    }
    return false;
}

void signal_loop_run_to_end(SignalLoop *signal_loop) {
    while (!event_set_has_closed(signal_loop->event_set))
        loop_step(event_set_loop(signal_loop->event_set));
    event_free(signal_loop->watch);
}
