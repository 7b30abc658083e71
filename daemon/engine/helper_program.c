#include "engine/helper_program.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/buffer.h"
#include "arbiter/support/memory.h"

enum { PATIENCE_MS = 10 * 60 * 1000, MAX_OUTPUT = 4096 };

typedef struct {
    Buffer output;
    KeeperReport ending;
    bool has_ended;
} HelperRun;

static void on_output(void *context, const char *bytes, size_t length) {
    HelperRun *run = context;
    if (run->output.length < MAX_OUTPUT)
        buffer_add_bytes(&run->output, bytes, length);
}

static void on_ended(void *context, const KeeperReport *ending) {
    HelperRun *run = context;
    run->ending = *ending;
    run->has_ended = true;
}

static bool went_well(const KeeperReport *ending, Error *error) {
    if (ending->cause == EXIT_CAUSE_EXITED && ending->status == 0)
        return true;
    char *said = process_last_errors(ending);
    error_set(error, ERROR_INPUT, "as-written", ARG_TEXT("text", said));
    if (!said)
        process_describe_ending(ending, &error->sentence);
    free(said);
    return false;
}

char *helper_program_run(const Launch *launch, Error *error) {
    static const ProcessListener listener = {.output = on_output, .ended = on_ended};
    HelperRun run = {0};
    Loop *loop = loop_new(error);
    Process *process = loop ? process_start(loop, launch, &listener, &run, error) : NULL;
    if (process)
        process_end(process, PATIENCE_MS);
    while (process && !run.has_ended)
        loop_step(loop);
    loop_free(loop);
    const char *output = buffer_text(&run.output);
    char *line = process && went_well(&run.ending, error)
                     ? mem_format("%.*s", (int)strcspn(output, "\n"), output)
                     : NULL;
    buffer_free(&run.output);
    return line;
}
