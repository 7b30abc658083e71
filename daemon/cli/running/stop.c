#include "cli/running/stop.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/signalfd.h>
#include <unistd.h>

static sigset_t stop_signals(void) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGINT);
    sigaddset(&set, SIGTERM);
    struct sigaction on_hangup;
    if (sigaction(SIGHUP, NULL, &on_hangup) == 0 && on_hangup.sa_handler != SIG_IGN)
        sigaddset(&set, SIGHUP);
    return set;
}

static int hold(sigset_t set, Error *error) {
    int signals = signalfd(-1, &set, SFD_CLOEXEC | SFD_NONBLOCK);
    if (signals < 0)
        error_set(error, ERROR_SYSTEM, "cannot-watch-signals", ARG_TEXT("why", strerror(errno)));
    else
        pthread_sigmask(SIG_BLOCK, &set, NULL);
    return signals;
}

int stop_hold_signals(Error *error) {
    return hold(stop_signals(), error);
}

int stop_hold_signals_and_hangup(Error *error) {
    sigset_t set = stop_signals();
    sigaddset(&set, SIGHUP);
    return hold(set, error);
}

int stop_take_signal(int signals) {
    struct signalfd_siginfo signal;
    return read(signals, &signal, sizeof signal) > 0 ? (int)signal.ssi_signo : 0;
}

void stop_release_signals(int signals) {
    while (stop_take_signal(signals)) {
    }
    close(signals);
    sigset_t set = stop_signals();
    pthread_sigmask(SIG_UNBLOCK, &set, NULL);
}
