#include "store/writer.h"

#include <poll.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "base/thread.h"

typedef struct {
    int count;
    Change *changes;
    const Error *failure;
} Batch;

struct Writer {
    Store *store;
    Loop *replies;
    Mailbox *mailbox;
    pthread_t thread;
    Batch *batch;
    Error failure;
    bool is_stopping;
};

static void answer_batch(void *recipient, void *content) {
    (void)recipient;
    Batch *batch = content;
    for (const Change *change = batch->changes; change < batch->changes + batch->count; change++)
        change->done(change->sender, change->content, batch->failure);
    free(batch->changes);
    free(batch);
}

static bool write_batch(Store *store, const Batch *batch, Error *error) {
    bool written = store_begin(store, error);
    for (int i = 0; written && i < batch->count; i++)
        written = batch->changes[i].write(store, batch->changes[i].content, error);
    if (written && store_commit(store, error))
        return true;
    store_rollback(store);
    return false;
}

static void commit_batch(Writer *writer) {
    Batch *batch = writer->batch;
    writer->batch = NULL;
    if (writer->failure.kind || !write_batch(writer->store, batch, &writer->failure))
        batch->failure = &writer->failure;
    loop_post(writer->replies, (Letter){answer_batch, NULL, batch});
}

static void *write_until_stopped(void *context) {
    Writer *writer = context;
    while (!writer->is_stopping) {
        poll(&(struct pollfd){mailbox_descriptor(writer->mailbox), POLLIN, 0}, 1, -1);
        mailbox_deliver(writer->mailbox);
        if (writer->batch)
            commit_batch(writer);
    }
    return NULL;
}

Writer *writer_start(Store *store, Loop *replies, Error *error) {
    Writer *writer = mem_new(1, sizeof *writer);
    *writer = (Writer){.store = store, .replies = replies, .mailbox = mailbox_new(error)};
    if (writer->mailbox &&
        thread_start(&writer->thread, "writer", write_until_stopped, writer, error))
        return writer;
    mailbox_free(writer->mailbox);
    free(writer);
    return NULL;
}

static void add_to_batch(void *recipient, void *content) {
    Writer *writer = recipient;
    if (!writer->batch)
        writer->batch = mem_new(1, sizeof *writer->batch);
    Batch *batch = writer->batch;
    batch->changes = mem_append(batch->changes, batch->count, sizeof *batch->changes);
    batch->changes[batch->count++] = *(Change *)content;
    free(content);
}

void writer_send(Writer *writer, Change change) {
    mailbox_post(writer->mailbox, (Letter){add_to_batch, writer, mem_copy(&change, sizeof change)});
}

static void mark_stopping(void *recipient, void *content) {
    (void)content;
    ((Writer *)recipient)->is_stopping = true;
}

void writer_stop(Writer *writer) {
    if (!writer)
        return;
    mailbox_post(writer->mailbox, (Letter){mark_stopping, writer, NULL});
    pthread_join(writer->thread, NULL);
    mailbox_free(writer->mailbox);
    free(writer);
}
