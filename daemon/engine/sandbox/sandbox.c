#include "engine/sandbox/sandbox.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/buffer.h"
#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "base/file.h"
#include "base/path.h"
#include "engine/folder.h"
#include "engine/helper_program.h"
#include "engine/keeper/prefix.h"
#include "engine/keeper/sandbox_init.h"
#include "engine/locate.h"
#include "engine/sandbox/needs.h"
#include "engine/sandbox/secrets.h"

#define PRIVATE "/private"
#define ADD(words, ...) texts_add_copies(words, (const char *[]){__VA_ARGS__, NULL})

enum { OVERHEAD_MIB = 8 }; /* bubblewrap and the sandbox's init */

/* In a user namespace of its own making, an engine could mount memory that no limit counts. */
static char **begin_command(const char *bwrap, const View *view) {
    char **words = NULL;
    ADD(&words, bwrap, "--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL",
        "--die-with-parent", "--new-session", "--as-pid-1", "--hostname", "sandbox", "--clearenv",
        "--proc", "/proc", "--dev", "/dev");
    view_add_options(view, &words);
    return words;
}

static void end_options(char ***words) {
    ADD(words, "--remount-ro", "/dev", "--remount-ro", "/", "--", SANDBOX_INIT_PROGRAM,
        SANDBOX_INIT_FLAG);
}

static bool try_bwrap(const char *bwrap, const View *system, Error *error) {
    char **words = begin_command(bwrap, system);
    end_options(&words);
    ADD(&words, "/bin/sh", "-c", ":");
    char *output = helper_program_run(&(Launch){.directory = "/",
                                                .program = bwrap,
                                                .words = words,
                                                .variables = (char *[]){NULL},
                                                .has_sandbox_init = true},
                                      error);
    bool works = output || error_wrap(error, "sandbox-fails");
    free(output);
    texts_free(words);
    return works;
}

/* A path to something in view may have moved; any other text stays as it is. */
static char *place_text(const View *view, const char *text) {
    char *real = text[0] == '/' ? realpath(text, NULL) : NULL;
    char *placed = real && view_shows(view, real) ? view_place(text) : mem_text(text);
    free(real);
    return placed;
}

static void add_search_path(char ***words, const View *view) {
    Buffer path = {0};
    for (char **folder = view->folders; folder && *folder; folder++) {
        char *placed = view_place(*folder);
        if (strcmp(placed, "/usr/bin") != 0 && strcmp(placed, "/bin") != 0)
            buffer_format(&path, "%s:", placed);
        free(placed);
    }
    buffer_add(&path, "/usr/local/bin:/usr/bin:/bin");
    ADD(words, "--setenv", "PATH", path.data);
    buffer_free(&path);
}

/* The engine's variables are set inside, lest one such as LD_PRELOAD act on bubblewrap itself. */
static void add_environment(char ***words, const View *view, const Engine *engine) {
    static const char *const locale[] = {"LANG", "LC_ALL", "LC_CTYPE"};
    add_search_path(words, view);
    ADD(words, "--setenv", "HOME", PRIVATE, "--setenv", "TMPDIR", PRIVATE);
    for (int i = 0; i < COUNT_OF(locale); i++) {
        const char *value = getenv(locale[i]);
        if (value)
            ADD(words, "--setenv", locale[i], value);
    }
    for (char **variable = engine->variables; *variable; variable++) {
        int length = (int)strcspn(*variable, "=");
        ADD(words, "--setenv");
        texts_add(words, mem_format("%.*s", length, *variable));
        texts_add(words, place_text(view, *variable + length + 1));
    }
}

/* The prefix has relative links into the template, so the two stay side by side. */
static void add_wine(char ***words, const char *wine_folder) {
    char *template = path_join(wine_folder, PREFIX_TEMPLATE);
    const char *inside = "/wine/" PREFIX_TEMPLATE;
    ADD(words, "--ro-bind", template, inside, "--bind", PREFIX_PLACEHOLDER, "/wine/prefix",
        "--setenv", "WINEPREFIX", "/wine/prefix", "--setenv", "TMPDIR", "/wine/prefix");
    free(template);
}

static void wrap(Engine *engine, const char *bwrap, const View *view, const char *private) {
    char **words = begin_command(bwrap, view);
    ADD(&words, "--bind", private, PRIVATE, "--bind", private, "/tmp", "--bind", private,
        "/dev/shm", "--chdir");
    texts_add(&words, view_place(engine->directory));
    add_environment(&words, view, engine);
    if (engine->wine_folder)
        add_wine(&words, engine->wine_folder);
    end_options(&words);
    for (char **word = engine->words; *word; word++)
        texts_add(&words, place_text(view, *word));
    texts_free(engine->words);
    engine->words = words;
    texts_free(engine->variables);
    engine->variables = mem_new(1, sizeof *engine->variables);
    engine->told_folder = engine->wine_folder ? "Z:\\private" : PRIVATE;
    engine->overhead += (int64_t)OVERHEAD_MIB * MIB;
}

static char *make_private_folder(const Engine *engine, const Surroundings *surroundings,
                                 Error *error) {
    char *root = mem_format("%s" CONFINE_PRIVATE_SUFFIX, surroundings->database);
    char *tournament = folder_make_for(root, surroundings->tournament_name, error);
    char *private = tournament ? folder_make_for(tournament, engine->name, error) : NULL;
    free(tournament);
    free(root);
    return private;
}

static bool wrap_in_view(Engine *engine, const char *bwrap, View *view,
                         const Surroundings *surroundings, Error *error) {
    needs_show_engine(view, engine, engine->config->folder);
    char *private = secrets_keep(view, engine, surroundings, error)
                        ? make_private_folder(engine, surroundings, error)
                        : NULL;
    if (!private)
        return false;
    wrap(engine, bwrap, view, private);
    free(private);
    return true;
}

bool sandbox_wrap(Engine *engine, const Surroundings *surroundings, Error *error) {
    char *bwrap = locate_on_path("bwrap");
    if (!bwrap)
        return error_set(error, ERROR_INPUT, "no-bwrap");
    View view = {0};
    needs_show_system(&view);
    bool wrapped =
        try_bwrap(bwrap, &view, error) && wrap_in_view(engine, bwrap, &view, surroundings, error);
    view_free(&view);
    free(bwrap);
    return wrapped;
}
