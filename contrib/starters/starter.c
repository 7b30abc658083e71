/* A gomoku engine to start from. Make worth() cleverer, and send this file in.
 *
 * The referee writes one command a line, and reads the answers. Print your own notes to standard
 * error: your page shows them for each game. Points are x,y, counted from 0. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EMPTY, MINE, THEIRS, MAX_SIZE = 32 };

static int size, board[MAX_SIZE][MAX_SIZE];

static int is_on_board(int x, int y) {
    return x >= 0 && x < size && y >= 0 && y < size;
}

/* How many of the owner's stones follow the point in one direction. */
static int run_length(int x, int y, int dx, int dy, int owner) {
    int length = 0;
    for (x += dx, y += dy; is_on_board(x, y) && board[x][y] == owner; x += dx, y += dy)
        length++;
    return length;
}

/* A point is good if it lengthens a row of ours, or blocks one of theirs. */
static long worth(int x, int y) {
    static const int directions[4][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
    static const long values[] = {0, 100, 1000, 10000, 100000};
    long total = -abs(x - size / 2) - abs(y - size / 2);
    for (int i = 0; i < 4; i++)
        for (int owner = MINE; owner <= THEIRS; owner++) {
            int dx = directions[i][0], dy = directions[i][1];
            int row = run_length(x, y, dx, dy, owner) + run_length(x, y, -dx, -dy, owner);
            total += (owner == MINE ? 5 : 1) * values[row < 4 ? row : 4];
        }
    return total;
}

static void play(void) {
    int best_x = -1, best_y = -1;
    for (int x = 0; x < size; x++)
        for (int y = 0; y < size; y++)
            if (board[x][y] == EMPTY && (best_x < 0 || worth(x, y) > worth(best_x, best_y))) {
                best_x = x;
                best_y = y;
            }
    board[best_x][best_y] = MINE;
    printf("%d,%d\n", best_x, best_y);
}

static int starts(const char *line, const char *command) {
    return strncmp(line, command, strlen(command)) == 0;
}

/* Reads a point, and the owner after it if there is one. */
static void place(char *text) {
    long x = strtol(text, &text, 10);
    long y = strtol(text + 1, &text, 10);
    board[x][y] = *text == ',' ? (int)strtol(text + 1, NULL, 10) : THEIRS;
}

int main(void) {
    char line[1024];
    while (fgets(line, sizeof line, stdin) && !starts(line, "END")) {
        if (starts(line, "START"))
            size = (int)strtol(line + strlen("START"), NULL, 10);
        if (starts(line, "START") || starts(line, "RESTART")) {
            memset(board, 0, sizeof board);
            puts("OK");
        } else if (starts(line, "BOARD")) {
            memset(board, 0, sizeof board);
        } else if (line[0] >= '0' && line[0] <= '9') { /* a stone, between BOARD and DONE */
            place(line);
        } else if (starts(line, "TURN")) {
            place(line + strlen("TURN"));
            play();
        } else if (starts(line, "BEGIN") || starts(line, "DONE")) {
            play();
        } else if (starts(line, "ABOUT")) {
            puts("name=\"starter\", version=\"1\"");
        } else if (!starts(line, "INFO")) { /* INFO tells the time and the rule */
            puts("UNKNOWN");
        }
        fflush(stdout);
    }
    return 0;
}
