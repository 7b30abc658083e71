#include "command/call.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "base/worker.h"
#include "config/spelling.h"
#include "report/values.h"
#include "words/words.h"

enum { MAX_LARGE_ANSWERS = 4 };

Call *call_new(CommandContext *daemon, CommandSource source, CommandReply *reply, void *context) {
    Call *call = mem_new(1, sizeof *call);
    *call = (Call){.daemon = daemon, .source = source, .reply = reply, .context = context};
    daemon->under_way++;
    return call;
}

const Tournament *call_facts(const Call *call) {
    return &runner_event(call->runner)->facts;
}

const char *call_tournament(const Call *call) {
    return runner_event(call->runner)->config->name;
}

int call_find_player(Call *call) {
    const Tournament *facts = call_facts(call);
    const char *name = call->args.player;
    int entry = name ? tournament_find_entry(facts, name) : NO_ENTRY;
    for (int i = 0; name && entry == NO_ENTRY && i < facts->entry_count; i++)
        entry = spelling_is_same_name(facts->entries[i].name, name) ? i : NO_ENTRY;
    if (entry != NO_ENTRY) {
        json_t *spelt = json_string(facts->entries[entry].name);
        json_object_set_new(call->args.request, "player", spelt);
        call->args.player = json_string_value(spelt);
    }
    return entry;
}

Loop *call_loop(const Call *call) {
    return event_set_loop(call->daemon->event_set);
}

/* Takes the body over. */
static void reply(Call *call, int status, Payload *body) {
    call->daemon->under_way--;
    call->daemon->daemon_changes += call->changes_daemon;
    call->reply(call->context, status, body);
    payload_release(body);
    if (call->edit)
        call->free_edit(call->edit);
    if (call->free_content)
        call->free_content(call->content);
    if (call->runner)
        runner_release(call->runner);
    command_args_free(&call->args);
    sentences_free(&call->notes);
    free(call);
}

static void finish(Call *call, int status, json_t *body) {
    Buffer line = {0};
    answer_set_notes(body, &call->notes);
    value_write_line(body, &line);
    reply(call, status, payload_of(&line));
}

void call_answer(Call *call, json_t *body) {
    finish(call, ANSWER_OK, body);
}

void call_tell_with(Call *call, const Sentences *message, json_t *body) {
    answer_set_message(body, message);
    call_answer(call, body);
}

void call_tell(Call *call, const Sentences *message) {
    call_tell_with(call, message, json_object());
}

void call_say_code(Call *call, const char *code, const Argument *arguments) {
    Sentence sentence = {0};
    sentence_pack(&sentence, code, arguments);
    call_tell(call, &(Sentences){1, &sentence});
}

void call_fail(Call *call, const Error *error) {
    finish(call, (int)error->kind, words_error_value(error));
}

void call_refuse_code(Call *call, ErrorKind kind, const char *code, const Argument *arguments) {
    error_pack(&call->error, kind, code, arguments);
    call_fail(call, &call->error);
}

static void go_on(void *context, const Error *failure) {
    Call *call = context;
    if (failure)
        call_fail(call, failure);
    else
        call->then(call);
}

Callback call_then(Call *call, void (*then)(Call *call)) {
    call->then = then;
    return (Callback){go_on, call};
}

typedef struct {
    Call *call;
    AnswerWriter *write;
    bool is_large;
    const char *database;
    Payload *body;
} StoredAnswer;

static bool write_in_snapshot(void *content, FILE *out, Error *error) {
    const StoredAnswer *answer = content;
    Store *store = store_open(answer->database, STORE_READ, error);
    bool is_written =
        store && store_begin(store, error) && answer->write(answer->call, store, out, error);
    store_close(store);
    if (!is_written)
        error->kind = ERROR_SYSTEM; /* a database that cannot be read is no fault of the request */
    return is_written;
}

static bool write_answer(void *content, Error *error) {
    StoredAnswer *answer = content;
    answer->body = payload_write(write_in_snapshot, answer, error);
    return answer->body != NULL;
}

static void on_answer_written(void *content, const Error *failure) {
    StoredAnswer *answer = content;
    answer->call->daemon->large_answers -= answer->is_large;
    if (failure)
        call_fail(answer->call, failure);
    else
        reply(answer->call, ANSWER_OK, answer->body);
    free(answer);
}

void call_answer_from_store(Call *call, AnswerWriter *write, bool is_large) {
    if (is_large && call->daemon->large_answers == MAX_LARGE_ANSWERS) {
        call_refuse(call, ERROR_TOO_MANY, "too-many-large-answers");
        return;
    }
    call->daemon->large_answers += is_large;
    StoredAnswer answer = {call, write, is_large, event_set_database(call->daemon->event_set),
                           NULL};
    worker_start(call_loop(call),
                 (Job){write_answer, on_answer_written, mem_copy(&answer, sizeof answer)});
}
