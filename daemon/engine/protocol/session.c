#include "engine/protocol/session.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "base/text.h"
#include "engine/protocol/request.h"
#include "engine/protocol/search_report.h"

enum { END_PATIENCE_MS = 500, BETWEEN_LOOKS_MS = 4, MOST_MESSAGE_BYTES = 64 << 10 };

static const SessionListener nobody;

static void write_with_crlf(EngineSession *session) {
    Buffer lines = {0};
    for (const char *c = session->request.data; *c; c++) {
        if (*c == '\n')
            buffer_add_char(&lines, '\r');
        buffer_add_char(&lines, *c);
    }
    process_write(session->process, lines.data, lines.length);
    buffer_free(&lines);
}

static void send_request(EngineSession *session) {
    transcript_add(&session->transcript, SAID_TO_ENGINE, session->request.data,
                   session->request.length);
    if (session->engine->settings->line_end == LINE_END_CRLF)
        write_with_crlf(session);
    else
        process_write(session->process, session->request.data, session->request.length);
    buffer_clear(&session->request);
}

static void look(void *context) {
    EngineSession *session = context;
    process_command(session->process, KEEPER_LOOK);
}

static void on_looked(void *context, bool is_idle) {
    EngineSession *session = context;
    if (session->awaited != AWAIT_IDLE)
        return;
    if (!is_idle) {
        alarm_set_after(&session->next_look, BETWEEN_LOOKS_MS);
        return;
    }
    process_drain(session->process); /* what it wrote meanwhile is no answer to the next request */
    session->awaited = AWAIT_NOTHING;
    if (session->listener->answered)
        session->listener->answered(session->context, &(Reply){.kind = REPLY_OK});
}

static void put_request(EngineSession *session) {
    session->has_complained = false;
    buffer_clear(&session->objection);
    buffer_clear(&session->message);
    session->evaluation = (Evaluation){0};
    if (session->listener->asking)
        session->listener->asking(session->context);
    send_request(session);
    if (session->awaited == AWAIT_IDLE)
        look(session);
}

static void resume(EngineSession *session) {
    if (session->is_suspended)
        process_command(session->process, KEEPER_RESUME);
    session->is_suspended = false;
}

void session_ask(EngineSession *session, Await awaited) {
    session->awaited = awaited;
    session->is_resuming |= session->is_suspended;
    if (session->is_resuming)
        resume(session);
    else
        put_request(session);
}

void session_ask_to_set_up(EngineSession *session) {
    bool answers = session->engine->set_up_sign == SET_UP_BY_ABOUT;
    if (answers)
        buffer_add(&session->request, "ABOUT\n");
    session_ask(session, answers ? AWAIT_ABOUT : AWAIT_IDLE);
}

void session_stop_waiting(EngineSession *session) {
    session->awaited = AWAIT_NOTHING;
}

static void on_resumed(void *context) {
    EngineSession *session = context;
    if (!session->is_resuming)
        return;
    process_drain(session->process); /* what it wrote before this request is no answer to it */
    session->is_resuming = false;
    put_request(session);
    if (!session->awaited)
        session_rest(session);
}

void session_suspend(EngineSession *session) {
    session->is_suspended = true;
    process_command(session->process, KEEPER_SUSPEND);
}

void session_rest(EngineSession *session) {
    if (session->engine->settings->suspend && !session->is_resuming)
        session_suspend(session);
}

static void keep_text(Buffer *kept, const char *text, size_t length) {
    buffer_clear(kept);
    text_add_printable(kept, text, length);
}

/* A banner that it prints while it sets itself up must not pass for that answer. */
static bool is_its_about(const EngineSession *session, const Reply *reply) {
    Buffer text = {0};
    keep_text(&text, reply->rest, strlen(reply->rest));
    bool is_same = strcmp(buffer_text(&text), session->engine->about) == 0;
    buffer_free(&text);
    return is_same;
}

static bool is_answer(const EngineSession *session, const Reply *reply) {
    switch (session->awaited) {
    case AWAIT_OK:
        return reply->kind == REPLY_OK;
    case AWAIT_TEXT:
        return reply->kind == REPLY_CHATTER && strncmp(reply->rest, "DEBUG", 5) != 0;
    case AWAIT_ABOUT:
        return reply->kind == REPLY_CHATTER && is_its_about(session, reply);
    case AWAIT_MOVE:
        return reply->kind == REPLY_POINTS && reply->count == 1;
    case AWAIT_OPENING:
        return reply->kind == REPLY_POINTS || reply->kind == REPLY_SWAP;
    default:
        return false;
    }
}

static void keep_message(EngineSession *session, const Reply *reply) {
    keep_text(&session->message, reply->rest, strlen(reply->rest));
}

static void add_message(EngineSession *session, const Reply *reply) {
    if (session->message.length >= MOST_MESSAGE_BYTES)
        return;
    if (session->message.length)
        buffer_add_char(&session->message, '\n');
    text_add_printable(&session->message, reply->rest, strlen(reply->rest));
}

static void note_message(EngineSession *session, const Reply *reply) {
    Evaluation said = search_report_read(reply->rest);
    if (said.is_given)
        session->evaluation = said;
    if (session->engine->settings->all_messages)
        add_message(session, reply);
    else if (session->engine->settings->messages)
        keep_message(session, reply);
}

static void note_aside(EngineSession *session, Line line, const Reply *reply) {
    transcript_add(&session->transcript, SAID_CHATTER, line.text, line.length);
    if (reply->is_error) {
        keep_text(&session->complaint, line.text, line.length);
        session->has_complained = true;
    }
    if (session->is_resuming || !session->awaited)
        return;
    if (reply->kind == REPLY_MESSAGE) {
        note_message(session, reply);
    } else if (reply->kind == REPLY_SUGGEST && session->awaited == AWAIT_MOVE) {
        request_play(&session->request, reply->points[0]);
        send_request(session);
    } else if (reply->kind == REPLY_OBJECTION && !session->objection.length) {
        text_add_printable(&session->objection, line.text, line.length);
        if (session->listener->objected)
            session->listener->objected(session->context);
    }
}

/* The answer is passed on last, so that what follows it is never taken for the next one. */
static void on_output(void *context, const char *bytes, size_t length) {
    EngineSession *session = context;
    bool was_answered = false;
    Reply answer;
    Line line;
    for (const char *end = bytes + length; lines_next(&session->lines, &bytes, end, &line);) {
        Reply reply = reply_parse(line);
        if (session->is_resuming || !is_answer(session, &reply)) {
            note_aside(session, line, &reply);
            continue;
        }
        transcript_add(&session->transcript, SAID_ANSWER, line.text, line.length);
        if (session->awaited == AWAIT_TEXT)
            keep_message(session, &reply);
        session->has_moved |= session->awaited == AWAIT_MOVE || session->awaited == AWAIT_OPENING;
        was_answered = true;
        session->awaited = AWAIT_NOTHING;
        answer = reply;
    }
    if (!was_answered)
        return;
    loop_note_answer(session->loop);
    if (session->listener->answered)
        session->listener->answered(session->context, &answer);
}

static void on_measured(void *context, Usage usage) {
    EngineSession *session = context;
    if (session->listener->measured)
        session->listener->measured(session->context, usage);
}

static void warn_once_without_namespace(const Engine *engine, const KeeperReport *ending) {
    static atomic_flag was_said = ATOMIC_FLAG_INIT;
    if (ending->cause != EXIT_CAUSE_UNKNOWN && !ending->has_namespace && !engine->sandbox.is_on &&
        !atomic_flag_test_and_set(&was_said))
        log_say("no-pid-namespace", ARG_TEXT("engine", engine->name));
}

static void on_ended(void *context, const KeeperReport *ending) {
    EngineSession *session = context;
    warn_once_without_namespace(session->engine, ending);
    /* A line that was cut short may read as another move, so it is evidence but no answer. */
    if (session->lines.length)
        transcript_add(&session->transcript, SAID_CHATTER, session->lines.text,
                       session->lines.length);
    atomic_store(&session->engine->peak_memory, ending->usage.peak_memory);
    if (session->listener->ended)
        session->listener->ended(session->context, ending);
    alarm_cancel(&session->next_look);
    transcript_free(&session->transcript);
    buffer_free(&session->complaint);
    buffer_free(&session->request);
    buffer_free(&session->objection);
    buffer_free(&session->message);
    engine_free(session->engine);
    free(session);
}

EngineSession *session_start(Loop *loop, Engine *engine, Placement placement, Error *error) {
    static const ProcessListener listener = {on_output, on_resumed, on_measured, on_ended,
                                             on_looked};
    Launch launch = {.directory = engine->directory,
                     .program = engine->words[0],
                     .words = engine->words,
                     .variables = engine->variables,
                     .memory_limit = engine_memory_limit(engine),
                     .wine_folder = engine->wine_folder,
                     .private_folder = engine->private_folder,
                     .sandbox = engine->sandbox,
                     .placement = placement};
    if (!engine_is_unchanged(engine, error))
        return NULL;
    EngineSession *session = mem_new(1, sizeof *session);
    session->loop = loop;
    session->engine = engine_share(engine);
    session->listener = &nobody;
    session->next_look = alarm_new(loop_timeline(loop), look, session);
    session->transcript.log_limit = engine->settings->log ? (size_t)engine->settings->output : 0;
    transcript_restart(&session->transcript);
    session->process = process_start(loop, &launch, &listener, session, error);
    if (session->process)
        return session;
    engine_free(engine);
    free(session);
    return NULL;
}

void session_listen(EngineSession *session, const SessionListener *listener, void *context) {
    session->listener = listener ? listener : &nobody;
    session->context = context;
}

void session_dismiss(EngineSession *session, bool politely) {
    politely = politely && !session->awaited;
    session->awaited = AWAIT_NOTHING;
    session->is_resuming = false;
    if (politely) {
        resume(session);
        buffer_clear(&session->request);
        if (session->has_moved)
            request_time_left(&session->request, UNLIMITED_TIME);
        buffer_add(&session->request, "END\n");
        send_request(session);
    }
    process_end(session->process, politely ? END_PATIENCE_MS : 0);
}
