#include "engine/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/types.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "arbiter/support/buffer.h"
#include "arbiter/support/memory.h"
#include "base/now.h"
#include "base/text.h"
#include "base/timeline.h"
#include "engine/keeper/messages.h"
#include "engine/keeper_pool.h"

/* What a reused engine has used in each game. The keeper knows, but waking it costs as much as
 * twenty moves of a very fast game. So between its reports, which come at least ten times a second,
 * an engine that is a lone process has its CPU clock read directly. A zeroed Meter is ready for
 * use. */

typedef struct {
    pid_t engine_id; /* as this process sees it; 0 if it is not known */
    bool has_clock, is_alone;
    clockid_t clock;
    Micros reported_at;
    Micros cpu_elsewhere; /* of the tree, but not on that clock */
    int64_t cpu_ms_told, memory;
} Meter;

enum { REPORT_LASTS = 100 * MICROS_PER_MILLI };

/* As recv() on the keeper's socket. The engine's own greeting shows the meter whose clock to read.
 * The kernel gives the sender's id as this process sees it, outside the engine's namespace. */
static ssize_t meter_receive(Meter *meter, int control, KeeperReport *report) {
    union {
        struct cmsghdr header;
        char room[CMSG_SPACE(sizeof(struct ucred))];
    } extra;
    struct msghdr message = {.msg_iov = &(struct iovec){report, sizeof *report},
                             .msg_iovlen = 1,
                             .msg_control = &extra,
                             .msg_controllen = sizeof extra};
    ssize_t length = recvmsg(control, &message, MSG_DONTWAIT);
    if (length > 0 && report->kind == KEEPER_STARTED && CMSG_FIRSTHDR(&message)) {
        struct ucred sender;
        memcpy(&sender, CMSG_DATA(&extra.header), sizeof sender);
        meter->engine_id = sender.pid;
        meter->has_clock = sender.pid > 0 && clock_getcpuclockid(sender.pid, &meter->clock) == 0;
    }
    return length;
}

static bool read_clock(const Meter *meter, Micros *used) {
    struct timespec time;
    if (!meter->has_clock || clock_gettime(meter->clock, &time) != 0)
        return false;
    *used = (Micros)time.tv_sec * 1000000 + time.tv_nsec / 1000;
    return true;
}

static Usage usage_since_told(Meter *meter, int64_t cpu_ms) {
    Usage usage = {true, meter->memory,
                   cpu_ms > meter->cpu_ms_told ? cpu_ms - meter->cpu_ms_told : 0};
    meter->cpu_ms_told += usage.cpu_ms;
    return usage;
}

/* This and meter_read() give the usage since the last call of either. */
static Usage meter_take_report(Meter *meter, const KeeperReport *report) {
    Micros own = 0;
    meter->is_alone = report->is_alone && read_clock(meter, &own);
    meter->cpu_elsewhere = report->usage.cpu_ms * MICROS_PER_MILLI - own;
    meter->reported_at = now_monotonic();
    meter->memory = report->usage.peak_memory;
    return usage_since_told(meter, report->usage.cpu_ms);
}

/* False if only the keeper can tell. */
static bool meter_read(Meter *meter, Usage *usage) {
    Micros own;
    if (!meter->is_alone || now_monotonic() - meter->reported_at > REPORT_LASTS ||
        !read_clock(meter, &own))
        return false;
    *usage = usage_since_told(meter, (own + meter->cpu_elsewhere) / MICROS_PER_MILLI);
    return true;
}

/* The process. */

enum {
    QUOTED_BYTES = 2000,
    READ_SIZE = 8192,  /* at one turn of the loop, so that a flood cannot hold up other tables */
    EXIT_WAIT_MS = 500 /* for the exit status of a program that has closed its output */
};

/* Our end of each channel comes first, and the keeper's second. */
typedef struct {
    int input[2], output[2], control[2];
} ChannelPairs;

struct Process {
    const ProcessListener *listener;
    void *context;
    int input, output, control;
    struct event *output_watch, *control_watch;
    Alarm kill_alarm;
    KeeperReport *ending;
    Meter meter;
    uint64_t sandbox_id;
};

void process_prepare_signals(void) {
    signal(SIGPIPE, SIG_IGN);
    /* Keepers report over their sockets, so the kernel may reap them. */
    signal(SIGCHLD, SIG_IGN);
}

static void close_once(int *descriptor) {
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

static void close_ends(ChannelPairs *channels, int end) {
    close_once(&channels->input[end]);
    close_once(&channels->output[end]);
    close_once(&channels->control[end]);
}

static bool open_channels(ChannelPairs *channels) {
    int input[2];
    *channels = (ChannelPairs){{-1, -1}, {-1, -1}, {-1, -1}};
    if (pipe2(input, O_CLOEXEC) != 0)
        return false;
    channels->input[0] = input[1];
    channels->input[1] = input[0];
    return pipe2(channels->output, O_CLOEXEC) == 0 &&
           socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, channels->control) == 0 &&
           setsockopt(channels->control[0], SOL_SOCKET, SO_PASSCRED, &(int){1}, sizeof(int)) == 0 &&
           fcntl(channels->input[0], F_SETFL, O_NONBLOCK) == 0 &&
           fcntl(channels->output[0], F_SETFL, O_NONBLOCK) == 0;
}

/* Returns the number of bytes delivered. */
static ssize_t read_output(Process *process) {
    char bytes[READ_SIZE];
    ssize_t length = read(process->output, bytes, sizeof bytes);
    if (length > 0) {
        process->listener->output(process->context, bytes, (size_t)length);
    } else if (length == 0) {
        event_del(process->output_watch);
        process_end(process, EXIT_WAIT_MS);
    }
    return length;
}

static void on_output(evutil_socket_t output, short what, void *context) {
    (void)output, (void)what;
    read_output(context);
}

void process_drain(Process *process) {
    int waiting = 0;
    ioctl(process->output, FIONREAD, &waiting);
    for (ssize_t length; waiting > 0 && (length = read_output(process)) > 0;)
        waiting -= (int)length;
}

static void finish(Process *process) {
    process_drain(process);
    event_free(process->control_watch);
    if (process->ending && process->ending->stays) {
        keeper_pool_put(process->control, process->sandbox_id, process->meter.engine_id);
        process->control = -1;
    }
    process->listener->ended(process->context, process->ending
                                                   ? process->ending
                                                   : &(KeeperReport){.kind = KEEPER_ENDED});
    alarm_cancel(&process->kill_alarm);
    event_free(process->output_watch);
    close_once(&process->input);
    close_once(&process->output);
    close_once(&process->control);
    free(process->ending);
    free(process);
}

/* A keeper that does not stay is waited for, since it holds a Wine prefix to its end. */
static void keep_ending(Process *process, KeeperReport report) {
    report.usage = meter_take_report(&process->meter, &report);
    process->ending = mem_copy(&report, sizeof report);
    if (report.stays)
        finish(process);
}

static void on_control(evutil_socket_t control, short what, void *context) {
    (void)what;
    Process *process = context;
    KeeperReport report;
    ssize_t length = meter_receive(&process->meter, control, &report);
    /* A reset only says that the keeper left a command unread; its last report is still to come. */
    if (length < 0 && (errno == EAGAIN || errno == EINTR || errno == ECONNRESET))
        return;
    if (length <= 0)
        finish(process);
    else if (report.kind == KEEPER_RESUMED)
        process->listener->resumed(process->context);
    else if (report.kind == KEEPER_MEASURED)
        process->listener->measured(process->context, meter_take_report(&process->meter, &report));
    else if (report.kind == KEEPER_BUSY || report.kind == KEEPER_IDLE)
        process->listener->looked(process->context, report.kind == KEEPER_IDLE);
    else if (report.kind == KEEPER_ENDED)
        keep_ending(process, report);
}

static void kill_tree(void *context) {
    process_command(context, KEEPER_KILL);
}

Process *process_start(Loop *loop, const Launch *launch, const ProcessListener *listener,
                       void *context, Error *error) {
    ChannelPairs channels;
    if (!open_channels(&channels) ||
        !keeper_pool_order(
            launch, (Channels){channels.input[1], channels.output[1], channels.control[1]})) {
        error_set(error, ERROR_SYSTEM, "cannot-start-process", ARG_TEXT("why", strerror(errno)));
        close_ends(&channels, 0);
        close_ends(&channels, 1);
        return NULL;
    }
    close_ends(&channels, 1);
    Process *process = mem_new(1, sizeof *process);
    *process = (Process){
        .listener = listener,
        .context = context,
        .sandbox_id = launch->sandbox.id,
        .input = channels.input[0],
        .output = channels.output[0],
        .control = channels.control[0],
        .output_watch = loop_watch(loop, channels.output[0], on_output, process),
        .control_watch = loop_watch(loop, channels.control[0], on_control, process),
        .kill_alarm = alarm_new(loop_timeline(loop), kill_tree, process),
    };
    return process;
}

void process_write(Process *process, const char *bytes, size_t length) {
    if (process->input >= 0 && write(process->input, bytes, length) < 0 && errno == EPIPE)
        close_once(&process->input);
}

void process_command(Process *process, KeeperCommand command) {
    uint8_t byte = (uint8_t)command;
    send(process->control, &byte, 1, MSG_DONTWAIT | MSG_NOSIGNAL);
}

bool process_measure(Process *process, Usage *usage) {
    if (meter_read(&process->meter, usage))
        return true;
    process_command(process, KEEPER_MEASURE);
    return false;
}

void process_end(Process *process, int patience_ms) {
    if (patience_ms == 0) {
        kill_tree(process);
        return;
    }
    close_once(&process->input);
    if (!process->kill_alarm.is_set)
        alarm_set_after(&process->kill_alarm, patience_ms);
}

static bool has_explanation(const KeeperReport *ending) {
    return ending->cause == EXIT_CAUSE_NOT_STARTED || ending->cause == EXIT_CAUSE_STARVED;
}

void process_describe_ending(const KeeperReport *ending, Sentence *description) {
    int status = ending->status;
    if (has_explanation(ending)) {
        description->length = (size_t)ending->tail_length;
        memcpy(description->packed, ending->tail, description->length);
    } else if (ending->cause == EXIT_CAUSE_KILLED) {
        sentence_set(description, "ending-killed");
    } else if (ending->cause == EXIT_CAUSE_OVER_MEMORY) {
        sentence_set(description, "ending-over-memory");
    } else if (ending->cause == EXIT_CAUSE_OVER_DISK) {
        sentence_set(description, "ending-over-disk");
    } else if (ending->cause == EXIT_CAUSE_OVER_PROCESSES) {
        sentence_set(description, "ending-over-processes");
    } else if (ending->cause != EXIT_CAUSE_EXITED) {
        sentence_set(description, "ending-unknown");
    } else if (WIFEXITED(status)) {
        sentence_set(description, "ending-exit", ARG_NUMBER("status", WEXITSTATUS(status)));
    } else {
        sentence_set(description, "ending-signal", ARG_NUMBER("signal", WTERMSIG(status)),
                     ARG_TEXT("name", strsignal(WTERMSIG(status))));
    }
}

char *process_error_tail(const KeeperReport *ending) {
    Buffer tail = {0};
    if (!has_explanation(ending))
        text_add_lines(&tail, "", ending->tail, (size_t)ending->tail_length);
    if (tail.length)
        tail.data[tail.length - 1] = '\0'; /* the last line end */
    return tail.data;
}

char *process_last_errors(const KeeperReport *ending) {
    char *tail = process_error_tail(ending);
    if (!tail || strlen(tail) <= QUOTED_BYTES)
        return tail;
    const char *start = tail + strlen(tail) - QUOTED_BYTES;
    while ((*start & 0xc0) == 0x80) /* within a character */
        start++;
    char *last = mem_text(start);
    free(tail);
    return last;
}
