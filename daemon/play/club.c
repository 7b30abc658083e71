#include "play/clubhouse.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "base/text.h"

/* The writer takes nothing more after a failure, so no tournament can go on. */
static void watch_for_failure(void *context, Director *director) {
    Club *club = context;
    if (director->store_failure)
        club_fail(club, director->store_failure);
}

void club_fail(Club *club, const Error *failure) {
    if (club->failure.kind)
        return;
    club->failure = *failure;
    club_close(club, HALT_DROP);
}

Club *club_new(Hall *hall, const char *database) {
    Club *club = mem_new(1, sizeof *club);
    *club = (Club){.hall = hall, .database = mem_text(database)};
    club_listen(club, (DirectorListener){club, .tournament_changed = watch_for_failure});
    return club;
}

void club_free(Club *club) {
    for (int i = 0; i < club->count; i++) {
        contest_free(club->directors[i]->contest);
        director_free(club->directors[i]);
    }
    free(club->directors);
    free(club->audience.items);
    free(club->database);
    free(club);
}

Hall *club_hall(const Club *club) {
    return club->hall;
}

const char *club_database(const Club *club) {
    return club->database;
}

void club_listen(Club *club, DirectorListener listener) {
    Audience *audience = &club->audience;
    audience->items = mem_append(audience->items, audience->count, sizeof listener);
    audience->items[audience->count++] = listener;
}

Director *club_adopt(Club *club, Contest *contest) {
    Director *director = director_new(club->hall, contest, &club->audience);
    director->is_served = club->is_serving;
    director->is_closing = club->is_closing;
    club->directors = mem_append(club->directors, club->count, sizeof(Director *));
    club->directors[club->count++] = director;
    return director;
}

void club_start(Director *director) {
    const Tournament *facts = &director->contest->facts;
    if (facts->rules.check_in && !facts->match_count)
        log_line("\"%s\" waits for check-in, and then for `gomokud ctl start`.",
                 director->contest->config->name);
    else if (!director->is_closing)
        director_play(director, (Callback){0});
}

int club_count(const Club *club) {
    return club->count;
}

Director *club_director(const Club *club, int index) {
    return club->directors[index];
}

Director *club_find(const Club *club, const char *name) {
    char *composed = text_compose(name);
    Director *found = NULL;
    for (int i = 0; composed && !found && i < club->count; i++)
        if (strcmp(club->directors[i]->contest->config->name, composed) == 0)
            found = club->directors[i];
    free(composed);
    return found;
}

Director *club_find_id(const Club *club, TournamentId id) {
    for (int i = 0; i < club->count; i++)
        if (club->directors[i]->contest->id == id)
            return club->directors[i];
    return NULL;
}

void club_expect_shutdown(Club *club) {
    for (int i = 0; i < club->count; i++)
        scheduler_expect_shutdown(club->directors[i]->scheduler);
}

void club_close(Club *club, Halt how) {
    club->is_closing = true;
    for (int i = 0; i < club->count; i++) {
        club->directors[i]->is_closing = true;
        director_halt(club->directors[i], how, (Callback){0});
    }
}

bool club_has_closed(const Club *club) {
    for (int i = 0; club->is_closing && i < club->count; i++)
        if (!director_is_done(club->directors[i]))
            return false;
    return club->is_closing && !club->arrivals;
}

const Error *club_failure(const Club *club) {
    return club->failure.kind ? &club->failure : NULL;
}
