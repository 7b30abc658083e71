/* A bound on a folder that a stranger writes in. In the keeper's mount namespace a tmpfs of that
 * size covers the folder, so the kernel refuses the excess, open files without a name included, and
 * the disk gets only what has been measured. Each file, folder or link counts 4 KiB on top of its
 * size. A zeroed Quota bounds nothing, and needs no loading or saving. */
#pragma once

#include <stdint.h>

#include "arbiter/support/error.h"

typedef struct {
    int64_t limit;
    char *folder;
    int kept, live; /* the folder itself, and the tmpfs */
    bool was_empty;
} Quota;

bool quota_cover(Quota *quota, const char *folder, int64_t limit, Error *error);
/* Fills the tmpfs from the folder. */
bool quota_load(Quota *quota, Error *error);
/* The same, for a caller who holds the folder's flock(). */
bool quota_load_locked(Quota *quota, Error *error);
/* One system call, while the stranger runs. */
bool quota_is_exceeded(const Quota *quota);
/* Once he has ended. Here a sparse file counts in full, and a file once for each of its names. */
bool quota_fits(const Quota *quota);
/* Moves what fits from the tmpfs to the folder, in place of all that is there. */
bool quota_save(const Quota *quota, Error *error);
