/* A person's game before it reaches its table: it gets its row, and waits for its people. */
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "base/now.h"
#include "play/direction.h"

void site_set_deadline(TableProxy *site) {
    Millis patience = site->runner->event->config->ready_time;
    if (site->phase != SITE_WAITING || site->is_dropped || !patience || !site->runner->is_attended)
        return;
    alarm_set_after(&site->deadline, patience);
    site->live.ready_by = now_monotonic() + patience * MICROS_PER_MILLI;
}

/* `ending` is null for a game that its own actions have ended. */
static void report_decided(TableProxy *site, Game *game, const Action *ending) {
    if (ending)
        game_act(game, ending);
    GameRecord record = site->live.record;
    record.actions = NULL;
    game_record_fill(&record, game);
    record.finished_at = now_date();
    site_report_unplayed(site, GAME_FINISHED, record);
}

static Game *restore_game(const TableProxy *site) {
    Game *game = mem_new(1, sizeof *game);
    assignment_set_up(&(Assignment){.record = site->live.record}, game);
    return game;
}

void site_forfeit_absent(void *context) {
    TableProxy *site = context;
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
    TableProxy *site = sender;
    site->live.record = *(GameRecord *)content;
    free(content);
    site->phase = SITE_WAITING;
    if (failure || site->is_dropped) {
        site_report_unplayed(site, GAME_DROPPED, site->assignment.record);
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

void site_open_row(TableProxy *site) {
    Game *game = mem_new(1, sizeof *game);
    GameRecord *record = mem_copy(&site->assignment.record, sizeof *record);
    assignment_set_up(&site->assignment, game);
    game_record_fill(record, game);
    record->result = RESULT_OPEN;
    record->reason = REASON_OPEN;
    free(game);
    site->phase = SITE_OPENING;
    runner_write(site->runner, (WriteJob){write_opening, on_opened, site, record});
}
