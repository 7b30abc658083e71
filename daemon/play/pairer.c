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
#include "engine/engine.h"
#include "engine/process.h"
#include "words/words.h"

enum { PATIENCE_S = 600, MAX_ANSWER = MIB, SHOWN_BYTES = 600 };

struct Pairer {
    Tournament tournament;
    PairerListener listener;
    char *folder, *request, *answer;
    Process *process;
    Buffer output; /* its start; JaVaFo complains on standard output */
};

static void pairer_free(Pairer *pairer) {
    if (pairer->request) {
        remove(pairer->request);
        remove(pairer->answer);
        rmdir(pairer->folder);
    }
    free(pairer->folder);
    free(pairer->request);
    free(pairer->answer);
    buffer_free(&pairer->output);
    tournament_free(&pairer->tournament);
    free(pairer);
}

static bool make_folder(Pairer *pairer, Error *error) {
    const char *given = getenv("TMPDIR");
    const char *parent = given && given[0] == '/' ? given : "/tmp";
    pairer->folder = path_join(parent, "gomokud-pairing-XXXXXX");
    if (!mkdtemp(pairer->folder))
        return error_system(error, "cannot make a folder in %s: %s", parent, strerror(errno));
    pairer->request = path_join(pairer->folder, "request.trf");
    pairer->answer = path_join(pairer->folder, "answer.txt");
    return true;
}

static bool save(const char *path, const Buffer *text, Error *error) {
    FILE *file = fopen(path, "we");
    bool saved = file && fputs(buffer_text(text), file) >= 0;
    if (file && fclose(file) != 0)
        saved = false;
    return saved || error_system(error, "cannot write %s: %s", path, strerror(errno));
}

static bool write_request(Pairer *pairer, Error *error) {
    Buffer text = {0};
    bool written =
        trf_write_request(&pairer->tournament, swiss_rounds(&pairer->tournament), &text, error) &&
        make_folder(pairer, error) && save(pairer->request, &text, error);
    buffer_free(&text);
    return written;
}

static bool check_ending(const KeeperNews *ending, Error *error) {
    if (ending->fate == EXIT_CAUSE_KILLED)
        return error_input(error, "it had not finished after %d s", PATIENCE_S);
    if (ending->fate == EXIT_CAUSE_NOT_STARTED)
        return error_input(error, "it could not be started");
    if (ending->fate != EXIT_CAUSE_EXITED)
        return error_system(error, "the machine could not run it");
    if (WIFSIGNALED(ending->status))
        return error_input(error, "it was ended by signal %d", WTERMSIG(ending->status));
    return WEXITSTATUS(ending->status) == 0 ||
           error_input(error, "it exited with status %d", WEXITSTATUS(ending->status));
}

static bool read_answer(const Pairer *pairer, Numbers *pairs, Error *error) {
    if (access(pairer->answer, F_OK) != 0)
        return error_input(error, "it wrote no answer");
    char *text = file_read_text(pairer->answer, NULL, MAX_ANSWER, error);
    bool is_sound = text && trf_parse_answer(text, &pairer->tournament, pairs, error);
    free(text);
    return is_sound || error_prefix(error, "its answer cannot be read: ");
}

static void quote_complaint(const Pairer *pairer, const KeeperNews *ending, Error *error) {
    size_t length = ending->tail_length ? (size_t)ending->tail_length : pairer->output.length;
    const char *said = ending->tail_length ? ending->tail : buffer_text(&pairer->output);
    Buffer text = {0};
    buffer_add(&text, words_english(&error->sentence).text);
    for (size_t at = length > SHOWN_BYTES ? length - SHOWN_BYTES : 0; at < length; at++) {
        const char *end = memchr(said + at, '\n', length - at);
        size_t line = end ? (size_t)(end - said) - at : length - at;
        buffer_add(&text, "\n  ");
        text_add_printable(&text, said + at, line);
        at += line;
    }
    error_set(error, error->kind, "uncoded", ARG_TEXT("text", buffer_text(&text)));
    buffer_free(&text);
}

static void on_output(void *context, const char *bytes, size_t length) {
    Pairer *pairer = context;
    size_t room = SHOWN_BYTES - pairer->output.length;
    buffer_add_bytes(&pairer->output, bytes, length < room ? length : room);
}

static void on_ended(void *context, const KeeperNews *ending) {
    Pairer *pairer = context;
    Numbers pairs = {0};
    Error error;
    bool answered = check_ending(ending, &error) && read_answer(pairer, &pairs, &error);
    if (!answered)
        quote_complaint(pairer, ending, &error);
    PairerListener listener = pairer->listener;
    pairer_free(pairer);
    listener.answered(listener.context, &pairs, answered ? NULL : &error);
    numbers_free(&pairs);
}

static Process *launch(Pairer *pairer, Loop *loop, Engine *program, Error *error) {
    static const ProcessListener listener = {.output = on_output, .ended = on_ended};
    texts_add(&program->words, mem_text(pairer->request));
    texts_add(&program->words, mem_text("-p"));
    texts_add(&program->words, mem_text(pairer->answer));
    Launch orders = {.directory = program->directory,
                     .program = program->words[0],
                     .words = program->words,
                     .variables = program->variables};
    return process_start(loop, &orders, &listener, pairer, error);
}

Pairer *pairer_start(Loop *loop, const Config *config, const Tournament *tournament,
                     PairerListener listener, Error *error) {
    Pairer *pairer = mem_new(1, sizeof *pairer);
    *pairer = (Pairer){.tournament = tournament_copy(tournament), .listener = listener};
    PlayerConfig as_engine = {.engine.command = config->pairing_program};
    Engine *program = engine_new(config, &as_engine, error);
    if (program && write_request(pairer, error))
        pairer->process = launch(pairer, loop, program, error);
    engine_free(program);
    if (!pairer->process) {
        pairer_free(pairer);
        return NULL;
    }
    process_end(pairer->process, PATIENCE_S * 1000);
    return pairer;
}

void pairer_cancel(Pairer *pairer) {
    process_end(pairer->process, 0);
}
