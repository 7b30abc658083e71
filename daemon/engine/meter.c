#include "engine/meter.h"

#include <string.h>
#include <sys/socket.h>
#include <time.h>

#include "base/now.h"

enum { REPORT_LASTS = 100 * MICROS_PER_MILLI };

/* The kernel gives the sender's id as this process sees it, outside the engine's namespace. */
ssize_t meter_receive(Meter *meter, int control, KeeperReport *report) {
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

Usage meter_take_report(Meter *meter, const KeeperReport *report) {
    Micros own = 0;
    meter->is_alone = report->is_alone && read_clock(meter, &own);
    meter->cpu_elsewhere = report->usage.cpu_ms * MICROS_PER_MILLI - own;
    meter->reported_at = now_monotonic();
    meter->memory = report->usage.peak_memory;
    return usage_since_told(meter, report->usage.cpu_ms);
}

bool meter_read(Meter *meter, Usage *usage) {
    Micros own;
    if (!meter->is_alone || now_monotonic() - meter->reported_at > REPORT_LASTS ||
        !read_clock(meter, &own))
        return false;
    *usage = usage_since_told(meter, (own + meter->cpu_elsewhere) / MICROS_PER_MILLI);
    return true;
}
