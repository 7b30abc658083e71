#include "engine/submitted.h"

#include <errno.h>
#include <fnmatch.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "base/path.h"
#include "engine/discover.h"

static bool make_durable(const char *folder, Error *error) {
    return (mkdir(folder, S_IRWXU) == 0 ? path_sync_folder_of(folder) : errno == EEXIST) ||
           error_set(error, ERROR_SYSTEM, "cannot-make-engine-folder", ARG_TEXT("path", folder),
                     ARG_TEXT("why", strerror(errno)));
}

char *submitted_path(const char *database, const char *folder, const char *name, Error *error) {
    char *root = mem_format("%s" SUBMITTED_SUFFIX, database), *parent = path_join(root, folder);
    char *named = path_join(parent, name);
    char *path = make_durable(root, error) && make_durable(parent, error)
                     ? path_resolve_folder(named, error)
                     : NULL;
    free(named);
    free(parent);
    free(root);
    return path;
}

/* Its first line may name a Python that only its author has, or end as on Windows. */
static bool is_python(const char *program) {
    char line[256] = "";
    FILE *file = fopen(program, "re");
    bool names_python =
        file && fgets(line, sizeof line, file) && fnmatch("#!*python*", line, 0) == 0;
    if (file)
        fclose(file);
    return names_python || fnmatch("*.py", program, FNM_CASEFOLD) == 0;
}

char **submitted_command(const char *files, const GameRules *game, Error *error) {
    char *program = discover_program(files, game), **words = NULL;
    if (!program) {
        error_set(error, ERROR_INPUT,
                  path_is_folder(files) ? "version-has-no-program" : "version-files-gone");
        return NULL;
    }
    if (is_python(program))
        texts_add_copies(&words, (const char *[]){"python3", "-u", NULL});
    texts_add(&words, program);
    return words;
}

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static char **held; /* a folder once for each holder */
static int held_count;

static int find_held(const char *files) {
    for (int i = 0; i < held_count; i++)
        if (strcmp(held[i], files) == 0)
            return i;
    return -1;
}

void submitted_hold(const char *files) {
    pthread_mutex_lock(&lock);
    held = mem_resize(held, (size_t)held_count + 1, sizeof *held);
    held[held_count++] = mem_text(files);
    pthread_mutex_unlock(&lock);
}

void submitted_release(const char *files) {
    pthread_mutex_lock(&lock);
    int index = find_held(files);
    free(held[index]);
    held[index] = held[--held_count];
    pthread_mutex_unlock(&lock);
}

bool submitted_is_held(const char *files) {
    pthread_mutex_lock(&lock);
    bool is_held = find_held(files) >= 0;
    pthread_mutex_unlock(&lock);
    return is_held;
}
