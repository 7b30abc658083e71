#include "engine/bench.h"

static void forget(void *context, const KeeperNews *ending) {
    (void)ending;
    *(Brain **)context = NULL;
}

void bench_keep(Bench *bench, Brain *brain, Seat seat) {
    static const BrainListener listener = {.ended = forget};
    bench->waiting[seat] = brain;
    brain_listen(brain, &listener, &bench->waiting[seat]);
}

static Brain *release(Bench *bench, int place) {
    Brain *brain = bench->waiting[place];
    bench->waiting[place] = NULL;
    brain_listen(brain, NULL, NULL);
    return brain;
}

Brain *bench_take(Bench *bench, const Engine *engine) {
    for (int place = 0; place < SEATS; place++)
        if (bench->waiting[place] && bench->waiting[place]->engine == engine)
            return release(bench, place);
    return NULL;
}

void bench_clear(Bench *bench) {
    for (int place = 0; place < SEATS; place++)
        if (bench->waiting[place])
            brain_dismiss(release(bench, place), true);
}
