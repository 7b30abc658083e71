#include "engine/bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "engine/request.h"

static void forget(void *context, const KeeperNews *ending) {
    (void)ending;
    *(Brain **)context = NULL;
}

static void put_to_sleep(void *context, const Reply *reply) {
    (void)reply;
    brain_suspend(*(Brain **)context);
}

void bench_keep(Bench *bench, Brain *brain) {
    static const BrainListener listener = {.answered = put_to_sleep, .ended = forget};
    Brain **place = bench->waiting;
    while (*place)
        place++;
    *place = brain;
    brain_listen(brain, &listener, place);
}

static int64_t available_memory(void) {
    static const char label[] = "MemAvailable:";
    char text[512] = "";
    FILE *file = fopen("/proc/meminfo", "re");
    if (!file)
        return 0;
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    const char *found = strstr(text, label);
    return found ? strtoll(found + strlen(label), NULL, 10) * KIB : 0;
}

void bench_start_ahead(Bench *bench, Engine *engine, int size) {
    int64_t needed = 2 * atomic_load(&engine->peak_memory) + 512 * MIB;
    if (!bench->has_spare_cores || engine->settings->reuse || !engine->settings->start_ahead ||
        available_memory() < needed)
        return;
    Error ignored; /* its game will try again, and say why it cannot */
    Brain *brain =
        brain_start(bench->loop, engine, (Placement){bench->cores, &bench->spare_cores}, &ignored);
    if (!brain)
        return;
    bench_keep(bench, brain);
    request_start(&brain->request, size);
    brain_ask(brain, AWAIT_OK);
}

static Brain *release(Bench *bench, int place) {
    Brain *brain = bench->waiting[place];
    bench->waiting[place] = NULL;
    brain_listen(brain, NULL, NULL);
    return brain;
}

Brain *bench_take(Bench *bench, const Engine *engine) {
    for (int place = 0; place < BENCH_PLACES; place++)
        if (bench->waiting[place] && bench->waiting[place]->engine == engine)
            return release(bench, place);
    return NULL;
}

void bench_clear(Bench *bench) {
    for (int place = 0; place < BENCH_PLACES; place++)
        if (bench->waiting[place])
            brain_dismiss(release(bench, place), true);
}
