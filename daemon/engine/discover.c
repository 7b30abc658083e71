#include "engine/discover.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "base/path.h"
#include "base/text.h"
#include "config/option/command.h"
#include "config/spelling.h"

enum { MOST_DEPTH = 8 };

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

/* How the end of a program's name, such as _renju-15, suits the game. From the worst. */
typedef enum { FOR_OTHER_GAME, FOR_ANY_GAME, FOR_SIZE, FOR_RULE, FOR_RULE_AND_SIZE } NameFit;

static size_t stem_length(const char *name) {
    return has_known_ending(name) ? (size_t)(strrchr(name, '.') - name) : strlen(name);
}

static bool is_64_bit(const char *name) {
    size_t length = stem_length(name);
    return length >= 2 && strncmp(name + length - 2, "64", 2) == 0;
}

/* Gomocup's caro is caro-exact, which is the nearest to the other two as well. */
static bool means_rule(Rule named, Rule rule) {
    return named == rule ||
           (named == RULE_CARO && (rule == RULE_CARO_EXACT || rule == RULE_CARO_OVERLINE));
}

static NameFit fit_of_ending(char *ending, const GameRules *game) {
    char *dash = strrchr(ending, '-'), *digits = dash ? dash + 1 : ending, *end;
    long size = strtol(digits, &end, 10);
    bool has_size = !*end && size >= BOARD_MIN_SIZE && size <= BOARD_MAX_SIZE;
    if (has_size && !dash)
        return size == game->size ? FOR_SIZE : FOR_OTHER_GAME;
    if (has_size)
        *dash = '\0';
    for (int rule = 0; rule_names[rule]; rule++) {
        if (strcasecmp(ending, rule_names[rule]) != 0)
            continue;
        if (!means_rule((Rule)rule, game->rule) || (has_size && size != game->size))
            return FOR_OTHER_GAME;
        return has_size ? FOR_RULE_AND_SIZE : FOR_RULE;
    }
    return FOR_ANY_GAME;
}

static NameFit fit_of(const char *path, const GameRules *game) {
    const char *name = path_name(path);
    size_t length = stem_length(name) - (is_64_bit(name) ? 2 : 0);
    while (length && strchr("_-", name[length - 1]))
        length--;
    char *stem = mem_format("%.*s", (int)length, name), *mark = strrchr(stem, '_');
    NameFit fit = mark ? fit_of_ending(mark + 1, game) : FOR_ANY_GAME;
    free(stem);
    return fit;
}

/* The best program yet seen in an engine's folder, which may also hold its modules and tools. */
typedef struct {
    const GameRules *game;
    char *file;
    int rank;
    int pbrains; /* how many pbrain programs there are */
    bool is_tied;
} BestProgram;

/* Each thing counts only where all before it are equal. */
static int rank_of(const char *path, int depth, const GameRules *game) {
    bool is_pbrain = matches("pbrain*", path);
    int rank = is_pbrain ? 1 + (int)fit_of(path, game) : 0;
    rank = rank * 2 + (is_pbrain && is_64_bit(path_name(path)));
    rank = rank * (MOST_DEPTH + 1) + MOST_DEPTH - depth;
    return rank * 2 + (is_pbrain ? !matches("*.exe", path) : matches("main.*", path));
}

static void offer(BestProgram *best, const char *path, int depth) {
    int rank = rank_of(path, depth, best->game);
    best->pbrains += matches("pbrain*", path);
    if (best->file && rank <= best->rank) {
        best->is_tied |= rank == best->rank;
        return;
    }
    free(best->file);
    *best = (BestProgram){best->game, mem_text(path), rank, .pbrains = best->pbrains};
}

/* It follows no link to a folder, which could lead in a circle. */
/* NOLINTNEXTLINE(misc-no-recursion): MOST_DEPTH bounds it */
static void search_folder(BestProgram *best, const char *folder, int depth) {
    char **paths = NULL;
    list_folder(folder, &paths);
    for (int i = 0; paths && paths[i]; i++) {
        struct stat status;
        if (is_engine_file(paths[i]))
            offer(best, paths[i], depth);
        else if (depth < MOST_DEPTH && lstat(paths[i], &status) == 0 && S_ISDIR(status.st_mode))
            search_folder(best, paths[i], depth + 1);
    }
    texts_free(paths);
}

char *discover_program(const char *folder, const GameRules *game) {
    BestProgram best = {.game = game};
    search_folder(&best, folder, 0);
    return best.file;
}

/* To free(); null if there is no engine. */
static char *pick_from_folder(const char *folder, const GameRules *game) {
    BestProgram best = {.game = game};
    search_folder(&best, folder, 0);
    if (!best.file)
        log_say("folder-has-no-engine", ARG_TEXT("folder", folder));
    else if (best.is_tied || best.pbrains > 1)
        log_say("engine-picked", ARG_TEXT("folder", folder),
                ARG_TEXT("file", best.file + strlen(folder) + 1));
    return best.file;
}

static char *name_for(const Pairs *engines, const char *path) {
    const char *name = path_name(path);
    name += matches("pbrain-[!.]*", path) ? strlen(prefix) : 0;
    char *trimmed = spelling_trim(name, stem_length(name)), *stem = text_compose(trimmed);
    free(trimmed);
    for (char *c = stem; (c = strpbrk(c, ";#\"'[]\t"));)
        *c = '_';
    char *unique = mem_text(stem);
    for (int number = 2; pairs_find(engines, unique); number++) {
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

static void consider(Pairs *engines, const char *path, const char *base, const GameRules *game) {
    char *file = NULL;
    if (path_is_folder(path))
        file = pick_from_folder(path, game);
    else if (is_engine_file(path))
        file = mem_text(path);
    if (file && matches("pbrain*", file) && fit_of(file, game) == FOR_OTHER_GAME)
        log_say("engine-for-other-game", ARG_TEXT("file", file),
                ARG_TEXT("rule", rule_names[game->rule]), ARG_NUMBER("size", game->size));
    if (file && !spelling_is_printable(file)) {
        log_say("engine-name-unwritable", ARG_TEXT("path", file));
    } else if (file) {
        char *name = name_for(engines, path);
        pairs_set(engines, name, command_for(file, base));
        free(name);
    }
    free(file);
}

bool discover_engines(const char *folder, const char *base, const GameRules *game, Pairs *engines,
                      Error *error) {
    char *absolute = realpath(folder, NULL), **paths = NULL;
    bool listed =
        (absolute && list_folder(absolute, &paths)) || path_error(error, ERROR_INPUT, folder);
    for (int i = 0; paths && paths[i]; i++)
        consider(engines, paths[i], base, game);
    texts_free(paths);
    free(absolute);
    return listed && (engines->count || error_set(error, ERROR_INPUT, "no-engine-in-folder",
                                                  ARG_TEXT("folder", folder)));
}

size_t discover_archive_stem(const char *path) {
    static const char *const endings[] = {"?*.zip",    "?*.tar",     "?*.tgz",    "?*.tar.gz",
                                          "?*.tar.xz", "?*.tar.bz2", "?*.tar.zst"};
    for (int i = 0; i < COUNT_OF(endings); i++)
        if (matches(endings[i], path))
            return strlen(path) - strlen(strchr(endings[i], '.'));
    return 0;
}

Pairs discover_archives(const char *folder) {
    Pairs archives = {0};
    char *absolute = realpath(folder, NULL), **paths = NULL;
    if (absolute)
        list_folder(absolute, &paths);
    for (int i = 0; paths && paths[i]; i++) {
        size_t stem = path_is_file(paths[i]) ? discover_archive_stem(paths[i]) : 0;
        if (stem && !spelling_is_printable(paths[i])) {
            log_say("engine-name-unwritable", ARG_TEXT("path", paths[i]));
        } else if (stem) {
            char *named = mem_format("%.*s", (int)stem, paths[i]);
            char *name = name_for(&archives, named);
            pairs_set(&archives, name, mem_text(paths[i]));
            free(name);
            free(named);
        }
    }
    texts_free(paths);
    free(absolute);
    return archives;
}
