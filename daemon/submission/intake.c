#include "submission/intake.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/queue.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "base/file.h"
#include "base/log.h"
#include "base/now.h"
#include "base/path.h"
#include "engine/folder.h"
#include "engine/submitted.h"
#include "submission/clearing.h"
#include "tournament/submissions.h"

enum {
    MAX_WAITING_BYTES = 32 * MIB,
    LEAST_COST = 16 * KIB, /* of a part that waits, however small */
    SPARE_DISK_MIB = 256,  /* left for the database */
};

/* A part, or without a runner a clearing. */
typedef struct Task {
    Intake *intake;
    const char *database;
    IntakeRequest request; /* it owns the player, the bytes and the path */
    char *draft_name;      /* of the author's folder, in which the total names the file */
    size_t cost;
    bool is_last;
    Upload upload;
    Edit edit;
    Edits edits;
    EditOutcome outcome;
    int64_t room;
    bool must_return;
    STAILQ_ENTRY(Task) link;
} Task;

struct Intake {
    EventSet *set;
    STAILQ_HEAD(, Task) tasks; /* the first is under way */
    size_t waiting_bytes;
    bool will_clear, must_clear;
};

/* The files, on a worker's thread */

/* An author has one upload under way, in a folder of his own. */
static bool begin_draft(const char *folder, int64_t size, Error *error) {
    struct statvfs disk;
    if ((mkdir(folder, S_IRWXU) != 0 && !folder_empty(folder)) || statvfs(folder, &disk) != 0)
        return path_error(error, ERROR_SYSTEM, folder);
    return (int64_t)(disk.f_bavail * disk.f_frsize) >= size + (int64_t)SPARE_DISK_MIB * MIB ||
           error_set(error, ERROR_REFUSED, "no-room-for-upload");
}

/* A part may come twice, if its answer was lost. */
static bool add_part(const IntakeRequest *request, const char *draft, Error *error) {
    int file = open(draft, O_WRONLY | O_CLOEXEC | (request->offset ? 0 : O_CREAT), 0600);
    int64_t have = file >= 0 ? lseek(file, 0, SEEK_END) : 0;
    bool done = have >= request->offset || error_set(error, ERROR_REFUSED, "upload-part-missing",
                                                     ARG_NUMBER("received", have));
    if (done && (file < 0 || lseek(file, request->offset, SEEK_SET) < 0))
        done = path_error(error, ERROR_SYSTEM, draft);
    while (done && evbuffer_get_length(request->bytes))
        done = evbuffer_write(request->bytes, file) > 0 || path_error(error, ERROR_SYSTEM, draft);
    if (file >= 0)
        close(file);
    return done;
}

static bool copy_whole(const char *path, const char *draft, Error *error) {
    char *real = realpath(path, NULL);
    bool done = (real && folder_copy_file(real, AT_FDCWD, draft, 0600)) ||
                path_error(error, ERROR_SYSTEM, path);
    free(real);
    return done;
}

static bool keep_archive(Task *task, const char *draft, Error *error) {
    Hash *hash = &task->upload.file_hash;
    char *archive = hash_file(draft, hash, error)
                        ? submitted_path(task->database, SUBMITTED_ARCHIVES, hash->hex, error)
                        : NULL;
    int file = open(draft, O_RDONLY | O_CLOEXEC);
    bool done =
        archive &&
        ((fsync(file) == 0 && rename(draft, archive) == 0 && path_sync_folder_of(archive)) ||
         path_error(error, ERROR_SYSTEM, archive));
    if (file >= 0)
        close(file);
    free(archive);
    return done;
}

static bool write_part(void *content, Error *error) {
    Task *task = content;
    const IntakeRequest *request = &task->request;
    char *folder = submitted_path(task->database, SUBMITTED_INCOMING, task->draft_name, error);
    if (!folder)
        return false;
    char *draft = mem_format("%s/%lld", folder, (long long)task->upload.size);
    bool done = (request->offset || begin_draft(folder, task->upload.size, error)) &&
                (request->path ? copy_whole(request->path, draft, error)
                               : add_part(request, draft, error)) &&
                (!task->is_last || keep_archive(task, draft, error));
    free(draft);
    rmdir(folder); /* unless parts are missing */
    free(folder);
    return done;
}

static bool clear(void *content, Error *error) {
    Task *task = content;
    return clearing_run(task->database, task->room, &task->must_return, error);
}

/* The tasks */

static void begin_task(Task *task);

static void task_free(Task *task) {
    if (task->request.bytes)
        evbuffer_free(task->request.bytes);
    free((char *)task->request.player);
    free((char *)task->request.path);
    free(task->draft_name);
    edit_outcome_free(&task->outcome);
    free(task);
}

static void end_task(void *content, const Error *failure) {
    Task *task = content;
    Intake *intake = task->intake;
    const IntakeRequest *request = &task->request;
    if (request->runner) {
        request->reply(request->context, task->is_last ? task->outcome.version_number : 0, failure);
        runner_release(request->runner);
        intake->must_clear |= failure && task->upload.file_hash.hex[0];
    } else {
        intake->must_clear = task->must_return;
        if (failure)
            log_error(failure);
    }
    STAILQ_REMOVE_HEAD(&intake->tasks, link);
    intake->waiting_bytes -= task->cost;
    task_free(task);
    if (!STAILQ_EMPTY(&intake->tasks))
        begin_task(STAILQ_FIRST(&intake->tasks));
    event_set_release(intake->set);
}

static void submit(Task *task, bool is_preview, void (*then)(void *, const Error *)) {
    edit_outcome_free(&task->outcome);
    task->edit = (Edit){EDIT_SUBMIT, .player = task->request.player, .upload = &task->upload};
    task->edits = (Edits){1, &task->edit, .is_preview = is_preview};
    runner_edit(task->request.runner, &task->edits, &task->outcome, (Callback){then, task});
}

static void on_written(void *content, const Error *failure) {
    Task *task = content;
    if (failure || !task->is_last)
        end_task(task, failure);
    else
        submit(task, false, end_task);
}

static void work(Task *task, Job job) {
    worker_start(event_set_loop(task->intake->set), job);
}

static void on_allowed(void *content, const Error *failure) {
    Task *task = content;
    if (failure || task->request.is_preview)
        end_task(task, failure);
    else
        work(task, (Job){write_part, on_written, task});
}

/* A file that would be refused is refused at its first part, before any of it is kept. */
static void begin_task(Task *task) {
    if (!task->request.runner) {
        task->intake->will_clear = false;
        work(task, (Job){clear, end_task, task});
    } else if (task->request.offset) {
        work(task, (Job){write_part, on_written, task});
    } else {
        submit(task, true, on_allowed);
    }
}

static void queue(Intake *intake, Task *task) {
    task->intake = intake;
    task->database = event_set_database(intake->set);
    intake->waiting_bytes += task->cost;
    event_set_hold(intake->set);
    STAILQ_INSERT_TAIL(&intake->tasks, task, link);
    if (STAILQ_FIRST(&intake->tasks) == task)
        begin_task(task);
}

static bool measure_file(const char *path, int64_t *size, Error *error) {
    struct stat status;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0)
        return path_error(error, ERROR_INPUT, path);
    *size = status.st_size;
    return S_ISREG(status.st_mode) ||
           error_set(error, ERROR_INPUT, "upload-not-a-file", ARG_TEXT("path", path));
}

static bool check(const Intake *intake, const IntakeRequest *request, size_t length, Upload *upload,
                  Error *error) {
    if (event_set_is_closing(intake->set))
        return error_set(error, ERROR_REFUSED, "daemon-stopping");
    if (!submissions_check_event(runner_event(request->runner), upload->received_at, error) ||
        (request->path && !measure_file(request->path, &upload->size, error)))
        return false;
    if (upload->size > (int64_t)SUBMISSION_MAX_MIB * MIB)
        return error_set(error, ERROR_TOO_LARGE, "upload-too-large",
                         ARG_NUMBER("limit", SUBMISSION_MAX_MIB));
    if (!upload->size || (!request->path && !length))
        return error_set(error, ERROR_INPUT, "upload-empty");
    if (request->offset > upload->size - (int64_t)length)
        return error_set(error, ERROR_INPUT, "upload-part-past-end");
    return request->path || intake->waiting_bytes + length <= MAX_WAITING_BYTES ||
           error_set(error, ERROR_TOO_MANY, "too-many-requests");
}

void intake_take(Intake *intake, const IntakeRequest *request) {
    size_t length = request->path ? 0 : evbuffer_get_length(request->bytes);
    Upload upload = {.size = request->total,
                     .received_at = now_date(),
                     .is_from_organiser = request->path != NULL,
                     .is_first = request->is_first};
    Error error;
    if (!check(intake, request, length, &upload, &error)) {
        request->reply(request->context, 0, &error);
        return;
    }
    Task *task = mem_new(1, sizeof *task);
    *task =
        (Task){.request = *request,
               .draft_name = mem_format("%lld-%.16s", (long long)runner_event(request->runner)->id,
                                        hash_text(request->player).hex),
               .cost = length + LEAST_COST,
               .is_last = request->path || request->offset + (int64_t)length == upload.size,
               .upload = upload};
    task->request.player = mem_text(request->player);
    task->request.path = mem_text(request->path);
    if (!request->path) {
        task->request.bytes = evbuffer_new();
        evbuffer_add_buffer(task->request.bytes, request->bytes);
    }
    runner_hold(request->runner);
    queue(intake, task);
}

void intake_clear(Intake *intake, int64_t room) {
    if (intake->will_clear)
        return;
    intake->will_clear = true;
    intake->must_clear = false;
    queue(intake, mem_copy(&(Task){.room = room}, sizeof(Task)));
}

bool intake_must_clear(const Intake *intake) {
    return intake->must_clear;
}

bool intake_is_idle(const Intake *intake) {
    return STAILQ_EMPTY(&intake->tasks);
}

Intake *intake_new(EventSet *set) {
    Intake *intake = mem_new(1, sizeof *intake);
    intake->set = set;
    STAILQ_INIT(&intake->tasks);
    return intake;
}

void intake_free(Intake *intake) {
    free(intake);
}
