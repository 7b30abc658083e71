/* How a tournament file differs from the tournament that the database holds, and whether play may
 * go on. A Revision owns its text; a zeroed one is empty. */
#pragma once

#include "config/option/option.h"
#include "config/settings.h"

/* Rows that are kept with the settings, though no file gives them. */
#define SETTING_BOOK_HASH "book_hash"
#define SETTING_FILE_HASH "file_hash"
#define SETTING_SWAP2_FOUND "swap2_found"

typedef struct {
    char *player; /* "" for the tournament's own */
    char *key;
    char *before, *after;     /* null where it is not set */
    ChangePolicy consequence; /* never CHANGE_HARMLESS_IF_MORE, which is decided by then */
} Difference;

typedef struct {
    int count;
    Difference *differences;
    char **obstacles; /* sentences, each on why stored games would lose their meaning; or null */
} Revision;

/* Compares the tournament's own rows, and those of each player who is in both. The seed is left to
 * the caller, since it need not be among the rows. */
void revision_compare(Revision *revision, const Settings *before, const Settings *after);
void revision_add(Revision *revision, const char *player, const char *key, const char *before,
                  const char *after, ChangePolicy consequence);
/* Takes the sentence over. */
void revision_add_obstacle(Revision *revision, char *sentence);

/* Logs the differences. If play may not go on, the error gives the ways on. */
bool revision_judge(const Revision *revision, const Config *config, bool accepts_changes,
                    Error *error);
void revision_free(Revision *revision);
