#include "play/muster.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/attendance.h"
#include "base/log.h"
#include "base/thread.h"
#include "engine/confine.h"

typedef struct {
    Contest *contest;
    Finding *findings;
    bool is_thorough;
    atomic_int next;
} Roll;

static void examine(const Roll *roll, int entry) {
    Engine *engine = roll->contest->contestants[entry].engine;
    const GameRules *rules = &roll->contest->config->game;
    Finding *finding = &roll->findings[entry];
    Loop *loop = engine ? loop_new(&finding->failure) : NULL;
    if (loop && roll->is_thorough)
        examine_fully(loop, engine, rules, &finding->examination, &finding->failure);
    else if (loop)
        examine_briefly(loop, engine, rules, &finding->failure);
    loop_free(loop);
}

static void *examine_the_rest(void *context) {
    Roll *roll = context;
    for (int entry; (entry = atomic_fetch_add(&roll->next, 1)) < roll->contest->facts.entry_count;)
        examine(roll, entry);
    return NULL;
}

/* No more engines run at once than will in play. If a thread cannot be had, fewer do the work. */
static void examine_all(Roll *roll) {
    enum { MAX_THREADS = 15 };
    int wanted = roll->contest->config->concurrency;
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

static bool confine_all(const Contest *contest, const char *database, Error *error) {
    const Config *config = contest->config;
    int count = contest->facts.entry_count;
    Engine **engines = mem_new((size_t)count, sizeof(Engine *));
    for (int i = 0; i < count; i++)
        engines[i] = contest->contestants[i].engine;
    Surroundings surroundings = {database, config->name, config->path, engines, count};
    bool confined = true;
    for (int i = 0; confined && i < count; i++)
        confined = !engines[i] || confine_engine(engines[i], &surroundings, error) ||
                   error_prefix(error, "%s:%d: engine %s: ", config->path,
                                contest->contestants[i].config->line, engines[i]->name);
    free(engines);
    return confined;
}

static bool call_roll(Roll *roll, const char *database, Error *error) {
    Contest *contest = roll->contest;
    for (int i = 0; i < contest->facts.entry_count; i++) {
        Contestant *contestant = &contest->contestants[i];
        if (contestant_is_person(contestant))
            continue;
        if (!contestant->engine && contest->facts.entries[i].status == ENTRY_ACTIVE)
            contestant->engine =
                engine_new(contest->config, contestant->config, &roll->findings[i].failure);
    }
    if (!confine_all(contest, database, error))
        return false;
    examine_all(roll);
    return true;
}

bool muster_findings(Contest *contest, const char *database, Finding *findings, Error *error) {
    return call_roll(&(Roll){contest, findings, .is_thorough = true}, database, error);
}

/* Returns how many are broken. */
static int strike_off_broken(Contest *contest, const Finding *findings, bool *machine_failed) {
    int broken = 0;
    for (int i = 0; i < contest->facts.entry_count; i++) {
        Contestant *contestant = &contest->contestants[i];
        const Error *failure = &findings[i].failure;
        if (!failure->kind)
            continue;
        log_line("%s:%d: engine %s: %s", contest->config->path, contestant->config->line,
                 contestant->config->name, failure->text);
        *machine_failed |= failure->kind == ERROR_SYSTEM;
        engine_free(contestant->engine);
        contestant->engine = NULL;
        attendance_set_status(&contest->facts, i, ENTRY_EXCLUDED);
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

static bool judge_findings(Contest *contest, const Finding *findings, Error *error) {
    bool machine_failed = false;
    int broken = strike_off_broken(contest, findings, &machine_failed);
    const char *plural = broken == 1 ? "" : "s";
    if (machine_failed)
        return error_system(error, "The machine could not start the engines; nothing was played.");
    if (broken && !leaves_a_game(&contest->facts))
        return error_input(error, "%d engine%s cannot start, which leaves no game to play.", broken,
                           plural);
    if (broken && contest->shard.number)
        return error_input(error,
                           "%d engine%s cannot start, so nothing was played. A shard excludes "
                           "none, as the other shards would not know.",
                           broken, plural);
    if (broken && contest->config->broken == BROKEN_STOP)
        return error_input(error,
                           "%d engine%s cannot start, so nothing was played. With `broken = "
                           "exclude` the others would go on.",
                           broken, plural);
    if (broken)
        log_line("Going on without %d engine%s.", broken, plural);
    return true;
}

bool muster_engines(Contest *contest, const char *database, Error *error) {
    Finding *findings = mem_new((size_t)contest->facts.entry_count, sizeof *findings);
    bool ready = call_roll(&(Roll){contest, findings, .is_thorough = false}, database, error) &&
                 judge_findings(contest, findings, error);
    free(findings);
    return ready;
}
