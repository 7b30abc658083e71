#include "play/preflight.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/attendance.h"
#include "base/log.h"
#include "base/thread.h"
#include "engine/confine.h"
#include "words/words.h"

typedef struct {
    Event *event;
    PreflightResult *findings;
    bool is_thorough;
    atomic_int next;
} Roll;

static void examine(const Roll *roll, int entry) {
    Engine *engine = roll->event->entrants[entry].engine;
    const GameRules *rules = &roll->event->config->game;
    PreflightResult *finding = &roll->findings[entry];
    Loop *loop = engine ? loop_new(&finding->failure) : NULL;
    if (loop && roll->is_thorough)
        examine_fully(loop, engine, rules, &finding->examination, &finding->failure);
    else if (loop)
        examine_briefly(loop, engine, rules, &finding->failure);
    loop_free(loop);
}

static void *examine_the_rest(void *context) {
    Roll *roll = context;
    for (int entry; (entry = atomic_fetch_add(&roll->next, 1)) < roll->event->facts.entry_count;)
        examine(roll, entry);
    return NULL;
}

/* No more engines run at once than will in play. If a thread cannot be had, fewer do the work. */
static void examine_all(Roll *roll) {
    enum { MAX_THREADS = 15 };
    int wanted = roll->event->config->concurrency;
    pthread_t threads[MAX_THREADS];
    int count = 0;
    Error ignored;
    while (count < wanted && count < MAX_THREADS &&
           thread_start(&threads[count], "muster", examine_the_rest, roll, &ignored))
        count++;
    examine_the_rest(roll);
    while (count > 0)
        pthread_join(threads[--count], NULL);
}

static bool confine_all(const Event *event, const char *database, Error *error) {
    const Config *config = event->config;
    int count = event->facts.entry_count;
    Engine **engines = mem_new((size_t)count, sizeof(Engine *));
    for (int i = 0; i < count; i++)
        engines[i] = event->entrants[i].engine;
    Surroundings surroundings = {database, config->name, config->path, engines, count};
    bool confined = true;
    for (int i = 0; confined && i < count; i++)
        confined = !engines[i] || confine_engine(engines[i], &surroundings, error) ||
                   error_prefix(error, "%s:%d: engine %s: ", config->path,
                                event->entrants[i].config->line, engines[i]->name);
    free(engines);
    return confined;
}

static bool call_roll(Roll *roll, const char *database, Error *error) {
    Event *event = roll->event;
    for (int i = 0; i < event->facts.entry_count; i++) {
        Entrant *entrant = &event->entrants[i];
        if (entrant_is_person(entrant))
            continue;
        if (!entrant->engine && event->facts.entries[i].status == ENTRY_ACTIVE)
            entrant->engine =
                engine_new(event->config, entrant->config, &roll->findings[i].failure);
    }
    if (!confine_all(event, database, error))
        return false;
    examine_all(roll);
    return true;
}

bool preflight_findings(Event *event, const char *database, PreflightResult *findings,
                        Error *error) {
    return call_roll(&(Roll){event, findings, .is_thorough = true}, database, error);
}

/* Returns how many are broken. */
static int strike_off_broken(Event *event, const PreflightResult *findings, bool *machine_failed) {
    int broken = 0;
    for (int i = 0; i < event->facts.entry_count; i++) {
        Entrant *entrant = &event->entrants[i];
        const Error *failure = &findings[i].failure;
        if (!failure->kind)
            continue;
        log_line("%s:%d: engine %s: %s", event->config->path, entrant->config->line,
                 entrant->config->name, words_english(&failure->sentence).text);
        *machine_failed |= failure->kind == ERROR_SYSTEM;
        engine_free(entrant->engine);
        entrant->engine = NULL;
        attendance_set_status(&event->facts, i, ENTRY_EXCLUDED);
        broken++;
    }
    return broken;
}

static bool leaves_a_game(const Tournament *facts) {
    int active = 0;
    for (int i = 0; i < facts->entry_count; i++)
        active += facts->entries[i].status == ENTRY_ACTIVE;
    return active >= SIDES &&
           (facts->rules.format != FORMAT_GAUNTLET || facts->entries[0].status == ENTRY_ACTIVE);
}

static bool judge_findings(Event *event, const PreflightResult *findings, Error *error) {
    bool machine_failed = false;
    int broken = strike_off_broken(event, findings, &machine_failed);
    const char *plural = broken == 1 ? "" : "s";
    if (machine_failed)
        return error_system(error, "The machine could not start the engines; nothing was played.");
    if (broken && !leaves_a_game(&event->facts))
        return error_input(error, "%d engine%s cannot start, which leaves no game to play.", broken,
                           plural);
    if (broken && event->shard.number)
        return error_input(error,
                           "%d engine%s cannot start, so nothing was played. A shard excludes "
                           "none, as the other shards would not know.",
                           broken, plural);
    if (broken && event->config->broken == BROKEN_STOP)
        return error_input(error,
                           "%d engine%s cannot start, so nothing was played. With `broken = "
                           "exclude` the others would go on.",
                           broken, plural);
    if (broken)
        log_line("Going on without %d engine%s.", broken, plural);
    return true;
}

bool preflight_engines(Event *event, const char *database, Error *error) {
    PreflightResult *findings = mem_new((size_t)event->facts.entry_count, sizeof *findings);
    bool ready = call_roll(&(Roll){event, findings, .is_thorough = false}, database, error) &&
                 judge_findings(event, findings, error);
    free(findings);
    return ready;
}
