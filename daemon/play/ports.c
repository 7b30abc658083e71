#include "play/ports.h"

static void post(void *threads, Message message) {
    loop_post(threads_main_loop(threads), message);
}

static void write_job(void *threads, WriteJob job, bool is_awaited) {
    (is_awaited ? writer_send : writer_send_soon)(threads_writer(threads), job);
}

static void work(void *threads, Job job) {
    worker_start(threads_main_loop(threads), job);
}

static void try_engines(void *threads, Preflight *preflight, Callback callback) {
    preflight_start(threads_main_loop(threads), preflight, callback);
}

static Pairer *start_pairer(void *threads, const Config *config, Tournament *tournament,
                            Callback callback) {
    return pairer_start(threads_main_loop(threads), config, tournament, callback);
}

static TableHost *open_table(void *threads, int number, const Config *config, bool for_engines,
                             TableHostListener listener) {
    return table_host_open(threads, number, config, for_engines, listener);
}

Ports ports_of(Threads *threads) {
    return (Ports){.context = threads,
                   .timeline = loop_timeline(threads_main_loop(threads)),
                   .post = post,
                   .write = write_job,
                   .work = work,
                   .preflight = try_engines,
                   .start_pairer = start_pairer,
                   .open_table = open_table,
                   .play = table_host_play,
                   .shares_cores = table_host_shares_cores,
                   .act = table_host_act,
                   .stored = table_host_stored,
                   .drop = table_host_drop,
                   .close_table = table_host_close};
}
