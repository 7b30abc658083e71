/* Writing a whole site into its folder, with its progress on the terminal. */
#pragma once

#include "site/files.h"
#include "site/folder.h"

typedef struct {
    int outcomes[FILE_NOT_OURS + 1];
    int removed;
    char **left_alone; /* the first few that are not ours, for texts_free() */
} PublishedFiles;

bool site_publish(const Site *site, SiteStyle style, SiteFolder *folder, PublishedFiles *files,
                  Error *error);
