#include "web/api/event_publisher.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "base/now.h"
#include "report/record.h"
#include "report/values.h"
#include "web/api/live_json.h"

enum { BULLETIN_GAP = 250 * MICROS_PER_MILLI, MAX_GAMES = 64, MAX_ENDINGS = 25 };

typedef struct {
    const Runner *runner;
    int match, game;
} Moved;

/* What the next bulletin must say of a tournament. */
typedef struct {
    const Runner *runner;
    bool has_changed, has_gaps;
} Notice;

struct EventPublisher {
    EventStreams *streams;
    struct event *timer;
    Micros last_bulletin;
    int moved_count, endings, systemd_notify_count;
    Moved moved[MAX_GAMES];
    Notice *notices;
};

static void plan_bulletin(EventPublisher *publisher) {
    Micros wait = publisher->last_bulletin + BULLETIN_GAP - now_monotonic();
    if (!evtimer_pending(publisher->timer, NULL))
        event_add(publisher->timer, &(struct timeval){0, wait > 0 ? wait : 0});
}

static Notice *systemd_notify_of(EventPublisher *publisher, const Runner *runner) {
    plan_bulletin(publisher);
    for (int i = 0; i < publisher->systemd_notify_count; i++)
        if (publisher->notices[i].runner == runner)
            return &publisher->notices[i];
    publisher->notices =
        mem_append(publisher->notices, publisher->systemd_notify_count, sizeof *publisher->notices);
    publisher->notices[publisher->systemd_notify_count].runner = runner;
    return &publisher->notices[publisher->systemd_notify_count++];
}

static json_t *name_value(const Runner *runner) {
    return value_text(runner_event(runner)->config->name);
}

static bool has_people(const Runner *runner, const GameRecord *record) {
    const Entry *entries = runner_event(runner)->facts.entries;
    return !entries[record->entries[SEAT_OPENER]].is_engine ||
           !entries[record->entries[SEAT_SECOND]].is_engine;
}

static int find_moved(const EventPublisher *publisher, const Runner *runner,
                      const GameRecord *record) {
    for (int i = 0; i < publisher->moved_count; i++) {
        const Moved *moved = &publisher->moved[i];
        if (moved->runner == runner && moved->match == record->match && moved->game == record->game)
            return i;
    }
    return -1;
}

static void note_move(EventPublisher *publisher, const Runner *runner, const GameRecord *record) {
    Notice *notice = systemd_notify_of(publisher, runner);
    if (find_moved(publisher, runner, record) >= 0)
        return;
    if (publisher->moved_count < MAX_GAMES)
        publisher->moved[publisher->moved_count++] = (Moved){runner, record->match, record->game};
    else
        notice->has_gaps = true;
}

void event_publisher_game_changed(EventPublisher *publisher, const Runner *runner,
                                  const LiveGame *game) {
    if (!event_streams_follows(publisher->streams, runner))
        return;
    if (has_people(runner, &game->record))
        event_streams_tell(publisher->streams, runner, "game", live_value(runner, game, NO_ENTRY));
    else
        note_move(publisher, runner, &game->record);
}

/* Whether the end of this game is told in an event of its own. */
static bool takes_ending(EventPublisher *publisher, const Runner *runner,
                         const GameRecord *record) {
    if (!event_streams_follows(publisher->streams, runner))
        return false;
    if (has_people(runner, record))
        return true;
    int moved = find_moved(publisher, runner, record);
    if (moved >= 0)
        publisher->moved[moved] = publisher->moved[--publisher->moved_count];
    Notice *notice = systemd_notify_of(publisher, runner);
    if (publisher->endings++ < MAX_ENDINGS)
        return true;
    notice->has_gaps = notice->has_changed = true;
    return false;
}

static void tell_ending(EventPublisher *publisher, const Runner *runner, const GameRecord *record,
                        const char *event, json_t *data) {
    if (has_people(runner, record))
        event_streams_tell(publisher->streams, runner, event, data);
    else
        event_streams_tell_later(publisher->streams, runner, event, data);
}

void event_publisher_game_gone(EventPublisher *publisher, const Runner *runner,
                               const LiveGame *game) {
    const GameRecord *record = &game->record;
    if (takes_ending(publisher, runner, record))
        tell_ending(publisher, runner, record, "gone",
                    json_pack("{so si si}", "tournament", name_value(runner), "match",
                              record->match, "game", record->game));
}

void event_publisher_game_finished(EventPublisher *publisher, const Runner *runner,
                                   const GameRecord *record) {
    if (!takes_ending(publisher, runner, record))
        return;
    const Event *event = runner_event(runner);
    Game game;
    Error error;
    if (game_record_replay(record, &game, &error))
        tell_ending(publisher, runner, record, "result",
                    record_value(record, event->config->name, &event->facts, &game));
    else
        log_error(&error);
}

void event_publisher_tournament_changed(EventPublisher *publisher, const Runner *runner) {
    if (event_streams_follows(publisher->streams, runner))
        systemd_notify_of(publisher, runner)->has_changed = true;
}

static void tell_moves(EventPublisher *publisher, const Runner *runner) {
    for (int table = 0; publisher->moved_count && table < runner_table_count(runner); table++) {
        const LiveGame *game = runner_game_at(runner, table);
        if (game && find_moved(publisher, runner, &game->record) >= 0)
            event_streams_tell_later(publisher->streams, runner, "game",
                                     live_value(runner, game, NO_ENTRY));
    }
}

static void tell_notice(EventPublisher *publisher, const Notice *notice) {
    const Runner *runner = notice->runner;
    if (notice->has_gaps)
        event_streams_refresh(publisher->streams, runner);
    else
        tell_moves(publisher, runner);
    if (notice->has_changed)
        event_streams_tell_later(publisher->streams, runner, "tournament",
                                 json_pack("{so ss}", "tournament", name_value(runner), "state",
                                           tournament_state_names[runner_state(runner)]));
}

void event_publisher_publish(EventPublisher *publisher) {
    for (int i = 0; i < publisher->systemd_notify_count; i++)
        tell_notice(publisher, &publisher->notices[i]);
    event_streams_flush(publisher->streams);
    free(publisher->notices);
    publisher->notices = NULL;
    publisher->systemd_notify_count = publisher->moved_count = publisher->endings = 0;
    publisher->last_bulletin = now_monotonic();
}

static void on_timer(evutil_socket_t none, short what, void *publisher) {
    (void)none, (void)what;
    event_publisher_publish(publisher);
}

EventPublisher *event_publisher_new(const EventSet *event_set, EventStreams *streams) {
    EventPublisher *publisher = mem_new(1, sizeof *publisher);
    publisher->streams = streams;
    publisher->timer = evtimer_new(loop_events(threads_main_loop(event_set_threads(event_set))),
                                   on_timer, publisher);
    return publisher;
}

void event_publisher_free(EventPublisher *publisher) {
    event_free(publisher->timer);
    free(publisher->notices);
    free(publisher);
}
