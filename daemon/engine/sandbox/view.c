#include "engine/sandbox/view.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "base/path.h"

char *view_place(const View *view, const char *path) {
    if (view->version && path_holds(view->version, path))
        return mem_format("/engine%s", path + strlen(view->version));
    bool moves = path_holds("/tmp", path) || path_holds("/dev", path);
    return mem_format("%s%s", moves ? "/outer" : "", path);
}

static bool any_holds(char *const *folders, const char *path) {
    for (; folders && *folders; folders++)
        if (path_holds(*folders, path))
            return true;
    return false;
}

bool view_shows(const View *view, const char *path) {
    return any_holds(view->shown, path);
}

static char *read_link(const char *path) {
    char target[PATH_MAX];
    ssize_t length = readlink(path, target, sizeof target);
    return length > 0 ? mem_format("%.*s", (int)length, target) : NULL;
}

/* Moves `here` on by one name. At a link it stays, and returns the link's target, to free(). */
static char *step(View *view, char **here, const char *name) {
    bool goes_up = strcmp(name, "..") == 0;
    if (goes_up)
        texts_add(&view->passed, mem_text(*here));
    char *next = goes_up ? path_folder(*here) : path_join(*here, name);
    char *target = read_link(next);
    if (target) {
        texts_add(&view->links, next);
        next = mem_text(target[0] == '/' ? "/" : *here);
    }
    free(*here);
    *here = next;
    return target;
}

/* As realpath(), but it notes the way. */
static char *follow(View *view, const char *path) {
    char *here = mem_text("/"), *way = mem_text(path), *rest = way;
    for (const char *name; (name = strsep(&rest, "/"));) {
        char *target = *name && strcmp(name, ".") != 0 ? step(view, &here, name) : NULL;
        if (!target)
            continue;
        rest = mem_format("%s/%s", target, rest ? rest : "");
        free(target);
        free(way);
        way = rest;
    }
    free(way);
    return here;
}

void view_show(View *view, const char *path) {
    if (access(path, F_OK) != 0) /* which also rules out a circle of links */
        return;
    char *real = follow(view, path);
    if (view_shows(view, real))
        free(real);
    else
        texts_add(&view->shown, real);
}

static void add_option(const View *view, char ***words, const char *option, const char *source,
                       const char *path) {
    texts_add(words, mem_text(option));
    if (source)
        texts_add(words, mem_text(source));
    texts_add(words, view_place(view, path));
}

static void add_link(const View *view, char ***words, const char *link) {
    char *target = read_link(link);
    char *placed = view_place(view, target ? target : link);
    add_option(view, words, "--symlink", placed, link);
    free(placed);
    free(target);
}

static void add_mask(const View *view, char ***words, const char *path) {
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        add_option(view, words, "--tmpfs", NULL, path);
        add_option(view, words, "--remount-ro", NULL, path);
    } else {
        add_option(view, words, "--ro-bind", "/dev/null", path);
    }
}

void view_add_options(const View *view, char ***words) {
    for (char **path = view->passed; path && *path; path++)
        add_option(view, words, "--dir", NULL, *path);
    for (char **path = view->links; path && *path; path++)
        if (!view_shows(view, *path) && !any_holds(path + 1, *path))
            add_link(view, words, *path);
    for (char **path = view->shown; path && *path; path++)
        add_option(view, words, "--ro-bind", *path, *path);
    for (char **path = view->hidden; path && *path; path++)
        if (!any_holds(path + 1, *path))
            add_mask(view, words, *path);
}

void view_free(View *view) {
    texts_free(view->shown);
    texts_free(view->links);
    texts_free(view->passed);
    texts_free(view->hidden);
    texts_free(view->folders);
}
