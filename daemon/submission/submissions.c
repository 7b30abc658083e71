#include "submission/submissions.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "base/now.h"
#include "store/submissions.h"
#include "submission/candidate.h"
#include "tournament/submissions.h"

enum {
    BUILDERS = 2, /* so that one slow build holds nobody up */
    MOST_TRIES = 3,
    PAUSE_SECONDS = 5,
    TIDY_SECONDS = 600,
    GAMES_WITH_LOGS = 500,
};

typedef struct {
    Submissions *owner;
    Candidate *candidate; /* null while it is free */
} Builder;

struct Submissions {
    EventSet *set;
    Intake *intake;
    struct event *tick;
    int64_t seconds;
    Builder builders[BUILDERS];
    int hindrances;    /* in a row */
    int64_t pause_end; /* in those seconds */
    int next_runner;
    int64_t room; /* for old archives; 0 until a tournament has taken submissions */
    json_t *done; /* as keys, what is done only once by one daemon */
};

static bool takes_submissions(const Runner *runner) {
    return runner_event(runner)->config->takes_submissions && !runner_is_deleted(runner);
}

/* Frees the key. */
static bool is_first_time(Submissions *self, char *key) {
    bool is_first = !json_object_get(self->done, key);
    json_object_set_new_nocheck(self->done, key, json_true());
    free(key);
    return is_first;
}

/* Building */

static void build_next(Submissions *self);

/* NOLINTNEXTLINE(misc-no-recursion): a candidate ends on a later turn of the loop */
static void on_candidate_ended(void *context, CandidateEnd end) {
    Builder *builder = context;
    Submissions *self = builder->owner;
    builder->candidate = NULL;
    if (end == CANDIDATE_HINDERED) {
        self->hindrances++;
        self->pause_end = self->seconds + PAUSE_SECONDS;
    } else if (end == CANDIDATE_SETTLED && !event_set_is_closing(self->set)) {
        self->hindrances = 0;
        intake_clear(self->intake, self->room);
        build_next(self);
    }
}

static Runner *find_work(Submissions *self, const Candidate *other) {
    int count = event_set_count(self->set);
    for (int i = 0; i < count; i++) {
        self->next_runner = (self->next_runner + 1) % count;
        Runner *runner = event_set_runner(self->set, self->next_runner);
        int taken = other && candidate_runner(other) == runner;
        if (takes_submissions(runner) && runner_event(runner)->pending_submissions > taken)
            return runner;
    }
    return NULL;
}

static void build_next(Submissions *self) {
    int free_one = self->builders[0].candidate != NULL;
    Builder *builder = &self->builders[free_one];
    const Candidate *other = self->builders[1 - free_one].candidate;
    if (builder->candidate || (other && !candidate_is_known(other)) ||
        self->seconds < self->pause_end)
        return;
    Runner *runner = find_work(self, other);
    if (runner)
        builder->candidate =
            candidate_start(self->set, runner, other, self->hindrances + 1 >= MOST_TRIES,
                            (CandidateCallback){on_candidate_ended, builder});
}

/* First versions */

static void on_first_sent(void *path, int version, const Error *failure) {
    (void)version;
    if (failure && failure->kind != ERROR_REFUSED)
        log_say("in", ARG_TEXT("place", path), ARG_SENTENCE("cause", &failure->sentence));
    free(path);
}

static void send_first_versions(Submissions *self, Runner *runner) {
    const Event *event = runner_event(runner);
    for (int entry = 0; entry < event->facts.entry_count; entry++) {
        const PlayerConfig *player = event->entrants[entry].config;
        char *path = event_has_program(event, entry) ? NULL : player->engine.first_version;
        if (path &&
            is_first_time(self, mem_format("%llu %s %s", (unsigned long long)event->link_seed,
                                           player->name, path)))
            intake_take(self->intake,
                        &(IntakeRequest){runner, player->name, .path = path, .is_first = true,
                                         .reply = on_first_sent, .context = mem_text(path)});
    }
}

/* The deadline */

typedef struct {
    Runner *runner;
    Edit edit;
    Edits edits;
    EditOutcome outcome;
} Start;

static void on_closed(void *context, const Error *failure) {
    Start *start = context;
    log_sentences(&start->outcome.notes);
    if (failure)
        log_say("in", ARG_TEXT("place", runner_event(start->runner)->config->name),
                ARG_SENTENCE("cause", &failure->sentence));
    else
        runner_start(start->runner, (Callback){0});
    edit_outcome_free(&start->outcome);
    free(start);
}

static void start_if_due(Submissions *self, Runner *runner) {
    const Event *event = runner_event(runner);
    int64_t deadline = event->config->deadline;
    if (!deadline || now_date() < deadline || !submissions_precede_play(event->config) ||
        runner_state(runner) != STATE_WAITING || event->pending_submissions ||
        !intake_is_idle(self->intake) ||
        !is_first_time(self, mem_format("%lld %lld", (long long)event->id, (long long)deadline)))
        return;
    Start *start = mem_new(1, sizeof *start);
    *start = (Start){
        runner, {.kind = EDIT_CLOSE_SUBMISSIONS}, .edits = {.count = 1, .items = &start->edit}};
    runner_edit(runner, &start->edits, &start->outcome, (Callback){on_closed, start});
}

/* Logs */

static bool write_trimmed_logs(Store *store, void *id, Error *error) {
    return store_trim_logs(store, *(TournamentId *)id, GAMES_WITH_LOGS, error);
}

static void on_trimmed(void *sender, void *id, const Error *failure) {
    (void)sender, (void)failure;
    free(id);
}

static void trim_logs(Submissions *self, const Runner *runner) {
    event_set_write(self->set,
                    (WriteJob){write_trimmed_logs, on_trimmed, NULL,
                               mem_copy(&runner_event(runner)->id, sizeof(TournamentId))});
}

/* All of it */

/* The folder is the database's, so the most generous of its tournaments counts. */
static void find_room(Submissions *self) {
    int64_t most = 0;
    for (int i = 0; i < event_set_count(self->set); i++) {
        const Runner *runner = event_set_runner(self->set, i);
        const Config *config = runner_event(runner)->config;
        if (takes_submissions(runner) && !config->entries_from && config->old_versions > most)
            most = config->old_versions;
    }
    if (most && most != self->room) {
        self->room = most;
        intake_clear(self->intake, most);
    }
}

static bool stops(Submissions *self) {
    for (int i = 0; event_set_is_closing(self->set) && i < BUILDERS; i++)
        if (self->builders[i].candidate)
            candidate_cancel(self->builders[i].candidate);
    return event_set_is_closing(self->set);
}

static void on_tournament_changed(void *context, Runner *runner) {
    Submissions *self = context;
    if (stops(self) || !runner_event(runner)->config->takes_submissions)
        return;
    find_room(self);
    if (runner_is_deleted(runner) && self->room)
        intake_clear(self->intake, self->room);
    build_next(self);
}

static void on_tick(evutil_socket_t none, short what, void *context) {
    (void)none, (void)what;
    Submissions *self = context;
    if (stops(self))
        return;
    bool tidies = ++self->seconds % TIDY_SECONDS == 0;
    find_room(self);
    for (int i = 0; i < event_set_count(self->set); i++) {
        Runner *runner = event_set_runner(self->set, i);
        if (!takes_submissions(runner))
            continue;
        send_first_versions(self, runner);
        start_if_due(self, runner);
        runner_check_deadline(runner);
        if (tidies && runner_state(runner) == STATE_RUNNING)
            trim_logs(self, runner);
    }
    if (self->room && (tidies || intake_must_clear(self->intake)))
        intake_clear(self->intake, self->room);
    build_next(self);
}

Submissions *submissions_new(EventSet *set) {
    Submissions *self = mem_new(1, sizeof *self);
    *self = (Submissions){set, intake_new(set), .done = json_object()};
    for (int i = 0; i < BUILDERS; i++)
        self->builders[i].owner = self;
    self->tick = event_new(loop_events(event_set_loop(set)), -1, EV_PERSIST, on_tick, self);
    event_add(self->tick, &(struct timeval){1, 0});
    event_set_listen(set, (RunnerListener){self, .tournament_changed = on_tournament_changed});
    return self;
}

void submissions_free(Submissions *self) {
    if (!self)
        return;
    event_free(self->tick);
    intake_free(self->intake);
    json_decref(self->done);
    free(self);
}

Intake *submissions_intake(const Submissions *self) {
    return self->intake;
}
