#include "play/table.h"

#include <assert.h>
#include <stdlib.h>

#include "arbiter/game/assist.h"
#include "arbiter/notation/actions.h"
#include "arbiter/support/memory.h"

/* A shutdown may signal the engines a moment before the daemon. A crash is reported this much
 * later, so that the scheduler has heard of the shutdown by then. */
enum { CRASH_DELAY_MS = 200 };

typedef enum { IDLE, PREPARING, PLAYING, CLEARING } Phase;

struct Table {
    int number;
    TablePorts ports;
    Phase phase;
    Assignment assignment;
    TableReport *report;
    Player *players[SEATS];
    int awaited;          /* players who have yet to be ready, or to leave */
    Reason faults[SEATS]; /* why each forfeits, or REASON_OPEN */
    Alarm flag, crash_delay;
    Micros since; /* the last action, while the flag is set */
    Game game;
};

static void send_report(void *context) {
    Table *table = context;
    table->phase = IDLE;
    table->ports.report(table->ports.context, table->report);
}

static void write_record(const Game *game, GameRecord *record) {
    Buffer actions = {0};
    actions_pack(game, &actions);
    record->actions = buffer_take(&actions);
    record->black = game->black;
    record->result = game->result;
    record->reason = game->reason;
}

static void clear_table(Table *table, GameFate fate) {
    alarm_cancel(&table->flag);
    table->phase = CLEARING;
    table->awaited = SEATS;
    table->report->fate = fate;
    write_record(&table->game, &table->report->record);
    for (int seat = 0; seat < SEATS; seat++) {
        Parting parting = table->faults[seat] ? PARTING_AT_FAULT : PARTING_CLEAN;
        Player *player = table->players[seat];
        player->methods->leave(player, fate == GAME_FINISHED ? parting : PARTING_DROPPED);
    }
}

static bool has_crash(const Table *table) {
    return table->faults[SEAT_OPENER] == REASON_CRASH || table->faults[SEAT_SECOND] == REASON_CRASH;
}

static void on_left(Player *player, Usage usage, Evidence evidence) {
    Table *table = player->table;
    GameRecord *record = &table->report->record;
    evidence.summary = record->evidence[player->seat].summary;
    record->evidence[player->seat] = evidence;
    record->usage[player->seat] = usage;
    if (--table->awaited > 0)
        return;
    if (has_crash(table))
        alarm_set_after(&table->crash_delay, CRASH_DELAY_MS);
    else
        send_report(table);
}

static void advance(Table *table) {
    Game *game = &table->game;
    while (!game_is_over(game)) {
        Turn turn = game_turn(game);
        Player *player = table->players[turn.seat];
        if (!turn.in_opening || player->methods->can_take(player)) {
            player->methods->ask(player);
            return;
        }
        Action decision = assist_opening(game, table->assignment.lot);
        Ruling ruling = game_act(game, &decision);
        assert(ruling == ACCEPTED);
    }
    clear_table(table, GAME_FINISHED);
}

static Millis elapsed(const Table *table) {
    return (timeline_now(table->flag.timeline) - table->since) / MICROS_PER_MILLI;
}

static void set_flag(Table *table) {
    enum { A_YEAR_IN_SECONDS = 365 * 24 * 3600 };
    const Player *player = table->players[game_turn(&table->game).seat];
    Millis left = game_time_left(&table->game);
    Millis limit = left == UNLIMITED_TIME ? A_YEAR_IN_SECONDS * (Millis)1000
                                          : left + player->methods->grace(player);
    alarm_set_at(&table->flag, table->since + (limit + 1) * MICROS_PER_MILLI);
}

static void on_asked(Player *player) {
    Table *table = player->table;
    table->since = timeline_now(table->flag.timeline);
    set_flag(table);
}

static void note_fault(Table *table, Seat seat, Reason reason, char *summary) {
    table->faults[seat] = reason;
    table->report->record.evidence[seat].summary = summary;
}

static void on_flag(void *context) {
    Table *table = context;
    Game *game = &table->game;
    Player *player = table->players[game_turn(game).seat];
    int actions_before = game->action_count;
    set_flag(table); /* its clock is still running for an answer that the last call finds */
    player->methods->last_call(player);
    if (table->phase != PLAYING || game->action_count != actions_before)
        return;
    Millis allowed = game_time_left(game), grace = player->methods->grace(player);
    if (!game_call_time(game, elapsed(table), grace)) {
        alarm_set_after(&table->flag, 1000); /* it has no limit */
        return;
    }
    note_fault(table, player->seat, REASON_TIME,
               mem_format("did not answer within %lld ms and the %lld ms of tolerance",
                          (long long)allowed, (long long)grace));
    clear_table(table, GAME_FINISHED);
}

/* Of two faults a crash is the one named, since the scheduler must know of it in a shutdown. */
static void forfeit(Table *table, Seat seat, Millis time) {
    bool both = table->faults[seat_opposite(seat)] != REASON_OPEN;
    game_act(&table->game,
             &(Action){.kind = both ? ACTION_BOTH_FORFEIT : ACTION_FORFEIT,
                       .seat = seat,
                       .elapsed = time,
                       .reason = has_crash(table) ? REASON_CRASH : table->faults[seat]});
    clear_table(table, GAME_FINISHED);
}

static void on_acted(Player *player, Action action, bool more) {
    Table *table = player->table;
    if (table->phase != PLAYING)
        return;
    action.seat = player->seat;
    action.elapsed = elapsed(table);
    table->since += action.elapsed * MICROS_PER_MILLI;
    Ruling ruling = game_act(&table->game, &action);
    if (ruling != ACCEPTED) {
        note_fault(table, player->seat, REASON_ILLEGAL_MOVE,
                   mem_format("gave an illegal answer: %s", ruling_text(ruling)));
        forfeit(table, player->seat, action.elapsed);
    } else if (!more || game_is_over(&table->game)) {
        alarm_cancel(&table->flag);
        advance(table);
    }
}

/* Nothing is decided until both have been heard, for both may fail. */
static void on_prepared(Player *player) {
    Table *table = player->table;
    if (--table->awaited > 0)
        return;
    table->phase = PLAYING;
    if (table->report->hindrance)
        clear_table(table, GAME_HINDERED);
    else if (table->faults[SEAT_OPENER] || table->faults[SEAT_SECOND])
        forfeit(table, table->faults[SEAT_OPENER] ? SEAT_OPENER : SEAT_SECOND, 0);
    else
        advance(table);
}

static void on_failed(Player *player, Reason reason, const char *summary) {
    Table *table = player->table;
    note_fault(table, player->seat, reason, mem_text(summary));
    if (table->phase == PREPARING)
        on_prepared(player);
    else
        forfeit(table, player->seat, table->flag.is_set ? elapsed(table) : 0);
}

static void on_hindered(Player *player, const char *why) {
    Table *table = player->table;
    if (!table->report->hindrance)
        table->report->hindrance = mem_text(why);
    if (table->phase == PREPARING)
        on_prepared(player);
    else
        clear_table(table, GAME_HINDERED);
}

static void seat_player(Table *table, Seat seat) {
    static const PlayerHost host = {on_prepared, on_asked,    on_acted,
                                    on_failed,   on_hindered, on_left};
    Player *player = table->ports.hire(table->ports.context, &table->assignment, seat);
    *player = (Player){player->methods, &host, table, &table->game, seat};
    table->players[seat] = player;
    table->faults[seat] = REASON_OPEN;
}

void table_play(Table *table, const Assignment *assignment) {
    assert(table->phase == IDLE);
    table->phase = PREPARING;
    table->awaited = SEATS;
    table->assignment = *assignment;
    table->report = mem_new(1, sizeof *table->report);
    *table->report = (TableReport){.table = table->number, .record = assignment->record};
    game_init(&table->game, &assignment->record.rules);
    if (assignment->from_book.line)
        book_play(assignment->from_book, &table->game);
    seat_player(table, SEAT_OPENER);
    seat_player(table, SEAT_SECOND);
    for (int seat = 0; seat < SEATS; seat++)
        table->players[seat]->methods->prepare(table->players[seat]);
}

void table_drop(Table *table) {
    if (table->phase == PREPARING || table->phase == PLAYING)
        clear_table(table, GAME_DROPPED);
}

Table *table_new(int number, Timeline *timeline, TablePorts ports) {
    Table *table = mem_new(1, sizeof *table);
    table->number = number;
    table->ports = ports;
    table->flag = alarm_new(timeline, on_flag, table);
    table->crash_delay = alarm_new(timeline, send_report, table);
    return table;
}

void table_free(Table *table) {
    assert(table->phase == IDLE);
    free(table);
}
