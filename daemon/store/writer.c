#include "store/writer.h"

#include <poll.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "base/thread.h"

/* A commit costs as much as a whole very fast game, so changes that can wait share one. */
enum { MAX_DELAY_MS = 50, MAX_DELAYED_JOBS = 256 };

typedef struct {
    WriteJob job;
    bool may_be_refused;
    Error *refusal; /* or null */
} QueuedJob;

typedef struct Batch {
    int count;
    QueuedJob *jobs;
    const Error *failure;
    struct Batch *next;
} Batch;

struct Writer {
    Loop *replies;
    Mailbox *mailbox;
    pthread_t thread;
    /* The replying loop's: */
    Batch *gathering;
    Alarm deadline;
    /* The writing thread's: */
    Store *store;
    Batch *first, **end;
    Error failure;
    bool is_stopping;
};

static void answer_batch(void *recipient, void *content) {
    (void)recipient;
    Batch *batch = content;
    for (int i = 0; i < batch->count; i++) {
        const QueuedJob *queued = &batch->jobs[i];
        queued->job.done(queued->job.sender, queued->job.content,
                         batch->failure ? batch->failure : queued->refusal);
        free(queued->refusal);
    }
    free(batch->jobs);
    free(batch);
}

static bool write_job(Store *store, QueuedJob *queued, Error *error) {
    const WriteJob *job = &queued->job;
    if (!queued->may_be_refused)
        return job->write(store, job->content, error);
    Error refusal = {0};
    bool done = store_attempt(store, job->write, job->content, &refusal, error);
    if (refusal.kind)
        queued->refusal = mem_copy(&refusal, sizeof refusal);
    return done;
}

static bool write_batches(Store *store, const Batch *batch, Error *error) {
    bool written = store_begin(store, error);
    for (; batch; batch = batch->next)
        for (int i = 0; written && i < batch->count; i++)
            written = write_job(store, &batch->jobs[i], error);
    if (written && store_commit(store, error))
        return true;
    store_rollback(store);
    return false;
}

static void commit_batches(Writer *writer) {
    bool failed =
        writer->failure.kind || !write_batches(writer->store, writer->first, &writer->failure);
    while (writer->first) {
        Batch *batch = writer->first;
        writer->first = batch->next;
        batch->failure = failed ? &writer->failure : NULL;
        loop_post(writer->replies, (Message){answer_batch, NULL, batch});
    }
    writer->end = &writer->first;
}

static void *write_until_stopped(void *context) {
    Writer *writer = context;
    while (!writer->is_stopping) {
        poll(&(struct pollfd){mailbox_descriptor(writer->mailbox), POLLIN, 0}, 1, -1);
        mailbox_deliver(writer->mailbox);
        if (writer->first)
            commit_batches(writer);
    }
    return NULL;
}

static void queue_batch(void *recipient, void *content) {
    Writer *writer = recipient;
    *writer->end = content;
    writer->end = &((Batch *)content)->next;
}

static void send_batch(void *context) {
    Writer *writer = context;
    alarm_cancel(&writer->deadline);
    mailbox_post(writer->mailbox, (Message){queue_batch, writer, writer->gathering});
    writer->gathering = NULL;
}

Writer *writer_start(Store *store, Loop *replies, Error *error) {
    Writer *writer = mem_new(1, sizeof *writer);
    *writer = (Writer){.replies = replies,
                       .mailbox = mailbox_new(error),
                       .deadline = alarm_new(loop_timeline(replies), send_batch, writer),
                       .store = store,
                       .end = &writer->first};
    if (writer->mailbox &&
        thread_start(&writer->thread, "writer", write_until_stopped, writer, error))
        return writer;
    mailbox_free(writer->mailbox);
    free(writer);
    return NULL;
}

static int gather(Writer *writer, QueuedJob job) {
    if (!writer->gathering)
        writer->gathering = mem_new(1, sizeof(Batch));
    Batch *batch = writer->gathering;
    batch->jobs = mem_append(batch->jobs, batch->count, sizeof job);
    batch->jobs[batch->count++] = job;
    return batch->count;
}

void writer_send(Writer *writer, WriteJob job) {
    gather(writer, (QueuedJob){.job = job, .may_be_refused = true});
    send_batch(writer);
}

void writer_send_soon(Writer *writer, WriteJob job) {
    if (gather(writer, (QueuedJob){.job = job}) >= MAX_DELAYED_JOBS)
        send_batch(writer);
    else if (!writer->deadline.is_set)
        alarm_set_after(&writer->deadline, MAX_DELAY_MS);
}

static void mark_stopping(void *recipient, void *content) {
    (void)content;
    ((Writer *)recipient)->is_stopping = true;
}

void writer_stop(Writer *writer) {
    if (!writer)
        return;
    mailbox_post(writer->mailbox, (Message){mark_stopping, writer, NULL});
    pthread_join(writer->thread, NULL);
    mailbox_free(writer->mailbox);
    free(writer);
}
