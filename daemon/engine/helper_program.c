#include "engine/helper_program.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/buffer.h"
#include "arbiter/support/memory.h"

enum { PATIENCE_MS = 10 * 60 * 1000, MAX_OUTPUT = 8192, BETWEEN_LOOKS_MS = 50 };

typedef struct {
    HelperLimits limits;
    Process *process; /* null once it has ended */
    Alarm next_look;
    Buffer start, end; /* of its output, each up to half of the limit */
    bool is_cut;
    KeeperReport *ending;
} HelperRun;

static void on_output(void *context, const char *bytes, size_t length) {
    HelperRun *run = context;
    size_t half = run->limits.max_output / 2, room = half - run->start.length;
    size_t taken = length < room ? length : room;
    buffer_add_bytes(&run->start, bytes, taken);
    buffer_add_bytes(&run->end, bytes + taken, length - taken);
    if (run->end.length > half) {
        memmove(run->end.data, run->end.data + run->end.length - half, half + 1);
        run->end.length = half;
        run->is_cut = true;
    }
}

static void on_ended(void *context, const KeeperReport *ending) {
    HelperRun *run = context;
    *run->ending = *ending;
    run->process = NULL;
    alarm_cancel(&run->next_look);
}

static void look_for_cancel(void *context) {
    HelperRun *run = context;
    if (atomic_load(run->limits.is_cancelled))
        process_end(run->process, 0);
    else
        alarm_set_after(&run->next_look, BETWEEN_LOOKS_MS);
}

static void wait_for_end(HelperRun *run, Loop *loop) {
    process_end(run->process, run->limits.patience_ms);
    run->next_look = alarm_new(loop_timeline(loop), look_for_cancel, run);
    if (run->limits.is_cancelled)
        look_for_cancel(run);
    while (run->process)
        loop_step(loop);
}

bool helper_program_watch(const Launch *launch, HelperLimits limits, Buffer *output,
                          KeeperReport *ending, Error *error) {
    static const ProcessListener listener = {.output = on_output, .ended = on_ended};
    HelperRun run = {.limits = limits, .ending = ending};
    Loop *loop = loop_new(error);
    bool started = loop && (run.process = process_start(loop, launch, &listener, &run, error));
    if (started)
        wait_for_end(&run, loop);
    loop_free(loop);
    buffer_add_bytes(output, buffer_text(&run.start), run.start.length);
    buffer_add(output, run.is_cut ? "\n[...]\n" : "");
    buffer_add_bytes(output, buffer_text(&run.end), run.end.length);
    buffer_free(&run.start);
    buffer_free(&run.end);
    return started;
}

bool helper_program_went_well(const KeeperReport *ending, Error *error) {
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
    Buffer output = {0};
    KeeperReport ending;
    bool succeeded = helper_program_watch(launch, (HelperLimits){PATIENCE_MS, MAX_OUTPUT, NULL},
                                          &output, &ending, error) &&
                     helper_program_went_well(&ending, error);
    const char *text = buffer_text(&output);
    char *line = succeeded ? mem_format("%.*s", (int)strcspn(text, "\n"), text) : NULL;
    buffer_free(&output);
    return line;
}
