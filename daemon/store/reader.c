#include "store/reader.h"

#include <assert.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "base/thread.h"

typedef struct {
    ReadJob job;
    bool succeeded;
    Error failure;
} PendingRead;

struct Reader {
    Store *store;
    Loop *replies;
    Mailbox *mailbox;
    pthread_t thread;
    int unanswered; /* the replying loop's */
    atomic_bool is_stopping;
    bool has_stopped; /* the thread's */
};

static void answer(void *recipient, void *content) {
    PendingRead *pending = content;
    ((Reader *)recipient)->unanswered--;
    pending->job.done(pending->job.sender, pending->job.content,
                      pending->succeeded ? NULL : &pending->failure);
    free(pending);
}

static void do_job(void *recipient, void *content) {
    Reader *reader = recipient;
    PendingRead *pending = content;
    pending->succeeded =
        reader->is_stopping
            ? error_set(&pending->failure, ERROR_SYSTEM, "daemon-stopping")
            : pending->job.read(reader->store, pending->job.content, &pending->failure);
    /* A snapshot that stayed open would keep the log from being checkpointed. */
    store_rollback(reader->store);
    loop_post(reader->replies, (Message){answer, reader, pending});
}

static void *read_until_stopped(void *context) {
    Reader *reader = context;
    while (!reader->has_stopped) {
        poll(&(struct pollfd){mailbox_descriptor(reader->mailbox), POLLIN, 0}, 1, -1);
        mailbox_deliver(reader->mailbox);
    }
    return NULL;
}

static void reader_free(Reader *reader) {
    mailbox_free(reader->mailbox);
    store_close(reader->store);
    free(reader);
}

Reader *reader_start(const char *database, Loop *replies, Error *error) {
    Reader *reader = mem_new(1, sizeof *reader);
    reader->replies = replies;
    if ((reader->store = store_open(database, STORE_READ, error)) &&
        (reader->mailbox = mailbox_new(error)) &&
        thread_start(&reader->thread, "reader", read_until_stopped, reader, error))
        return reader;
    reader_free(reader);
    return NULL;
}

int reader_room(const Reader *reader) {
    return READER_CAPACITY - reader->unanswered;
}

void reader_send(Reader *reader, ReadJob job) {
    assert(reader_room(reader) > 0);
    reader->unanswered++;
    PendingRead *pending = mem_new(1, sizeof *pending);
    pending->job = job;
    mailbox_post(reader->mailbox, (Message){do_job, reader, pending});
}

static void mark_stopped(void *recipient, void *content) {
    (void)content;
    ((Reader *)recipient)->has_stopped = true;
}

void reader_stop(Reader *reader) {
    if (!reader)
        return;
    reader->is_stopping = true;
    while (reader->unanswered)
        loop_step(reader->replies);
    mailbox_post(reader->mailbox, (Message){mark_stopped, reader, NULL});
    pthread_join(reader->thread, NULL);
    reader_free(reader);
}
