#include "base/cores.h"

#include <unistd.h>

/* Those of the main thread, which is never pinned. */
cpu_set_t cores_all(void) {
    cpu_set_t cores;
    if (sched_getaffinity(getpid(), sizeof cores, &cores) != 0) {
        CPU_ZERO(&cores);
        CPU_SET(0, &cores);
    }
    return cores;
}

int cores_count(void) {
    cpu_set_t cores = cores_all();
    return CPU_COUNT(&cores);
}

cpu_set_t cores_range(int first, int count) {
    cpu_set_t all = cores_all(), range;
    int total = CPU_COUNT(&all), seen = 0;
    CPU_ZERO(&range);
    for (size_t core = 0; core < CPU_SETSIZE; core++)
        if (CPU_ISSET(core, &all) && (seen++ + total - first % total) % total < count)
            CPU_SET(core, &range);
    return range;
}
