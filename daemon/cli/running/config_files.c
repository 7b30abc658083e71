#include "cli/running/config_files.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "base/path.h"
#include "play/config_request.h"

static bool read_file(ConfigFiles *files, const char *path, bool is_named, Error *error) {
    Config *config = config_load(path, files->encoding, NULL, error);
    for (int i = 0; config && i < files->count; i++) {
        if (strcmp(files->items[i].config->name, config->name) != 0)
            continue;
        error_set(error, ERROR_REFUSED, "name-taken", ARG_TEXT("tournament", config->name));
        config_free(config);
        return error_wrap(error, "file-left-out", ARG_TEXT("path", path));
    }
    if (!config)
        return false;
    files->items = mem_append(files->items, files->count, sizeof(ConfigFile));
    files->items[files->count++] = (ConfigFile){config, is_named};
    return true;
}

static int is_tournament_file(const struct dirent *entry) {
    return fnmatch("*.ini", entry->d_name, FNM_PERIOD | FNM_CASEFOLD) == 0;
}

static bool read_folder(ConfigFiles *files, const char *folder, Error *error) {
    struct dirent **entries;
    int count = scandir(folder, &entries, is_tournament_file, versionsort);
    if (count < 0)
        return path_error(error, ERROR_INPUT, folder);
    for (int i = 0; i < count; i++) {
        char *path = path_join(folder, entries[i]->d_name);
        Error mistake;
        if (!read_file(files, path, false, &mistake))
            log_error(&mistake);
        free(path);
        free(entries[i]);
    }
    free(entries);
    return true;
}

bool config_files_read(ConfigFiles *files, const char *path, Error *error) {
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        return read_folder(files, path, error);
    return read_file(files, path, true, error);
}

void config_files_free(ConfigFiles *files) {
    for (int i = 0; i < files->count; i++)
        config_free(files->items[i].config);
    free(files->items);
    *files = (ConfigFiles){0};
}

static bool send_file(ConfigFiles *files, int index, EventSet *set, ConfigRequest *request,
                      Error *error) {
    request->config = files->items[index].config;
    request->encoding = files->encoding;
    files->items[index].config = NULL;
    bool is_taken = config_request_send_and_wait(set, request, error);
    log_sentences(&request->notes);
    return is_taken;
}

static void log_left_out(const ConfigRequest *request, const Error *cause) {
    log_say("file-left-out", ARG_TEXT("path", request->config->path),
            ARG_SENTENCE("cause", &cause->sentence));
}

/* To name a file is to ask for play. One that only lies in a folder undoes no organiser's pause. */
static bool take_up_file(ConfigFiles *files, int index, EventSet *set, bool accepts_changes,
                         Numbers *due, Error *error) {
    ConfigRequest request = {.accepts_changes = accepts_changes};
    bool is_named = files->items[index].is_named;
    bool is_taken = send_file(files, index, set, &request, error);
    if (is_taken && !event_is_finished(runner_event(request.runner)) &&
        (is_named || !request.was_served))
        numbers_add(due, (int)runner_event(request.runner)->id);
    bool is_left_out = !is_taken && (!is_named || request.was_deleted);
    if (is_left_out)
        log_left_out(&request, error);
    config_request_free(&request);
    return is_taken || is_left_out;
}

typedef struct {
    Wait wait;
    Numbers ids;
} Unfinished;

static bool list_unfinished(Store *store, void *content, Error *error) {
    return store_list_unfinished_served(store, &((Unfinished *)content)->ids, error);
}

static void on_listed(void *sender, void *content, const Error *failure) {
    (void)sender;
    call_back(wait_callback(&((Unfinished *)content)->wait), failure);
}

typedef struct {
    Wait wait;
    bool is_due;
} Restart;

static void on_loaded(void *context, Runner *runner, const Error *failure) {
    Restart *restart = context;
    Callback done = wait_callback(&restart->wait);
    if (failure)
        call_back(done, failure);
    else if (restart->is_due || runner_event(runner)->stored.plays_on)
        config_request_start_play(runner, done);
    else
        runner_announce(runner, done);
}

/* One that cannot be taken up must not keep the others from playing. */
static void go_on_with(EventSet *set, int id, bool is_due) {
    Restart restart = {.is_due = is_due};
    Error error;
    event_set_load(set, id, (RunnerCallback){on_loaded, &restart});
    if (!wait_for(event_set_loop(set), &restart.wait, &error))
        log_say("tournament-left-as-is", ARG_NUMBER("id", id),
                ARG_SENTENCE("cause", &error.sentence));
}

bool config_files_start(ConfigFiles *files, EventSet *set, bool accepts_changes, Error *error) {
    Numbers due = {0};
    Unfinished unfinished = {0};
    bool done = true;
    for (int i = 0; done && i < files->count; i++)
        done = take_up_file(files, i, set, accepts_changes, &due, error);
    if (done)
        event_set_write(set, (WriteJob){list_unfinished, on_listed, NULL, &unfinished});
    done = done && wait_for(event_set_loop(set), &unfinished.wait, error);
    for (int i = 0; done && i < unfinished.ids.count; i++)
        go_on_with(set, unfinished.ids.items[i], numbers_contain(&due, unfinished.ids.items[i]));
    numbers_free(&unfinished.ids);
    numbers_free(&due);
    return done;
}

static void reload_file(ConfigFiles *files, int index, EventSet *set) {
    ConfigRequest request = {0};
    Error error;
    bool is_taken = send_file(files, index, set, &request, &error);
    const Config *config = request.config;
    if (!is_taken && request.was_served && request.is_changed) {
        log_say("file-differs", ARG_TEXT("path", config->path),
                ARG_TEXT("tournament", config->name));
    } else if (!is_taken) {
        log_left_out(&request, &error);
    } else if (!request.was_served) {
        log_say("tournament-added-by-reload", ARG_TEXT("tournament", config->name));
        config_request_start_play(request.runner, (Callback){0});
    }
    config_request_free(&request);
}

void config_files_reload(ConfigFiles *files, EventSet *set) {
    for (int i = 0; i < files->count && !event_set_is_closing(set); i++)
        reload_file(files, i, set);
}
