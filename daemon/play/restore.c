/* How `serve` begins: with its files, and with the tournaments that an earlier `serve` left. And
 * how it takes in the files that come later. */
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "play/clubhouse.h"
#include "store/serving.h"

typedef struct {
    bool is_over;
    Error error;
} Wait;

typedef struct {
    Wait wait;
    int count;
    Served *items;
} Earlier;

static void end_wait(void *context, Verdict verdict, const char *why) {
    Wait *wait = context;
    wait->is_over = true;
    if (verdict == VERDICT_FAILED)
        error_system(&wait->error, "%s", why);
    else if (verdict != VERDICT_DONE)
        error_input(&wait->error, "%s", why);
}

static bool wait_for(const Club *club, const Wait *wait, Error *error) {
    while (!wait->is_over)
        loop_step(hall_main_loop(club->hall));
    *error = wait->error;
    return !error->kind;
}

static Director *add_and_wait(Club *club, Config *config, Error *error) {
    Wait wait = {0};
    char *name = mem_text(config->name);
    club_add(club, config, (Callback){end_wait, &wait});
    Director *director = wait_for(club, &wait, error) ? club_find(club, name) : NULL;
    free(name);
    return director;
}

static bool list_earlier(Store *store, void *content, Error *error) {
    Earlier *earlier = content;
    return store_list_served(store, &earlier->items, &earlier->count, error);
}

static void on_listed(void *sender, void *content, const Error *failure) {
    (void)sender;
    end_wait(&((Earlier *)content)->wait, failure ? VERDICT_FAILED : VERDICT_DONE,
             failure ? failure->text : NULL);
}

/* One that cannot be taken up must not keep the others from playing. */
static void take_up(Club *club, const Served *served) {
    if (club_find_id(club, served->id))
        return;
    Error error;
    Config *config = settings_to_config(&served->settings, served->folder, &error);
    Director *director = config ? add_and_wait(club, config, &error) : NULL;
    if (!director)
        log_line("\"%s\" is left as it is: %s", settings_find(&served->settings, "", "name"),
                 error.text);
    else if (served->plays_on)
        club_start(director);
}

static bool find_earlier(Club *club, Earlier *earlier, Error *error) {
    writer_send(hall_writer(club->hall), (Change){list_earlier, on_listed, NULL, earlier});
    return wait_for(club, &earlier->wait, error);
}

static void earlier_free(Earlier *earlier) {
    for (int i = 0; i < earlier->count; i++)
        served_free(&earlier->items[i]);
    free(earlier->items);
}

static bool was_halted(const Earlier *earlier, const Director *director) {
    for (int i = 0; i < earlier->count; i++)
        if (earlier->items[i].id == director->contest->id)
            return !earlier->items[i].plays_on;
    return false;
}

static bool settle(Club *club, Error *error) {
    for (int i = 0; i < club->count; i++) {
        Wait wait = {0};
        director_after_writes(club->directors[i], (Callback){end_wait, &wait});
        if (!wait_for(club, &wait, error))
            return false;
    }
    return true;
}

static Director *add_or_log(Club *club, Config *config) {
    Error error;
    char *path = mem_text(config->path);
    Director *director = add_and_wait(club, config, &error);
    if (!director)
        log_line("%s is left out: %s", path, error.text);
    free(path);
    return director;
}

/* To name a file is to ask for play. One that only lies in a folder undoes no organiser's pause. */
static bool start_programme(Club *club, Programme *programme, const Earlier *earlier,
                            Error *error) {
    Director **due = mem_new((size_t)programme->count + 1, sizeof(Director *));
    bool added = true;
    for (int i = 0; added && i < programme->count; i++) {
        Config *config = programme_take(programme, i);
        if (programme->fixtures[i].is_named)
            added = (due[i] = add_and_wait(club, config, error)) != NULL;
        else if ((due[i] = add_or_log(club, config)) && was_halted(earlier, due[i]))
            due[i] = NULL;
    }
    for (int i = 0; added && i < programme->count; i++)
        if (due[i])
            club_start(due[i]);
    free(due);
    return added;
}

bool club_restore(Club *club, Programme *programme, bool accepts_changes, Error *error) {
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

static bool is_unchanged(const Contest *contest, const Config *file) {
    Settings before = settings_of(contest->config), after = settings_of(file);
    Revision revision = {0};
    revision_compare(&revision, &before, &after);
    bool same = revision.count == 0 && same_players(contest->config, file) &&
                (!file->has_seed || file->rules.seed == contest->facts.rules.seed);
    revision_free(&revision);
    settings_free(&before);
    settings_free(&after);
    return same;
}

static void start_new(Club *club, Config *config) {
    Director *director = add_or_log(club, config);
    if (!director)
        return;
    log_line("Added \"%s\".", director->contest->config->name);
    club_start(director);
}

void club_extend(Club *club, Programme *programme) {
    for (int i = 0; i < programme->count && !club->is_closing; i++) {
        const Config *file = programme->fixtures[i].config;
        const Director *loaded = club_find(club, file->name);
        if (!loaded)
            start_new(club, programme_take(programme, i));
        else if (!is_unchanged(loaded->contest, file))
            log_line("%s differs from \"%s\", which is loaded and goes on as it was. Changes are "
                     "taken up at a restart; some need --accept-changes.",
                     file->path, file->name);
    }
}
