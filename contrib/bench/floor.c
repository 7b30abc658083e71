/* The cost of the pipes alone: relays games of 100 moves on 15x15 with no rules, clocks or storage.
 * One thread a table, one write and one read a move. It ends by printing how many moves it relayed;
 * before that, for an engine that says how long it took, the microseconds that each move seemed
 * longer. With --pin, table t and its engines stay on core t mod cores. With --fresh, each game
 * has new processes, which are told to end and are waited for. */
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/cores.h"
#include "stopwatch.h"

#define REMARK "MESSAGE "

enum { MOVES = 100, MAX_TABLES = 256, ANSWER_BYTES = 64 };

typedef struct {
    pid_t id;
    int to, from;
} Engine;

typedef struct {
    pthread_t thread;
    int index;
} Table;

static char **command;
static bool is_pinned, is_fresh, is_timed;
static atomic_long games_left, moves_relayed;

static void fail(const char *what) {
    perror(what);
    _exit(1);
}

static Engine spawn(void) {
    int in[2], out[2];
    if (pipe2(in, O_CLOEXEC) != 0 || pipe2(out, O_CLOEXEC) != 0)
        fail("pipe");
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, in[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, out[1], STDOUT_FILENO);
    pid_t id;
    if ((errno = posix_spawn(&id, command[0], &files, NULL, command, environ)))
        fail(command[0]);
    posix_spawn_file_actions_destroy(&files);
    close(in[0]);
    close(out[1]);
    return (Engine){id, in[1], out[0]};
}

static void dismiss(const Engine pair[2]) {
    for (int i = 0; i < 2; i++)
        if (write(pair[i].to, "END\n", strlen("END\n")) < 0)
            fail("write");
    for (int i = 0; i < 2; i++) {
        close(pair[i].to);
        waitpid(pair[i].id, NULL, 0);
        close(pair[i].from);
    }
}

static void take_remark(char *answer, long elapsed) {
    char *end;
    printf("%ld\n", elapsed - strtol(answer + strlen(REMARK), &end, 10));
    const char *move = end + 1;
    memmove(answer, move, strlen(move) + 1);
}

static void ask(Engine engine, const char *request, const char *argument, char *answer) {
    char text[2 * ANSWER_BYTES];
    int length = snprintf(text, sizeof text, "%s%s", request, argument);
    long start = is_timed ? stopwatch_micros() : 0;
    if (write(engine.to, text, (size_t)length) != length)
        fail("write");
    ssize_t got = read(engine.from, answer, ANSWER_BYTES - 1);
    if (got <= 0)
        fail("read");
    answer[got] = '\0';
    if (is_timed && strncmp(answer, REMARK, strlen(REMARK)) == 0)
        take_remark(answer, stopwatch_micros() - start);
}

static void relay_game(const Engine pair[2]) {
    char move[ANSWER_BYTES];
    ask(pair[0], "START 15\n", "", move);
    ask(pair[1], "START 15\n", "", move);
    ask(pair[0], "INFO time_left 60000\nBEGIN\n", "", move);
    for (int ply = 1; ply < MOVES; ply++)
        ask(pair[ply % 2], "INFO time_left 60000\nTURN ", move, move);
    moves_relayed += MOVES;
}

static void *serve_table(void *context) {
    const Table *table = context;
    cpu_set_t core = cores_range(table->index % cores_count(), 1);
    if (is_pinned && sched_setaffinity(0, sizeof core, &core) != 0)
        fail("sched_setaffinity");
    while (games_left-- > 0) {
        Engine pair[2] = {spawn(), spawn()};
        do
            relay_game(pair);
        while (!is_fresh && games_left-- > 0);
        dismiss(pair);
    }
    return NULL;
}

static bool take_flag(const char *flag, int *count, char ***words) {
    bool is_given = *count > 1 && strcmp((*words)[1], flag) == 0;
    *count -= is_given, *words += is_given;
    return is_given;
}

int main(int count, char **words) {
    is_pinned = take_flag("--pin", &count, &words);
    is_fresh = take_flag("--fresh", &count, &words);
    long table_count = count > 3 ? strtol(words[2], NULL, 10) : 0;
    if (table_count < 1 || table_count > MAX_TABLES) {
        fputs("usage: bench-floor [--pin] [--fresh] GAMES TABLES (up to 256) ENGINE [ARG...]\n",
              stderr);
        return 2;
    }
    games_left = strtol(words[1], NULL, 10);
    command = words + 3;
    is_timed = command[1] && !is_fresh; /* an engine without arguments makes no remarks */
    Table tables[MAX_TABLES];
    for (int i = 0; i < table_count; i++) {
        tables[i].index = i;
        if (pthread_create(&tables[i].thread, NULL, serve_table, &tables[i]) != 0)
            fail("pthread_create");
    }
    for (int i = 0; i < table_count; i++)
        pthread_join(tables[i].thread, NULL);
    printf("%ld\n", (long)moves_relayed);
    return 0;
}
