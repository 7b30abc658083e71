/* What people see of a contest, and what they may do in it. */
#include "play/direction.h"

int runner_table_count(const Runner *runner) {
    return runner->site_count;
}

const LiveGame *runner_game_at(const Runner *runner, int table) {
    return runner->sites[table]->is_shown ? &runner->sites[table]->live : NULL;
}

static bool is_at(const TableProxy *site, int entry) {
    const int *entries = site->live.record.entries;
    return entries[SEAT_OPENER] == entry || entries[SEAT_SECOND] == entry;
}

static TableProxy *site_of(const Runner *runner, int entry) {
    for (int i = 0; i < runner->site_count; i++) {
        TableProxy *site = runner->sites[i];
        if (site->is_shown && !site->is_dropped && is_at(site, entry))
            return site;
    }
    return NULL;
}

static Seat seat_of(const TableProxy *site, int entry) {
    return site->live.record.entries[SEAT_OPENER] == entry ? SEAT_OPENER : SEAT_SECOND;
}

const LiveGame *runner_game_of(const Runner *runner, int entry) {
    const TableProxy *site = site_of(runner, entry);
    return site ? &site->live : NULL;
}

const Match *runner_paper_match_of(const Runner *runner, int entry) {
    const Tournament *facts = &runner->event->facts;
    for (int i = 0; i < facts->match_count; i++) {
        const Match *match = &facts->matches[i];
        if (match_side_of(match, entry) != NO_SIDE && !match_is_over(match))
            return match->is_on_paper && tournament_has_started_round(facts, match->round) ? match
                                                                                           : NULL;
    }
    return NULL;
}

int64_t runner_previous_game_of(const Runner *runner, int entry) {
    return entry < runner->remembered_count ? runner->previous_games[entry] : 0;
}

static bool is_anothers_game(const Runner *runner, int entry, int64_t game) {
    for (int i = 0; game && i < runner->site_count; i++)
        if (runner->sites[i]->is_shown && runner->sites[i]->live.record.id == game)
            return !is_at(runner->sites[i], entry);
    return false;
}

/* Null once it has refused. */
static TableProxy *find_own_game(const Runner *runner, int entry, int64_t game, Callback callback) {
    TableProxy *site = site_of(runner, entry);
    if (site && site->live.record.id == game)
        return site;
    if (is_anothers_game(runner, entry, game))
        refuse(callback, ERROR_FORBIDDEN, "that is another player's game");
    else
        refuse(callback, ERROR_REFUSED, "that is not the game that you are due in");
    return NULL;
}

/* Links may be handed out long before the evening, and a daemon may come back to an empty room. So
 * nobody is late until somebody is there. */
static void start_deadlines(Runner *runner) {
    if (runner->is_attended)
        return;
    runner->is_attended = true;
    for (int i = 0; i < runner->site_count; i++) {
        site_set_deadline(runner->sites[i]);
        if (runner->sites[i]->live.ready_by && runner->sites[i]->is_shown)
            site_show(runner->sites[i]);
    }
}

void runner_ready(Runner *runner, int entry, int64_t game, Callback callback) {
    TableProxy *site = find_own_game(runner, entry, game, callback);
    if (!site)
        return;
    bool *is_ready = site->live.is_ready;
    if (is_ready[seat_of(site, entry)]) {
        call_back(callback, NULL);
        return;
    }
    is_ready[seat_of(site, entry)] = true;
    start_deadlines(runner);
    if (is_ready[SEAT_OPENER] && is_ready[SEAT_SECOND]) {
        site_add_waiter(site, callback);
        site_begin(site);
        site_show(site);
    } else {
        site_show(site);
        call_back(callback, NULL);
    }
}

void runner_act(Runner *runner, int entry, const PersonAction *action, Callback callback) {
    TableProxy *site = find_own_game(runner, entry, action->game, callback);
    if (site && site->live.has_started)
        table_host_act(site->station,
                       &(Submission){seat_of(site, entry), *action, .callback = callback});
    else if (site)
        refuse(callback, ERROR_REFUSED, "the game starts once both players are ready");
}

void runner_add_time(Runner *runner, int entry, Millis time, Callback callback) {
    const TableProxy *site = site_of(runner, entry);
    if (!site || !site->live.has_started || !site->live.is_person[seat_of(site, entry)]) {
        refuse(callback, ERROR_REFUSED, "time can be added only for a person whose game has begun");
        return;
    }
    PersonAction gift = {site->live.record.id,
                         NOT_STATED,
                         NOT_STATED,
                         {.kind = ACTION_ADD_TIME, .number = (int)time}};
    runner_act(runner, entry, &gift, callback);
}
