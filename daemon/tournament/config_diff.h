/* What a file proposes: the keys in which it differs from the file as it was last read. So what a
 * command has changed since stays as it is, unless the file changes the same key. */
#pragma once

#include "config/option/option.h"
#include "config/settings.h"
#include "tournament/hash.h"

/* Rows that are kept with the settings, though no file gives them. */
#define SETTING_BOOK_HASH "book_hash"
#define SETTING_FILE_HASH "file_hash"
#define SETTING_SWAP2_FOUND "swap2_found"

/* The config's settings, and the hash of its book if it has read one. */
Settings config_diff_rows(const Config *config);

/* The same for any order of the rows, and whatever options with defaults are added later. */
Hash config_diff_hash(const Settings *rows);
/* A key that a player has from the tournament, unless he has his own. */
bool config_diff_is_clock(const char *key);

/* It borrows its texts from the rows that were compared. */
typedef struct {
    const char *player; /* "" for the tournament's own */
    const char *key;
    const char *before, *after; /* the value in force, and the one proposed; null where not set */
    const char *in_file;        /* `after`, but for a clock that follows one set by command */
    ChangePolicy policy;        /* never CHANGE_HARMLESS_IF_MORE, which is decided by then */
    bool is_news;               /* not a newcomer's, a default, or a clock that follows another */
} SettingChange;

/* In the order of the proposed rows. Its owner frees `items`. */
typedef struct {
    int count;
    SettingChange *items;
} SettingChanges;

/* A player who is no longer proposed has no changes, nor has an engine whose hash is not. */
SettingChanges config_diff(const Settings *last_read, const Settings *in_force,
                           const Settings *proposed);
/* What it means if `set` changes the option. */
ChangePolicy config_diff_policy_of_set(const Option *option, bool has_results);
/* Such as "beta: tolerance was 100ms, and is now 1s". */
void config_diff_describe(const SettingChange *change, Sentence *sentence);
