/* The part of the file system that a sandbox shows, read-only. Things keep their paths, except that
 * what lies in /tmp or /dev moves under /outer, since the sandbox has those two of its own; and a
 * submitted version is /engine, lest its tracebacks tell its author where the database is. */
#pragma once

#include <stdbool.h>

/* Its paths have no links in them. */
typedef struct {
    char **shown;        /* files and folders */
    char **links;        /* those on the way to them */
    char **passed;       /* folders that a path enters and leaves by ".." */
    char **hidden;       /* within what is shown */
    char **folders;      /* of its interpreters, for the PATH */
    const char *version; /* borrowed: the folder of a submitted one, or null */
} View;

/* Shows what the absolute path leads to, if anything, and the way there. */
void view_show(View *view, const char *path);
/* Of a path without links. */
bool view_shows(const View *view, const char *path);
/* Adds bubblewrap's options for it. */
void view_add_options(const View *view, char ***words);
void view_free(View *view);

/* Where a path is in the sandbox, to free(). */
char *view_place(const View *view, const char *path);
