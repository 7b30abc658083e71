/* The folder that a site is published in, where a user's own files may lie among ours.
 *
 * Each file of ours ends in a comment with a digest of its address and its text. A file without
 * that, or one that was edited or copied to another name, is never changed or removed. So there is
 * no list of files that a crash, or a move to another disk, could leave wrong. */
#pragma once

#include "arbiter/support/buffer.h"
#include "arbiter/support/error.h"

typedef struct SiteFolder SiteFolder;

typedef enum { FILE_WRITTEN, FILE_UNCHANGED, FILE_NOT_OURS } FileOutcome;

/* Makes it if need be. Refused while another publishes there, or if its front page is another's. */
SiteFolder *site_folder_open(const char *path, Error *error);
void site_folder_close(SiteFolder *folder);

/* A reader sees the old file or the new one, never a part. The comment is added to `text`. */
bool site_folder_put(SiteFolder *folder, const char *address, Buffer *text, FileOutcome *outcome,
                     Error *error);
/* Removes the files of ours that were not put since it was opened, and counts them. */
bool site_folder_remove_stale(SiteFolder *folder, int *count, Error *error);
