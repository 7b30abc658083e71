#include "base/worker.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "base/thread.h"

typedef struct {
    Job job;
    Loop *replies;
    pthread_t thread;
    bool has_succeeded;
    Error failure;
} Worker;

static void answer(void *recipient, void *content) {
    (void)content;
    Worker *worker = recipient;
    worker->job.done(worker->job.content, worker->has_succeeded ? NULL : &worker->failure);
    free(worker);
}

static void join_and_answer(void *recipient, void *content) {
    pthread_join(((Worker *)recipient)->thread, NULL);
    answer(recipient, content);
}

static void *work(void *context) {
    Worker *worker = context;
    worker->has_succeeded = worker->job.work(worker->job.content, &worker->failure);
    loop_post(worker->replies, (Message){join_and_answer, worker, NULL});
    return NULL;
}

void worker_start(Loop *replies, Job job) {
    Worker *worker = mem_new(1, sizeof *worker);
    worker->job = job;
    worker->replies = replies;
    if (!thread_start(&worker->thread, "worker", work, worker, &worker->failure))
        loop_post(replies, (Message){answer, worker, NULL});
}
