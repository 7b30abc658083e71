#include "play/table/threads.h"

#include <stdlib.h>
#include <sys/resource.h>

#include "arbiter/support/memory.h"
#include "base/cores.h"
#include "base/thread.h"

typedef struct {
    Loop *loop;
    pthread_t thread;
    bool has_home;
    cpu_set_t home;
} TableThread;

struct Threads {
    Loop *main;
    Writer *writer;
    int room_count;
    TableThread *rooms;
};

static void *run_room(void *context) {
    TableThread *room = context;
    loop_run(room->loop, room->has_home ? &room->home : NULL);
    return NULL;
}

/* With fewer rooms than cores, the kernel knows best which cores other programs have left. */
static bool open_room(Threads *threads, int rooms, Error *error) {
    TableThread *room = &threads->rooms[threads->room_count];
    room->has_home = rooms == cores_count();
    room->home = cores_range(threads->room_count, 1);
    room->loop = loop_new(error);
    if (!room->loop || !thread_start(&room->thread, "tables", run_room, room, error)) {
        loop_free(room->loop);
        return false;
    }
    threads->room_count++;
    return true;
}

static int count_rooms(int tables) {
    return tables < cores_count() ? tables : cores_count();
}

int threads_descriptors_for(int tables) {
    /* Three for each engine, and room for one that is still leaving as the next one starts. */
    enum { FOR_A_TABLE = 9, FOR_A_LOOP = 8, FOR_THE_REST = 20 };
    return FOR_A_TABLE * tables + FOR_A_LOOP * (count_rooms(tables) + 1) + FOR_THE_REST;
}

bool threads_reserve_descriptors(int tables, Error *error) {
    int needed = threads_descriptors_for(tables);
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
    return limit.rlim_max >= (rlim_t)needed ||
           error_system(error,
                        "playing %d at once needs %d file descriptors, and the limit is %d; raise "
                        "it (ulimit -n), or lower `concurrency`",
                        tables, needed, (int)limit.rlim_max);
}

Threads *threads_open(Store *store, Error *error) {
    int rooms = cores_count();
    Threads *threads = mem_new(1, sizeof *threads);
    threads->rooms = mem_new((size_t)rooms, sizeof *threads->rooms);
    bool opened = (threads->main = loop_new(error)) &&
                  (threads->writer = writer_start(store, threads->main, error));
    while (opened && threads->room_count < rooms)
        opened = open_room(threads, rooms, error);
    if (opened)
        return threads;
    threads_close(threads);
    return NULL;
}

void threads_close(Threads *threads) {
    for (int i = 0; i < threads->room_count; i++)
        loop_close(threads->rooms[i].loop);
    for (int i = 0; i < threads->room_count; i++) {
        pthread_join(threads->rooms[i].thread, NULL);
        loop_free(threads->rooms[i].loop);
    }
    writer_stop(threads->writer);
    loop_free(threads->main);
    free(threads->rooms);
    free(threads);
}

Loop *threads_main_loop(const Threads *threads) {
    return threads->main;
}

Loop *threads_table_loop(Threads *threads, int table) {
    return threads->rooms[table % threads->room_count].loop;
}

Writer *threads_writer(const Threads *threads) {
    return threads->writer;
}
