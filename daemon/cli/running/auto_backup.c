#include "cli/running/auto_backup.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "base/path.h"
#include "base/worker.h"
#include "config/option/quantity.h"
#include "store/file/backup_folder.h"

enum { MOST_KEPT = 10000 };

struct AutoBackup {
    BackupFolder *folder; /* null if none are wanted, and once it has stopped */
    Millis interval;
    bool has_old_database; /* which may have changed since its last backup */
    Loop *loop;
    struct event *timer;
    Sentence *trouble;
    bool is_working;
    Millis least_age; /* of the latest backup, for the job under way to make another */
};

static bool read_count(const char *text, int *count, Error *error) {
    long number = text[strspn(text, "0123456789")] ? -1 : strtol(text, NULL, 10);
    *count = (int)number;
    return (number >= 0 && number <= MOST_KEPT) ||
           error_set(error, ERROR_INPUT, "backups-not-a-count", ARG_TEXT("value", text),
                     ARG_NUMBER("most", MOST_KEPT));
}

static bool read_interval(const char *text, Millis *interval, Error *error) {
    return (duration_parse(text, interval) && *interval > 0) ||
           error_set(error, ERROR_INPUT, "backup-every-not-a-time", ARG_TEXT("value", text));
}

AutoBackup *auto_backup_new(const Arguments *arguments, Error *error) {
    const char *database = arguments_database(arguments);
    AutoBackup backup = {.has_old_database = path_is_file(database)};
    int kept = 0;
    if (!read_count(arguments_value(arguments, "backups", "20"), &kept, error) ||
        !read_interval(arguments_value(arguments, "backup-every", "15m"), &backup.interval, error))
        return NULL;
    char *beside = mem_format("%s.backups", database);
    if (kept)
        backup.folder =
            backup_folder_new(database, arguments_value(arguments, "backup-folder", beside), kept);
    free(beside);
    return mem_copy(&backup, sizeof backup);
}

static bool update(void *content, Error *error) {
    AutoBackup *backup = content;
    return backup_folder_update(backup->folder, backup->least_age, error);
}

static void on_updated(void *content, const Error *failure) {
    AutoBackup *backup = content;
    bool was_failing = backup->trouble->length > 0;
    backup->is_working = false;
    *backup->trouble = (Sentence){0};
    if (failure)
        sentence_set(backup->trouble, "backup-failed", ARG_SENTENCE("cause", &failure->sentence));
    if (failure && !was_failing)
        log_sentence(backup->trouble);
}

static void start_job(AutoBackup *backup, Millis least_age) {
    if (backup->is_working)
        return;
    backup->is_working = true;
    backup->least_age = least_age;
    worker_start(backup->loop, (Job){update, on_updated, backup});
}

static void on_timer(evutil_socket_t none, short what, void *backup) {
    (void)none, (void)what;
    start_job(backup, 0);
}

void auto_backup_start(AutoBackup *backup, Loop *loop, Sentence *trouble) {
    if (!backup->folder)
        return;
    backup->loop = loop;
    backup->trouble = trouble;
    backup->timer = event_new(loop_events(loop), -1, EV_PERSIST, on_timer, backup);
    event_add(backup->timer,
              &(struct timeval){backup->interval / 1000, backup->interval % 1000 * 1000});
    /* A daemon that keeps restarting must not push all the older ones out. */
    if (backup->has_old_database)
        start_job(backup, backup->interval);
}

void auto_backup_stop(AutoBackup *backup) {
    if (backup->timer)
        event_free(backup->timer);
    while (backup->is_working)
        loop_step(backup->loop);
    backup_folder_free(backup->folder);
    *backup = (AutoBackup){0};
}

void auto_backup_free(AutoBackup *backup) {
    if (backup)
        auto_backup_stop(backup);
    free(backup);
}
