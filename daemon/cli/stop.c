#include "cli/stop.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "base/thread.h"

typedef struct {
    Errand errand;
    Error *error;
    bool succeeded;
    int done;
} Work;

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
        error_system(error, "cannot watch for signals: %s", strerror(errno));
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

static void *run_errand(void *context) {
    Work *runner = context;
    runner->succeeded = runner->errand.work(runner->errand.context, runner->error);
    eventfd_write(runner->done, 1);
    return NULL;
}

static void await_runner(const Work *runner, int signals) {
    struct pollfd watched[] = {{signals, POLLIN, 0}, {runner->done, POLLIN, 0}};
    while (poll(watched, 2, -1) <= 0) {
    }
    if (stop_take_signal(signals)) {
        runner->errand.abandon(runner->errand.context);
        _exit(0);
    }
}

bool stop_or_finish(int signals, Errand errand, Error *error) {
    Work runner = {errand, error, .done = eventfd(0, EFD_CLOEXEC)};
    if (runner.done < 0)
        return error_system(error, "cannot watch for signals: %s", strerror(errno));
    pthread_t thread;
    if (thread_start(&thread, "errand", run_errand, &runner, error)) {
        await_runner(&runner, signals);
        pthread_join(thread, NULL);
    }
    close(runner.done);
    return runner.succeeded;
}
