#include "engine/discover.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "base/path.h"
#include "base/text.h"
#include "config/option/command.h"
#include "config/spelling.h"

static const char prefix[] = "pbrain-";

static bool matches(const char *pattern, const char *path) {
    return fnmatch(pattern, path_name(path), FNM_CASEFOLD) == 0;
}

static bool has_known_ending(const char *path) {
    return matches("*.py", path) || matches("*.jar", path) || matches("*.exe", path);
}

/* A program that has lost its x bit on the way is still meant, and `check` says how to mend it. */
static bool is_engine_file(const char *path) {
    if (path_is_folder(path) || access(path, R_OK) != 0)
        return false;
    return has_known_ending(path) ||
           (matches("pbrain-*", path) && (path_is_runnable(path) || !matches("*.*", path)));
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.' && strncmp(entry->d_name, "__", 2) != 0;
}

/* False only if it cannot be read. */
static bool list_folder(const char *folder, char ***paths) {
    struct dirent **entries;
    int count = scandir(folder, &entries, is_visible, versionsort);
    for (int i = 0; i < count; i++) {
        texts_add(paths, path_join(folder, entries[i]->d_name));
        free(entries[i]);
    }
    if (count >= 0)
        free(entries);
    return count >= 0;
}

static int likelihood(const char *path) {
    return is_engine_file(path) ? 1 + matches("main.*", path) + 2 * matches("pbrain*", path) : 0;
}

/* An engine's folder may also hold its modules and tools. To free(); null if there is no engine. */
static char *pick_from_folder(const char *folder) {
    char **paths = NULL;
    const char *best = NULL;
    int highest = 0, level = 0;
    list_folder(folder, &paths);
    for (int i = 0; paths && paths[i]; i++) {
        int rank = likelihood(paths[i]);
        level += rank && rank == highest;
        if (rank > highest) {
            best = paths[i];
            highest = rank;
            level = 0;
        }
    }
    if (level)
        log_say("engine-picked", ARG_TEXT("folder", folder), ARG_TEXT("file", path_name(best)));
    char *picked = mem_text(best);
    texts_free(paths);
    return picked;
}

static bool is_taken(const Pairs *engines, const char *name) {
    for (int i = 0; i < engines->count; i++)
        if (strcmp(engines->items[i].key, name) == 0)
            return true;
    return false;
}

static char *name_for(const Pairs *engines, const char *path) {
    const char *name = path_name(path);
    name += matches("pbrain-[!.]*", path) ? strlen(prefix) : 0;
    size_t length = has_known_ending(path) ? (size_t)(strrchr(name, '.') - name) : strlen(name);
    char *trimmed = spelling_trim(name, length), *stem = text_compose(trimmed);
    free(trimmed);
    for (char *c = stem; (c = strpbrk(c, ";#\"'[]\t"));)
        *c = '_';
    char *unique = mem_text(stem);
    for (int number = 2; is_taken(engines, unique); number++) {
        free(unique);
        unique = mem_format("%s %d", stem, number);
    }
    free(stem);
    return unique;
}

static char *command_for(const char *file, const char *base) {
    size_t length = strlen(base);
    bool is_below = strncmp(file, base, length) == 0 && file[length] == '/';
    char *word = is_below ? mem_format(".%s", file + length) : mem_text(file);
    Buffer command = {0};
    command_write(&command, (char *[]){word, NULL});
    free(word);
    return buffer_take(&command);
}

static void consider(Pairs *engines, const char *path, const char *base) {
    char *file = path_is_folder(path) ? pick_from_folder(path) : NULL;
    if (!file && is_engine_file(path))
        file = mem_text(path);
    if (file && !spelling_is_printable(file)) {
        log_say("engine-name-unwritable", ARG_TEXT("path", file));
    } else if (file) {
        Pair engine = {name_for(engines, path), command_for(file, base)};
        engines->items = mem_append(engines->items, engines->count, sizeof engine);
        engines->items[engines->count++] = engine;
    }
    free(file);
}

bool discover_engines(const char *folder, const char *base, Pairs *engines, Error *error) {
    char *absolute = realpath(folder, NULL), **paths = NULL;
    bool listed = (absolute && list_folder(absolute, &paths)) ||
                  error_set(error, ERROR_INPUT, "system-error", ARG_TEXT("what", folder),
                            ARG_TEXT("why", strerror(errno)));
    for (int i = 0; paths && paths[i]; i++)
        consider(engines, paths[i], base);
    texts_free(paths);
    free(absolute);
    return listed && (engines->count || error_set(error, ERROR_INPUT, "no-engine-in-folder",
                                                  ARG_TEXT("folder", folder)));
}

void discover_free(Pairs *engines) {
    for (int i = 0; i < engines->count; i++) {
        free(engines->items[i].key);
        free(engines->items[i].value);
    }
    free(engines->items);
}
