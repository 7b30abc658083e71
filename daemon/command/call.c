#include "command/call.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "base/thread.h"
#include "report/values.h"
#include "words/words.h"

Call *call_new(CommandContext *daemon, CommandSource origin, CommandReply *reply, void *context) {
    Call *call = mem_new(1, sizeof *call);
    *call = (Call){.daemon = daemon, .origin = origin, .reply = reply, .context = context};
    daemon->under_way++;
    return call;
}

const Tournament *call_facts(const Call *call) {
    return &runner_event(call->runner)->facts;
}

const char *call_tournament(const Call *call) {
    return runner_event(call->runner)->config->name;
}

static void finish(Call *call, CommandStatus status, json_t *body) {
    call->daemon->under_way--;
    call->reply(call->context, (int)status, body);
    json_decref(body);
    edit_free(&call->edit);
    order_free(&call->order);
    free(call->message);
    free(call);
}

static void finish_with_text(Call *call, CommandStatus status, const char *format,
                             va_list arguments) {
    char text[sizeof words_english(&call->error.sentence).text];
    vsnprintf(text, sizeof text, format, arguments);
    const char *key = status == COMMAND_DONE ? "message" : "error";
    finish(call, status, json_pack("{so}", key, value_text(text)));
}

void call_answer(Call *call, json_t *body) {
    finish(call, COMMAND_DONE, body);
}

void call_say(Call *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    finish_with_text(call, COMMAND_DONE, format, arguments);
    va_end(arguments);
}

void call_refuse(Call *call, CommandStatus status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    finish_with_text(call, status, format, arguments);
    va_end(arguments);
}

void call_fail(Call *call, CommandStatus status) {
    call_refuse(call, call->error.kind == ERROR_SYSTEM ? COMMAND_FAILED : status, "%s",
                words_english(&call->error.sentence).text);
}

static void on_verdict(void *context, const Error *failure) {
    Call *call = context;
    if (!failure) {
        call->then(call);
        return;
    }
    call->error = *failure;
    call_fail(call, call->edit.refusal ? call->edit.refusal : COMMAND_REFUSED);
}

Callback call_then(Call *call, void (*then)(Call *call)) {
    call->then = then;
    return (Callback){on_verdict, call};
}

static void say_message(Call *call) {
    call_say(call, "%s%s", buffer_text(&call->edit.message), call->message ? call->message : "");
}

Callback call_then_say(Call *call, char *message) {
    call->message = message;
    return call_then(call, say_message);
}

static Numbers matches_begun(const Runner *runner) {
    Numbers matches = {0};
    for (int table = 0; table < runner_table_count(runner); table++) {
        const LiveGame *game = runner_game_at(runner, table);
        if (game && game->has_started)
            numbers_add(&matches, game->record.match);
    }
    return matches;
}

void call_amend(Call *call, Amend *amend, void (*then)(Call *call)) {
    call->edit =
        (Edit){.amend = amend, .order = &call->order, .begun = matches_begun(call->runner)};
    runner_amend(call->runner, (Amendment){edit_apply, &call->edit},
                 call_then(call, then ? then : say_message));
}

typedef struct {
    Chore chore;
    Call *call;
    const char *database;
    Loop *home;
    pthread_t thread;
    bool worked;
} Worker;

static void on_chore_done(void *recipient, void *content) {
    (void)content;
    Worker *worker = recipient;
    pthread_join(worker->thread, NULL);
    worker->chore.done(worker->call, worker->chore.content, worker->worked);
    free(worker);
}

static void *do_chore(void *context) {
    Worker *worker = context;
    Call *call = worker->call;
    worker->worked =
        worker->chore.work(&call->order, worker->database, worker->chore.content, &call->error);
    loop_post(worker->home, (Message){on_chore_done, worker, NULL});
    return NULL;
}

void call_start_chore(Call *call, Chore chore) {
    const EventSet *club = call->daemon->event_set;
    Worker *worker = mem_new(1, sizeof *worker);
    *worker = (Worker){.chore = chore,
                       .call = call,
                       .database = event_set_database(club),
                       .home = threads_main_loop(event_set_threads(club))};
    if (thread_start(&worker->thread, "chore", do_chore, worker, &call->error))
        return;
    free(worker);
    chore.done(call, chore.content, false);
}
