/* A thread that reads the database on one read-only connection, so that no event loop waits for a
 * report. Its functions are for the replying loop. */
#pragma once

#include "base/loop.h"
#include "store/store.h"

typedef struct {
    /* Runs on the reader's thread. */
    bool (*read)(Store *store, void *content, Error *error);
    /* Runs on the replying loop, in the order of sending. `failure` is null if all went well. */
    void (*done)(void *sender, void *content, const Error *failure);
    void *sender, *content;
} ReadJob;

enum { READER_CAPACITY = 1024 };

typedef struct Reader Reader;

Reader *reader_start(const char *database, Loop *replies, Error *error);
/* How many more jobs it takes now. */
int reader_room(const Reader *reader);
/* There must be room. */
void reader_send(Reader *reader, ReadJob job);
/* Jobs that have not begun fail. It turns the loop until all are answered. */
void reader_stop(Reader *reader);
