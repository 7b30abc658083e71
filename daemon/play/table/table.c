#include "play/table/table.h"

#include <assert.h>
#include <stdlib.h>

#include "arbiter/game/assist.h"
#include "arbiter/support/memory.h"
#include "words/words.h"

/* A shutdown may signal the engines a moment before the daemon. A crash is reported this much
 * later, so that the scheduler has heard of the shutdown by then. */
enum { CRASH_DELAY_MS = 200 };

typedef enum { IDLE, PREPARING, PLAYING, CLEARING } Phase;

struct Table {
    int number;
    Timeline *timeline;
    TablePorts ports;
    Phase phase;
    Random lot;
    Adjudication adjudication;
    TableReport *report;
    Player *players[SEATS];
    int awaited;          /* players who have yet to be ready, or to leave */
    Reason faults[SEATS]; /* why each forfeits, or REASON_OPEN */
    int unstored;         /* changes that a durable player waits for */
    bool is_to_ask;       /* once they are stored */
    Alarm flag, crash_delay;
    Micros since;   /* the last action, while the flag is set */
    Millis carried; /* used since that action, before the game came to this table */
    Game game;
};

static void send_report(void *context) {
    Table *table = context;
    table->phase = IDLE;
    table->ports.report(table->ports.context, table->report);
}

static Player *player_to_act(const Table *table) {
    return table->players[game_turn(&table->game).seat];
}

/* Since the last action, at this table. */
static Millis time_here(const Table *table) {
    if (!table->flag.is_set)
        return 0;
    return (timeline_now(table->flag.timeline) - table->since) / MICROS_PER_MILLI;
}

static Millis elapsed(const Table *table) {
    return table->carried + time_here(table);
}

/* For a game that may go on later. An engine loses its search, so it gets its turn back. */
static void note_running_turn(Table *table) {
    Millis spent = player_to_act(table)->methods->is_durable ? elapsed(table) : 0;
    Millis left = game_time_left(&table->game);
    table->report->record.turn_spent = spent < left ? spent : left;
}

static void clear_table(Table *table, GameEnding ending) {
    if (ending != GAME_FINISHED)
        note_running_turn(table);
    alarm_cancel(&table->flag);
    table->phase = CLEARING;
    table->awaited = SEATS;
    table->report->ending = ending;
    game_record_fill(&table->report->record, &table->game);
    for (int seat = 0; seat < SEATS; seat++) {
        Parting parting = table->faults[seat] ? PARTING_AT_FAULT : PARTING_CLEAN;
        Player *player = table->players[seat];
        player->methods->leave(player, ending == GAME_FINISHED ? parting : PARTING_DROPPED);
    }
}

static bool has_crash(const Table *table) {
    return table->faults[SEAT_OPENER] == REASON_CRASH || table->faults[SEAT_SECOND] == REASON_CRASH;
}

static void on_left(Player *player, Usage usage, Evidence evidence) {
    Table *table = player->table;
    GameRecord *record = &table->report->record;
    evidence_set_summary(&evidence, record->evidence[player->seat].summary);
    record->evidence[player->seat] = evidence;
    record->usage[player->seat] = usage;
    if (--table->awaited > 0)
        return;
    if (has_crash(table))
        alarm_set_after(&table->crash_delay, CRASH_DELAY_MS);
    else
        send_report(table);
}

static void note_change(Table *table) {
    table->unstored += table->players[SEAT_OPENER]->methods->is_durable ||
                       table->players[SEAT_SECOND]->methods->is_durable;
    if (table->ports.changed)
        table->ports.changed(table->ports.context);
}

static bool needs_assistance(const Table *table) {
    if (game_is_over(&table->game) || !game_turn(&table->game).in_opening)
        return false;
    return !player_to_act(table)->methods->can_take(player_to_act(table));
}

static void ask_once_stored(Table *table) {
    table->is_to_ask = table->unstored > 0;
    if (!table->is_to_ask)
        player_to_act(table)->methods->ask(player_to_act(table));
}

static void advance(Table *table) {
    while (needs_assistance(table)) {
        Action decision = assist_opening(&table->game, table->lot);
        Ruling ruling = game_act(&table->game, &decision);
        assert(ruling == ACCEPTED);
    }
    Action ending;
    if (adjudication_is_due(&table->adjudication, &table->game, &ending))
        game_act(&table->game, &ending);
    note_change(table);
    if (game_is_over(&table->game))
        clear_table(table, GAME_FINISHED);
    else
        ask_once_stored(table);
}

void table_stored(Table *table) {
    if (table->phase == PLAYING && --table->unstored == 0 && table->is_to_ask)
        ask_once_stored(table);
}

Millis table_clock_reading(const Table *table) {
    return table->flag.is_set ? time_here(table) : -1;
}

const Game *table_game(const Table *table) {
    return &table->game;
}

static void set_flag(Table *table) {
    enum { A_YEAR_IN_SECONDS = 365 * 24 * 3600 };
    const Player *player = player_to_act(table);
    Millis left = game_time_left(&table->game);
    Millis limit = left == UNLIMITED_TIME ? A_YEAR_IN_SECONDS * (Millis)1000
                                          : left + player->methods->grace(player);
    alarm_set_at(&table->flag, table->since + (limit - table->carried + 1) * MICROS_PER_MILLI);
}

static void on_asked(Player *player) {
    Table *table = player->table;
    bool is_remote = player->methods->is_remote && table->ports.remote_time;
    alarm_cancel(&table->flag);
    table->flag.timeline = is_remote ? table->ports.remote_time : table->timeline;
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
    Player *player = player_to_act(table);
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
    if (has_crash(table))
        note_running_turn(table);
    game_act(&table->game,
             &(Action){.kind = both ? ACTION_BOTH_FORFEIT : ACTION_FORFEIT,
                       .seat = seat,
                       .elapsed = time,
                       .reason = has_crash(table) ? REASON_CRASH : table->faults[seat]});
    clear_table(table, GAME_FINISHED);
}

/* It leaves the turn, and the running clock, where they were. */
static bool is_aside(ActionKind kind) {
    return kind == ACTION_OFFER_DRAW || kind == ACTION_DECLINE_DRAW || kind == ACTION_ADD_TIME;
}

static void carry_on(Table *table, ActionKind kind) {
    if (game_is_over(&table->game) || !is_aside(kind)) {
        alarm_cancel(&table->flag);
        advance(table);
        return;
    }
    if (table->flag.is_set)
        set_flag(table);
    note_change(table);
}

static Ruling on_acted(Player *player, Action action, bool more) {
    Table *table = player->table;
    if (table->phase != PLAYING)
        return REFUSED_GAME_OVER;
    Millis here = time_here(table), taken = table->carried + here;
    Millis left = game_time_left(&table->game) - table->carried;
    bool is_refunded =
        player->methods->refund && player == player_to_act(table) && !is_aside(action.kind);
    action.seat = player->seat;
    action.elapsed = taken - (is_refunded ? player->methods->refund(player, here, left) : 0);
    Ruling ruling = game_act(&table->game, &action);
    if (ruling == ACCEPTED) {
        table->since += here * MICROS_PER_MILLI;
        table->carried = 0;
        if (!more || game_is_over(&table->game))
            carry_on(table, action.kind);
    } else if (!player->methods->may_try_again) {
        Buffer summary = {0};
        words_say(&summary, ENGLISH, "illegal-answer", ARG_CODE("why", ruling_code(ruling)));
        note_fault(table, player->seat, REASON_ILLEGAL_MOVE, buffer_take(&summary));
        forfeit(table, player->seat, taken);
    }
    return ruling;
}

/* Nothing is decided until both have been heard, for both may fail. */
static void on_prepared(Player *player) {
    Table *table = player->table;
    if (--table->awaited > 0)
        return;
    table->phase = PLAYING;
    if (table->report->hindrance)
        clear_table(table, table->report->ending);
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
        forfeit(table, player->seat, elapsed(table));
}

static void on_hindered(Player *player, const Error *why, bool is_missing) {
    Table *table = player->table;
    TableReport *report = table->report;
    if (!report->hindrance) {
        report->ending = is_missing ? GAME_ENGINE_MISSING : GAME_HINDERED;
        report->hindrance = mem_copy(why, sizeof *why);
        report->hindered_seat = player->seat;
    }
    if (table->phase == PREPARING)
        on_prepared(player);
    else
        clear_table(table, table->report->ending);
}

static void seat_player(Table *table, const Assignment *assignment, Seat seat) {
    static const PlayerHost host = {on_prepared, on_asked,    on_acted,
                                    on_failed,   on_hindered, on_left};
    Player *player = table->ports.new_player(table->ports.context, assignment, seat);
    *player = (Player){player->methods, &host, table, &table->game, seat};
    table->players[seat] = player;
    table->faults[seat] = REASON_OPEN;
}

void table_play(Table *table, const Assignment *assignment) {
    assert(table->phase == IDLE);
    table->phase = PREPARING;
    table->awaited = SEATS;
    table->lot = assignment->lot;
    table->adjudication =
        assignment_has_people(assignment) ? (Adjudication){0} : assignment->adjudication;
    table->report = mem_new(1, sizeof *table->report);
    *table->report = (TableReport){.table = table->number, .record = assignment->record};
    table->report->record.actions = NULL;
    table->report->record.turn_spent = 0;
    table->carried = assignment->record.turn_spent;
    table->unstored = 0;
    table->is_to_ask = false;
    assignment_set_up(assignment, &table->game);
    seat_player(table, assignment, SEAT_OPENER);
    seat_player(table, assignment, SEAT_SECOND);
    for (int seat = 0; seat < SEATS; seat++)
        table->players[seat]->methods->prepare(table->players[seat]);
}

void table_drop(Table *table) {
    if (table->phase != PREPARING && table->phase != PLAYING)
        return;
    free(table->report->hindrance);
    table->report->hindrance = NULL;
    clear_table(table, GAME_DROPPED);
}

Table *table_new(int number, Timeline *timeline, TablePorts ports) {
    Table *table = mem_new(1, sizeof *table);
    table->number = number;
    table->timeline = timeline;
    table->ports = ports;
    table->flag = alarm_new(timeline, on_flag, table);
    table->crash_delay = alarm_new(timeline, send_report, table);
    return table;
}

void table_free(Table *table) {
    assert(table->phase == IDLE);
    free(table);
}
