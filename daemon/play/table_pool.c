#include "play/table_pool.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "base/now.h"

typedef enum {
    TABLE_EMPTY,
    TABLE_OPENING, /* the game's row is being written */
    TABLE_WAITING, /* for its people to be ready */
    TABLE_PLAYING,
    TABLE_REPORTING, /* its report is on its way, or is held */
} TablePhase;

typedef struct {
    TablePool *pool;
    int number;
    TableHost *host; /* opened when first needed */
    Config *config;  /* that the host was opened with */
    TablePhase phase;
    bool is_shown, is_dropped;
    bool is_cancelled; /* by an edit, so its row is no longer this table's to write */
    int game_serial;   /* tells this game from an earlier one whose write is answered late */
    Assignment *assignment;
    LiveGame live;
    Alarm deadline;
    TableReport *held;
    int unstored; /* snapshots */
    int waiter_count;
    Request **waiters; /* for the game to begin, for an action to be stored, or for the result */
    int halt_count;
    Request **halts; /* that wait for the game to leave, whatever becomes of it */
} TableProxy;

struct TablePool {
    const Event *event;
    Requests *requests;
    const Ports *ports;
    TablePoolListener listener;
    int count;
    TableProxy **tables;
    Numbers table_of; /* by entry: where a person was last due, or -1 */
    bool is_attended; /* somebody has said `ready`, so deadlines may run */
    bool is_held, has_noted_cores;
};

/* The content of a write. */
typedef struct {
    int game_serial;
    int64_t id;
    GameSnapshot snapshot;
} StoredActions;

static bool has_people(const TableProxy *table) {
    return table->live.is_person[SEAT_OPENER] || table->live.is_person[SEAT_SECOND];
}

static void show(TableProxy *table) {
    const TablePoolListener *listener = &table->pool->listener;
    table->is_shown = true;
    listener->game_changed(listener->context, &table->live);
}

static void add_waiter(TableProxy *table, Callback callback) {
    table->waiters = mem_append(table->waiters, table->waiter_count, sizeof(Request *));
    table->waiters[table->waiter_count++] = requests_open(table->pool->requests, callback);
}

/* They are answered once all that is done between this and end_waiting() is durable. */
static Request *begin_waiting(TableProxy *table, Request **outer) {
    Requests *requests = table->pool->requests;
    Request *request = requests_open(requests, (Callback){0});
    Request *cause = requests_begin_step(requests);
    *outer = requests_enter(requests, request);
    requests_join(requests, cause);
    for (int i = 0; i < table->waiter_count; i++)
        requests_join(requests, table->waiters[i]);
    table->waiter_count = 0;
    return request;
}

static bool write_nothing(Store *store, void *content, Error *error) {
    (void)store, (void)content, (void)error;
    return true;
}

static void ignore_write(void *sender, void *content, const Error *failure) {
    (void)sender, (void)content, (void)failure;
}

/* Has the current request wait for all that has been sent to the writer. */
static void await_writes(TablePool *pool) {
    requests_write(pool->requests, (WriteJob){.write = write_nothing, .done = ignore_write}, true);
}

static void pass_on_report(TableProxy *table, TableReport *report) {
    TablePool *pool = table->pool;
    LiveGame live = table->live;
    bool was_shown = table->is_shown;
    bool is_awaited = table->waiter_count > 0;
    Request *outer, *request = begin_waiting(table, &outer);
    while (table->halt_count > 0)
        requests_join(pool->requests, table->halts[--table->halt_count]);
    assignment_free(table->assignment);
    table->phase = TABLE_EMPTY;
    table->is_shown = false;
    table->held = NULL;
    pool->listener.report(pool->listener.context, report, was_shown ? &live : NULL);
    if (is_awaited)
        await_writes(pool);
    game_record_free(&live.record);
    requests_end_step(pool->requests, request, outer);
}

static void pass_on_or_hold(void *sender, void *report, const Error *failure) {
    (void)failure; /* the runner has heard of it */
    TableProxy *table = sender;
    if (table->pool->is_held)
        table->held = report;
    else
        pass_on_report(table, report);
}

static bool write_turn_spent(Store *store, void *content, Error *error) {
    const GameRecord *record = &((TableReport *)content)->record;
    return store_save_turn_spent(store, record->id, record->turn_spent, error);
}

/* A game that leaves in the midst of a person's turn is gone only once his clock is stored. */
static void on_report(void *recipient, void *content) {
    TableProxy *table = recipient;
    TableReport *report = content;
    table->phase = TABLE_REPORTING;
    if (report->record.turn_spent)
        requests_write(table->pool->requests,
                       (WriteJob){write_turn_spent, pass_on_or_hold, table, report}, true);
    else
        pass_on_or_hold(table, report, NULL);
}

typedef struct {
    TableReport *report;
    Request *step;
} PostedReport;

static void on_posted_report(void *recipient, void *content) {
    Requests *requests = ((TableProxy *)recipient)->pool->requests;
    PostedReport *posted = content;
    Request *outer = requests_enter(requests, posted->step);
    on_report(recipient, posted->report);
    requests_end_step(requests, posted->step, outer);
    free(posted);
}

/* For a game that never reached its host. The scheduler may be the caller, so it goes by post. */
static void report_unplayed(TableProxy *table, GameEnding ending, GameRecord record) {
    TablePool *pool = table->pool;
    TableReport report = {.table = table->number, .ending = ending, .record = record};
    PostedReport posted = {mem_copy(&report, sizeof report), requests_begin_step(pool->requests)};
    table->phase = TABLE_REPORTING;
    table->is_dropped = true;
    alarm_cancel(&table->deadline);
    pool->ports->post(pool->ports->context,
                      (Message){on_posted_report, table, mem_copy(&posted, sizeof posted)});
}

static void take_snapshot(TableProxy *table, GameSnapshot *snapshot) {
    if (table->live.has_started)
        table->live.record.turn_spent = 0;
    free(table->live.record.actions);
    table->live.record.actions = snapshot->actions;
    snapshot->actions = NULL;
    table->live.record.black = snapshot->black;
    table->live.clock_started = snapshot->clock_started ? snapshot->clock_started : now_monotonic();
    table->live.has_started = true;
    show(table);
}

static bool write_actions(Store *store, void *content, Error *error) {
    const StoredActions *stored = content;
    return store_save_actions(store, stored->id, stored->snapshot.actions, stored->snapshot.black,
                              error);
}

/* The last move is not shown by itself: the result follows at once, and answers those who wait. */
static void on_actions_written(void *sender, void *content, const Error *failure) {
    TableProxy *table = sender;
    StoredActions *stored = content;
    bool is_current = table->game_serial == stored->game_serial;
    table->unstored -= is_current && !stored->snapshot.is_over;
    if (!failure && is_current && table->phase == TABLE_PLAYING && !stored->snapshot.is_over) {
        table->pool->ports->stored(table->host);
        take_snapshot(table, &stored->snapshot);
        if (!table->unstored) {
            Request *outer, *request = begin_waiting(table, &outer);
            requests_end_step(table->pool->requests, request, outer);
        }
    }
    free(stored->snapshot.actions);
    free(stored);
}

static void on_snapshot(void *recipient, void *content) {
    TableProxy *table = recipient;
    GameSnapshot *snapshot = content;
    if (table->is_cancelled) {
        free(snapshot->actions);
    } else if (has_people(table)) {
        StoredActions stored = {table->game_serial, table->live.record.id, *snapshot};
        table->unstored++;
        requests_write(
            table->pool->requests,
            (WriteJob){write_actions, on_actions_written, table, mem_copy(&stored, sizeof stored)},
            true);
    } else {
        take_snapshot(table, snapshot);
    }
    free(snapshot);
}

static void answer_after_writes(TablePool *pool, Callback callback) {
    Request *request = requests_open(pool->requests, callback);
    Request *outer = requests_enter(pool->requests, request);
    await_writes(pool);
    requests_end_step(pool->requests, request, outer);
}

/* The snapshot of an accepted action comes before its answer, and any report after it. */
static void on_answer(void *recipient, void *content) {
    TableProxy *table = recipient;
    SentAction *sent = content;
    bool is_current = table->phase >= TABLE_PLAYING && table->live.record.id == sent->action.game;
    if (table->is_cancelled && !sent->refusal.kind)
        error_set(&sent->refusal, ERROR_REFUSED, "game-moved-on");
    if (sent->refusal.kind)
        call_back(sent->callback, &sent->refusal);
    else if (is_current && (table->unstored || sent->ended_game))
        add_waiter(table, sent->callback);
    else
        answer_after_writes(table->pool, sent->callback);
    free(sent);
    requests_end_step(table->pool->requests, NULL, NULL);
}

static void on_clock_corrected(void *recipient, Micros clock_started) {
    TableProxy *table = recipient;
    table->live.clock_started = clock_started;
    show(table);
}

static void close_host(TableProxy *table) {
    if (table->host)
        table->pool->ports->close_table(table->host);
    config_free(table->config);
    table->host = NULL;
    table->config = NULL;
}

static void open_host(TableProxy *table) {
    const TablePool *pool = table->pool;
    TableHostListener listener = {table,
                                  on_report,
                                  on_snapshot,
                                  on_answer,
                                  pool->listener.shows_engines(pool->listener.context),
                                  on_clock_corrected};
    close_host(table);
    table->config = config_share(pool->event->config);
    table->host = pool->ports->open_table(pool->ports->context, table->number, table->config,
                                          assignment_has_engines(table->assignment), listener);
}

static void begin(TableProxy *table) {
    TablePool *pool = table->pool;
    if (table->config != pool->event->config)
        open_host(table);
    alarm_cancel(&table->deadline);
    table->live.ready_by = 0;
    table->phase = TABLE_PLAYING;
    Assignment assignment = *table->assignment;
    assignment.record = table->live.record;
    pool->ports->play(table->host, &assignment);
    Sentence note;
    if (!pool->has_noted_cores && pool->ports->shares_cores(table->host, &note)) {
        pool->has_noted_cores = true;
        pool->listener.note(pool->listener.context, &note);
    }
}

/* Nobody is late until his opponent waits for him. Returns whether it has begun to run. */
static bool start_deadline(TableProxy *table) {
    Millis patience = table->pool->event->config->ready_time;
    const bool *is_ready = table->live.is_ready;
    if (table->phase != TABLE_WAITING || !patience || !table->pool->is_attended ||
        table->live.ready_by || is_ready[SEAT_OPENER] == is_ready[SEAT_SECOND])
        return false;
    alarm_set_after(&table->deadline, patience);
    table->live.ready_by = now_monotonic() + patience * MICROS_PER_MILLI;
    return true;
}

/* Reports the game if it is over: by `ending`, or if that is null by its own actions. */
static bool report_if_over(TableProxy *table, const Action *ending) {
    Game *game = mem_new(1, sizeof *game);
    GameRecord record = table->live.record;
    assignment_set_up(&(Assignment){.record = record}, game);
    if (ending)
        game_act(game, ending);
    bool is_over = game_is_over(game);
    if (is_over) {
        record.actions = NULL;
        record.turn_spent = 0;
        game_record_fill(&record, game);
        record.finished_at = now_date();
        report_unplayed(table, GAME_FINISHED, record);
    }
    free(game);
    return is_over;
}

static void forfeit_absent(void *context) {
    TableProxy *table = context;
    Seat absent = table->live.is_ready[SEAT_OPENER] ? SEAT_SECOND : SEAT_OPENER;
    report_if_over(table,
                   &(Action){.kind = ACTION_FORFEIT, .seat = absent, .reason = REASON_ABSENT});
}

static bool write_row(Store *store, void *content, Error *error) {
    return store_open_game(store, content, error);
}

/* The daemon may have been killed between a game's last move and its result. */
static void on_row_written(void *sender, void *content, const Error *failure) {
    TableProxy *table = sender;
    table->live.record = *(GameRecord *)content;
    free(content);
    table->phase = TABLE_WAITING;
    if (failure || table->is_dropped) {
        report_unplayed(table, GAME_DROPPED, (GameRecord){0});
    } else if (!report_if_over(table, NULL)) {
        start_deadline(table);
        show(table);
    }
}

static void open_row(TableProxy *table) {
    Game *game = mem_new(1, sizeof *game);
    GameRecord *record = mem_copy(&table->live.record, sizeof *record);
    assignment_set_up(table->assignment, game);
    game_record_fill(record, game);
    record->result = RESULT_OPEN;
    record->reason = REASON_OPEN;
    free(game);
    table->phase = TABLE_OPENING;
    requests_write(table->pool->requests, (WriteJob){write_row, on_row_written, table, record},
                   true);
}

static TableProxy *table_at(TablePool *pool, int number) {
    for (; pool->count <= number; pool->count++) {
        TableProxy *table = mem_new(1, sizeof *table);
        table->pool = pool;
        table->number = pool->count;
        table->deadline = alarm_new(pool->ports->timeline, forfeit_absent, table);
        pool->tables = mem_append(pool->tables, pool->count, sizeof(TableProxy *));
        pool->tables[pool->count] = table;
    }
    return pool->tables[number];
}

void table_pool_assign(TablePool *pool, int number, const Assignment *assignment) {
    TableProxy *table = table_at(pool, number);
    table->assignment = assignment_copy(assignment);
    table->is_dropped = table->is_cancelled = false;
    table->unstored = 0;
    table->game_serial++;
    table->live = (LiveGame){.record = assignment->record};
    for (int seat = 0; seat < SEATS; seat++) {
        int entry = assignment->record.entries[seat];
        table->live.is_person[seat] = !assignment->engines[seat];
        table->live.is_ready[seat] = !table->live.is_person[seat];
        while (pool->table_of.count <= entry)
            numbers_add(&pool->table_of, -1);
        pool->table_of.items[entry] = number;
    }
    if (has_people(table))
        open_row(table);
    else
        begin(table);
}

void table_pool_drop(TablePool *pool, int number) {
    TableProxy *table = pool->tables[number];
    if (table->phase == TABLE_EMPTY || table->is_dropped)
        return;
    table->is_dropped = true;
    if (table->phase == TABLE_WAITING)
        report_unplayed(table, GAME_DROPPED, (GameRecord){0});
    else if (table->phase == TABLE_PLAYING)
        pool->ports->drop(table->host);
}

/* What its people have just done may have come too late to be stored. */
void table_pool_cancel(TablePool *pool, int number) {
    TableProxy *table = pool->tables[number];
    table->is_cancelled = true;
    table_pool_drop(pool, number);
    Error error;
    error_set(&error, ERROR_REFUSED, "game-moved-on");
    while (table->waiter_count > 0) {
        Request *waiter = table->waiters[--table->waiter_count];
        Request *outer = requests_enter(pool->requests, waiter);
        requests_fail(pool->requests, &error);
        requests_end_step(pool->requests, waiter, outer);
    }
}

static void add_halt(TableProxy *table, Request *halt) {
    table->halts = mem_append(table->halts, table->halt_count, sizeof(Request *));
    table->halts[table->halt_count++] = halt;
}

void table_pool_dismiss_people(TablePool *pool, bool begun_too) {
    pool->is_attended = false;
    for (int i = 0; i < pool->count; i++) {
        TableProxy *table = pool->tables[i];
        if (has_people(table) && (begun_too || table->phase != TABLE_PLAYING))
            table_pool_drop(pool, i);
        if (has_people(table) && table->phase == TABLE_PLAYING && table->is_dropped &&
            pool->requests->current)
            add_halt(table, requests_begin_step(pool->requests));
    }
}

void table_pool_hold(TablePool *pool) {
    pool->is_held = true;
}

void table_pool_release(TablePool *pool) {
    pool->is_held = false;
    for (int i = 0; i < pool->count; i++)
        if (pool->tables[i]->held)
            pass_on_report(pool->tables[i], pool->tables[i]->held);
}

void table_pool_close_empty(TablePool *pool) {
    for (int i = 0; i < pool->count; i++)
        if (pool->tables[i]->phase == TABLE_EMPTY)
            close_host(pool->tables[i]);
}

TablePool *table_pool_new(const Event *event, Requests *requests, TablePoolListener listener) {
    TablePool *pool = mem_new(1, sizeof *pool);
    *pool = (TablePool){event, requests, requests->ports, .listener = listener};
    return pool;
}

void table_pool_free(TablePool *pool) {
    for (int i = 0; i < pool->count; i++) {
        free(pool->tables[i]->waiters);
        free(pool->tables[i]->halts);
        free(pool->tables[i]);
    }
    numbers_free(&pool->table_of);
    free(pool->tables);
    free(pool);
}

int table_pool_count(const TablePool *pool) {
    return pool->count;
}

const LiveGame *table_pool_game_at(const TablePool *pool, int table) {
    return pool->tables[table]->is_shown ? &pool->tables[table]->live : NULL;
}

Numbers table_pool_unready(const TablePool *pool) {
    Numbers tables = {0};
    for (int i = 0; i < pool->count; i++) {
        const TableProxy *table = pool->tables[i];
        if (table->phase != TABLE_EMPTY && has_people(table) && !table->live.has_started)
            numbers_add(&tables, i);
    }
    return tables;
}

Numbers table_pool_void(const TablePool *pool, const Numbers *open_games) {
    Numbers tables = {0};
    for (int i = 0; i < pool->count; i++) {
        const TableProxy *table = pool->tables[i];
        if (table->phase != TABLE_EMPTY && has_people(table) &&
            !numbers_contain(open_games, (int)table->live.record.id))
            numbers_add(&tables, i);
    }
    return tables;
}

Numbers table_pool_begun(const TablePool *pool) {
    Numbers matches = {0};
    for (int i = 0; i < pool->count; i++)
        if (pool->tables[i]->phase == TABLE_PLAYING && !pool->tables[i]->is_dropped)
            numbers_add(&matches, pool->tables[i]->live.record.match);
    return matches;
}

static bool is_at(const TableProxy *table, int entry) {
    const int *entries = table->live.record.entries;
    return entries[SEAT_OPENER] == entry || entries[SEAT_SECOND] == entry;
}

static Seat seat_of(const TableProxy *table, int entry) {
    return table->live.record.entries[SEAT_OPENER] == entry ? SEAT_OPENER : SEAT_SECOND;
}

static TableProxy *table_of(const TablePool *pool, int entry) {
    int number = entry < pool->table_of.count ? pool->table_of.items[entry] : -1;
    TableProxy *table = number < 0 ? NULL : pool->tables[number];
    return table && table->is_shown && !table->is_dropped && is_at(table, entry) ? table : NULL;
}

const LiveGame *table_pool_game_of(const TablePool *pool, int entry) {
    const TableProxy *table = table_of(pool, entry);
    return table ? &table->live : NULL;
}

static bool is_anothers_game(const TablePool *pool, int entry, int64_t game) {
    for (int i = 0; game && i < pool->count; i++)
        if (pool->tables[i]->is_shown && pool->tables[i]->live.record.id == game)
            return !is_at(pool->tables[i], entry);
    return false;
}

static void refuse(Callback callback, ErrorKind kind, const char *code) {
    Error error;
    error_set(&error, kind, code);
    call_back(callback, &error);
}

/* Null once it has refused. */
static TableProxy *find_own_game(const TablePool *pool, int entry, int64_t game,
                                 Callback callback) {
    TableProxy *table = table_of(pool, entry);
    if (table && table->live.record.id == game)
        return table;
    if (is_anothers_game(pool, entry, game))
        refuse(callback, ERROR_FORBIDDEN, "anothers-game");
    else
        refuse(callback, ERROR_REFUSED, "not-your-game");
    return NULL;
}

/* Links may be handed out long before the evening, and a daemon may come back to an empty room. So
 * an engine, which is always ready, waits for nobody until somebody is there. */
static void note_attendance(TablePool *pool) {
    if (pool->is_attended)
        return;
    pool->is_attended = true;
    for (int i = 0; i < pool->count; i++)
        if (start_deadline(pool->tables[i]) && pool->tables[i]->is_shown)
            show(pool->tables[i]);
}

void table_pool_ready(TablePool *pool, int entry, int64_t game, Callback callback) {
    TableProxy *table = find_own_game(pool, entry, game, callback);
    if (!table)
        return;
    bool *is_ready = table->live.is_ready;
    if (is_ready[seat_of(table, entry)]) {
        call_back(callback, NULL);
        return;
    }
    is_ready[seat_of(table, entry)] = true;
    start_deadline(table);
    note_attendance(pool);
    bool are_both_ready = is_ready[SEAT_OPENER] && is_ready[SEAT_SECOND];
    if (are_both_ready) {
        add_waiter(table, callback);
        begin(table);
    }
    show(table);
    if (!are_both_ready)
        call_back(callback, NULL);
}

void table_pool_act(TablePool *pool, int entry, const PersonAction *action, Callback callback) {
    TableProxy *table = find_own_game(pool, entry, action->game, callback);
    if (table && table->live.has_started) {
        pool->requests->steps++; /* so that the table is still there for the answer */
        pool->ports->act(table->host,
                         &(SentAction){seat_of(table, entry), *action, .callback = callback});
    } else if (table) {
        refuse(callback, ERROR_REFUSED, "game-not-started");
    }
}
