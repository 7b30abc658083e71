#include "submission/build.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "arbiter/support/embedded.h"
#include "base/file.h"
#include "base/path.h"
#include "engine/folder.h"
#include "engine/sandbox/command.h"
#include "submission/unpack.h"
#include "words/words.h"

extern const EmbeddedFile build_script[];

enum {
    CPU_TIME_MS = 5 * 60 * 1000,
    TIME_MS = 60 * 60 * 1000, /* far off: at the lowest priority it waits for every game */
    MEMORY_MIB = 2048,
    DISK_MIB = 1024,
    PROCESSES = 256,
    LOG_SIZE = 16 * KIB,
};

static bool run(const Build *build, char *const *words, const char *input, char **log,
                Error *error) {
    SandboxCommand command = {.words = words,
                              .env = input ? (Pairs){0} : build->engine->env,
                              .folder = build->folder,
                              .input = input,
                              .database = build->database,
                              .tournament_file = build->tournament_file,
                              .cpu_time = CPU_TIME_MS,
                              .time = TIME_MS,
                              .memory = (int64_t)MEMORY_MIB * MIB,
                              .disk = (int64_t)DISK_MIB * MIB,
                              .processes = PROCESSES,
                              .log_size = LOG_SIZE,
                              .is_cancelled = build->is_cancelled};
    return sandbox_run(&command, log, error);
}

static bool unpack(const Build *build, Error *error) {
    char *output = NULL;
    bool done = run(build, (char *[]){SANDBOX_OWN_PROGRAM, UNPACK_FLAG, SANDBOX_INPUT, NULL},
                    build->archive, &output, error);
    json_t *refusal = !done && error->kind != ERROR_SYSTEM ? json_loads(output, 0, NULL) : NULL;
    if (refusal)
        words_read_sentence(refusal, &error->sentence);
    json_decref(refusal);
    free(output);
    return done || error_wrap(error, "unpacking-failed");
}

static bool compile(const Build *build, Buffer *log, Error *error) {
    char *output = NULL, *command = build->engine->build ? build->engine->build : "";
    bool done =
        run(build, (char *[]){"bash", "-c", (char *)build_script->text, "build", command, NULL},
            NULL, &output, error);
    buffer_add(log, output);
    free(output);
    return done || error_wrap(error, "build-failed");
}

static bool sync_path(const char *path) {
    int file = open(path, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
    bool is_synced = file >= 0 && fsync(file) == 0;
    if (file >= 0)
        close(file);
    return is_synced;
}

/* The daemon looks for the program outside the sandbox, and must not be led to others' files. */
static bool drop_if_leading_out(const char *link, const char *folder) {
    char *target = realpath(link, NULL);
    bool stays = target && path_holds(folder, target);
    free(target);
    return stays || unlink(link) == 0;
}

static bool make_safe_and_durable(const char *folder, Error *error) {
    char *real = realpath(folder, NULL);
    FTS *tree = real ? fts_open((char *[]){real, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL) : NULL;
    bool done = tree != NULL;
    for (const FTSENT *entry; done && (entry = fts_read(tree));)
        done = entry->fts_info == FTS_SL ? drop_if_leading_out(entry->fts_path, real)
                                         : entry->fts_info == FTS_D || sync_path(entry->fts_path);
    done = (done && path_sync_folder_of(real)) || path_error(error, ERROR_SYSTEM, folder);
    if (tree)
        fts_close(tree);
    free(real);
    return done;
}

bool build_run(const Build *build, Buffer *log, Error *error) {
    if (mkdir(build->folder, S_IRWXU) != 0 && (errno != EEXIST || !folder_empty(build->folder)))
        return path_error(error, ERROR_SYSTEM, build->folder);
    return unpack(build, error) && compile(build, log, error) &&
           make_safe_and_durable(build->folder, error);
}
