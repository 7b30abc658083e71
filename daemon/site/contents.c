#include "site/contents.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "store/register/seasons.h"

SiteEvent *site_find_event(const Site *site, TournamentId id) {
    int index = directory_find_event(&site->directory, id);
    return index < 0 ? NULL : &site->events[index];
}

const DirectoryPlayer *site_find_player(const Site *site, int64_t id) {
    int index = directory_find_player(&site->directory, id);
    return index < 0 ? NULL : &site->directory.players[index];
}

int site_event_year(const SiteEvent *event) {
    return event->about->last_day / 10000;
}

int site_compare_events(const SiteEvent *a, const SiteEvent *b) {
    if (a->about->last_day != b->about->last_day)
        return b->about->last_day - a->about->last_day;
    return (a->about->id < b->about->id) - (a->about->id > b->about->id);
}

static int latest_first(const void *first, const void *second) {
    return site_compare_events(*(SiteEvent *const *)first, *(SiteEvent *const *)second);
}

/* Finals come after their qualifier. Where it has several, the others are listed by themselves. */
static void list_events(Site *site) {
    size_t count = (size_t)site->directory.event_count;
    site->events = mem_new(count, sizeof *site->events);
    site->listed = mem_new(count, sizeof(SiteEvent *));
    for (size_t i = 0; i < count; i++) {
        SiteEvent *event = &site->events[i];
        event->about = &site->directory.events[i];
        event->qualifier = site_find_event(site, event->about->qualifier);
        if (event->qualifier && event->qualifier < event && !event->qualifier->finals)
            event->qualifier->finals = event;
        else if (!event->about->is_challenge)
            site->listed[site->listed_count++] = event;
    }
    qsort(site->listed, (size_t)site->listed_count, sizeof(SiteEvent *), latest_first);
    for (int i = 0; i < site->listed_count; i++)
        if (!i || site_event_year(site->listed[i]) != site_event_year(site->listed[i - 1]))
            numbers_add(&site->years, site_event_year(site->listed[i]));
}

bool site_load(Store *store, const SiteRatings *ratings, Site *site, Error *error) {
    *site = (Site){.store = store, .ratings = ratings};
    if (!store_load_directory(store, &site->directory, error) ||
        !store_list_seasons(store, &site->seasons, error)) {
        site_free(site);
        return false;
    }
    site->season_count = texts_count(site->seasons);
    list_events(site);
    return true;
}

static void forget_results(SiteEvent *event) {
    report_free(&event->report);
    stored_tournament_free(&event->tournament);
    free(event->players);
    free(event->places);
    free(event->replayable);
    *event = (SiteEvent){.about = event->about, event->finals, event->qualifier};
}

static bool load_results(Store *store, SiteEvent *event, Error *error) {
    if (!store_load_tournament(store, event->about->id, &event->tournament, error))
        return false;
    const Tournament *facts = &event->tournament.facts;
    event->report = report_of(&event->tournament, NULL, NULL);
    event->players = mem_new((size_t)facts->entry_count, sizeof *event->players);
    event->places = mem_new((size_t)facts->entry_count, sizeof *event->places);
    event->replayable = mem_new((size_t)facts->match_count, sizeof *event->replayable);
    for (int i = 0; i < facts->entry_count; i++)
        event->places[event->report.standings[i].entry] = i;
    return store_read_entry_players(store, &event->tournament, event->players, error) &&
           store_read_replayable(store, &event->tournament, event->replayable, error);
}

bool site_load_event(const Site *site, SiteEvent *event, Error *error) {
    for (; event; event = event->finals)
        if (!event->tournament.id && !load_results(site->store, event, error)) {
            forget_results(event);
            return error_wrap(error, "in", ARG_TEXT("place", event->about->name));
        }
    return true;
}

void site_free(Site *site) {
    for (int i = 0; site->events && i < site->directory.event_count; i++)
        forget_results(&site->events[i]);
    free(site->events);
    free(site->listed);
    numbers_free(&site->years);
    texts_free(site->seasons);
    directory_free(&site->directory);
    *site = (Site){0};
}
