#include "base/callback.h"

static void end_wait(void *context, const Error *failure) {
    Wait *wait = context;
    wait->is_over = true;
    if (failure)
        wait->error = *failure;
}

Callback wait_callback(Wait *wait) {
    return (Callback){end_wait, wait};
}

bool wait_for(Loop *loop, const Wait *wait, Error *error) {
    while (!wait->is_over)
        loop_step(loop);
    *error = wait->error;
    return !error->kind;
}
