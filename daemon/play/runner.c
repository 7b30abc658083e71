#include "play/runner.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/round.h"
#include "base/log.h"
#include "base/now.h"
#include "config/finals.h"
#include "play/engine_set.h"
#include "play/pairing.h"
#include "play/scheduler.h"
#include "store/games/duel.h"
#include "tournament/tournament.h"

typedef enum {
    RUNNER_LOADED, /* and neither played nor halted since */
    RUNNER_HALTED,
    RUNNER_PLAYING,
    RUNNER_CLOSED_HALTED,
    RUNNER_CLOSED_PLAYING, /* the daemon is stopping, and the next one goes on */
} RunnerState;

typedef struct PendingEdit {
    TournamentId id;
    Edits edits;
    EditOutcome *outcome;
    Error refusal;
    Request *step;
    struct PendingEdit *next;
} PendingEdit;

struct Runner {
    const RunnerContext *context;
    Event *event;
    RunnerState state;
    Requests requests;
    Scheduler *scheduler;
    TablePool *tables;
    EngineSet *engines;
    PairingJob *pairing; /* while one is under way */
    bool is_freezing;
    PendingEdit *edits; /* in the order of asking */
    bool is_editing;    /* the first of them */
    bool owes_announcement;
    bool is_deleted;
    int holds;
    int remembered_count;
    int64_t *previous_games; /* by entry */
    Error *trouble;
    Sentence *note;
    Finals finals;
};

#define TELL_LISTENERS(runner, function, ...)                                             \
    for (int nth = 0; nth < (runner)->context->listener_count; nth++)                     \
        if ((runner)->context->listeners[nth].function)                                   \
    (runner)->context->listeners[nth].function((runner)->context->listeners[nth].context, \
                                               __VA_ARGS__)

static bool is_closed(const Runner *runner) {
    return runner->state >= RUNNER_CLOSED_HALTED;
}

static bool plays_on(const Runner *runner) {
    if (runner->state == RUNNER_LOADED)
        return runner->event->stored.plays_on;
    return runner->state == RUNNER_PLAYING || runner->state == RUNNER_CLOSED_PLAYING;
}

TournamentState runner_state(const Runner *runner) {
    bool has_ended = scheduler_has_ended(runner->scheduler);
    if (event_is_finished(runner->event) && scheduler_is_idle(runner->scheduler))
        return STATE_FINISHED;
    if (runner->state == RUNNER_PLAYING || (is_closed(runner) && !has_ended))
        return STATE_RUNNING;
    return runner->event->facts.match_count ? STATE_PAUSED : STATE_WAITING;
}

/* Its finals */

typedef struct {
    Runner *runner;
    Request *step;
} FinalsStep;

static void on_finals_followed(void *context, const Error *failure) {
    FinalsStep *self = context;
    Requests *requests = &self->runner->requests;
    if (failure)
        log_error(failure);
    requests_end_step(requests, self->step, requests_enter(requests, self->step));
    free(self);
}

/* The request is answered once they are up to date too. */
static void take_finals(Runner *runner, Finals finals) {
    const RunnerContext *context = runner->context;
    runner->finals = finals;
    if (!finals.id || !context->follow_finals || is_closed(runner))
        return;
    FinalsStep step = {runner, requests_begin_step(&runner->requests)};
    context->follow_finals(context->owner, finals.id,
                           (Callback){on_finals_followed, mem_copy(&step, sizeof step)});
}

Finals runner_finals(const Runner *runner) {
    return runner->finals;
}

/* Storing the state */

typedef struct {
    TournamentId id;
    PlayState state;
    Match decided; /* its number is 0 unless a test has its verdict */
    int last_game;
    bool follows_finals;
    Finals finals;
    Sentences notes;
} StateWrite;

static bool write_state(Store *store, void *content, Error *error) {
    StateWrite *write = content;
    return (!write->decided.number ||
            store_close_match(store, write->id, &write->decided, write->last_game, error)) &&
           store_set_play_state(store, write->id, write->state, error) &&
           (!write->follows_finals ||
            finals_follow(store, write->id, &write->finals, &write->notes, error));
}

static void on_state_written(void *sender, void *content, const Error *failure) {
    Runner *runner = sender;
    StateWrite *write = content;
    if (write->follows_finals && !failure) {
        log_sentences(&write->notes);
        take_finals(runner, write->finals);
    }
    sentences_free(&write->notes);
    free(write);
    TELL_LISTENERS(runner, tournament_changed, runner);
}

/* An edit that is on its way may reopen it, so it is not stored as finished behind that. */
static void announce(Runner *runner) {
    Event *event = runner->event;
    PlayState was = event->stored;
    bool is_serving = runner->context->is_serving;
    PlayState now = {runner_state(runner), is_serving || was.is_served,
                     is_serving ? plays_on(runner) : was.plays_on};
    if (runner->is_deleted || (now.state == was.state && now.is_served == was.is_served &&
                               now.plays_on == was.plays_on)) {
        TELL_LISTENERS(runner, tournament_changed, runner);
        return;
    }
    runner->owes_announcement = runner->is_editing && now.state == STATE_FINISHED;
    if (runner->owes_announcement)
        now.state = was.state == STATE_FINISHED ? STATE_PAUSED : was.state;
    event->stored = now;
    StateWrite write = {event->id, .state = now};
    write.follows_finals = now.state == STATE_FINISHED && finals_places(event->config);
    if (now.state == STATE_FINISHED && series_has_ended(&event->series)) {
        write.decided = event->facts.matches[0];
        write.last_game = score_games(&event->series.run_score);
    }
    requests_write(
        &runner->requests,
        (WriteJob){write_state, on_state_written, runner, mem_copy(&write, sizeof write)}, true);
}

/* Edits */

static bool write_edit(Store *store, void *content, Error *error) {
    PendingEdit *edit = content;
    if (tournament_apply(store, edit->id, &edit->edits, edit->outcome, error))
        return true;
    edit->refusal = *error;
    return error->kind != ERROR_SYSTEM;
}

static const Edit *find_proposal(const Edits *edits) {
    for (int i = 0; i < edits->count; i++)
        if (edits->items[i].proposal)
            return &edits->items[i];
    return NULL;
}

/* The event stays where it is, and takes on all that was loaded. */
static void replace_event(Runner *runner, const PendingEdit *edit) {
    Event *event = runner->event, old = *event;
    const Edit *proposed = find_proposal(&edit->edits);
    *event = *edit->outcome->event;
    *edit->outcome->event = old;
    event->stored = old.stored;
    event_recall_file(event,
                      proposed && proposed->is_from_file ? proposed->proposal->config : old.config);
    event_offer_book(event, proposed ? proposed->proposal->config : NULL);
    event_offer_book(event, old.with_book);
    table_pool_close_empty(runner->tables);
    if (edit->outcome->moves_entries || event->facts.entry_count < runner->remembered_count) {
        free(runner->previous_games);
        runner->previous_games = NULL;
        runner->remembered_count = 0;
    }
}

static void review_tables(Runner *runner, const EditOutcome *outcome) {
    Numbers unready = table_pool_unready(runner->tables), voided = {0};
    if (outcome->voids_open_games)
        voided = table_pool_void(runner->tables, &outcome->open_games);
    scheduler_review_tables(runner->scheduler, &unready, &voided);
    numbers_free(&unready);
    numbers_free(&voided);
}

static void follow_edit(Runner *runner, const PendingEdit *edit) {
    Event *event = runner->event;
    const EditOutcome *outcome = edit->outcome;
    if (edit->outcome->event)
        replace_event(runner, edit);
    else
        event_follow_edits(event, edit->outcome);
    runner->is_deleted = outcome->is_deleted;
    if (outcome->has_followed_finals)
        take_finals(runner, outcome->finals);
    if (event->stored.state == STATE_FINISHED)
        event->stored.state = outcome->state;
    review_tables(runner, outcome);
    if (!edit->outcome->event && !outcome->changes_schedule && !outcome->leaves_match_open &&
        !outcome->activated.hash.hex[0])
        return;
    engine_set_follow(runner->engines, outcome->changes_engines);
    if (runner->state == RUNNER_PLAYING)
        engine_set_prepare(runner->engines, false);
}

static void start_next_edit(Runner *runner);

static void on_edit_written(void *sender, void *content, const Error *failure) {
    Runner *runner = sender;
    PendingEdit *edit = content;
    bool is_made = !failure && !edit->refusal.kind && !edit->edits.is_preview;
    if (edit->refusal.kind)
        requests_fail(&runner->requests, &edit->refusal);
    if (is_made)
        follow_edit(runner, edit);
    runner->edits = edit->next;
    runner->is_editing = false;
    numbers_free(&edit->edits.begun);
    free(edit);
    table_pool_release(runner->tables);
    scheduler_release(runner->scheduler);
    if (is_made || runner->owes_announcement)
        announce(runner);
    if (is_made)
        runner_check_deadline(runner);
    start_next_edit(runner);
}

/* A duel's pairs must then be read again. New settings load the event anyway. */
static bool may_change_games(const Edits *edits) {
    for (int i = 0; i < edits->count && !edits->is_preview; i++)
        if (edits->items[i].kind != EDIT_SETTINGS)
            return true;
    return false;
}

/* Neither a result nor a pairing may come between what an edit reads and what the event learns of
 * it. Games that were sent to the writer earlier are counted before it is answered. */
static void start_next_edit(Runner *runner) {
    PendingEdit *edit = runner->edits;
    if (!edit || runner->is_editing || runner->pairing)
        return;
    runner->is_editing = true;
    scheduler_hold(runner->scheduler);
    table_pool_hold(runner->tables);
    edit->edits.begun = table_pool_begun(runner->tables);
    edit->edits.loads_event |= event_is_duel(runner->event) && may_change_games(&edit->edits);
    Request *step = edit->step, *outer = requests_enter(&runner->requests, step);
    requests_write(&runner->requests, (WriteJob){write_edit, on_edit_written, runner, edit}, true);
    requests_end_step(&runner->requests, step, outer);
}

static void refuse(Callback callback, const char *code) {
    Error error;
    error_set(&error, ERROR_REFUSED, code);
    call_back(callback, &error);
}

void runner_edit(Runner *runner, const Edits *edits, EditOutcome *outcome, Callback callback) {
    if (is_closed(runner)) {
        refuse(callback, "daemon-stopping");
        return;
    }
    PendingEdit **last = &runner->edits;
    while (*last)
        last = &(*last)->next;
    *last = mem_new(1, sizeof **last);
    **last = (PendingEdit){runner->event->id, *edits, outcome,
                           .step = requests_open(&runner->requests, callback)};
    start_next_edit(runner);
}

/* A ladder's deadline */

typedef struct {
    Runner *runner;
    Edit edit;
    EditOutcome outcome;
} DeadlineEdit;

static void on_frozen(void *context, const Error *failure) {
    DeadlineEdit *self = context;
    self->runner->is_freezing = false;
    if (failure)
        log_error(failure);
    else
        log_say("in", ARG_TEXT("place", self->runner->event->config->name),
                ARG_SENTENCE("cause", self->outcome.message.items));
    log_sentences(&self->outcome.notes);
    edit_outcome_free(&self->outcome);
    free(self);
}

/* NOLINTNEXTLINE(misc-no-recursion): the edit ends on a later turn of the loop */
void runner_check_deadline(Runner *runner) {
    const Event *event = runner->event;
    int64_t deadline = event->config->deadline;
    bool has_passed = deadline && now_date() >= deadline && !event->pending_submissions;
    if (!event->ladder || has_passed == event->facts.is_frozen || event->facts.is_ended ||
        runner->is_freezing || is_closed(runner))
        return;
    runner->is_freezing = true;
    DeadlineEdit *self = mem_new(1, sizeof *self);
    *self = (DeadlineEdit){runner, .edit = {.kind = EDIT_FREEZE, .undo = !has_passed}};
    runner_edit(runner, &(Edits){.count = 1, .items = &self->edit}, &self->outcome,
                (Callback){on_frozen, self});
}

/* The scheduler's ports */

static Engine *engine_of(void *context, int entry) {
    return engine_set_engine(((Runner *)context)->engines, entry);
}

static void lose_engine(void *context, const Engine *engine, int entry, const Error *cause) {
    Runner *runner = context;
    engine_set_lose(runner->engines, engine, entry, cause);
    announce(runner);
}

static void assign(void *context, int table, const Assignment *assignment) {
    Runner *runner = context;
    table_pool_assign(runner->tables, table, assignment);
    TELL_LISTENERS(runner, game_assigned, table, &assignment->record);
}

static void drop(void *context, int table) {
    Runner *runner = context;
    if (scheduler_has_cancelled(runner->scheduler, table))
        table_pool_cancel(runner->tables, table);
    else
        table_pool_drop(runner->tables, table);
}

typedef struct {
    GameRecord *record;
    EditOutcome outcome;
} GameWrite;

static bool write_game(Store *store, void *content, Error *error) {
    GameWrite *write = content;
    return tournament_add_game(store, write->record, &write->outcome, error);
}

static void remember_game(Runner *runner, const GameRecord *record) {
    for (; runner->remembered_count < runner->event->facts.entry_count; runner->remembered_count++)
        runner->previous_games =
            mem_append(runner->previous_games, runner->remembered_count, sizeof(int64_t));
    for (int seat = 0; seat < SEATS; seat++)
        runner->previous_games[record->entries[seat]] = record->id;
}

static void on_game_written(void *sender, void *content, const Error *failure) {
    Runner *runner = sender;
    GameWrite *write = content;
    GameRecord *record = write->record;
    const ChangedMatch *recounted = write->outcome.matches;
    scheduler_game_stored(runner->scheduler, record, recounted, failure);
    if (!failure) {
        remember_game(runner, record);
        TELL_LISTENERS(runner, game_finished, runner, record);
        for (int i = 0; i < write->outcome.notes.count; i++)
            log_say("in", ARG_TEXT("place", runner->event->config->name),
                    ARG_SENTENCE("cause", &write->outcome.notes.items[i]));
    }
    bool has_come_to_rest = runner->event->ladder && scheduler_is_idle(runner->scheduler);
    if (!failure && (record->reason == REASON_ABSENT || recounted || has_come_to_rest))
        announce(runner);
    game_record_free(record);
    free(record);
    edit_outcome_free(&write->outcome);
    free(write);
}

/* While the table has another game to go on with, nobody waits for one between engines. */
static void store_game(void *context, GameRecord *record) {
    Runner *runner = context;
    Event *event = runner->event;
    bool is_awaited = record->id || !game_queue_peek(event->queue, &event->facts, true);
    GameWrite *write = mem_copy(&(GameWrite){.record = record}, sizeof *write);
    requests_write(&runner->requests, (WriteJob){write_game, on_game_written, runner, write},
                   is_awaited);
}

static void on_paired(void *context, const Error *failure) {
    Runner *runner = context;
    runner->pairing = NULL;
    /* A ladder could ask for its next match at once, and so keep an edit waiting for ever. */
    if (runner->event->ladder) {
        runner_check_deadline(runner);
        start_next_edit(runner);
    }
    scheduler_paired(runner->scheduler, failure);
    announce(runner);
    start_next_edit(runner);
}

static void pair(void *context) {
    Runner *runner = context;
    runner->pairing =
        pairing_start(runner->event, &runner->requests, (Callback){on_paired, runner});
}

static void notice(void *context, const Sentence *sentence) {
    (void)context;
    log_sentence(sentence);
}

static void set_trouble(Runner *runner, const Error *trouble) {
    free(runner->trouble);
    runner->trouble = trouble ? mem_copy(trouble, sizeof *trouble) : NULL;
}

static void tell_if_idle(void *context) {
    Runner *runner = context;
    if (runner_is_idle(runner) && !runner->holds)
        runner->context->idle(runner->context->owner, runner);
}

static void on_ended(void *context, const Error *failure) {
    Runner *runner = context;
    set_trouble(runner, failure);
    if (failure && plays_on(runner))
        runner->state = is_closed(runner) ? RUNNER_CLOSED_HALTED : RUNNER_HALTED;
    engine_set_stop_trying(runner->engines);
    table_pool_close_empty(runner->tables);
    announce(runner);
    tell_if_idle(runner);
}

/* What the tables and the engines tell it */

static void on_game_changed(void *context, const LiveGame *game) {
    Runner *runner = context;
    TELL_LISTENERS(runner, game_changed, runner, game);
}

static void on_report(void *context, TableReport *report, const LiveGame *shown) {
    Runner *runner = context;
    if (shown && !scheduler_would_count(runner->scheduler, report))
        TELL_LISTENERS(runner, game_gone, runner, shown);
    scheduler_take_report(runner->scheduler, report);
}

static void on_note(void *context, const Sentence *note) {
    log_sentence(note);
    ((Runner *)context)->note = mem_copy(note, sizeof *note);
}

typedef struct {
    EditOutcome outcome;
    Callback callback;
} EngineEdit;

static void on_engines_edited(void *context, const Error *failure) {
    EngineEdit *edit = context;
    call_back(edit->callback, failure);
    edit_outcome_free(&edit->outcome);
    free(edit);
}

static void edit_engines(void *context, const Edits *edits, Callback callback) {
    EngineEdit *edit = mem_copy(&(EngineEdit){.callback = callback}, sizeof *edit);
    runner_edit(context, edits, &edit->outcome, (Callback){on_engines_edited, edit});
}

/* Only `serve` and people's games wait for an engine for good. */
static void on_engines_changed(void *context, const Error *failure) {
    Runner *runner = context;
    scheduler_proceed(runner->scheduler);
    const Error *lasting = engine_set_lasting_trouble(runner->engines);
    Error error;
    if (!failure && lasting && !runner->context->is_serving &&
        scheduler_is_idle(runner->scheduler) && !tournament_has_people(&runner->event->facts)) {
        error_set(&error, ERROR_SYSTEM, "game-not-scored",
                  ARG_SENTENCE("cause", &lasting->sentence));
        failure = &error;
    }
    if (failure)
        scheduler_stop(runner->scheduler, false, failure);
    announce(runner);
}

static void on_write_failed(void *context, const Error *failure) {
    Runner *runner = context;
    scheduler_stop(runner->scheduler, true, failure);
    if (failure->kind == ERROR_SYSTEM)
        runner->context->store_failed(runner->context->owner, failure);
}

/* Its life */

static bool shows_engines(void *runner) {
    const RunnerContext *context = ((Runner *)runner)->context;
    for (int i = 0; i < context->listener_count; i++)
        if (context->listeners[i].game_changed)
            return true;
    return false;
}

Runner *runner_new(const RunnerContext *context, Event *event) {
    Runner *runner = mem_new(1, sizeof *runner);
    *runner = (Runner){context, event,
                       .requests = {&context->ports, .context = runner,
                                    .write_failed = on_write_failed, .all_done = tell_if_idle}};
    runner->scheduler = scheduler_new(event, context->ports.timeline,
                                      (SchedulerPorts){runner, engine_of, lose_engine, assign, drop,
                                                       store_game, pair, notice, on_ended});
    runner->tables = table_pool_new(
        event, &runner->requests,
        (TablePoolListener){runner, shows_engines, on_game_changed, on_report, on_note});
    runner->engines = engine_set_new(event, &runner->requests, context->database,
                                     (EngineSetListener){runner, edit_engines, on_engines_changed});
    if (context->is_serving && event_is_finished(event) && event->stored.plays_on) {
        runner->state = RUNNER_PLAYING;
        scheduler_allow(runner->scheduler);
    }
    return runner;
}

void runner_take_preparation(Runner *runner, const Config *config, Preflight *preflight) {
    event_offer_book(runner->event, config);
    if (preflight)
        engine_set_adopt(runner->engines, preflight);
    if (runner->state == RUNNER_PLAYING)
        engine_set_prepare(runner->engines, true);
}

void runner_free(Runner *runner) {
    engine_set_free(runner->engines);
    table_pool_free(runner->tables);
    scheduler_free(runner->scheduler);
    event_release(runner->event);
    free(runner->previous_games);
    free(runner->trouble);
    free(runner->note);
    free(runner);
}

bool runner_is_idle(const Runner *runner) {
    return scheduler_has_ended(runner->scheduler) && runner->requests.steps == 0;
}

void runner_hold(Runner *runner) {
    runner->holds++;
}

void runner_release(Runner *runner) {
    runner->holds--;
    tell_if_idle(runner);
}

bool runner_is_held(const Runner *runner) {
    return runner->holds > 0;
}

typedef struct {
    Runner *runner;
    Callback callback;
} PlayRequest;

static void on_played(void *context, const Error *failure) {
    PlayRequest *request = context;
    call_back(request->callback, failure ? failure : request->runner->trouble);
    free(request);
}

static void play(Runner *runner, Callback callback, bool awaits_others) {
    if (is_closed(runner)) {
        refuse(callback, "daemon-stopping");
        return;
    }
    Requests *requests = &runner->requests;
    Request *request = requests_open(requests, callback);
    Request *outer = requests_enter(requests, awaits_others ? request : NULL);
    set_trouble(runner, NULL);
    runner->state = RUNNER_PLAYING;
    engine_set_prepare(runner->engines, true);
    if (!runner->event->config->pairing_program)
        requests_enter(requests, request);
    scheduler_start(runner->scheduler);
    requests_enter(requests, request);
    announce(runner);
    requests_end_step(requests, request, outer);
}

void runner_play(Runner *runner, Callback callback) {
    play(runner,
         (Callback){on_played, mem_copy(&(PlayRequest){runner, callback}, sizeof(PlayRequest))},
         true);
}

void runner_start(Runner *runner, Callback callback) {
    play(runner, callback, false);
}

void runner_halt(Runner *runner, Halt how, Callback callback) {
    Request *request = requests_open(&runner->requests, callback);
    Request *outer = requests_enter(&runner->requests, request);
    if (!is_closed(runner))
        runner->state = RUNNER_HALTED;
    if (runner->pairing)
        pairing_cancel(runner->pairing);
    engine_set_stop_trying(runner->engines);
    scheduler_stop(runner->scheduler, how == HALT_DROP, NULL);
    table_pool_dismiss_people(runner->tables, how == HALT_PAUSE);
    announce(runner);
    requests_end_step(&runner->requests, request, outer);
}

void runner_close(Runner *runner, Halt how) {
    runner->state = plays_on(runner) ? RUNNER_CLOSED_PLAYING : RUNNER_CLOSED_HALTED;
    engine_set_stop_trying(runner->engines);
    if (!runner_is_idle(runner))
        runner_halt(runner, how, (Callback){0});
}

void runner_announce(Runner *runner, Callback callback) {
    Request *request = requests_open(&runner->requests, callback);
    Request *outer = requests_enter(&runner->requests, request);
    announce(runner);
    requests_end_step(&runner->requests, request, outer);
}

void runner_expect_shutdown(Runner *runner) {
    scheduler_expect_shutdown(runner->scheduler);
}

/* What it shows */

const Event *runner_event(const Runner *runner) {
    return runner->event;
}

const Error *runner_trouble(const Runner *runner) {
    return event_is_finished(runner->event) ? NULL : runner->trouble;
}

bool runner_is_deleted(const Runner *runner) {
    return runner->is_deleted;
}

const Error *runner_engine_trouble(const Runner *runner, int entry) {
    return engine_set_trouble(runner->engines, entry);
}

void runner_add_notes(const Runner *runner, Sentences *notes) {
    const Tournament *facts = &runner->event->facts;
    if (runner->note)
        *sentences_append(notes) = *runner->note;
    for (int entry = 0; entry < facts->entry_count; entry++) {
        const Error *trouble = runner_engine_trouble(runner, entry);
        if (trouble)
            sentences_add(notes, "engine-waits", ARG_TEXT("engine", facts->entries[entry].name),
                          ARG_SENTENCE("cause", &trouble->sentence));
    }
}

int runner_table_count(const Runner *runner) {
    return table_pool_count(runner->tables);
}

const LiveGame *runner_game_at(const Runner *runner, int table) {
    return table_pool_game_at(runner->tables, table);
}

const LiveGame *runner_game_of(const Runner *runner, int entry) {
    return table_pool_game_of(runner->tables, entry);
}

const Match *runner_paper_match_of(const Runner *runner, int entry) {
    const Tournament *facts = &runner->event->facts;
    int number = game_queue_match_of(runner->event->queue, facts, entry);
    const Match *match = number ? &facts->matches[number - 1] : NULL;
    return match && match->is_on_paper && !round_waits(facts, match->round) ? match : NULL;
}

int64_t runner_previous_game_of(const Runner *runner, int entry) {
    return entry < runner->remembered_count ? runner->previous_games[entry] : 0;
}

void runner_ready(Runner *runner, int entry, int64_t game, Callback callback) {
    table_pool_ready(runner->tables, entry, game, callback);
}

void runner_act(Runner *runner, int entry, const PersonAction *action, Callback callback) {
    table_pool_act(runner->tables, entry, action, callback);
}
