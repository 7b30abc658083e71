#include "command/call.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "report/values.h"
#include "words/words.h"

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

Loop *call_loop(const Call *call) {
    return threads_main_loop(event_set_threads(call->daemon->event_set));
}

static json_t *sentences_value(const Sentences *sentences) {
    json_t *list = json_array();
    for (int i = 0; i < sentences->count; i++)
        json_array_append_new(list, words_sentence_value(&sentences->items[i]));
    return list;
}

static void add_notes(json_t *body, const Sentences *notes) {
    if (!notes->count)
        return;
    json_t *texts = json_array();
    for (int i = 0; i < notes->count; i++)
        json_array_append_new(texts, value_text(words_english(&notes->items[i]).text));
    json_object_set_new(body, "notes", texts);
    json_object_set_new(body, "note_sentences", sentences_value(notes));
}

static void finish(Call *call, int status, json_t *body) {
    add_notes(body, &call->notes);
    call->daemon->under_way--;
    call->reply(call->context, status, body);
    json_decref(body);
    if (call->free_content)
        call->free_content(call->content);
    if (call->runner)
        runner_release(call->runner);
    command_args_free(&call->args);
    sentences_free(&call->notes);
    free(call);
}

void call_answer(Call *call, json_t *body) {
    finish(call, ANSWER_OK, body);
}

void call_tell_with(Call *call, const Sentences *message, json_t *body) {
    Buffer text = {0};
    for (int i = 0; i < message->count; i++) {
        buffer_add(&text, i ? " " : "");
        words_add(&text, ENGLISH, &message->items[i]);
    }
    json_object_set_new(body, "message", value_text(buffer_text(&text)));
    json_object_set_new(body, "message_sentences", sentences_value(message));
    buffer_free(&text);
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
