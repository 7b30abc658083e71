/* A test double for an engine. It plays quick games, misbehaves as the dice say, and writes what it
 * really did into the attempt, against which the table's report is checked. */
#pragma once

#include "config/config.h"
#include "player/player.h"
#include "world.h"

/* How often engines do each thing, as rates. */
typedef struct {
    int hurry; /* calling back before the table's call has returned */
    int fail_to_start, crash, hindrance;
    int illegal, late, silent, close_call;
} FaultRates;

typedef struct FakeEngine FakeEngine;

/* One attempt at one game. */
typedef struct {
    World *world;
    const FaultRates *rates;
    Random lot;                 /* for the moves; the same on every attempt */
    FakeEngine *engines[SEATS]; /* null for a person, and once they have left */
    Reason faults[SEATS];       /* what each deserves to lose for */
    bool is_missing[SEATS];     /* its file */
    bool was_hindered;
    bool was_cut;     /* by the shutdown's signal */
    uint64_t opening; /* a hash of its stones and colours, or 0 before the first ordinary move */
} GameAttempt;

FaultRates fault_rates_draw(World *world);
Player *fake_engine_new(GameAttempt *attempt, Seat seat, const EngineConfig *config);
/* The signal that stops the daemon reaches the engines too. */
void attempt_signal(GameAttempt *attempt);
/* Nobody is still thinking after the flag should have fallen. */
void attempt_check_clocks(const GameAttempt *attempt);
