/* The one thread that writes the database. It commits all the changes that are waiting together,
 * and then tells their senders, so no event loop ever waits for the disk. */
#pragma once

#include "base/loop.h"
#include "store/store.h"

typedef struct {
    /* Runs on the writer's thread, inside a transaction. */
    bool (*write)(Store *store, void *content, Error *error);
    /* Runs on the replying loop, in the order of sending. `failure` is null if the change is
     * durable. After an ERROR_SYSTEM every later change fails too, since it may build on that one.
     * Any other kind is a refusal: that change alone is undone. */
    void (*done)(void *sender, void *content, const Error *failure);
    void *sender, *content;
} WriteJob;

typedef struct Writer Writer;

/* The store is the writer's until writer_stop() returns. */
Writer *writer_start(Store *store, Loop *replies, Error *error);
/* Both are for the replying loop's thread. The second is for a change that nobody is waiting on. It
 * saves the cost of being ready to undo it, so its failure of any kind fails all later changes. */
void writer_send(Writer *writer, WriteJob job);
void writer_send_soon(Writer *writer, WriteJob job);
/* Call it once every change has been answered. */
void writer_stop(Writer *writer);
