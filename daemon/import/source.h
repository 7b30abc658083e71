/* Files and folders of games. A file's kind is told from what it holds. */
#pragma once

#include "import/imported_game.h"

typedef struct {
    const char *const *paths; /* files and folders; like `skipped`, it ends with null */
    char *const *skipped;     /* files that are passed over, such as the database */
    const char *encoding;     /* null for UTF-8 or UTF-16 */
    bool flips;               /* the rows of SGF and .psq count from the other side */
} Sources;

typedef struct {
    const char *path;
    int line;
} FileLine;

/* Who is told what the files hold. False from a function stops the reading; it keeps the reason.
 * A function may take what a game or a table owns, and leave it empty. */
typedef struct {
    bool (*game)(void *context, ImportedGame *imported, FileLine place);
    bool (*table)(void *context, ImportedField *table, FileLine place); /* results, without moves */
    void (*bad)(void *context, const Error *fault);                     /* which names its file */
    void (*note)(void *context, const Sentence *note); /* the same, of what is no fault */
    void *context;
    /* Work on a game that another thread may do ahead of game(), if it has the time. May be null.
     */
    void (*prepare)(void *context, ImportedGame *imported);
} SourceVisitor;

/* Folders are read in the order of their names, and no file or folder twice. */
bool source_read_all(const Sources *sources, const SourceVisitor *visitor);
/* One file's decoded text. */
bool source_read_text(const char *path, char *text, bool flips, const SourceVisitor *visitor);
