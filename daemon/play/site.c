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
static void report_unplayed(Site *site, GameFate fate, GameRecord record) {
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

void site_set_deadline(Site *site) {
    Millis patience = site->director->contest->config->ready_time;
    if (site->phase != SITE_WAITING || site->is_dropped || !patience ||
        !site->director->is_attended)
        return;
    alarm_set_after(&site->deadline, patience);
    site->live.ready_by = now_monotonic() + patience * MICROS_PER_MILLI;
}

/* `ending` is null for a game that its own actions have ended. */
static void report_decided(Site *site, Game *game, const Action *ending) {
    if (ending)
        game_act(game, ending);
    GameRecord record = site->live.record;
    record.actions = NULL;
    game_record_fill(&record, game);
    record.finished_at = now_date();
    report_unplayed(site, GAME_FINISHED, record);
}

static Game *restore_game(const Site *site) {
    Game *game = mem_new(1, sizeof *game);
    assignment_set_up(&(Assignment){.record = site->live.record}, game);
    return game;
}

static void forfeit_absent(void *context) {
    Site *site = context;
    const bool *is_ready = site->live.is_ready;
    bool both = !is_ready[SEAT_OPENER] && !is_ready[SEAT_SECOND];
    Game *game = restore_game(site);
    report_decided(site, game,
                   &(Action){.kind = both ? ACTION_BOTH_FORFEIT : ACTION_FORFEIT,
                             .seat = is_ready[SEAT_OPENER] ? SEAT_SECOND : SEAT_OPENER,
                             .reason = REASON_ABSENT});
    free(game);
}

static bool write_opening(Store *store, void *content, Error *error) {
    return store_open_game(store, content, error);
}

/* The daemon may have been killed between a game's last move and its result. */
static void on_opened(void *sender, void *content, const Error *failure) {
    Site *site = sender;
    site->live.record = *(GameRecord *)content;
    free(content);
    site->phase = SITE_WAITING;
    if (failure || site->is_dropped) {
        report_unplayed(site, GAME_DROPPED, site->assignment.record);
        return;
    }
    Game *game = restore_game(site);
    if (game_is_over(game)) {
        report_decided(site, game, NULL);
    } else {
        site_set_deadline(site);
        site_show(site);
    }
    free(game);
}

static void open_row(Site *site) {
    Game *game = mem_new(1, sizeof *game);
    GameRecord *record = mem_copy(&site->assignment.record, sizeof *record);
    assignment_set_up(&site->assignment, game);
    game_record_fill(record, game);
    record->result = RESULT_OPEN;
    record->reason = REASON_OPEN;
    free(game);
    site->phase = SITE_OPENING;
    director_write(site->director, (Change){write_opening, on_opened, site, record});
}

static Site *site_at(Director *director, int table) {
    for (; director->site_count <= table; director->site_count++) {
        Site *site = mem_new(1, sizeof *site);
        site->director = director;
        site->number = director->site_count;
        site->deadline =
            alarm_new(loop_timeline(hall_main_loop(director->hall)), forfeit_absent, site);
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
    report_unplayed(site, GAME_HINDERED, site->assignment.record);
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
        open_row(site);
    else
        site_begin(site);
}

void site_drop(Site *site) {
    if (site->phase == SITE_EMPTY || site->is_dropped)
        return;
    site->is_dropped = true;
    if (site->phase == SITE_WAITING)
        report_unplayed(site, GAME_DROPPED, site->assignment.record);
    else if (site->phase == SITE_PLAYING)
        station_drop(site->station);
}

void site_close_station(Site *site) {
    if (site->station)
        station_close(site->station);
    site->station = NULL;
}
