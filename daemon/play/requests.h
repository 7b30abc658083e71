/* A request is answered when all that follows from it is durable: a result, the round that it lets
 * be paired, and the rows of that round's games. So each request counts the steps that it waits
 * for, and a step that is begun while another ends belongs to the same request. */
#pragma once

#include "play/ports.h"

typedef struct Request Request;

/* Those of one runner. */
typedef struct {
    const Ports *ports;
    Request *current; /* whose step is ending now, or null */
    int steps;        /* under way, for any request or for none */
    void *context;
    void (*write_failed)(void *context, const Error *failure);
    void (*all_done)(void *context); /* no step is under way any more */
} Requests;

/* Begins a request's first step. */
Request *requests_open(Requests *requests, Callback callback);
/* Begins one more step of the current request, which may be null. */
Request *requests_begin_step(Requests *requests);
/* What is done between these two belongs to the step's request. `outer` is what the first gave. */
Request *requests_enter(Requests *requests, Request *request);
void requests_end_step(Requests *requests, Request *request, Request *outer);
/* Has the current request, if there is one, answered with this failure. The first one counts. */
void requests_fail(Requests *requests, const Error *failure);
/* The other request waits for the current one too, and its step ends with that. */
void requests_join(Requests *requests, Request *other);

/* Each is one step. A write that fails also fails its request. */
void requests_write(Requests *requests, WriteJob job, bool is_awaited);
void requests_work(Requests *requests, Job job);
