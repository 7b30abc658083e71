#include "engine/brain.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "arbiter/support/memory.h"
#include "base/text.h"
#include "engine/request.h"

enum { END_PATIENCE_MS = 500 };

static const BrainListener nobody;

static void write_with_crlf(Brain *brain) {
    Buffer lines = {0};
    for (const char *c = brain->request.data; *c; c++) {
        if (*c == '\n')
            buffer_add_char(&lines, '\r');
        buffer_add_char(&lines, *c);
    }
    process_write(brain->process, lines.data, lines.length);
    buffer_free(&lines);
}

static void send_request(Brain *brain) {
    transcript_add(&brain->transcript, SAID_TO_ENGINE, brain->request.data, brain->request.length);
    if (brain->engine->settings->line_end == LINE_END_CRLF)
        write_with_crlf(brain);
    else
        process_write(brain->process, brain->request.data, brain->request.length);
    buffer_clear(&brain->request);
}

static void put_request(Brain *brain) {
    buffer_clear(&brain->objection);
    buffer_clear(&brain->message);
    if (brain->listener->asking)
        brain->listener->asking(brain->context);
    send_request(brain);
}

static void resume(Brain *brain) {
    if (brain->is_suspended)
        process_command(brain->process, KEEPER_RESUME);
    brain->is_suspended = false;
}

void brain_ask(Brain *brain, Await awaited) {
    brain->awaited = awaited;
    brain->is_resuming |= brain->is_suspended;
    if (brain->is_resuming)
        resume(brain);
    else
        put_request(brain);
}

static void on_resumed(void *context) {
    Brain *brain = context;
    if (!brain->is_resuming)
        return;
    process_drain(brain->process); /* what it wrote before this request is no answer to it */
    brain->is_resuming = false;
    put_request(brain);
    if (!brain->awaited)
        brain_rest(brain);
}

void brain_suspend(Brain *brain) {
    brain->is_suspended = true;
    process_command(brain->process, KEEPER_SUSPEND);
}

void brain_rest(Brain *brain) {
    if (brain->engine->settings->suspend && !brain->is_resuming)
        brain_suspend(brain);
}

static bool is_answer(Await awaited, const Reply *reply) {
    switch (awaited) {
    case AWAIT_OK:
        return reply->kind == REPLY_OK;
    case AWAIT_TEXT:
        return reply->kind == REPLY_CHATTER && strncmp(reply->rest, "DEBUG", 5) != 0;
    case AWAIT_MOVE:
        return reply->kind == REPLY_POINTS && reply->count == 1;
    case AWAIT_OPENING:
        return reply->kind == REPLY_POINTS || reply->kind == REPLY_SWAP;
    default:
        return false;
    }
}

static void keep_message(Brain *brain, const Reply *reply) {
    buffer_clear(&brain->message);
    text_add_printable(&brain->message, reply->rest, strlen(reply->rest));
}

static void note_aside(Brain *brain, Line line, const Reply *reply) {
    transcript_add(&brain->transcript, SAID_CHATTER, line.text, line.length);
    if (brain->is_resuming || !brain->awaited)
        return;
    if (reply->kind == REPLY_MESSAGE && brain->engine->settings->messages) {
        keep_message(brain, reply);
    } else if (reply->kind == REPLY_SUGGEST && brain->awaited == AWAIT_MOVE) {
        request_play(&brain->request, reply->points[0]);
        send_request(brain);
    } else if (reply->kind == REPLY_OBJECTION && !brain->objection.length) {
        text_add_printable(&brain->objection, line.text, line.length);
        if (brain->listener->objected)
            brain->listener->objected(brain->context);
    }
}

/* The answer is passed on last, so that what follows it is never taken for the next one. */
static void on_output(void *context, const char *bytes, size_t length) {
    Brain *brain = context;
    bool was_answered = false;
    Reply answer;
    Line line;
    for (const char *end = bytes + length; lines_next(&brain->lines, &bytes, end, &line);) {
        Reply reply = reply_parse(line);
        if (brain->is_resuming || !is_answer(brain->awaited, &reply)) {
            note_aside(brain, line, &reply);
            continue;
        }
        transcript_add(&brain->transcript, SAID_ANSWER, line.text, line.length);
        if (brain->awaited == AWAIT_TEXT)
            keep_message(brain, &reply);
        brain->has_moved |= brain->awaited == AWAIT_MOVE || brain->awaited == AWAIT_OPENING;
        was_answered = true;
        brain->awaited = AWAIT_NOTHING;
        answer = reply;
    }
    if (!was_answered)
        return;
    loop_note_answer(brain->loop);
    if (brain->listener->answered)
        brain->listener->answered(brain->context, &answer);
}

static void on_measured(void *context, Usage usage) {
    Brain *brain = context;
    if (brain->listener->measured)
        brain->listener->measured(brain->context, usage);
}

static void on_ended(void *context, const KeeperNews *ending) {
    Brain *brain = context;
    /* A line that was cut short may read as another move, so it is evidence but no answer. */
    if (brain->lines.length)
        transcript_add(&brain->transcript, SAID_CHATTER, brain->lines.text, brain->lines.length);
    atomic_store(&brain->engine->peak_memory, ending->usage.peak_memory);
    if (brain->listener->ended)
        brain->listener->ended(brain->context, ending);
    transcript_free(&brain->transcript);
    buffer_free(&brain->request);
    buffer_free(&brain->objection);
    buffer_free(&brain->message);
    free(brain);
}

Brain *brain_start(Loop *loop, Engine *engine, Placement placement, Error *error) {
    static const ProcessListener listener = {on_output, on_resumed, on_measured, on_ended};
    Launch launch = {.directory = engine->directory,
                     .program = engine->words[0],
                     .words = engine->words,
                     .variables = engine->variables,
                     .memory_limit = engine_memory_limit(engine),
                     .wine_folder = engine->wine_folder,
                     .has_warden = engine->settings->sandbox,
                     .placement = placement};
    if (!engine_is_unchanged(engine, error))
        return NULL;
    Brain *brain = mem_new(1, sizeof *brain);
    brain->loop = loop;
    brain->engine = engine;
    brain->listener = &nobody;
    brain->transcript.log_limit = engine->settings->log ? (size_t)engine->settings->output : 0;
    transcript_restart(&brain->transcript);
    brain->process = process_start(loop, &launch, &listener, brain, error);
    if (brain->process)
        return brain;
    free(brain);
    return NULL;
}

void brain_listen(Brain *brain, const BrainListener *listener, void *context) {
    brain->listener = listener ? listener : &nobody;
    brain->context = context;
}

void brain_dismiss(Brain *brain, bool politely) {
    politely = politely && !brain->awaited;
    brain->awaited = AWAIT_NOTHING;
    brain->is_resuming = false;
    if (politely) {
        resume(brain);
        buffer_clear(&brain->request);
        if (brain->has_moved)
            request_time_left(&brain->request, UNLIMITED_TIME);
        buffer_add(&brain->request, "END\n");
        send_request(brain);
    }
    process_end(brain->process, politely ? END_PATIENCE_MS : 0);
}

char *brain_describe_ending(const KeeperNews *ending) {
    switch (ending->fate) {
    case FATE_NOT_STARTED:
    case FATE_STARVED:
        return brain_error_tail(ending);
    case FATE_KILLED:
        return mem_text("still running; killed by gomokud");
    case FATE_OVER_MEMORY:
        return mem_text("over its memory limit; killed by gomokud");
    case FATE_EXITED:
        if (WIFEXITED(ending->status))
            return mem_format("exit status %d", WEXITSTATUS(ending->status));
        return mem_format("signal %d (%s)", WTERMSIG(ending->status),
                          strsignal(WTERMSIG(ending->status)));
    default:
        return mem_text("its keeper was killed");
    }
}

char *brain_error_tail(const KeeperNews *ending) {
    Buffer tail = {0};
    text_add_lines(&tail, "", ending->tail, (size_t)ending->tail_length);
    if (tail.length)
        tail.data[tail.length - 1] = '\0'; /* the last line end */
    return tail.data;
}
