#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "counts.h"
#include "random/move.h"
#include "simulated_daemon.h"
#include "unit.h"

typedef struct {
    Browser *browser;
    PersonAction action;
    int seen_length; /* of the game's actions */
} Tap;

static void look(void *recipient, void *unused);

static bool has_trouble(const Browser *browser) {
    return world_chance(browser->daemon->world, browser->daemon->absence_rate);
}

static void look_soon(Browser *browser) {
    World *world = browser->daemon->world;
    if (browser->will_look || browser->daemon->is_closing)
        return;
    browser->will_look = true;
    world_after(world, world_between(world, 100, has_trouble(browser) ? 400000 : 15000),
                (Message){look, browser, NULL});
}

static const GameRow *durable_game(const SimulatedDaemon *daemon, int64_t id) {
    const Rows *rows = &daemon->store->durable.rows;
    assert_in_range(id, 1, rows->totals.game_count);
    return &rows->games[id];
}

static Tap *tap_new(Browser *browser, const LiveGame *live, int ply, Action action) {
    int length = (int)strlen(live->record.actions ? live->record.actions : "");
    Tap tap = {browser, {live->record.id, ply, NOT_STATED, action}, length};
    browser->daemon->unanswered++;
    return mem_copy(&tap, sizeof tap);
}

static void check_accepted(const Tap *tap) {
    Browser *browser = tap->browser;
    const PersonAction *action = &tap->action;
    const GameRow *game = durable_game(browser->daemon, action->game);
    assert_true(game->actions_length > tap->seen_length);
    counts[SEEN_TIME_ADDED] += action->action.kind == ACTION_ADD_TIME;
    if (action->action.kind != ACTION_PLACE)
        return;
    assert_false(browser->moved_in == action->game && browser->moved_at == action->ply);
    browser->moved_in = action->game;
    browser->moved_at = action->ply;
    counts[SEEN_PERSON_MOVE]++;
}

static void on_acted(void *context, const Error *failure) {
    Tap *tap = context;
    tap->browser->daemon->unanswered--;
    counts[SEEN_REFUSED_ACTION] += failure != NULL;
    if (failure)
        look_soon(tap->browser);
    else
        check_accepted(tap);
    free(tap);
}

static void act(Browser *browser, const LiveGame *live, int ply, Action action) {
    Tap *tap = tap_new(browser, live, ply, action);
    runner_act(browser->daemon->runner, browser->entry, &tap->action, (Callback){on_acted, tap});
}

static void on_ready(void *context, const Error *failure) {
    (void)failure;
    ((Browser *)context)->daemon->unanswered--;
}

static void come(Browser *browser, const LiveGame *live) {
    SimulatedDaemon *daemon = browser->daemon;
    int64_t id = live->record.id;
    if (has_trouble(browser))
        browser->absent_from = id;
    if (browser->absent_from == id)
        return;
    browser->ready_for = id;
    for (int taps = 1 + world_chance(daemon->world, 100); taps > 0; taps--) {
        daemon->unanswered++;
        runner_ready(daemon->runner, browser->entry, id, (Callback){on_ready, browser});
    }
}

static Action choose_action(World *world, const Game *game) {
    Random lot = random_for((uint64_t)world_between(world, 0, 1 << 30), 0, 0, "person");
    if (world_chance(world, 250))
        return (Action){.kind = ACTION_RESIGN};
    if (world_chance(world, 80))
        return (Action){.kind = ACTION_OFFER_DRAW};
    return world_chance(world, 50) ? random_move_illegal(game, lot) : random_move_legal(game, lot);
}

static void play(Browser *browser, const LiveGame *live, Seat seat) {
    static Game game;
    World *world = browser->daemon->world;
    Error error;
    must(game_record_replay(&live->record, &game, &error), &error);
    if (game.offers_draw[seat_opposite(seat)] && world_chance(world, 700)) {
        ActionKind answer = world_chance(world, 600) ? ACTION_ACCEPT_DRAW : ACTION_DECLINE_DRAW;
        act(browser, live, NOT_STATED, (Action){.kind = answer});
    } else if (game_turn(&game).seat == seat) {
        Action action = choose_action(world, &game);
        act(browser, live, game.move_count, action);
        if (!world_chance(world, 100))
            return;
        counts[SEEN_DOUBLE_TAP]++;
        act(browser, live, game.move_count, action);
    }
}

static void look(void *recipient, void *unused) {
    (void)unused;
    Browser *browser = recipient;
    browser->will_look = false;
    const LiveGame *live = runner_game_of(browser->daemon->runner, browser->entry);
    if (!live)
        return;
    Seat seat = live->record.entries[SEAT_OPENER] == browser->entry ? SEAT_OPENER : SEAT_SECOND;
    if (live->has_started)
        play(browser, live, seat);
    else if (!live->is_ready[seat])
        come(browser, live);
}

static void on_game_changed(void *context, Runner *runner, const LiveGame *game) {
    (void)runner;
    SimulatedDaemon *daemon = context;
    for (int seat = 0; seat < SEATS; seat++) {
        if (!game->is_person[seat])
            continue;
        durable_game(daemon, game->record.id);
        look_soon(&daemon->browsers[game->record.entries[seat]]);
    }
}

static void on_game_gone(void *context, Runner *runner, const LiveGame *game) {
    (void)runner;
    for (int seat = 0; seat < SEATS; seat++) {
        Browser *browser = &((SimulatedDaemon *)context)->browsers[game->record.entries[seat]];
        if (browser->ready_for == game->record.id)
            browser->ready_for = 0;
    }
}

/* The writer is ahead of the main loop, so the organiser may have corrected it already. */
static void on_game_finished(void *context, Runner *runner, const GameRecord *record) {
    (void)runner;
    SimulatedDaemon *daemon = context;
    const GameRow *game = durable_game(daemon, record->id);
    assert_true(game->result == (int)record->result || game->reason == REASON_ORGANISER);
    counts[SEEN_RESIGNATION] += record->reason == REASON_RESIGNATION;
    counts[SEEN_AGREED_DRAW] += record->reason == REASON_AGREEMENT;
    counts[SEEN_FLAG_FALL] += record->reason == REASON_TIME;
    for (Seat seat = SEAT_OPENER; record->reason == REASON_ABSENT && seat <= SEAT_SECOND; seat++) {
        Result win = seat == record->black ? RESULT_BLACK_WINS : RESULT_WHITE_WINS;
        int entry = record->entries[seat];
        bool was_there = daemon->store->durable.rows.entries[entry].is_engine ||
                         daemon->browsers[entry].ready_for == record->id;
        assert_int_equal(record->result == win, was_there);
    }
}

RunnerListener people_listener(SimulatedDaemon *daemon) {
    for (int entry = 0; entry < MOST_ENTRIES; entry++)
        daemon->browsers[entry] = (Browser){daemon, .entry = entry};
    return (RunnerListener){daemon, on_game_changed, on_game_gone,
                            .game_finished = on_game_finished};
}

void people_wake(SimulatedDaemon *daemon) {
    const Tournament *facts = &runner_event(daemon->runner)->facts;
    for (int entry = 0; entry < facts->entry_count; entry++) {
        daemon->browsers[entry].absent_from = 0;
        if (!facts->entries[entry].is_engine)
            look_soon(&daemon->browsers[entry]);
    }
}

void people_add_time(SimulatedDaemon *daemon) {
    const Tournament *facts = &runner_event(daemon->runner)->facts;
    for (int entry = 0; entry < facts->entry_count; entry++) {
        const LiveGame *live = runner_game_of(daemon->runner, entry);
        if (live && live->has_started && !facts->entries[entry].is_engine)
            act(&daemon->browsers[entry], live, NOT_STATED,
                (Action){.kind = ACTION_ADD_TIME, .number = 50});
    }
}
