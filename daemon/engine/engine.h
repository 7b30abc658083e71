/* An engine that is entered in a tournament: how to run it, and what has been found out about it.
 * Once the games have started, tables on any thread share it. */
#pragma once

#include <stdatomic.h>
#include <sys/stat.h>

#include "config/config.h"

typedef struct {
    const char *name;
    const EngineConfig *settings;
    char *own_file;  /* the program, or the script or archive that an interpreter is given */
    char *directory; /* where it runs */
    char **words;    /* the first is the program's absolute path */
    char **variables;
    const char *tournament_folder;
    char *wine_folder;       /* where its prefixes are; null unless it runs through Wine */
    const char *told_folder; /* for INFO folder; null unless it has a sandbox */
    int64_t overhead;        /* the bytes that its sandbox and Wine may take */
    struct stat own_status;  /* of its own file, when it was found */
    Swap2Dialect dialect;
    atomic_bool cannot_restart;
    _Atomic int64_t peak_memory; /* of its last process */
} Engine;

/* Finds its files. The config must outlast it. */
Engine *engine_new(const Config *config, const PlayerConfig *player, Error *error);
void engine_free(Engine *engine);

/* False if its own file has been replaced or removed: those would be another engine's games. */
bool engine_is_unchanged(const Engine *engine, Error *error);
/* The resident bytes past which it is killed, or 0. */
int64_t engine_memory_limit(const Engine *engine);
