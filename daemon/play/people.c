/* What people see of a contest, and what they may do in it. */
#include "play/direction.h"

int director_table_count(const Director *director) {
    return director->site_count;
}

const LiveGame *director_game_at(const Director *director, int table) {
    return director->sites[table]->is_shown ? &director->sites[table]->live : NULL;
}

static bool is_at(const Site *site, int entry) {
    const int *entries = site->live.record.entries;
    return entries[SEAT_OPENER] == entry || entries[SEAT_SECOND] == entry;
}

static Site *site_of(const Director *director, int entry) {
    for (int i = 0; i < director->site_count; i++) {
        Site *site = director->sites[i];
        if (site->is_shown && !site->is_dropped && is_at(site, entry))
            return site;
    }
    return NULL;
}

static Seat seat_of(const Site *site, int entry) {
    return site->live.record.entries[SEAT_OPENER] == entry ? SEAT_OPENER : SEAT_SECOND;
}

const LiveGame *director_game_of(const Director *director, int entry) {
    const Site *site = site_of(director, entry);
    return site ? &site->live : NULL;
}

const Match *director_paper_match_of(const Director *director, int entry) {
    const Tournament *facts = &director->contest->facts;
    for (int i = 0; i < facts->match_count; i++) {
        const Match *match = &facts->matches[i];
        if (match_side_of(match, entry) != NO_SIDE && !match_is_over(match))
            return match->is_on_paper && tournament_has_started_round(facts, match->round) ? match
                                                                                           : NULL;
    }
    return NULL;
}

int64_t director_previous_game_of(const Director *director, int entry) {
    return entry < director->remembered_count ? director->previous_games[entry] : 0;
}

static bool is_anothers_game(const Director *director, int entry, int64_t game) {
    for (int i = 0; game && i < director->site_count; i++)
        if (director->sites[i]->is_shown && director->sites[i]->live.record.id == game)
            return !is_at(director->sites[i], entry);
    return false;
}

/* Null once it has refused. */
static Site *find_own_game(const Director *director, int entry, int64_t game, Callback callback) {
    Site *site = site_of(director, entry);
    if (site && site->live.record.id == game)
        return site;
    if (is_anothers_game(director, entry, game))
        call_back(callback, VERDICT_FORBIDDEN, "that is another player's game");
    else
        call_back(callback, VERDICT_STALE, "that is not the game that you are due in");
    return NULL;
}

/* Links may be handed out long before the evening, and a daemon may come back to an empty room. So
 * nobody is late until somebody is there. */
static void start_deadlines(Director *director) {
    if (director->is_attended)
        return;
    director->is_attended = true;
    for (int i = 0; i < director->site_count; i++) {
        site_set_deadline(director->sites[i]);
        if (director->sites[i]->live.ready_by && director->sites[i]->is_shown)
            site_show(director->sites[i]);
    }
}

void director_ready(Director *director, int entry, int64_t game, Callback callback) {
    Site *site = find_own_game(director, entry, game, callback);
    if (!site)
        return;
    bool *is_ready = site->live.is_ready;
    if (is_ready[seat_of(site, entry)]) {
        call_back(callback, VERDICT_DONE, NULL);
        return;
    }
    is_ready[seat_of(site, entry)] = true;
    start_deadlines(director);
    if (is_ready[SEAT_OPENER] && is_ready[SEAT_SECOND]) {
        site_add_waiter(site, callback);
        site_begin(site);
        site_show(site);
    } else {
        site_show(site);
        call_back(callback, VERDICT_DONE, NULL);
    }
}

void director_act(Director *director, int entry, const PersonAction *action, Callback callback) {
    Site *site = find_own_game(director, entry, action->game, callback);
    if (site && site->live.has_started)
        station_act(site->station,
                    &(Submission){seat_of(site, entry), *action, .callback = callback});
    else if (site)
        call_back(callback, VERDICT_STALE, "the game starts once both players are ready");
}

void director_add_time(Director *director, int entry, Millis time, Callback callback) {
    const Site *site = site_of(director, entry);
    if (!site || !site->live.has_started || !site->live.is_person[seat_of(site, entry)]) {
        call_back(callback, VERDICT_STALE,
                  "time can be added only for a person whose game has begun");
        return;
    }
    PersonAction gift = {site->live.record.id,
                         NOT_STATED,
                         NOT_STATED,
                         {.kind = ACTION_ADD_TIME, .number = (int)time}};
    director_act(director, entry, &gift, callback);
}
