#include "base/loop.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "base/busy_poll.h"
#include "base/cores.h"
#include "base/now.h"

/* libevent's own timers are either coarse or cost a system call at each turn of the loop, so the
 * heartbeat is a timerfd and every deadline is an alarm on the timeline. */
struct Loop {
    struct event_base *events;
    Timeline timeline;
    Mailbox *mailbox;
    struct event *mail, *beat;
    int timer;
    _Atomic Micros last_beat;
    bool is_beating, is_pinned, has_home;
    cpu_set_t home;
    BusyPoll busy_poll;
};

static Micros real_time(void *context) {
    (void)context;
    return now_monotonic();
}

static void set_beating(Loop *loop, bool beating) {
    struct timespec period = {.tv_nsec = beating ? HEARTBEAT * 1000L : 0};
    timerfd_settime(loop->timer, 0, &(struct itimerspec){period, period}, NULL);
    if (beating)
        event_add(loop->beat, NULL);
    else
        event_del(loop->beat);
    loop->is_beating = beating;
}

static void start_beating(void *context) {
    Loop *loop = context;
    if (!loop->is_beating)
        set_beating(loop, true);
}

static void on_beat(evutil_socket_t timer, short what, void *context) {
    (void)what;
    Loop *loop = context;
    uint64_t beats;
    if (read(timer, &beats, sizeof beats) <= 0)
        return;
    loop->last_beat = now_monotonic();
    if (!timeline_beat(&loop->timeline))
        set_beating(loop, false);
}

static void on_mail(evutil_socket_t wake_up, short what, void *context) {
    (void)wake_up, (void)what;
    mailbox_deliver(context);
}

/* libevent ends the whole program if it cannot have its descriptors, so try for them first. */
static struct event_base *new_event_base(void) {
    int first[2], second[2];
    if (pipe(first) != 0)
        return NULL;
    bool have_room = pipe(second) == 0;
    for (int i = 0; i < 2; i++) {
        close(first[i]);
        if (have_room)
            close(second[i]);
    }
    return have_room ? event_base_new() : NULL;
}

Loop *loop_new(Error *error) {
    Loop *loop = mem_new(1, sizeof *loop);
    loop->timeline =
        (Timeline){.real_time = real_time, .start_beating = start_beating, .context = loop};
    loop->timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK);
    if (loop->timer < 0 || !(loop->events = new_event_base()) ||
        !(loop->mailbox = mailbox_new(error))) {
        error_set(error, ERROR_SYSTEM, "cannot-make-loop", ARG_TEXT("why", strerror(errno)));
        loop_free(loop);
        return NULL;
    }
    loop->beat = event_new(loop->events, loop->timer, EV_READ | EV_PERSIST, on_beat, loop);
    loop->mail = loop_watch(loop, mailbox_descriptor(loop->mailbox), on_mail, loop->mailbox);
    return loop;
}

void loop_free(Loop *loop) {
    if (!loop)
        return;
    if (loop->mail) {
        event_free(loop->mail);
        event_free(loop->beat);
    }
    if (loop->events)
        event_base_free(loop->events);
    if (loop->timer >= 0)
        close(loop->timer);
    mailbox_free(loop->mailbox);
    free(loop);
}

struct event_base *loop_events(const Loop *loop) {
    return loop->events;
}

Timeline *loop_timeline(Loop *loop) {
    return &loop->timeline;
}

struct event *loop_watch(Loop *loop, int descriptor, event_callback_fn callback, void *context) {
    struct event *event =
        event_new(loop->events, descriptor, EV_READ | EV_PERSIST, callback, context);
    /* Only a lack of memory fails here, and a watch that never fires would cost a player a game. */
    if (!event || event_add(event, NULL) != 0)
        abort();
    return event;
}

void loop_post(Loop *loop, Message message) {
    mailbox_post(loop->mailbox, message);
}

void loop_step(Loop *loop) {
    event_base_loop(loop->events, EVLOOP_ONCE);
}

static bool should_poll(Loop *loop) {
    bool was_on = loop->busy_poll.is_on;
    bool polls = busy_poll_should_poll(&loop->busy_poll, now_monotonic());
    if (loop->has_home && loop->busy_poll.is_on != was_on) {
        cpu_set_t cores = was_on ? cores_all() : loop->home;
        sched_setaffinity(0, sizeof cores, &cores);
    }
    return polls;
}

void loop_run(Loop *loop) {
    for (bool is_open = true; is_open;) {
        bool polls = !loop->is_pinned && should_poll(loop);
        if (polls)
            sched_yield(); /* the engine that is to answer may be waiting for this core */
        is_open = event_base_loop(loop->events, EVLOOP_ONCE | (polls ? EVLOOP_NONBLOCK : 0)) == 0;
    }
}

void loop_note_answer(Loop *loop) {
    if (!loop->is_pinned)
        busy_poll_note_answer(&loop->busy_poll, now_monotonic());
}

Micros loop_last_beat(const Loop *loop) {
    return loop->last_beat;
}

static void set_home(void *recipient, void *cores) {
    Loop *loop = recipient;
    loop->has_home = true;
    loop->home = *(cpu_set_t *)cores;
    free(cores);
}

void loop_set_home(Loop *loop, cpu_set_t cores) {
    loop_post(loop, (Message){set_home, loop, mem_copy(&cores, sizeof cores)});
}

static void pin(void *recipient, void *cores) {
    ((Loop *)recipient)->is_pinned = true;
    sched_setaffinity(0, sizeof(cpu_set_t), cores);
    free(cores);
}

void loop_pin(Loop *loop, cpu_set_t cores) {
    loop_post(loop, (Message){pin, loop, mem_copy(&cores, sizeof cores)});
}

static void stop_taking_mail(void *recipient, void *content) {
    (void)content;
    event_del(((Loop *)recipient)->mail);
}

void loop_close(Loop *loop) {
    loop_post(loop, (Message){stop_taking_mail, loop, NULL});
}
