#include "base/now.h"

#include <time.h>

static Micros read_clock(clockid_t id) {
    struct timespec time;
    clock_gettime(id, &time);
    return (Micros)time.tv_sec * 1000000 + time.tv_nsec / 1000;
}

Micros now_monotonic(void) {
    return read_clock(CLOCK_MONOTONIC);
}

int64_t now_date(void) {
    return read_clock(CLOCK_REALTIME) / MICROS_PER_MILLI;
}

Date date_of_moment(int64_t moment) {
    time_t seconds = moment / 1000;
    struct tm day;
    if (!moment || !localtime_r(&seconds, &day))
        return 0;
    return date_make(day.tm_year + 1900, day.tm_mon + 1, day.tm_mday);
}
