/* Getting ready what an engine runs inside: its sandbox, and Wine's prefix. It blocks, for seconds
 * if a prefix has to be made. */
#pragma once

#include "engine/engine.h"

/* After the database's path, it names the folder of the engines' private folders. */
#define CONFINE_PRIVATE_SUFFIX ".engines"

/* What is near an engine and must be kept from it. All of it is borrowed for the call. */
typedef struct {
    const char *database; /* its path, as the organiser gave it */
    const char *tournament_name, *tournament_file;
    Engine *const *engines; /* all of the tournament's, located; a null among them is skipped */
    int engine_count;
} ConfineContext;

/* An absolute path with no link among its folders, to free(). The file itself need not exist. */
char *confine_anchor(const char *path, Error *error);
/* Call it once all the engines are located, and before any is started. A failure must stop the run,
 * whatever `broken` says. */
bool confine_engine(Engine *engine, const ConfineContext *context, Error *error);
