/* A Gomocup-protocol engine that never makes five. Black fills the cells where (x / 2 + y) is even
 * and White the others, so every manager is given the same games and only its own cost differs.
 *
 *   bench-instant                  answers at once
 *   bench-instant sleep MS         sleeps before each move, and says how many microseconds it took
 *   bench-instant meet FILE COUNT  holds its opening move until COUNT engines are holding theirs */
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "stopwatch.h"

enum { MAX_CELLS = 32 * 32, MEETING_POLL_MICROS = 50000 };

static long size, stones, next_cell;
static bool taken[MAX_CELLS];
static long sleep_micros, meeting_size;
static const char *meeting_file;

static bool starts(const char *line, const char *word) {
    return strncmp(line, word, strlen(word)) == 0;
}

static void clear(void) {
    memset(taken, 0, sizeof taken);
    stones = next_cell = 0;
}

static void place(const char *text) {
    char *comma;
    long x = strtol(text, &comma, 10), y = strtol(comma + 1, NULL, 10);
    taken[y * size + x] = true;
    stones++;
}

static void doze(void) {
    long start = stopwatch_micros();
    usleep((useconds_t)sleep_micros);
    printf("MESSAGE %ld\n", stopwatch_micros() - start);
}

/* Each engine that has come adds a byte to the file. */
static void meet(void) {
    int file = open(meeting_file, O_WRONLY | O_CREAT | O_APPEND, 0600);
    if (write(file, ".", 1) != 1)
        exit(1);
    while (lseek(file, 0, SEEK_END) < meeting_size)
        usleep(MEETING_POLL_MICROS);
    close(file);
}

static void reply(void) {
    if (sleep_micros)
        doze();
    if (meeting_file && stones == 0)
        meet();
    while (taken[next_cell] || (next_cell % size / 2 + next_cell / size) % 2 != stones % 2)
        next_cell++;
    taken[next_cell] = true;
    stones++;
    printf("%ld,%ld\n", next_cell % size, next_cell / size);
}

static void read_board(void) {
    char line[256];
    clear();
    while (fgets(line, sizeof line, stdin) && !starts(line, "DONE"))
        place(line);
}

static void obey(const char *line) {
    if (starts(line, "TURN")) {
        place(line + strlen("TURN"));
        reply();
    } else if (starts(line, "BEGIN")) {
        reply();
    } else if (starts(line, "BOARD")) {
        read_board();
        reply();
    } else if (starts(line, "START") || starts(line, "RESTART")) {
        if (starts(line, "START"))
            size = strtol(line + strlen("START"), NULL, 10);
        clear();
        puts("OK");
    } else {
        puts(starts(line, "ABOUT") ? "name=\"instant\", version=\"1\"" : "UNKNOWN");
    }
    fflush(stdout);
}

int main(int count, char **words) {
    if (count == 3 && strcmp(words[1], "sleep") == 0) {
        sleep_micros = 1000 * strtol(words[2], NULL, 10);
    } else if (count == 4 && strcmp(words[1], "meet") == 0) {
        meeting_file = words[2];
        meeting_size = strtol(words[3], NULL, 10);
    } else if (count != 1) {
        fputs("usage: bench-instant [sleep MS | meet FILE COUNT]\n", stderr);
        return 2;
    }
    char line[256];
    while (fgets(line, sizeof line, stdin) && !starts(line, "END"))
        if (!starts(line, "INFO"))
            obey(line);
    return 0;
}
