/* Files and folders of games. A file's kind is told from what it holds, never from its name. */
#pragma once

#include "import/arrival.h"
#include "store/store.h"

typedef struct {
    const char *path;
    int line;
} Origin;

/* Who is told what the files hold. False from a function stops the reading; it keeps the reason.
 * A function may take what a game or a table owns, and leave it empty. */
typedef struct {
    bool (*game)(void *context, Arrival *arrival, Origin origin);
    bool (*table)(void *context, Context *table, Origin origin); /* results, without moves */
    void (*bad)(void *context, const Error *fault);              /* which names its file */
    void *context;
    /* Work on a game that another thread may do ahead of game(), if it has the time. May be null.
     */
    void (*prepare)(void *context, Arrival *arrival);
} Receiver;

/* Folders are read in the order of their names, and no file or folder twice. The store's own files
 * are passed over. */
bool source_read_paths(char *const *paths, const Store *store, const Receiver *receiver);
/* Decoded text. */
bool source_read_text(const char *path, char *text, const Receiver *receiver);
/* One line of jsonl, which may be blank. */
bool source_read_record(Origin origin, const char *line, const Receiver *receiver);
