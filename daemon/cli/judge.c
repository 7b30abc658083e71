/* gomokud judge: the verdict on each game of standard input, a line for a line. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "arbiter/game/game.h"
#include "arbiter/notation/point.h"
#include "arbiter/support/marks.h"
#include "arbiter/support/memory.h"
#include "base/file.h"
#include "base/log.h"
#include "cli/cli.h"

#define SEPARATORS " \t,;"

enum { MAX_LINE_BYTES = 65536 };

typedef struct {
    GameRules rules;
    Game game;
    bool past_head; /* only the first line with text may be a title */
} Judge;

static void play(Game *game, Point point) {
    Seat seat = game_turn(game).seat;
    Action place = {.kind = ACTION_PLACE, .seat = seat, .count = 1, .points = {point}};
    if (game_act(game, &place) != ACCEPTED)
        game_act(game,
                 &(Action){.kind = ACTION_FORFEIT, .seat = seat, .reason = REASON_ILLEGAL_MOVE});
}

static bool play_line(Game *game, const char *text, Error *error) {
    for (int stone = 1; *(text = marks_skip(text, SEPARATORS)); stone++) {
        Point point;
        if (!point_read(&text, &point))
            return error_set(error, ERROR_INPUT, "judge-not-a-point", ARG_NUMBER("stone", stone));
        if (!game_is_over(game))
            play(game, point);
    }
    return true;
}

static bool is_title(const char *line) {
    for (const char *at = line; *(at = marks_skip(at, SEPARATORS)); at += strcspn(at, SEPARATORS)) {
        Point point;
        if (point_read(&at, &point))
            return false;
    }
    return marks_have_word(line, strlen(line));
}

static bool judge_line(Judge *judge, const char *line, Error *error) {
    bool may_be_title = !judge->past_head;
    judge->past_head |= *marks_skip(line, SEPARATORS) != '\0';
    if (may_be_title && is_title(line)) {
        log_say("judge-title");
        return true;
    }
    Game *game = &judge->game;
    game_init(game, &judge->rules);
    if (!play_line(game, line, error))
        return false;
    int ply = game->move_count + (game->reason == REASON_ILLEGAL_MOVE);
    printf("%s %s %d\n", result_names[game->result], reason_names[game->reason], ply);
    return true;
}

static bool input_is_file(void) {
    struct stat status;
    return fstat(fileno(stdin), &status) == 0 && S_ISREG(status.st_mode);
}

static bool judge_input(Judge *judge, FileLines *lines, Error *error) {
    bool conversing = !input_is_file();
    while (!ferror(stdout)) {
        const char *line;
        if (!file_lines_next(lines, &line, error))
            return false;
        if (!line)
            break;
        if (!judge_line(judge, line, error))
            return file_lines_blame(lines, error);
        if (conversing)
            fflush(stdout);
    }
    if (fflush(stdout) != 0 || ferror(stdout))
        return error_set(error, ERROR_SYSTEM, "judge-cannot-write",
                         ARG_TEXT("why", strerror(errno)));
    return true;
}

static bool read_size(const Arguments *arguments, int *size, Error *error) {
    char *end;
    long number = strtol(arguments_value(arguments, "size", ""), &end, 10);
    if (*end || number < BOARD_MIN_SIZE || number > BOARD_MAX_SIZE)
        return error_set(error, ERROR_INPUT, "size-flag-range", ARG_NUMBER("least", BOARD_MIN_SIZE),
                         ARG_NUMBER("most", BOARD_MAX_SIZE));
    *size = (int)number;
    return true;
}

static bool run(const Arguments *arguments, Error *error) {
    int rule;
    int size = 0;
    const char *encoding = arguments_encoding(arguments);
    if (!arguments_choice(arguments, "rule", rule_names, NULL, &rule, error) ||
        !read_size(arguments, &size, error))
        return false;
    Judge *judge = mem_new(1, sizeof *judge);
    judge->rules = (GameRules){.rule = (Rule)rule, .size = size};
    FileLines *lines = file_lines_new(fileno(stdin), "stdin", encoding, MAX_LINE_BYTES);
    bool judged = judge_input(judge, lines, error);
    file_lines_free(lines);
    free(judge);
    return judged;
}

const Subcommand judge_subcommand = {
    .name = "judge",
    .usage = "--rule RULE --size N [--encoding NAME]",
    .summary = "Say who won each game on standard input",
    .details = "Reads one game a line (h8 i9 j10 or h8i9j10, Black first) and prints\n"
               "RESULT REASON PLY for each, such as `1-0 five 23` or `* open 12`. PLY counts\n"
               "the stones up to the deciding one; later ones are ignored. A taken or\n"
               "off-board point loses as illegal-move.",
    .flags = {{"rule", "RULE",
               "caro, caro-exact, caro-overline, freestyle, standard, renju or folk"},
              {"size", "N", "the side of the board, from 5 to 26"},
              ENCODING_FLAG},
    .run = run,
};
