/* A game's way through a table, as the main loop sees it. */
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "base/now.h"
#include "play/direction.h"

/* The content of a write, which may be answered after the site has gone on to another game. */
typedef struct {
    int game_serial;
    int64_t id;
    Snapshot snapshot;
} Progress;

void site_show(Site *site) {
    site->is_shown = true;
    TELL_AUDIENCE(site->director, game_changed, site->director, &site->live);
}

void site_add_waiter(Site *site, Callback callback) {
    site->waiters = mem_append(site->waiters, site->waiter_count, sizeof callback);
    site->waiters[site->waiter_count++] = callback;
}

static void release_waiters(Site *site) {
    for (int i = 0; i < site->waiter_count; i++)
        director_after_writes(site->director, site->waiters[i]);
    site->waiter_count = 0;
}

static void on_report(void *recipient, void *content) {
    Site *site = recipient;
    Director *director = site->director;
    TableReport *report = content;
    site->phase = SITE_EMPTY;
    alarm_cancel(&site->deadline);
    if (site->is_shown && !scheduler_would_count(director->scheduler, report))
        TELL_AUDIENCE(director, game_gone, director, &site->live);
    site->is_shown = false;
    game_record_free(&site->live.record);
    scheduler_take_report(director->scheduler, report);
    release_waiters(site);
}

/* For a game that never reached its table. The scheduler may be the caller, so it goes by post. */
void site_report_unplayed(Site *site, GameFate fate, GameRecord record) {
    TableReport report = {.table = site->number, .fate = fate, .record = record};
    if (fate == GAME_HINDERED)
        report.hindrance = mem_text(
            "an engine that was not needed at the start is needed now; start gomokud again");
    site->is_dropped = true;
    alarm_cancel(&site->deadline);
    loop_post(hall_main_loop(site->director->hall),
              (Letter){on_report, site, mem_copy(&report, sizeof report)});
}

static void take_snapshot(Site *site, Snapshot *snapshot) {
    free(site->live.record.actions);
    site->live.record.actions = snapshot->actions;
    snapshot->actions = NULL;
    site->live.record.black = snapshot->black;
    site->live.clock_started = snapshot->clock_started ? snapshot->clock_started : now_monotonic();
    site->live.has_started = true;
    site_show(site);
}

static bool write_progress(Store *store, void *content, Error *error) {
    const Progress *progress = content;
    return store_save_actions(store, progress->id, progress->snapshot.actions,
                              progress->snapshot.black, error);
}

/* The last move is not shown by itself: the result follows at once. */
static void on_progress_written(void *sender, void *content, const Error *failure) {
    Site *site = sender;
    Progress *progress = content;
    if (!failure && site->phase == SITE_PLAYING && site->game_serial == progress->game_serial &&
        !progress->snapshot.is_over) {
        bool is_first = !site->live.has_started;
        station_stored(site->station);
        take_snapshot(site, &progress->snapshot);
        if (is_first)
            release_waiters(site);
    }
    free(progress->snapshot.actions);
    free(progress);
}

static void on_snapshot(void *recipient, void *content) {
    Site *site = recipient;
    Snapshot *snapshot = content;
    if (!assignment_has_people(&site->assignment)) {
        take_snapshot(site, snapshot);
    } else if (scheduler_has_cancelled(site->director->scheduler, site->number)) {
        free(snapshot->actions);
    } else {
        Progress progress = {site->game_serial, site->live.record.id, *snapshot};
        director_write(site->director, (Change){write_progress, on_progress_written, site,
                                                mem_copy(&progress, sizeof progress)});
    }
    free(snapshot);
}

static void on_answer(void *recipient, void *content) {
    Site *site = recipient;
    Submission *submission = content;
    if (submission->verdict != VERDICT_DONE)
        call_back(submission->callback, submission->verdict, submission->why);
    else if (submission->ended_game && site->phase == SITE_PLAYING &&
             site->live.record.id == submission->request.game)
        site_add_waiter(site, submission->callback);
    else
        director_after_writes(site->director, submission->callback);
    free(submission);
}

static bool shows_games(const Audience *audience) {
    for (int i = 0; i < audience->count; i++)
        if (audience->items[i].game_changed)
            return true;
    return false;
}

void site_begin(Site *site) {
    Director *director = site->director;
    if (!site->station)
        site->station = station_open(director->hall, site->number, director->contest->config,
                                     (StationListener){site, on_report, on_snapshot, on_answer,
                                                       shows_games(director->audience)});
    alarm_cancel(&site->deadline);
    site->live.ready_by = 0;
    site->phase = SITE_PLAYING;
    Assignment assignment = site->assignment;
    assignment.record = site->live.record;
    assignment.record.actions = mem_text(site->live.record.actions);
    station_play(site->station, &assignment);
}

static Site *site_at(Director *director, int table) {
    for (; director->site_count <= table; director->site_count++) {
        Site *site = mem_new(1, sizeof *site);
        site->director = director;
        site->number = director->site_count;
        site->deadline =
            alarm_new(loop_timeline(hall_main_loop(director->hall)), site_forfeit_absent, site);
        director->sites = mem_append(director->sites, director->site_count, sizeof(Site *));
        director->sites[director->site_count] = site;
    }
    return director->sites[table];
}

static bool lacks_engine(const Assignment *assignment) {
    for (int seat = 0; seat < SEATS; seat++)
        if (!contestant_is_person(&assignment->contestants[seat]) &&
            !assignment->contestants[seat].engine)
            return true;
    return false;
}

/* Only those engines are mustered that have a game to play, and an amendment may call on another.
 */
static void report_lack_of_engine(Site *site) {
    site->phase = SITE_WAITING;
    site_report_unplayed(site, GAME_HINDERED, site->assignment.record);
}

void site_assign(Director *director, int table, const Assignment *assignment) {
    Site *site = site_at(director, table);
    site->assignment = *assignment;
    site->is_dropped = false;
    site->game_serial++;
    site->live = (LiveGame){.record = assignment->record};
    for (int seat = 0; seat < SEATS; seat++) {
        site->live.is_person[seat] = contestant_is_person(&assignment->contestants[seat]);
        site->live.is_ready[seat] = !site->live.is_person[seat];
    }
    if (lacks_engine(assignment))
        report_lack_of_engine(site);
    else if (assignment_has_people(assignment))
        site_open_row(site);
    else
        site_begin(site);
}

void site_drop(Site *site) {
    if (site->phase == SITE_EMPTY || site->is_dropped)
        return;
    site->is_dropped = true;
    if (site->phase == SITE_WAITING)
        site_report_unplayed(site, GAME_DROPPED, site->assignment.record);
    else if (site->phase == SITE_PLAYING)
        station_drop(site->station);
}

void site_close_station(Site *site) {
    if (site->station)
        station_close(site->station);
    site->station = NULL;
}
