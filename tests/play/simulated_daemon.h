/* One life of a simulated daemon, as its organiser and its people see it. */
#pragma once

#include "fakes/machine.h"
#include "play/runner.h"

typedef struct SimulatedDaemon SimulatedDaemon;

/* A person's page. */
typedef struct {
    SimulatedDaemon *daemon;
    int entry;
    bool will_look;
    int64_t ready_for, absent_from; /* games' ids */
    int64_t moved_in;               /* the last accepted move's game, and its ply */
    int moved_at;
} Browser;

struct SimulatedDaemon {
    World *world;
    const CheckedStore *store;
    Machine machine;
    RunnerContext context;
    Runner *runner;
    bool is_closing;
    int unanswered;   /* requests */
    int absence_rate; /* and other troubles of people */
    Browser browsers[MOST_ENTRIES];
};

/* people.c: they follow their games, come or not, and play. */
RunnerListener people_listener(SimulatedDaemon *daemon);
void people_wake(SimulatedDaemon *daemon);
void people_add_time(SimulatedDaemon *daemon);

/* organiser.c: gives any command, sensible or not. */
void organiser_do_anything(SimulatedDaemon *daemon);
/* Annuls one whose new result may change which later games count. False if there is none. */
bool organiser_annul_early_game(SimulatedDaemon *daemon);
/* Does the next thing that the tournament waits for. False if there is none. */
bool organiser_help(SimulatedDaemon *daemon);
