#include "play/requests.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"

struct Request {
    int steps;
    Callback callback;
    Error *failure;
    int joined_count;
    Request **joined;
};

typedef struct {
    Requests *requests;
    Request *request;
    WriteJob write;
    Job work;
} CountedJob;

Request *requests_open(Requests *requests, Callback callback) {
    Request *request = mem_new(1, sizeof *request);
    *request = (Request){.steps = 1, .callback = callback};
    requests->steps++;
    return request;
}

Request *requests_begin_step(Requests *requests) {
    requests->steps++;
    if (requests->current)
        requests->current->steps++;
    return requests->current;
}

Request *requests_enter(Requests *requests, Request *request) {
    Request *outer = requests->current;
    requests->current = request;
    return outer;
}

void requests_fail(Requests *requests, const Error *failure) {
    if (requests->current && !requests->current->failure)
        requests->current->failure = mem_copy(failure, sizeof *failure);
}

void requests_join(Requests *requests, Request *other) {
    Request *request = requests->current;
    request->joined = mem_append(request->joined, request->joined_count, sizeof(Request *));
    request->joined[request->joined_count++] = other;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void answer(Requests *requests, Request *request) {
    requests->current = NULL;
    call_back(request->callback, request->failure);
    for (int i = 0; i < request->joined_count; i++) {
        requests_enter(requests, request->joined[i]);
        if (request->failure)
            requests_fail(requests, request->failure);
        requests_end_step(requests, request->joined[i], NULL);
    }
    free(request->joined);
    free(request->failure);
    free(request);
}

/* NOLINTNEXTLINE(misc-no-recursion) */
void requests_end_step(Requests *requests, Request *request, Request *outer) {
    if (request && --request->steps == 0)
        answer(requests, request);
    requests->current = outer;
    if (--requests->steps == 0)
        requests->all_done(requests->context);
}

static CountedJob *step_new(Requests *requests, CountedJob step) {
    step.requests = requests;
    step.request = requests_begin_step(requests);
    return mem_copy(&step, sizeof step);
}

static bool write_step(Store *store, void *content, Error *error) {
    const WriteJob *job = &((CountedJob *)content)->write;
    return job->write(store, job->content, error);
}

static void on_written(void *sender, void *content, const Error *failure) {
    Requests *requests = sender;
    CountedJob *step = content;
    Request *outer = requests_enter(requests, step->request);
    if (failure) {
        requests_fail(requests, failure);
        requests->write_failed(requests->context, failure);
    }
    step->write.done(step->write.sender, step->write.content, failure);
    requests_end_step(requests, step->request, outer);
    free(step);
}

void requests_write(Requests *requests, WriteJob job, bool is_awaited) {
    WriteJob counted = {write_step, on_written, requests,
                        step_new(requests, (CountedJob){.write = job})};
    requests->ports->write(requests->ports->context, counted, is_awaited);
}

static bool work_step(void *content, Error *error) {
    const Job *job = &((CountedJob *)content)->work;
    return job->work(job->content, error);
}

static void on_worked(void *content, const Error *failure) {
    CountedJob *step = content;
    Request *outer = requests_enter(step->requests, step->request);
    step->work.done(step->work.content, failure);
    requests_end_step(step->requests, step->request, outer);
    free(step);
}

void requests_work(Requests *requests, Job job) {
    Job counted = {work_step, on_worked, step_new(requests, (CountedJob){.work = job})};
    requests->ports->work(requests->ports->context, counted);
}
