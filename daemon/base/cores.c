#include "base/cores.h"

#include <unistd.h>

/* Those of the main thread, which is never pinned. */
static cpu_set_t allowed_cores(void) {
    cpu_set_t cores;
    if (sched_getaffinity(getpid(), sizeof cores, &cores) != 0) {
        CPU_ZERO(&cores);
        CPU_SET(0, &cores);
    }
    return cores;
}

int cores_count(void) {
    cpu_set_t cores = allowed_cores();
    return CPU_COUNT(&cores);
}

cpu_set_t cores_share(int index, int parts) {
    cpu_set_t allowed = allowed_cores(), share;
    int count = CPU_COUNT(&allowed);
    int each = parts < count ? count / parts : 1;
    int first = index * each % count;
    CPU_ZERO(&share);
    int seen = 0;
    for (size_t core = 0; core < CPU_SETSIZE; core++) {
        if (!CPU_ISSET(core, &allowed))
            continue;
        if (seen >= first && seen < first + each)
            CPU_SET(core, &share);
        seen++;
    }
    return share;
}
