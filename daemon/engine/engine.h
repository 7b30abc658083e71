/* An engine that is entered in a tournament: how to run it, and what has been found out about it.
 * It is counted, and holds its Config, so that a game or an idle process can outlive a change of
 * settings. Once the games have started, tables on any thread share it. */
#pragma once

#include <stdatomic.h>
#include <sys/stat.h>

#include "config/settings.h"
#include "engine/keeper/messages.h"

/* How to tell that a process has set itself up from its INFO lines. */
typedef enum {
    SET_UP_AT_ONCE,  /* it takes no time worth waiting for */
    SET_UP_BY_ABOUT, /* it answers an ABOUT that follows them */
    SET_UP_WHEN_IDLE,
} SetUpSign;

typedef struct {
    atomic_int sharers; /* the holders besides the first */
    Config *config;
    const char *name;
    const EngineConfig *settings;
    TimeControl time;
    char *own_file;  /* the program, or the script or archive that an interpreter is given */
    char *directory; /* where it runs */
    char *files;     /* of a submitted version: the folder of them all, which it holds; or null */
    char **words;    /* the first is the program's absolute path */
    char **variables;
    char *wine_folder;       /* where its prefixes are; null unless it runs through Wine */
    const char *told_folder; /* for INFO folder; null unless it has a sandbox */
    char *private_folder;    /* the same, outside the sandbox */
    SandboxTerms sandbox;
    int64_t overhead;       /* the bytes that its sandbox and Wine may take */
    struct stat own_status; /* of its own file, when it was found */
    Swap2Dialect dialect;
    char *about; /* its answer to ABOUT; null if it has none, or was not asked */
    SetUpSign set_up_sign;
    Millis set_up_patience; /* the longest that the sign is waited for */
    atomic_bool cannot_restart;
    const atomic_bool *is_trial_cancelled; /* or null */
    int trial_minutes;                     /* for its trial game; 0 for all that its clock allows */
    _Atomic int64_t peak_memory;           /* of its last process */
} Engine;

/* Finds its files. `player` is one of the config's. */
Engine *engine_new(const Config *config, const PlayerConfig *player, Error *error);
/* An author's, from the folder in which a version of his was built. */
Engine *engine_of_files(const Config *config, const PlayerConfig *player, const char *files,
                        Error *error);
/* Makes the caller one more holder, on any thread. Each calls engine_free(). Both take null. */
Engine *engine_share(Engine *engine);
void engine_free(Engine *engine);

/* False if its own file has been replaced or removed: those would be another engine's games. */
bool engine_is_unchanged(const Engine *engine, Error *error);
/* The resident bytes past which it is killed, or 0. */
int64_t engine_memory_limit(const Engine *engine);

/* Copies the rows that say how the engine of that name is run. Given the engine as it was `found`,
 * its command comes first, and means the same from any folder. */
void engine_add_settings(const Engine *found, const char *name, const Settings *all,
                         Settings *rows);

/* Whether, by its name, it is a program that runs an engine but is not one. */
bool engine_is_interpreter(const char *path);
