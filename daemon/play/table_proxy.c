/* A game's way through a table, as the main loop sees it. */
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "base/now.h"
#include "play/direction.h"

/* The content of a write, which may be answered after the site has gone on to another game. */
typedef struct {
    int game_serial;
    int64_t id;
    Snapshot snapshot;
} Progress;

void site_show(TableProxy *site) {
    site->is_shown = true;
    TELL_AUDIENCE(site->runner, game_changed, site->runner, &site->live);
}

void site_add_waiter(TableProxy *site, Callback callback) {
    site->waiters = mem_append(site->waiters, site->waiter_count, sizeof callback);
    site->waiters[site->waiter_count++] = callback;
}

static void release_waiters(TableProxy *site) {
    for (int i = 0; i < site->waiter_count; i++)
        runner_after_writes(site->runner, site->waiters[i]);
    site->waiter_count = 0;
}

static void on_report(void *recipient, void *content) {
    TableProxy *site = recipient;
    Runner *runner = site->runner;
    TableReport *report = content;
    site->phase = SITE_EMPTY;
    alarm_cancel(&site->deadline);
    if (site->is_shown && !scheduler_would_count(runner->scheduler, report))
        TELL_AUDIENCE(runner, game_gone, runner, &site->live);
    site->is_shown = false;
    game_record_free(&site->live.record);
    scheduler_take_report(runner->scheduler, report);
    release_waiters(site);
}

/* For a game that never reached its table. The scheduler may be the caller, so it goes by post. */
void site_report_unplayed(TableProxy *site, GameFate fate, GameRecord record) {
    TableReport report = {.table = site->number, .fate = fate, .record = record};
    if (fate == GAME_HINDERED) {
        report.hindrance = mem_new(1, sizeof(Error));
        error_system(
            report.hindrance,
            "an engine that was not needed at the start is needed now; start gomokud again");
    }
    site->is_dropped = true;
    alarm_cancel(&site->deadline);
    loop_post(threads_main_loop(site->runner->hall),
              (Message){on_report, site, mem_copy(&report, sizeof report)});
}

static void take_snapshot(TableProxy *site, Snapshot *snapshot) {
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
    TableProxy *site = sender;
    Progress *progress = content;
    if (!failure && site->phase == SITE_PLAYING && site->game_serial == progress->game_serial &&
        !progress->snapshot.is_over) {
        bool is_first = !site->live.has_started;
        table_host_stored(site->station);
        take_snapshot(site, &progress->snapshot);
        if (is_first)
            release_waiters(site);
    }
    free(progress->snapshot.actions);
    free(progress);
}

static void on_snapshot(void *recipient, void *content) {
    TableProxy *site = recipient;
    Snapshot *snapshot = content;
    if (!assignment_has_people(&site->assignment)) {
        take_snapshot(site, snapshot);
    } else if (scheduler_has_cancelled(site->runner->scheduler, site->number)) {
        free(snapshot->actions);
    } else {
        Progress progress = {site->game_serial, site->live.record.id, *snapshot};
        runner_write(site->runner, (WriteJob){write_progress, on_progress_written, site,
                                              mem_copy(&progress, sizeof progress)});
    }
    free(snapshot);
}

static void on_answer(void *recipient, void *content) {
    TableProxy *site = recipient;
    Submission *submission = content;
    if (submission->refusal.kind)
        call_back(submission->callback, &submission->refusal);
    else if (submission->ended_game && site->phase == SITE_PLAYING &&
             site->live.record.id == submission->request.game)
        site_add_waiter(site, submission->callback);
    else
        runner_after_writes(site->runner, submission->callback);
    free(submission);
}

static void on_clock_corrected(void *recipient, Micros clock_started) {
    TableProxy *site = recipient;
    site->live.clock_started = clock_started;
    site_show(site);
}

static bool shows_games(const Listeners *audience) {
    for (int i = 0; i < audience->count; i++)
        if (audience->items[i].game_changed)
            return true;
    return false;
}

void site_begin(TableProxy *site) {
    Runner *runner = site->runner;
    if (!site->station)
        site->station =
            table_host_open(runner->hall, site->number, runner->event->config,
                            assignment_has_engines(&site->assignment),
                            (TableHostListener){site, on_report, on_snapshot, on_answer,
                                                shows_games(runner->audience), on_clock_corrected});
    alarm_cancel(&site->deadline);
    site->live.ready_by = 0;
    site->phase = SITE_PLAYING;
    Assignment assignment = site->assignment;
    assignment.record = site->live.record;
    table_host_play(site->station, &assignment);
    Sentence note;
    if (!runner->has_noted_cores && table_host_shares_cores(site->station, &note)) {
        runner->has_noted_cores = true;
        log_sentence(&note);
    }
}

static TableProxy *site_at(Runner *runner, int table) {
    for (; runner->site_count <= table; runner->site_count++) {
        TableProxy *site = mem_new(1, sizeof *site);
        site->runner = runner;
        site->number = runner->site_count;
        site->deadline =
            alarm_new(loop_timeline(threads_main_loop(runner->hall)), site_forfeit_absent, site);
        runner->sites = mem_append(runner->sites, runner->site_count, sizeof(TableProxy *));
        runner->sites[runner->site_count] = site;
    }
    return runner->sites[table];
}

static bool lacks_engine(const Event *event, const Assignment *assignment) {
    for (int seat = 0; seat < SEATS; seat++)
        if (!entrant_is_person(&event->entrants[assignment->record.entries[seat]]) &&
            !assignment->engines[seat])
            return true;
    return false;
}

/* Only those engines are mustered that have a game to play, and an amendment may call on another.
 */
static void report_lack_of_engine(TableProxy *site) {
    site->phase = SITE_WAITING;
    site_report_unplayed(site, GAME_HINDERED, site->assignment.record);
}

void site_assign(Runner *runner, int table, const Assignment *assignment) {
    TableProxy *site = site_at(runner, table);
    site->assignment = *assignment;
    site->is_dropped = false;
    site->game_serial++;
    site->live = (LiveGame){.record = assignment->record};
    for (int seat = 0; seat < SEATS; seat++) {
        site->live.is_person[seat] = !assignment->engines[seat];
        site->live.is_ready[seat] = !site->live.is_person[seat];
    }
    if (lacks_engine(runner->event, assignment))
        report_lack_of_engine(site);
    else if (assignment_has_people(assignment))
        site_open_row(site);
    else
        site_begin(site);
}

void site_drop(TableProxy *site) {
    if (site->phase == SITE_EMPTY || site->is_dropped)
        return;
    site->is_dropped = true;
    if (site->phase == SITE_WAITING)
        site_report_unplayed(site, GAME_DROPPED, site->assignment.record);
    else if (site->phase == SITE_PLAYING)
        table_host_drop(site->station);
}

void site_close_station(TableProxy *site) {
    if (site->station)
        table_host_close(site->station);
    site->station = NULL;
}
