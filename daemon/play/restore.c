/* How `serve` begins: with its files, and with the tournaments that an earlier `serve` left. */
#include <stdlib.h>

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

static bool take_up_earlier(Club *club, Error *error) {
    Earlier earlier = {0};
    writer_send(hall_writer(club->hall), (Change){list_earlier, on_listed, NULL, &earlier});
    bool listed = wait_for(club, &earlier.wait, error);
    for (int i = 0; i < earlier.count; i++) {
        if (listed)
            take_up(club, &earlier.items[i]);
        served_free(&earlier.items[i]);
    }
    free(earlier.items);
    return listed;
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

bool club_restore(Club *club, Config **files, int count, Error *error) {
    club->is_serving = true;
    bool added = true;
    for (int i = 0; i < count; i++) {
        if (added)
            added = add_and_wait(club, files[i], error) != NULL;
        else
            config_free(files[i]);
    }
    for (int i = 0; added && i < count; i++)
        club_start(club->directors[i]);
    return added && take_up_earlier(club, error) && settle(club, error);
}
