#include "play/table/threads.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "arbiter/game/action.h"
#include "arbiter/support/memory.h"
#include "base/cores.h"
#include "base/log.h"
#include "base/now.h"
#include "base/terminal.h"
#include "base/thread.h"

struct TableThread {
    Loop *loop; /* null until it is needed */
    const Loop *main;
    pthread_t thread;
    int engine_tables; /* the main loop's to count */
    Timeline people_time;
    Alarm people_beat;
};

struct Threads {
    Loop *main;
    Writer *writer;
    CorePool cores;
    int core_count;
    /* One for each core that tables may share, and then one that is pinned to each core. */
    TableThread *table_threads;
    atomic_int idle_places;
};

/* This stops with the main loop's heartbeat. When that resumes it leaps, and a Timeline takes a
 * leap for a stall. So a stall of both threads is forgiven only once. */
static Micros time_by_main_loop(void *context) {
    Micros next_beat = loop_last_beat(((const TableThread *)context)->main) + HEARTBEAT;
    Micros now = now_monotonic();
    return now < next_beat ? now : next_beat;
}

static void start_people_beat(void *context) {
    TableThread *thread = context;
    if (!thread->people_beat.is_set)
        alarm_set_after(&thread->people_beat, 1);
}

static void beat_people_time(void *context) {
    if (timeline_beat(&((TableThread *)context)->people_time))
        start_people_beat(context);
}

static void *run_loop(void *loop) {
    loop_run(loop);
    return NULL;
}

static bool start_thread(const Threads *threads, TableThread *thread, Error *error) {
    Loop *loop = loop_new(error);
    if (!loop || !thread_start(&thread->thread, "tables", run_loop, loop, error)) {
        loop_free(loop);
        return false;
    }
    thread->loop = loop;
    thread->main = threads->main;
    thread->people_time = (Timeline){time_by_main_loop, start_people_beat, .context = thread};
    thread->people_beat = alarm_new(loop_timeline(loop), beat_people_time, thread);
    return true;
}

/* With fewer threads than cores, the kernel knows best which cores other programs have left. */
static void set_home_cores(const Threads *threads) {
    for (int i = 0; i < threads->core_count; i++)
        loop_set_home(threads->table_threads[i].loop, cores_range(i, 1));
}

static TableThread *least_busy(const Threads *threads) {
    TableThread *best = threads->table_threads;
    for (int i = 1; i < threads->core_count; i++)
        if (threads->table_threads[i].engine_tables < best->engine_tables)
            best = &threads->table_threads[i];
    return best;
}

static TableThread *of_first_core(const Threads *threads, const cpu_set_t *cores) {
    int place = 0;
    for (size_t core = 0; !CPU_ISSET(core, cores); core++)
        place += CPU_ISSET(core, &threads->cores.all);
    return &threads->table_threads[threads->core_count + place];
}

static bool is_running(const Threads *threads, TableThread *thread) {
    if (thread->loop)
        return true;
    Error error;
    if (!start_thread(threads, thread, &error)) {
        log_say("table-shares-thread", ARG_SENTENCE("why", &error.sentence));
        return false;
    }
    if (thread == &threads->table_threads[threads->core_count - 1])
        set_home_cores(threads);
    return true;
}

TableThread *threads_lease(Threads *threads, const CoreLease *cores) {
    if (!cores)
        return threads->table_threads;
    TableThread *thread =
        cores->count ? of_first_core(threads, &cores->cores) : least_busy(threads);
    if (!is_running(threads, thread))
        thread = threads->table_threads;
    else if (cores->count)
        loop_pin(thread->loop, cores->cores);
    thread->engine_tables++;
    return thread;
}

void threads_return(TableThread *thread, const CoreLease *cores) {
    thread->engine_tables -= cores != NULL;
}

Loop *table_thread_loop(const TableThread *thread) {
    return thread->loop;
}

Timeline *table_thread_people_time(TableThread *thread) {
    return &thread->people_time;
}

bool threads_take_idle_places(Threads *threads, int count) {
    int free_places = threads->idle_places;
    while (free_places >= count)
        if (atomic_compare_exchange_weak(&threads->idle_places, &free_places, free_places - count))
            return true;
    return false;
}

void threads_return_idle_places(Threads *threads, int count) {
    threads->idle_places += count;
}

int threads_descriptors_for(int tables) {
    /* Three for each engine, and room for one that is still leaving as the next one starts. */
    enum { FOR_A_TABLE = 9, FOR_A_LOOP = 8, FOR_THE_REST = 20 };
    int table_loops = tables < cores_count() ? tables : cores_count();
    return FOR_A_TABLE * tables + FOR_A_LOOP * (table_loops + 1) + FOR_THE_REST;
}

bool threads_reserve_descriptors(int tables, Error *error) {
    int needed = threads_descriptors_for(tables);
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
    return limit.rlim_max >= (rlim_t)needed ||
           error_set(error, ERROR_SYSTEM, "too-few-descriptors", ARG_NUMBER("tables", tables),
                     ARG_NUMBER("needed", needed), ARG_NUMBER("limit", limit.rlim_max));
}

Threads *threads_open(Store *store, Error *error) {
    Threads *threads = mem_new(1, sizeof *threads);
    threads->cores.all = cores_all();
    threads->core_count = CPU_COUNT(&threads->cores.all);
    threads->table_threads = mem_new(2 * (size_t)threads->core_count, sizeof(TableThread));
    threads->idle_places = SEATS * threads->core_count;
    if ((threads->main = loop_new(error)) &&
        (threads->writer = writer_start(store, threads->main, error)) &&
        start_thread(threads, threads->table_threads, error) && terminal_start(error))
        return threads;
    threads_close(threads);
    return NULL;
}

void threads_close(Threads *threads) {
    TableThread *end = threads->table_threads + 2 * (size_t)threads->core_count;
    for (TableThread *thread = threads->table_threads; thread < end; thread++)
        if (thread->loop)
            loop_close(thread->loop);
    for (TableThread *thread = threads->table_threads; thread < end; thread++) {
        if (thread->loop)
            pthread_join(thread->thread, NULL);
        loop_free(thread->loop);
    }
    writer_stop(threads->writer);
    loop_free(threads->main);
    free(threads->table_threads);
    free(threads);
    terminal_stop();
}

Loop *threads_main_loop(const Threads *threads) {
    return threads->main;
}

Writer *threads_writer(const Threads *threads) {
    return threads->writer;
}

CorePool *threads_cores(Threads *threads) {
    return &threads->cores;
}
