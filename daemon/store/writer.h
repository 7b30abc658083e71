/* The one thread that writes the database. It commits all the changes that are waiting together,
 * and then tells their senders, so no event loop ever waits for the disk. */
#pragma once

#include "base/loop.h"
#include "store/store.h"

typedef struct {
    /* Runs on the writer's thread, inside a transaction. */
    bool (*write)(Store *store, void *content, Error *error);
    /* Runs on the replying loop, in the order of sending. `failure` is null if the change is
     * durable. After one failure every later change fails too, since it may build on that one. */
    void (*done)(void *sender, void *content, const Error *failure);
    void *sender, *content;
} WriteJob;

typedef struct Writer Writer;

/* The store is the writer's until writer_stop() returns. */
Writer *writer_start(Store *store, Loop *replies, Error *error);
/* Both are for the replying loop's thread. The second is for a change that nobody is waiting on. */
void writer_send(Writer *writer, WriteJob change);
void writer_send_soon(Writer *writer, WriteJob change);
/* Call it once every change has been answered. */
void writer_stop(Writer *writer);
