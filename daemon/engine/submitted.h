/* The files of the versions that authors have sent, which are kept beside the database. Any thread
 * may call these. */
#pragma once

#include "config/config.h"

/* After the database's path, it names the folder of them all. That has three in it. */
#define SUBMITTED_SUFFIX ".submissions"
#define SUBMITTED_INCOMING "incoming" /* uploads of which parts are missing */
#define SUBMITTED_ARCHIVES "archives" /* each file as it came, named by its hash */
#define SUBMITTED_BUILDS "builds"     /* a folder for each version, named by the version's hash */

/* The real path of a name in one of the three, to free(). It makes that folder. */
char *submitted_path(const char *database, const char *folder, const char *name, Error *error);
/* The words that run the version in a build's folder, for texts_free(). */
char **submitted_command(const char *files, const GameRules *game, Error *error);

/* A game may go on with a version that has been replaced. Its folder is held until then. */
void submitted_hold(const char *files);
void submitted_release(const char *files);
bool submitted_is_held(const char *files);
