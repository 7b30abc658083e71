#include "cli/compat/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/random.h"
#include "report/games/lz4.h"

typedef struct {
    char *path;
    FILE *stream; /* null if the file is not asked for */
} File;

typedef struct {
    File log;
    Random lot; /* for -sample freq= */
    double share;
} TableFiles;

struct CompatFiles {
    const CompatFlags *flags;
    File pgn, sgf, messages, samples;
    FILE *compressed; /* leads to `samples`, or is null */
    TableFiles *workers;
    Buffer text;
};

static bool blame(const File *file, Error *error) {
    return error_set(error, ERROR_SYSTEM, "compat-cannot-write", ARG_TEXT("path", file->path),
                     ARG_TEXT("why", strerror(errno)));
}

static bool open_file(File *file, const char *path, bool appends, Error *error) {
    if (!path || !*path)
        return true;
    *file = (File){mem_text(path), fopen(path, appends ? "ae" : "we")};
    return file->stream || blame(file, error);
}

static bool open_workers(CompatFiles *files, bool goes_on, Error *error) {
    const CompatFlags *flags = files->flags;
    bool are_open = true;
    for (int i = 0; are_open && i < flags->concurrency; i++) {
        files->workers[i] = (TableFiles){.lot = {(uint64_t)i}, .share = flags->samples.share};
        char *path = flags->log ? mem_format("c-gomoku-cli.%d.log", i + 1) : NULL;
        are_open = open_file(&files->workers[i].log, path, goes_on, error);
        free(path);
    }
    return are_open;
}

CompatFiles *compat_files_open(const CompatFlags *flags, bool goes_on, Error *error) {
    CompatFiles *files = mem_new(1, sizeof *files);
    files->flags = flags;
    files->workers = mem_new((size_t)flags->concurrency, sizeof *files->workers);
    bool is_compressed = flags->samples.is_compressed;
    if (!open_file(&files->pgn, flags->pgn, true, error) ||
        !open_file(&files->sgf, flags->sgf, true, error) ||
        !open_file(&files->messages, flags->messages, true, error) ||
        !open_file(&files->samples, flags->samples.path, goes_on || !is_compressed, error) ||
        !open_workers(files, goes_on, error)) {
        compat_files_close(files, &(Error){0});
        return NULL;
    }
    files->compressed = is_compressed ? lz4_open(files->samples.stream) : NULL;
    return files;
}

static bool write_out(const Buffer *text, FILE *stream) {
    return fwrite(buffer_text(text), 1, text->length, stream) == text->length &&
           fflush(stream) == 0;
}

static bool add_text(CompatFiles *files, const File *file,
                     void (*write)(const CompatGame *, Buffer *), const CompatGame *game,
                     Error *error) {
    if (!file->stream)
        return true;
    buffer_clear(&files->text);
    write(game, &files->text);
    return write_out(&files->text, file->stream) || blame(file, error);
}

static bool keeps_position(void *context) {
    TableFiles *worker = context;
    return (double)(random_next(&worker->lot) >> 11) * 0x1p-53 <= worker->share;
}

/* The lot is drawn for a game that is not kept too, so that -loseonly changes no other's sample. */
static bool add_samples(CompatFiles *files, const CompatGame *game, bool is_kept, Error *error) {
    if (!files->samples.stream)
        return true;
    SampleStyle style = {files->flags->samples.layout, .keeps = keeps_position,
                         .context = &files->workers[game->worker - 1], .marks_white = true};
    buffer_clear(&files->text);
    samples_write(game->game, &style, &files->text);
    FILE *stream = files->compressed ? files->compressed : files->samples.stream;
    return !is_kept || write_out(&files->text, stream) || blame(&files->samples, error);
}

bool compat_files_add(CompatFiles *files, const CompatGame *game, bool is_kept, Error *error) {
    return add_text(files, &files->workers[game->worker - 1].log, compat_write_log, game, error) &&
           add_samples(files, game, is_kept, error) &&
           (!is_kept || (add_text(files, &files->pgn, compat_write_pgn, game, error) &&
                         add_text(files, &files->sgf, compat_write_sgf, game, error) &&
                         add_text(files, &files->messages, compat_write_messages, game, error)));
}

static bool close_file(File *file, Error *error) {
    bool is_closed = !file->stream || fclose(file->stream) == 0 || blame(file, error);
    free(file->path);
    return is_closed;
}

bool compat_files_close(CompatFiles *files, Error *error) {
    if (!files)
        return true;
    bool are_closed =
        !files->compressed || fclose(files->compressed) == 0 || blame(&files->samples, error);
    File *all[] = {&files->pgn, &files->sgf, &files->messages, &files->samples};
    for (int i = 0; i < COUNT_OF(all); i++)
        are_closed &= close_file(all[i], error);
    for (int i = 0; i < files->flags->concurrency; i++)
        are_closed &= close_file(&files->workers[i].log, error);
    buffer_free(&files->text);
    free(files->workers);
    free(files);
    return are_closed;
}
