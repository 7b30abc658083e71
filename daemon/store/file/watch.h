/* Noticing that a writer's files were deleted or replaced. SQLite would go on writing to the ones
 * that it has open, and what it called durable would be gone with the process. */
#pragma once

#include "store/store.h"

typedef struct FileWatch FileWatch;

/* For a writer that is in WAL mode. The watch is to free(). */
FileWatch *file_watch_start(Store *store, Error *error);
/* Costs two stats and a read. The first time that it finds a loss it saves what can be saved, so
 * no transaction may be open; from then on it always fails. */
bool file_watch_check(FileWatch *watch, Error *error);
bool file_watch_has_failed(const FileWatch *watch);
