#include "fakes/engine.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "counts.h"
#include "random/move.h"
#include "unit.h"

typedef enum { WAITING, CALLED, THINKING, DONE } Phase;
typedef void EngineStep(void *engine, void *unused);

struct FakeEngine {
    Player player;
    GameAttempt *attempt;
    World *world;
    const EngineConfig *config;
    Phase phase;
    bool is_signalled;
    Span asked;
    Micros limit;       /* of this turn, grace included */
    Micros answered_at; /* from then on its answer waits to be read */
};

FaultRates fault_rates_draw(World *world) {
    FaultRates rates = {.hurry = 500 * world_between(world, 0, 2)};
    rates.fail_to_start = world_rate(world, 400);
    int *faults[] = {&rates.crash, &rates.hindrance, &rates.illegal, &rates.late, &rates.silent};
    for (int i = 0; i < COUNT_OF(faults); i++)
        *faults[i] = world_rate(world, 20);
    rates.close_call = world_rate(world, 150);
    return rates;
}

static void soon(FakeEngine *self, EngineStep *step) {
    if (world_chance(self->world, self->attempt->rates->hurry))
        step(self, NULL);
    else
        world_after(self->world, world_between(self->world, 0, 8000), (Message){step, self, NULL});
}

static void enter(FakeEngine *self, Phase phase) {
    world_cancel(self->world, self);
    self->phase = phase;
}

static void give_up(FakeEngine *self, Reason reason) {
    enter(self, DONE);
    self->attempt->faults[self->player.seat] = reason;
    self->attempt->was_cut |= self->is_signalled;
    self->player.host->failed(&self->player, reason, "gave up");
}

static void be_hindered(FakeEngine *self) {
    enter(self, DONE);
    self->attempt->was_hindered = true;
    Error why;
    error_set(&why, ERROR_SYSTEM, "as-written", ARG_TEXT("text", "no more processes"));
    self->player.host->hindered(&self->player, &why, self->attempt->is_missing[self->player.seat]);
}

static void start(void *engine, void *unused) {
    (void)unused;
    FakeEngine *self = engine;
    static const Reason reasons[] = {REASON_CRASH, REASON_TIME, REASON_MEMORY};
    enter(self, WAITING);
    if (self->attempt->is_missing[self->player.seat] ||
        world_chance(self->world, 5 * self->attempt->rates->hindrance))
        be_hindered(self);
    else if (world_chance(self->world, self->attempt->rates->fail_to_start))
        give_up(self, reasons[world_between(self->world, 0, COUNT_OF(reasons) - 1)]);
    else
        self->player.host->ready(&self->player);
}

static void prepare(Player *player) {
    enter((FakeEngine *)player, CALLED);
    soon((FakeEngine *)player, start);
}

/* Whoever takes White on White's move plays that stone in the same answer. */
static void play(Player *player, Random lot) {
    Action action = random_move_legal(player->game, lot);
    bool more =
        action.kind == ACTION_CHOOSE && action.colour == WHITE && player->game->move_count % 2;
    player->host->acted(player, action, more);
    if (more)
        player->host->acted(player, random_move_legal(player->game, lot), false);
}

static void answer(void *engine, void *unused) {
    (void)unused;
    FakeEngine *self = engine;
    GameAttempt *attempt = self->attempt;
    Player *player = &self->player;
    counts[SEEN_STALLED_TURN] += world_since(self->world, self->asked).stalls > 0;
    enter(self, WAITING);
    if (world_chance(self->world, attempt->rates->crash)) {
        /* The one who waits may crash as well as the one who thinks. */
        FakeEngine *victim = attempt->engines[world_between(self->world, 0, 1)];
        give_up(victim ? victim : self, REASON_CRASH);
    } else if (world_chance(self->world, attempt->rates->hindrance)) {
        be_hindered(self);
    } else if (world_chance(self->world, attempt->rates->illegal)) {
        attempt->faults[player->seat] = REASON_ILLEGAL_MOVE;
        player->host->acted(player, random_move_illegal(player->game, attempt->lot), false);
    } else {
        play(player, attempt->lot);
    }
}

static void answer_after(FakeEngine *self, Micros thought, Micros unread) {
    self->answered_at = self->world->now + thought;
    world_after(self->world, thought + unread, (Message){answer, self, NULL});
}

static Millis grace(const Player *player) {
    return ((const FakeEngine *)player)->config->tolerance;
}

static void think(void *engine, void *unused) {
    (void)unused;
    FakeEngine *self = engine;
    World *world = self->world;
    const FaultRates *rates = self->attempt->rates;
    if (self->is_signalled) {
        give_up(self, REASON_CRASH);
        return;
    }
    enter(self, THINKING);
    self->asked = world->lived;
    self->limit = (game_time_left(self->player.game) + grace(&self->player)) * MICROS_PER_MILLI;
    self->player.host->asked(&self->player);
    if (world_chance(world, rates->silent))
        self->answered_at = INT64_MAX;
    else if (world_chance(world, rates->late))
        answer_after(self, self->limit + world_between(world, 1, 50000), 0);
    else if (world_chance(world, rates->close_call))
        answer_after(self, self->limit, 10 * HEARTBEAT);
    else if (world_chance(world, rates->hurry))
        answer(self, NULL);
    else
        answer_after(self, world_between(world, 0, (int)self->limit / 4), 0);
}

static bool can_take(const Player *player) {
    return ((const FakeEngine *)player)->config->swap2 != SWAP2_ASSISTED;
}

static uint64_t hash_position(const Game *game) {
    uint64_t hash = 1 + game->black;
    for (int i = 0; i < game->move_count; i++)
        hash = random_for(hash, game->moves[i].x, game->moves[i].y, "").state;
    return hash;
}

static void ask(Player *player) {
    FakeEngine *self = (FakeEngine *)player;
    Turn turn = game_turn(player->game);
    assert_true(self->phase == WAITING && turn.seat == player->seat);
    assert_true(!turn.in_opening || can_take(player));
    if (!turn.in_opening && !self->attempt->opening)
        self->attempt->opening = hash_position(player->game);
    enter(self, CALLED);
    soon(self, think);
}

static void last_call(Player *player) {
    FakeEngine *self = (FakeEngine *)player;
    assert_true(self->phase == THINKING);
    if (self->answered_at > self->world->now)
        return;
    counts[SEEN_LAST_CALL]++;
    answer(self, NULL);
}

/* A stall may count for one heartbeat, and may hide one. */
static bool is_overdue(const FakeEngine *self) {
    Span turn = world_since(self->world, self->asked);
    return self->phase == THINKING && self->answered_at > self->world->now &&
           turn.awake + turn.stalls * HEARTBEAT > self->limit;
}

void attempt_check_clocks(const GameAttempt *attempt) {
    for (int seat = 0; seat < SEATS; seat++) {
        const FakeEngine *engine = attempt->engines[seat];
        if (!engine || engine->phase != THINKING)
            continue;
        Span turn = world_since(attempt->world, engine->asked);
        assert_true(turn.awake <= engine->limit + (turn.stalls + 2) * HEARTBEAT);
    }
}

static void depart(void *engine, void *unused) {
    (void)unused;
    FakeEngine *self = engine;
    self->attempt->engines[self->player.seat] = NULL;
    self->player.host->left(&self->player, (Usage){0}, (Evidence){0});
    free(self);
}

static void leave(Player *player, Parting parting) {
    FakeEngine *self = (FakeEngine *)player;
    Reason *fault = &self->attempt->faults[player->seat];
    if (parting == PARTING_AT_FAULT && !*fault) {
        assert_true(is_overdue(self));
        *fault = REASON_TIME;
        counts[SEEN_LOSS_ON_TIME]++;
    }
    assert_true(parting != PARTING_CLEAN || !*fault);
    enter(self, DONE);
    soon(self, depart);
}

void attempt_signal(GameAttempt *attempt) {
    for (int seat = 0; seat < SEATS; seat++) {
        FakeEngine *engine = attempt->engines[seat];
        if (!engine || engine->phase == DONE)
            continue;
        engine->is_signalled = true;
        if (engine->phase != WAITING)
            give_up(engine, REASON_CRASH);
    }
}

Player *fake_engine_new(GameAttempt *attempt, Seat seat, const EngineConfig *config) {
    static const PlayerMethods methods = {.prepare = prepare,
                                          .can_take = can_take,
                                          .ask = ask,
                                          .grace = grace,
                                          .last_call = last_call,
                                          .leave = leave};
    FakeEngine *self = mem_new(1, sizeof *self);
    *self = (FakeEngine){
        .player.methods = &methods, .attempt = attempt, .world = attempt->world, .config = config};
    assert_null(attempt->engines[seat]);
    attempt->engines[seat] = self;
    return &self->player;
}
