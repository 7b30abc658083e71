#include "engine/sandbox/bubblewrap.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/buffer.h"
#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "base/path.h"
#include "engine/helper_program.h"
#include "engine/keeper/sandbox_init.h"
#include "engine/sandbox/needs.h"

char *bubblewrap_find(Error *error) {
    char *bwrap = path_search("bwrap");
    if (!bwrap)
        error_set(error, ERROR_INPUT, "no-bwrap");
    return bwrap;
}

/* A path to something in view may have moved; any other text stays as it is. */
static char *place_text(const View *view, const char *text) {
    char *real = text[0] == '/' ? realpath(text, NULL) : NULL;
    char *placed = real && view_shows(view, real) ? view_place(view, text) : mem_text(text);
    free(real);
    return placed;
}

static void add_search_path(char ***words, const View *view) {
    Buffer path = {0};
    for (char **folder = view->folders; folder && *folder; folder++) {
        char *placed = view_place(view, *folder);
        if (strcmp(placed, "/usr/bin") != 0 && strcmp(placed, "/bin") != 0)
            buffer_format(&path, "%s:", placed);
        free(placed);
    }
    buffer_add(&path, "/usr/local/bin:/usr/bin:/bin");
    BUBBLEWRAP_ADD(words, "--setenv", "PATH", path.data);
    buffer_free(&path);
}

/* The variables are set inside, lest one such as LD_PRELOAD act on bubblewrap itself. */
static void add_environment(char ***words, const View *view, char *const *variables) {
    static const char *const locale[] = {"LANG", "LC_ALL", "LC_CTYPE"};
    add_search_path(words, view);
    BUBBLEWRAP_ADD(words, "--setenv", "HOME", BUBBLEWRAP_PRIVATE, "--setenv", "TMPDIR",
                   BUBBLEWRAP_PRIVATE);
    for (int i = 0; i < COUNT_OF(locale); i++) {
        const char *value = getenv(locale[i]);
        if (value)
            BUBBLEWRAP_ADD(words, "--setenv", locale[i], value);
    }
    for (char *const *variable = variables; variable && *variable; variable++) {
        int length = (int)strcspn(*variable, "=");
        BUBBLEWRAP_ADD(words, "--setenv");
        texts_add(words, mem_format("%.*s", length, *variable));
        texts_add(words, place_text(view, *variable + length + 1));
    }
}

/* In a user namespace of its own making, an engine could mount memory that no limit counts. */
static char **begin_command(const char *bwrap, const View *view) {
    char **words = NULL;
    BUBBLEWRAP_ADD(&words, bwrap, "--unshare-all", "--unshare-user", "--disable-userns",
                   "--cap-drop", "ALL", "--die-with-parent", "--new-session", "--as-pid-1",
                   "--hostname", "sandbox", "--clearenv", "--proc", "/proc", "--dev", "/dev");
    view_add_options(view, &words);
    return words;
}

char **bubblewrap_begin(const char *bwrap, const View *view, const char *private_folder,
                        char *const *variables) {
    char **words = begin_command(bwrap, view);
    BUBBLEWRAP_ADD(&words, "--bind", private_folder, BUBBLEWRAP_PRIVATE, "--bind", private_folder,
                   "/tmp", "--bind", private_folder, "/dev/shm");
    add_environment(&words, view, variables);
    return words;
}

void bubblewrap_end(char ***words, const View *view, char *const *program) {
    BUBBLEWRAP_ADD(words, "--remount-ro", "/dev", "--remount-ro", "/", "--", SANDBOX_INIT_PROGRAM,
                   SANDBOX_INIT_FLAG);
    for (; *program; program++)
        texts_add(words, place_text(view, *program));
}

static bool judge_trial(const KeeperReport *ending, bool with_quota, Error *error) {
    if (!helper_program_went_well(ending, error))
        return error_wrap(error, "sandbox-fails");
    return !with_quota || ending->has_namespace ||
           error_set(error, ERROR_INPUT, "quota-needs-namespace");
}

bool bubblewrap_try(const char *bwrap, bool with_quota, Error *error) {
    enum { PATIENCE_MS = 60 * 1000 };
    View system = {0};
    needs_show_system(&system);
    char **words = begin_command(bwrap, &system);
    bubblewrap_end(&words, &system, (char *[]){"/bin/sh", "-c", ":", NULL});
    Launch launch = {.directory = "/", .program = bwrap, .words = words, .sandbox.is_on = true};
    Buffer output = {0};
    KeeperReport ending;
    bool works = helper_program_watch(&launch, (HelperLimits){.patience_ms = PATIENCE_MS}, &output,
                                      &ending, error) &&
                 judge_trial(&ending, with_quota, error);
    buffer_free(&output);
    texts_free(words);
    view_free(&system);
    return works;
}
