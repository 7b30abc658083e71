#include "fakes/machine.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "counts.h"
#include "fakes/host.h"
#include "unit.h"

struct WriteGroup {
    int count;
    WriteJob *jobs;
    bool has_failed;
};

static Micros some_time(World *world) {
    return 1 << world_between(world, 6, 14);
}

static void post(void *context, Message message) {
    Machine *machine = context;
    world_post(machine->world, &machine->inbox, message);
}

static void answer_group(void *recipient, void *content) {
    Machine *machine = recipient;
    WriteGroup *group = content;
    Error full;
    if (group->has_failed)
        error_set(&full, ERROR_SYSTEM, "as-written", ARG_TEXT("text", "the disk is full"));
    for (const WriteJob *job = group->jobs; job < group->jobs + group->count; job++) {
        machine->unanswered_writes--;
        job->done(job->sender, job->content, group->has_failed ? &full : NULL);
    }
    free(group->jobs);
    free(group);
}

static void commit_group(void *recipient, void *content) {
    Machine *machine = recipient;
    WriteGroup *group = content;
    machine->gathering = NULL;
    if (!machine->has_failed) {
        for (int i = 0; i < group->count; i++)
            checked_store_write(&group->jobs[i]);
        machine->has_failed = world_chance(machine->world, machine->failure_rate);
        /* A commit whose sync failed may have reached the disk all the same. */
        checked_store_commit(!machine->has_failed || world_chance(machine->world, 300));
        counts[SEEN_FAILED_COMMIT] += machine->has_failed;
        counts[SEEN_GROUPED_WRITES] += group->count > 1;
    }
    group->has_failed = machine->has_failed;
    world_post(machine->world, &machine->writer_outbox, (Message){answer_group, machine, group});
}

static void write_job(void *context, WriteJob job, bool is_awaited) {
    Machine *machine = context;
    if (!machine->gathering) {
        machine->gathering = mem_new(1, sizeof(WriteGroup));
        world_after(machine->world, some_time(machine->world) * (is_awaited ? 1 : 3),
                    (Message){commit_group, machine, machine->gathering});
    }
    WriteGroup *group = machine->gathering;
    group->jobs = mem_append(group->jobs, group->count, sizeof job);
    group->jobs[group->count++] = job;
    machine->unanswered_writes++;
}

static void do_work(void *recipient, void *content) {
    (void)recipient;
    Job *job = content;
    Error error;
    job->done(job->content, job->work(job->content, &error) ? NULL : &error);
    free(job);
}

static void work(void *context, Job job) {
    World *world = ((Machine *)context)->world;
    world_after(world, some_time(world), (Message){do_work, context, mem_copy(&job, sizeof job)});
}

typedef struct {
    Preflight *preflight;
    Callback callback;
} PreflightJob;

static void try_engine(const Machine *machine, const Config *config, PreflightResult *result) {
    if (machine->is_missing[result->entry]) {
        result->failure = mem_new(1, sizeof(Error));
        error_set(result->failure, ERROR_INPUT, "as-written", ARG_TEXT("text", "no such file"));
        counts[SEEN_FAILED_TRY]++;
        return;
    }
    result->engine = mem_new(1, sizeof(Engine));
    result->engine->config = config_share(config);
    result->engine->name = result->player->name;
    result->engine->settings = &result->player->engine;
    result->version.hash = hash_from_text("0123");
}

static void do_preflight(void *recipient, void *content) {
    Machine *machine = recipient;
    PreflightJob *job = content;
    Preflight *preflight = job->preflight;
    for (int i = 0; i < preflight->count; i++)
        if (preflight->results[i].is_wanted)
            try_engine(machine, preflight->config, &preflight->results[i]);
    Error error;
    error_set(&error, ERROR_SYSTEM, "as-written", ARG_TEXT("text", "no more descriptors"));
    bool fails = world_chance(machine->world, 25 * machine->failure_rate);
    counts[SEEN_FAILED_PREFLIGHT] += fails;
    call_back(job->callback, fails ? &error : NULL);
    free(job);
}

static void try_engines(void *context, Preflight *preflight, Callback callback) {
    World *world = ((Machine *)context)->world;
    PreflightJob job = {preflight, callback};
    world_after(world, 4 * some_time(world),
                (Message){do_preflight, context, mem_copy(&job, sizeof job)});
}

Ports machine_ports(Machine *machine) {
    Ports ports = {.context = machine,
                   .timeline = &machine->world->timeline,
                   .post = post,
                   .write = write_job,
                   .work = work,
                   .preflight = try_engines};
    fake_host_fill_ports(&ports);
    return ports;
}
