#include "engine/helper_program.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "engine/session.h"

enum { PATIENCE_MS = 10 * 60 * 1000, MAX_OUTPUT = 4096 };

typedef struct {
    Buffer output;
    KeeperNews ending;
    bool has_ended;
} Errand;

static void on_output(void *context, const char *bytes, size_t length) {
    Errand *errand = context;
    if (errand->output.length < MAX_OUTPUT)
        buffer_add_bytes(&errand->output, bytes, length);
}

static void on_ended(void *context, const KeeperNews *ending) {
    Errand *errand = context;
    errand->ending = *ending;
    errand->has_ended = true;
}

static bool went_well(const KeeperNews *ending, Error *error) {
    if (ending->fate == EXIT_CAUSE_EXITED && ending->status == 0)
        return true;
    char *words = session_error_tail(ending);
    if (!words)
        words = session_describe_ending(ending);
    error_input(error, "%s", words);
    free(words);
    return false;
}

char *helper_program_run(const Launch *launch, Error *error) {
    static const ProcessListener listener = {.output = on_output, .ended = on_ended};
    Errand errand = {0};
    Loop *loop = loop_new(error);
    Process *process = loop ? process_start(loop, launch, &listener, &errand, error) : NULL;
    if (process)
        process_end(process, PATIENCE_MS);
    while (process && !errand.has_ended)
        loop_step(loop);
    loop_free(loop);
    const char *output = buffer_text(&errand.output);
    char *line = process && went_well(&errand.ending, error)
                     ? mem_format("%.*s", (int)strcspn(output, "\n"), output)
                     : NULL;
    buffer_free(&errand.output);
    return line;
}
