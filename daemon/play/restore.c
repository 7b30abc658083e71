/* How `serve` begins: with its files, and with the tournaments that an earlier `serve` left. And
 * how it takes in the files that come later. */
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "play/clubhouse.h"
#include "store/serving.h"
#include "words/words.h"

typedef struct {
    bool is_over;
    Error error;
} Wait;

typedef struct {
    Wait wait;
    int count;
    Served *items;
} Earlier;

static void end_wait(void *context, const Error *failure) {
    Wait *wait = context;
    wait->is_over = true;
    if (failure)
        wait->error = *failure;
}

static bool wait_for(const EventSet *club, const Wait *wait, Error *error) {
    while (!wait->is_over)
        loop_step(threads_main_loop(club->hall));
    *error = wait->error;
    return !error->kind;
}

static Runner *add_and_wait(EventSet *club, Config *config, Error *error) {
    Wait wait = {0};
    char *name = mem_text(config->name);
    event_set_add(club, config, (Callback){end_wait, &wait});
    Runner *runner = wait_for(club, &wait, error) ? event_set_find(club, name) : NULL;
    free(name);
    return runner;
}

static bool list_earlier(Store *store, void *content, Error *error) {
    Earlier *earlier = content;
    return store_list_served(store, &earlier->items, &earlier->count, error);
}

static void on_listed(void *sender, void *content, const Error *failure) {
    (void)sender;
    end_wait(&((Earlier *)content)->wait, failure);
}

/* One that cannot be taken up must not keep the others from playing. */
static void take_up(EventSet *club, const Served *served) {
    if (event_set_find_id(club, served->id))
        return;
    Error error;
    Config *config = settings_to_config(&served->settings, served->folder, &error);
    if (config && !config_load_book(config, &error)) {
        config_free(config);
        config = NULL;
    }
    Runner *runner = config ? add_and_wait(club, config, &error) : NULL;
    if (!runner)
        log_line("\"%s\" is left as it is: %s", settings_find(&served->settings, "", "name"),
                 words_english(&error.sentence).text);
    else if (served->plays_on)
        event_set_start(runner);
}

static bool find_earlier(EventSet *club, Earlier *earlier, Error *error) {
    writer_send(threads_writer(club->hall), (WriteJob){list_earlier, on_listed, NULL, earlier});
    return wait_for(club, &earlier->wait, error);
}

static void earlier_free(Earlier *earlier) {
    for (int i = 0; i < earlier->count; i++)
        served_free(&earlier->items[i]);
    free(earlier->items);
}

static bool was_halted(const Earlier *earlier, const Runner *runner) {
    for (int i = 0; i < earlier->count; i++)
        if (earlier->items[i].id == runner->event->id)
            return !earlier->items[i].plays_on;
    return false;
}

static bool settle(EventSet *club, Error *error) {
    for (int i = 0; i < club->count; i++) {
        Wait wait = {0};
        runner_after_writes(club->directors[i], (Callback){end_wait, &wait});
        if (!wait_for(club, &wait, error))
            return false;
    }
    return true;
}

static Runner *add_or_log(EventSet *club, Config *config) {
    Error error;
    char *path = mem_text(config->path);
    Runner *runner = add_and_wait(club, config, &error);
    if (!runner)
        log_line("%s is left out: %s", path, words_english(&error.sentence).text);
    free(path);
    return runner;
}

/* To name a file is to ask for play. One that only lies in a folder undoes no organiser's pause. */
static bool start_programme(EventSet *club, ConfigFiles *programme, const Earlier *earlier,
                            Error *error) {
    Runner **due = mem_new((size_t)programme->count + 1, sizeof(Runner *));
    bool added = true;
    for (int i = 0; added && i < programme->count; i++) {
        Config *config = config_files_take(programme, i);
        if (programme->fixtures[i].is_named)
            added = (due[i] = add_and_wait(club, config, error)) != NULL;
        else if ((due[i] = add_or_log(club, config)) && was_halted(earlier, due[i]))
            due[i] = NULL;
    }
    for (int i = 0; added && i < programme->count; i++)
        if (due[i])
            event_set_start(due[i]);
    free(due);
    return added;
}

bool event_set_restore(EventSet *club, ConfigFiles *programme, bool accepts_changes, Error *error) {
    club->is_serving = true;
    club->accepts_changes = accepts_changes;
    Earlier earlier = {0};
    bool started =
        find_earlier(club, &earlier, error) && start_programme(club, programme, &earlier, error);
    for (int i = 0; started && i < earlier.count; i++)
        take_up(club, &earlier.items[i]);
    earlier_free(&earlier);
    club->accepts_changes = false;
    return started && settle(club, error);
}

static bool same_players(const Config *loaded, const Config *file) {
    if (file->awaits_qualifiers)
        return true;
    bool same = loaded->player_count == file->player_count;
    for (int i = 0; same && i < file->player_count; i++)
        same = strcmp(loaded->players[i].name, file->players[i].name) == 0;
    return same;
}

static bool is_unchanged(const Event *event, const Config *file) {
    Settings before = settings_of(event->config), after = settings_of(file);
    Revision revision = {0};
    revision_compare(&revision, &before, &after);
    bool same = revision.count == 0 && same_players(event->config, file) &&
                (!file->has_seed || file->rules.seed == event->facts.rules.seed);
    revision_free(&revision);
    settings_free(&before);
    settings_free(&after);
    return same;
}

static void start_new(EventSet *club, Config *config) {
    Runner *runner = add_or_log(club, config);
    if (!runner)
        return;
    log_line("Added \"%s\".", runner->event->config->name);
    event_set_start(runner);
}

void event_set_extend(EventSet *club, ConfigFiles *programme) {
    for (int i = 0; i < programme->count && !club->is_closing; i++) {
        const Config *file = programme->fixtures[i].config;
        const Runner *loaded = event_set_find(club, file->name);
        if (!loaded)
            start_new(club, config_files_take(programme, i));
        else if (!is_unchanged(loaded->event, file))
            log_line("%s differs from \"%s\", which is loaded and goes on as it was. Changes are "
                     "taken up at a restart; some need --accept-changes.",
                     file->path, file->name);
    }
}
