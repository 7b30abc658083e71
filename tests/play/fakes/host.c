#include "fakes/host.h"

#include <stdlib.h>

#include "arbiter/notation/actions.h"
#include "arbiter/support/memory.h"
#include "counts.h"
#include "fakes/machine.h"
#include "play/table/table.h"
#include "player/person.h"
#include "unit.h"

typedef struct {
    Machine *machine;
    TableHostListener listener;
    Table *table;
    Person people[SEATS];
    GameAttempt attempt;
    Assignment *assignment; /* null between games */
    bool is_busy;           /* as the main loop knows it */
    bool is_acting;
    TableReport *owed_report;
    Micros inbox, outbox;
} FakeHost;

static void tell(FakeHost *host, void (*deliver)(void *, void *), void *recipient, void *content) {
    world_post(host->machine->world, &host->outbox, (Message){deliver, recipient, content});
}

static void ask(TableHost *handle, void (*deliver)(void *, void *), void *content) {
    FakeHost *host = (FakeHost *)handle;
    world_post(host->machine->world, &host->inbox, (Message){deliver, host, content});
}

static Player *new_player(void *context, const Assignment *assignment, Seat seat) {
    FakeHost *host = context;
    if (!assignment->engines[seat])
        return person_init(&host->people[seat]);
    host->attempt.is_missing[seat] = host->machine->is_missing[assignment->record.entries[seat]];
    return fake_engine_new(&host->attempt, seat, assignment->engines[seat]->settings);
}

/* A game that has been told to leave its table no longer holds its people. */
static void release_people(FakeHost *host) {
    for (int entry = 0; entry < MOST_ENTRIES; entry++)
        if (host->machine->table_of[entry] == (TableHost *)host)
            host->machine->table_of[entry] = NULL;
}

static void take_report(void *recipient, void *content) {
    FakeHost *host = recipient;
    const TableReport *report = content;
    counts[SEEN_LOST_ENGINE] += report->ending == GAME_ENGINE_MISSING;
    counts[SEEN_CLEARED_TABLE] += report->ending == GAME_DROPPED;
    host->is_busy = false;
    release_people(host);
    host->listener.report(host->listener.recipient, content);
}

static void send_report(void *context, TableReport *report) {
    FakeHost *host = context;
    host->owed_report = host->is_acting ? report : NULL;
    if (host->is_acting)
        return;
    assignment_free(host->assignment);
    host->assignment = NULL;
    tell(host, take_report, host, report);
}

static void send_snapshot(void *context) {
    FakeHost *host = context;
    if (!assignment_has_people(host->assignment) && !world_chance(host->machine->world, 100))
        return;
    const Game *game = table_game(host->table);
    Buffer actions = {0};
    actions_pack(game, &actions);
    GameSnapshot snapshot = {buffer_take(&actions), game->black, .is_over = game_is_over(game)};
    tell(host, host->listener.snapshot, host->listener.recipient,
         mem_copy(&snapshot, sizeof snapshot));
}

static TableHost *open_table(void *context, int number, const Config *config, bool for_engines,
                             TableHostListener listener) {
    (void)config, (void)for_engines;
    FakeHost *host = mem_new(1, sizeof *host);
    host->machine = context;
    host->listener = listener;
    TablePorts ports = {host, new_player, send_report, .changed = send_snapshot};
    host->table = table_new(number, &host->machine->world->timeline, ports);
    host->machine->open_tables++;
    return (TableHost *)host;
}

static void on_play(void *recipient, void *content) {
    FakeHost *host = recipient;
    World *world = host->machine->world;
    host->assignment = content;
    host->attempt =
        (GameAttempt){.world = world,
                      .rates = &host->machine->fault_rates,
                      .lot = random_for((uint64_t)world_between(world, 0, 1 << 30), 0, 0, "moves")};
    /* The table may report before it returns. */
    Assignment *lent = assignment_copy(content);
    table_play(host->table, lent);
    assignment_free(lent);
}

static void play(TableHost *handle, const Assignment *assignment) {
    FakeHost *host = (FakeHost *)handle;
    assert_false(host->is_busy);
    host->is_busy = true;
    for (int seat = 0; seat < SEATS; seat++) {
        TableHost **table = &host->machine->table_of[assignment->record.entries[seat]];
        assert_null(*table);
        *table = assignment->engines[seat] ? NULL : handle;
    }
    Assignment *copy = assignment_copy(assignment);
    copy->record.started_at = 1;
    ask(handle, on_play, copy);
}

static bool shares_cores(const TableHost *host, Sentence *note) {
    (void)host, (void)note;
    return false;
}

static void on_act(void *recipient, void *content) {
    FakeHost *host = recipient;
    SentAction *sent = content;
    host->is_acting = true;
    person_act(&host->people[sent->seat], &sent->action, &sent->refusal);
    host->is_acting = false;
    sent->ended_game = game_is_over(table_game(host->table));
    tell(host, host->listener.answer, host->listener.recipient, sent);
    if (host->owed_report)
        send_report(host, host->owed_report);
}

static void act(TableHost *host, const SentAction *sent) {
    ask(host, on_act, mem_copy(sent, sizeof *sent));
}

static void on_stored(void *host, void *unused) {
    (void)unused;
    table_stored(((FakeHost *)host)->table);
}

static void stored(TableHost *host) {
    ask(host, on_stored, NULL);
}

static void on_drop(void *host, void *unused) {
    (void)unused;
    table_drop(((FakeHost *)host)->table);
}

static void drop(TableHost *host) {
    release_people((FakeHost *)host);
    ask(host, on_drop, NULL);
}

static void on_close(void *host, void *unused) {
    (void)unused;
    table_free(((FakeHost *)host)->table);
    free(host);
}

static void close_table(TableHost *handle) {
    FakeHost *host = (FakeHost *)handle;
    assert_false(host->is_busy);
    host->machine->open_tables--;
    ask(handle, on_close, NULL);
}

void fake_host_fill_ports(Ports *ports) {
    ports->open_table = open_table;
    ports->play = play;
    ports->shares_cores = shares_cores;
    ports->act = act;
    ports->stored = stored;
    ports->drop = drop;
    ports->close_table = close_table;
}
