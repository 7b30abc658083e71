/* File names. Each text returned by value is to free(). */
#pragma once

#include <stdbool.h>

#include "arbiter/support/error.h"

/* `name` itself if it is absolute. */
char *path_join(const char *folder, const char *name);
/* Of an absolute path. */
char *path_folder(const char *path);
/* The last part, within the path. */
const char *path_name(const char *path);
/* The absolute path with no link among its folders. The file itself need not exist. */
char *path_resolve_folder(const char *path, Error *error);
/* The absolute path of a program on the PATH, or null. */
char *path_search(const char *name);
/* Whether `path` is `folder` or lies in it, by their spelling. */
bool path_holds(const char *folder, const char *path);
/* Whether the system can run the file by itself: it is executable, and a program or a #! script. */
bool path_is_runnable(const char *path);
bool path_is_file(const char *path);
bool path_is_folder(const char *path);
/* Makes a new or renamed file's name durable. */
bool path_sync_folder_of(const char *path);
/* As error_set(), with the path and what errno says of it. */
bool path_error(Error *error, ErrorKind kind, const char *path);
