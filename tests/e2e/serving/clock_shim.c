/* Loaded with LD_PRELOAD, it holds the monotonic clock still while the file "frozen" exists. */
#include <dlfcn.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static _Thread_local struct timespec last;

__attribute__((constructor)) static void stay_in_this_process(void) {
    unsetenv("LD_PRELOAD");
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's are reserved */
int clock_gettime(clockid_t clock, struct timespec *now) {
    __typeof__(clock_gettime) *real =
        (__typeof__(clock_gettime) *)dlsym(RTLD_NEXT, "clock_gettime");
    if (clock != CLOCK_MONOTONIC)
        return real(clock, now);
    if (!last.tv_sec || access("frozen", F_OK) != 0)
        real(clock, &last);
    *now = last;
    return 0;
}
