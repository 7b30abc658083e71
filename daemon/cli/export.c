#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "arbiter/support/error.h"
#include "arbiter/support/memory.h"
#include "base/path.h"
#include "cli/cli.h"
#include "report/games/export.h"

/* Where the export goes. A file is written under a temporary name and renamed once it
 * is whole, so a failure leaves what was there before. */

typedef struct {
    FILE *stream;
    const char *path;         /* borrowed; as the user gave it */
    char *target, *temporary; /* null unless a file is to be replaced */
} Output;

static bool is_standard_output(const struct stat *file) {
    struct stat standard;
    return fstat(STDOUT_FILENO, &standard) == 0 && standard.st_dev == file->st_dev &&
           standard.st_ino == file->st_ino;
}

static mode_t new_file_mode(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* Beside the file that any link leads to, so that the link stays one. */
static FILE *open_temporary(Output *output, mode_t mode) {
    char *resolved = realpath(output->path, NULL);
    output->target = resolved ? resolved : mem_text(output->path);
    output->temporary = mem_format("%s.XXXXXX", output->target);
    int descriptor = mkostemp(output->temporary, O_CLOEXEC);
    if (descriptor < 0)
        return NULL;
    fchmod(descriptor, mode); /* a file system without modes may refuse, and no harm is done */
    return fdopen(descriptor, "w");
}

static FILE *open_stream(Output *output) {
    struct stat file;
    if (!output->path || strcmp(output->path, "-") == 0)
        return stdout;
    if (stat(output->path, &file) != 0)
        return open_temporary(output, new_file_mode());
    if (is_standard_output(&file))
        return stdout;
    if (!S_ISREG(file.st_mode))
        return fopen(output->path, "we");
    return access(output->path, W_OK) == 0 ? open_temporary(output, file.st_mode & 0777) : NULL;
}

static void forget_paths(Output *output) {
    free(output->target);
    free(output->temporary);
    *output = (Output){0};
}

/* Standard output if `path` is null or "-". */
static bool output_open(Output *output, const char *path, Error *error) {
    *output = (Output){.path = path};
    output->stream = open_stream(output);
    if (output->stream)
        return true;
    error_set(error, ERROR_INPUT, "cannot-write-file", ARG_TEXT("path", path),
              ARG_TEXT("why", strerror(errno)));
    forget_paths(output);
    return false;
}

static bool put_in_place(const Output *output) {
    return fflush(output->stream) == 0 &&
           (!output->temporary ||
            (fsync(fileno(output->stream)) == 0 && rename(output->temporary, output->target) == 0));
}

/* Puts the file in place if it is `complete`, or else drops it and returns false. */
static bool output_close(Output *output, bool complete, Error *error) {
    if (output->stream == stdout)
        return complete;
    if (complete && !put_in_place(output))
        complete = error_set(error, ERROR_SYSTEM, "cannot-write-file",
                             ARG_TEXT("path", output->path), ARG_TEXT("why", strerror(errno)));
    fclose(output->stream);
    if (!complete && output->temporary)
        unlink(output->temporary);
    forget_paths(output);
    return complete;
}

/* The subcommand. */

typedef struct {
    const char *path;
    Store *store;
} Folder;

/* A link of that name is replaced, not followed, so nothing is written outside the folder. */
static bool replace_file(const char *path, const char *text, Error *error) {
    unlink(path);
    FILE *file = fopen(path, "wxe");
    bool written = file && fputs(text, file) != EOF;
    return (file && fclose(file) == 0 && written) ||
           error_set(error, ERROR_SYSTEM, "cannot-write-file", ARG_TEXT("path", path),
                     ARG_TEXT("why", strerror(errno)));
}

static bool add_to_folder(void *context, const char *name, const char *text, Error *error) {
    const Folder *folder = context;
    char *path = path_join(folder->path, name);
    bool done =
        store_uses_file(folder->store, path)
            ? error_set(error, ERROR_INPUT, "export-file-is-database", ARG_TEXT("path", path))
            : replace_file(path, text, error);
    free(path);
    return done;
}

static bool export_to_folder(const char *path, Store *store, TournamentId id, bool flips,
                             Error *error) {
    if (!path_is_folder(path) && mkdir(path, 0777) != 0)
        return error_set(error, ERROR_INPUT, "export-folder-not-made", ARG_TEXT("path", path),
                         ARG_TEXT("why", strerror(errno)));
    return export_psq_files(store, id, flips, add_to_folder, &(Folder){path, store}, error);
}

static bool means_one_file(const char *path) {
    const char *extension = strrchr(path, '.');
    return strcmp(path, "-") == 0 ||
           (extension && strcasecmp(extension, ".psq") == 0 && !path_is_folder(path));
}

static bool export_to(const char *path, Store *store, TournamentId id, ExportStyle style,
                      Error *error) {
    if (path && store_uses_file(store, path))
        return error_set(error, ERROR_INPUT, "export-over-database", ARG_TEXT("path", path));
    if (style.format == EXPORT_PSQ && path && !means_one_file(path))
        return export_to_folder(path, store, id, style.flips, error);
    Output output;
    if (!output_open(&output, path, error))
        return false;
    bool complete = export_write(store, id, style, output.stream, error);
    return output_close(&output, complete, error);
}

static bool is_binary(ExportStyle style) {
    return style.is_lz4 || style.format == EXPORT_SAMPLES_BIN ||
           style.format == EXPORT_SAMPLES_BINPACK;
}

static bool run_export(const Arguments *arguments, Error *error) {
    int format = 0;
    if (!arguments_choice(arguments, "format", export_format_names, NULL, &format, error))
        return false;
    ExportStyle style = {(ExportFormat)format, arguments_have(arguments, "flip"),
                         .has_births = true, .is_lz4 = arguments_have(arguments, "lz4")};
    if (style.flips && format != EXPORT_SGF && format != EXPORT_PSQ)
        return error_set(error, ERROR_INPUT, "flip-of-other-format");
    const char *path = arguments_value(arguments, "out", NULL);
    if (style.is_lz4 && !export_is_of_samples(style.format))
        return error_set(error, ERROR_INPUT, "lz4-of-other-format");
    if (is_binary(style) && (!path || strcmp(path, "-") == 0) && isatty(STDOUT_FILENO))
        return error_set(error, ERROR_INPUT, "samples-to-terminal");
    Store *store = store_open(arguments_database(arguments), STORE_READ, error);
    TournamentId id = 0;
    bool done = store && store_pick_tournament(store, arguments_word(arguments, 0), &id, error) &&
                export_to(path, store, id, style, error);
    store_close(store);
    return done;
}

const Subcommand export_subcommand = {
    .name = "export",
    .usage = "[--db PATH] [TOURNAMENT] --format FORMAT [--flip] [--lz4] [--out PATH]",
    .summary = "Write a tournament's games",
    .details = "It works while the tournament is being played. TOURNAMENT may be left out where\n"
               "the database holds only one.",
    .max_words = 1,
    .flags = {DATABASE_FLAG,
              {"format", "FORMAT",
               "jsonl, sgf, pgn, psq, trf, samples-csv, samples-bin or samples-binpack"},
              FLIP_FLAG,
              {"lz4", NULL, "compress the samples"},
              {"out", "PATH", "the file, or for psq the folder (default: standard output)"}},
    .run = run_export,
};
