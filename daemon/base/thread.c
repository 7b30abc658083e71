#include "base/thread.h"

#include <signal.h>
#include <string.h>

bool thread_start(pthread_t *thread, const char *name, void *(*body)(void *), void *context,
                  Error *error) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    int failure = pthread_create(thread, NULL, body, context);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (failure)
        return error_set(error, ERROR_SYSTEM, "cannot-start-thread",
                         ARG_TEXT("why", strerror(failure)));
    pthread_setname_np(*thread, name);
    return true;
}
