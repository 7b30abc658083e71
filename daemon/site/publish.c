/* While one batch of files is made, a thread compares and writes the one before. */
#include "site/publish.h"

#include <stdio_ext.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "base/file.h"
#include "base/log.h"
#include "base/thread.h"

enum { MOST_NAMED = 10, BATCH_BYTES = 2 * MIB };

typedef struct {
    Phrase address;
    Buffer text;
} MadeFile;

typedef struct {
    int count;
    MadeFile *items;
} FileBatch;

/* All of it is the thread's while that runs. */
typedef struct {
    SiteFolder *folder;
    PublishedFiles *files;
    FileBatch batch;
    bool has_failed;
    Error failure;
} FileWriter;

static void batch_free(FileBatch *batch) {
    for (int i = 0; i < batch->count; i++)
        buffer_free(&batch->items[i].text);
    free(batch->items);
    *batch = (FileBatch){0};
}

static void *write_batch(void *context) {
    FileWriter *job = context;
    for (int i = 0; i < job->batch.count && !job->has_failed; i++) {
        MadeFile *file = &job->batch.items[i];
        FileOutcome outcome = FILE_UNCHANGED;
        job->has_failed =
            !site_folder_put(job->folder, file->address.text, &file->text, &outcome, &job->failure);
        if (++job->files->outcomes[outcome] <= MOST_NAMED && outcome == FILE_NOT_OURS)
            texts_add(&job->files->left_alone, mem_text(file->address.text));
    }
    return NULL;
}

static bool make_file(const Site *site, int file, SiteStyle style, Buffer *text, Error *error) {
    FILE *out = open_memstream(&text->data, &text->length);
    if (!out)
        abort(); /* out of memory, as in mem_new() */
    __fsetlocking(out, FSETLOCKING_BYCALLER);
    bool done = site_write_file(site, file, style, out, error) && report_flush(out, error);
    fclose(out);
    text->capacity = text->length + 1;
    return done;
}

/* From the file `*next` on. */
static bool make_batch(const Site *site, SiteStyle style, int *next, FileBatch *batch,
                       Error *error) {
    for (size_t size = 0; size < BATCH_BYTES && *next < site_file_count(site); ++*next) {
        batch->items = mem_append(batch->items, batch->count, sizeof *batch->items);
        MadeFile *file = &batch->items[batch->count++];
        file->address = site_file_address(site, *next);
        if (!make_file(site, *next, style, &file->text, error))
            return false;
        size += file->text.length;
    }
    return true;
}

/* Writes the batch that `writing` has, and leaves the next one there. */
static bool advance(const Site *site, SiteStyle style, int *next, FileWriter *writing,
                    Error *error) {
    pthread_t thread;
    if (!thread_start(&thread, "publisher", write_batch, writing, error))
        return false;
    FileBatch batch = {0};
    bool is_made = make_batch(site, style, next, &batch, error);
    pthread_join(thread, NULL);
    batch_free(&writing->batch);
    writing->batch = batch;
    if (writing->has_failed)
        *error = writing->failure;
    return is_made && !writing->has_failed;
}

bool site_publish(const Site *site, SiteStyle style, SiteFolder *folder, PublishedFiles *files,
                  Error *error) {
    FileWriter writing = {.folder = folder, .files = files};
    LogProgress progress = {0};
    int next = 0;
    bool done;
    do {
        if (log_progress_is_due(&progress))
            log_progress(&progress, "publish-progress", ARG_NUMBER("done", next),
                         ARG_NUMBER("files", site_file_count(site)));
        done = advance(site, style, &next, &writing, error);
    } while (done && writing.batch.count);
    batch_free(&writing.batch);
    return done && site_folder_remove_stale(folder, &files->removed, error);
}
