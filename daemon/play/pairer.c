#include "play/pairer.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "arbiter/notation/trf/trf.h"
#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "arbiter/tournament/swiss/swiss.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "base/worker.h"
#include "engine/engine.h"
#include "engine/process.h"

enum { PATIENCE_S = 600, MAX_ANSWER = MIB, SHOWN_BYTES = 600 };

struct Pairer {
    Loop *loop;
    const Config *config;
    Tournament *tournament;
    Callback callback;
    Engine *program;
    char *folder, *request, *answer;
    Process *process; /* while it runs */
    bool is_cancelled;
    Buffer output; /* its start; JaVaFo complains on standard output */
    KeeperReport ending;
};

static void finish(void *content, const Error *failure) {
    Pairer *pairer = content;
    Callback callback = pairer->callback;
    if (pairer->request) {
        remove(pairer->request);
        remove(pairer->answer);
        rmdir(pairer->folder);
    }
    free(pairer->folder);
    free(pairer->request);
    free(pairer->answer);
    buffer_free(&pairer->output);
    engine_free(pairer->program);
    free(pairer);
    call_back(callback, failure);
}

static bool make_folder(Pairer *pairer, Error *error) {
    const char *given = getenv("TMPDIR");
    const char *parent = given && given[0] == '/' ? given : "/tmp";
    pairer->folder = path_join(parent, "gomokud-pairing-XXXXXX");
    if (!mkdtemp(pairer->folder))
        return error_set(error, ERROR_SYSTEM, "cannot-make-pairing-folder",
                         ARG_TEXT("path", parent), ARG_TEXT("why", strerror(errno)));
    pairer->request = path_join(pairer->folder, "request.trf");
    pairer->answer = path_join(pairer->folder, "answer.txt");
    return true;
}

static bool save(const char *path, const Buffer *text, Error *error) {
    FILE *file = fopen(path, "we");
    bool saved = file && fputs(buffer_text(text), file) >= 0;
    if (file && fclose(file) != 0)
        saved = false;
    return saved || error_set(error, ERROR_SYSTEM, "cannot-write-file", ARG_TEXT("path", path),
                              ARG_TEXT("why", strerror(errno)));
}

static bool prepare(void *content, Error *error) {
    Pairer *pairer = content;
    PlayerConfig as_engine = {.engine.command = pairer->config->pairing_program};
    pairer->program = engine_new(pairer->config, &as_engine, error);
    Buffer text = {0};
    bool written =
        pairer->program &&
        trf_write_request(pairer->tournament, swiss_rounds(pairer->tournament), &text, error) &&
        make_folder(pairer, error) && save(pairer->request, &text, error);
    buffer_free(&text);
    return written;
}

static bool check_ending(const KeeperReport *ending, Error *error) {
    if (ending->cause == EXIT_CAUSE_KILLED)
        return error_set(error, ERROR_INPUT, "pairer-too-slow", ARG_NUMBER("seconds", PATIENCE_S));
    if (ending->cause == EXIT_CAUSE_NOT_STARTED)
        return error_set(error, ERROR_INPUT, "pairer-not-started");
    if (ending->cause != EXIT_CAUSE_EXITED)
        return error_set(error, ERROR_SYSTEM, "pairer-machine-fault");
    if (WIFSIGNALED(ending->status))
        return error_set(error, ERROR_INPUT, "pairer-signalled",
                         ARG_NUMBER("signal", WTERMSIG(ending->status)));
    return WEXITSTATUS(ending->status) == 0 ||
           error_set(error, ERROR_INPUT, "pairer-exited",
                     ARG_NUMBER("status", WEXITSTATUS(ending->status)));
}

static bool read_answer(const Pairer *pairer, Numbers *pairs, Error *error) {
    if (access(pairer->answer, F_OK) != 0)
        return error_set(error, ERROR_INPUT, "pairer-no-answer");
    char *text = file_read_text(pairer->answer, NULL, MAX_ANSWER, error);
    bool is_sound = text && trf_parse_answer(text, pairer->tournament, pairs, error);
    free(text);
    return is_sound || error_wrap(error, "pairer-answer-unreadable");
}

static void quote_complaint(const Pairer *pairer, const KeeperReport *ending, Error *error) {
    const char *said = ending->tail_length ? ending->tail : buffer_text(&pairer->output);
    size_t length = ending->tail_length ? (size_t)ending->tail_length : pairer->output.length;
    size_t shown = length < SHOWN_BYTES ? length : SHOWN_BYTES;
    Buffer lines = {0};
    text_add_lines(&lines, "  ", said + length - shown, shown);
    if (lines.length)
        error_wrap(error, "pairer-said", ARG_BYTES("text", lines.data, lines.length - 1));
    buffer_free(&lines);
}

static void explain_failure(const Pairer *pairer, const KeeperReport *ending, Error *error) {
    if (ending->cause != EXIT_CAUSE_NOT_STARTED && ending->cause != EXIT_CAUSE_STARVED) {
        quote_complaint(pairer, ending, error);
        return;
    }
    Sentence why;
    process_describe_ending(ending, &why);
    error_wrap(error, "pairer-failed-because", ARG_SENTENCE("why", &why));
}

static void on_output(void *context, const char *bytes, size_t length) {
    Pairer *pairer = context;
    size_t room = SHOWN_BYTES - pairer->output.length;
    buffer_add_bytes(&pairer->output, bytes, length < room ? length : room);
}

static bool add_round(void *content, Error *error) {
    Pairer *pairer = content;
    Numbers pairs = {0};
    bool has_answered = check_ending(&pairer->ending, error) && read_answer(pairer, &pairs, error);
    if (!has_answered)
        explain_failure(pairer, &pairer->ending, error);
    bool is_added = has_answered && swiss_add_round(pairer->tournament, &pairs, error);
    numbers_free(&pairs);
    return is_added;
}

static void on_ended(void *context, const KeeperReport *ending) {
    Pairer *pairer = context;
    pairer->process = NULL;
    pairer->ending = *ending;
    worker_start(pairer->loop, (Job){add_round, finish, pairer});
}

static Process *launch(Pairer *pairer, Error *error) {
    static const ProcessListener listener = {.output = on_output, .ended = on_ended};
    Engine *program = pairer->program;
    texts_add(&program->words, mem_text(pairer->request));
    texts_add(&program->words, mem_text("-p"));
    texts_add(&program->words, mem_text(pairer->answer));
    Launch command = {.directory = program->directory,
                      .program = program->words[0],
                      .words = program->words,
                      .variables = program->variables};
    return process_start(pairer->loop, &command, &listener, pairer, error);
}

static void on_prepared(void *content, const Error *failure) {
    Pairer *pairer = content;
    Error error;
    if (failure || pairer->is_cancelled) {
        finish(pairer, failure);
        return;
    }
    pairer->process = launch(pairer, &error);
    if (pairer->process)
        process_end(pairer->process, PATIENCE_S * 1000);
    else
        finish(pairer, &error);
}

Pairer *pairer_start(Loop *loop, const Config *config, Tournament *tournament, Callback callback) {
    Pairer *pairer = mem_new(1, sizeof *pairer);
    *pairer = (Pairer){loop, config, tournament, .callback = callback};
    worker_start(loop, (Job){prepare, on_prepared, pairer});
    return pairer;
}

void pairer_cancel(Pairer *pairer) {
    pairer->is_cancelled = true;
    if (pairer->process)
        process_end(pairer->process, 0);
}
