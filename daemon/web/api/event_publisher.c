#include "web/api/event_publisher.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "base/now.h"
#include "report/games/record.h"
#include "report/values.h"
#include "web/api/live_json.h"

enum { BATCH_GAP = 250 * MICROS_PER_MILLI, MAX_GAMES = 64, MAX_ENDINGS = 25, MAX_UNSTARTED = 128 };

typedef struct {
    const Runner *runner;
    int match, game;
} GameKey;

/* What the next batch must say of a tournament. */
typedef struct {
    Runner *runner; /* held, since it may finish meanwhile */
    bool has_changed, has_gaps;
} PendingUpdate;

struct EventPublisher {
    EventStreams *streams;
    struct event *timer;
    Micros last_batch;
    int moved_count, endings, unstarted, pending_count;
    GameKey moved[MAX_GAMES];
    PendingUpdate *pending;
};

static void plan_batch(EventPublisher *publisher) {
    Micros wait = publisher->last_batch + BATCH_GAP - now_monotonic();
    if (!evtimer_pending(publisher->timer, NULL))
        event_add(publisher->timer, &(struct timeval){0, wait > 0 ? wait : 0});
}

static PendingUpdate *pending_for(EventPublisher *publisher, Runner *runner) {
    plan_batch(publisher);
    for (int i = 0; i < publisher->pending_count; i++)
        if (publisher->pending[i].runner == runner)
            return &publisher->pending[i];
    publisher->pending =
        mem_append(publisher->pending, publisher->pending_count, sizeof *publisher->pending);
    publisher->pending[publisher->pending_count].runner = runner;
    runner_hold(runner);
    return &publisher->pending[publisher->pending_count++];
}

static json_t *name_value(const Runner *runner) {
    return value_text(runner_event(runner)->config->name);
}

/* A game that is leaving its table may name an entry that has been removed. */
static bool has_people(const Runner *runner, const GameRecord *record) {
    const Tournament *facts = &runner_event(runner)->facts;
    for (int seat = 0; seat < SEATS; seat++)
        if (record->entries[seat] >= facts->entry_count ||
            !facts->entries[record->entries[seat]].is_engine)
            return true;
    return false;
}

static int find_moved(const EventPublisher *publisher, const Runner *runner,
                      const GameRecord *record) {
    for (int i = 0; i < publisher->moved_count; i++) {
        const GameKey *moved = &publisher->moved[i];
        if (moved->runner == runner && moved->match == record->match && moved->game == record->game)
            return i;
    }
    return -1;
}

static void note_move(EventPublisher *publisher, Runner *runner, const GameRecord *record) {
    PendingUpdate *pending = pending_for(publisher, runner);
    if (find_moved(publisher, runner, record) >= 0)
        return;
    if (publisher->moved_count < MAX_GAMES)
        publisher->moved[publisher->moved_count++] = (GameKey){runner, record->match, record->game};
    else
        pending->has_gaps = true;
}

/* A round of a large tournament brings thousands of games to their tables at once. */
static bool takes_unstarted(EventPublisher *publisher, Runner *runner) {
    PendingUpdate *pending = pending_for(publisher, runner);
    if (publisher->unstarted++ < MAX_UNSTARTED)
        return true;
    pending->has_gaps = true;
    return false;
}

void event_publisher_game_changed(EventPublisher *publisher, Runner *runner, const LiveGame *game) {
    if (!event_streams_follows(publisher->streams, runner))
        return;
    if (!has_people(runner, &game->record))
        note_move(publisher, runner, &game->record);
    else if (game->has_started || takes_unstarted(publisher, runner))
        event_streams_send(publisher->streams, runner, "game", live_value(runner, game, NO_ENTRY));
}

/* Whether the end of this game is told in an event of its own. */
static bool takes_ending(EventPublisher *publisher, Runner *runner, const GameRecord *record) {
    if (!event_streams_follows(publisher->streams, runner))
        return false;
    if (has_people(runner, record))
        return true;
    int moved = find_moved(publisher, runner, record);
    if (moved >= 0)
        publisher->moved[moved] = publisher->moved[--publisher->moved_count];
    PendingUpdate *pending = pending_for(publisher, runner);
    if (publisher->endings++ < MAX_ENDINGS)
        return true;
    pending->has_gaps = pending->has_changed = true;
    return false;
}

static void send_ending(EventPublisher *publisher, Runner *runner, const GameRecord *record,
                        const char *event, json_t *data) {
    if (has_people(runner, record))
        event_streams_send(publisher->streams, runner, event, data);
    else
        event_streams_send_later(publisher->streams, runner, event, data);
}

void event_publisher_game_gone(EventPublisher *publisher, Runner *runner, const LiveGame *game) {
    const GameRecord *record = &game->record;
    if (takes_ending(publisher, runner, record))
        send_ending(publisher, runner, record, "gone",
                    json_pack("{so si si}", "tournament", name_value(runner), "match",
                              record->match, "game", record->game));
}

void event_publisher_game_finished(EventPublisher *publisher, Runner *runner,
                                   const GameRecord *record) {
    if (!takes_ending(publisher, runner, record))
        return;
    const Event *event = runner_event(runner);
    Game game;
    Error error;
    if (game_record_replay(record, &game, &error))
        send_ending(
            publisher, runner, record, "result",
            record_value(record, record_context_of_config(event->config, &event->facts), &game));
    else
        log_error(&error);
}

void event_publisher_tournament_changed(EventPublisher *publisher, Runner *runner) {
    if (event_streams_follows(publisher->streams, runner))
        pending_for(publisher, runner)->has_changed = true;
}

static void send_moves(EventPublisher *publisher, Runner *runner) {
    for (int table = 0; publisher->moved_count && table < runner_table_count(runner); table++) {
        const LiveGame *game = runner_game_at(runner, table);
        if (game && find_moved(publisher, runner, &game->record) >= 0)
            event_streams_send_later(publisher->streams, runner, "game",
                                     live_value(runner, game, NO_ENTRY));
    }
}

static void send_pending(EventPublisher *publisher, const PendingUpdate *pending) {
    Runner *runner = pending->runner;
    if (pending->has_gaps)
        event_streams_refresh(publisher->streams, runner);
    else
        send_moves(publisher, runner);
    if (pending->has_changed)
        event_streams_send_later(publisher->streams, runner, "tournament",
                                 json_pack("{so ss}", "tournament", name_value(runner), "state",
                                           tournament_state_names[runner_state(runner)]));
}

static void clear_batch(EventPublisher *publisher) {
    for (int i = 0; i < publisher->pending_count; i++)
        runner_release(publisher->pending[i].runner);
    free(publisher->pending);
    publisher->pending = NULL;
    publisher->pending_count = publisher->moved_count = 0;
    publisher->endings = publisher->unstarted = 0;
}

void event_publisher_publish(EventPublisher *publisher) {
    for (int i = 0; i < publisher->pending_count; i++)
        send_pending(publisher, &publisher->pending[i]);
    event_streams_flush(publisher->streams);
    clear_batch(publisher);
    publisher->last_batch = now_monotonic();
}

static void on_timer(evutil_socket_t none, short what, void *publisher) {
    (void)none, (void)what;
    event_publisher_publish(publisher);
}

EventPublisher *event_publisher_new(const EventSet *event_set, EventStreams *streams) {
    EventPublisher *publisher = mem_new(1, sizeof *publisher);
    publisher->streams = streams;
    publisher->timer = evtimer_new(loop_events(event_set_loop(event_set)), on_timer, publisher);
    return publisher;
}

void event_publisher_free(EventPublisher *publisher) {
    clear_batch(publisher);
    event_free(publisher->timer);
    free(publisher);
}
