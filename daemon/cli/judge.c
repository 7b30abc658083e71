/* gomokud judge: the verdict on each game of standard input, a line for a line. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "arbiter/game/game.h"
#include "arbiter/notation/point.h"
#include "arbiter/support/memory.h"
#include "cli/cli.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum { MAX_LINE_BYTES = 65536 };

typedef struct {
    GameRules rules;
    Game game;
    bool after_return; /* the last line ended in CR, so an LF that follows belongs to it */
    size_t length;
    char line[MAX_LINE_BYTES + 2];
} Judge;

/* Never looks past the end of a line, which would keep a script waiting for its answer. A line
 * past the limit is cut one byte beyond it. */
static bool read_line(Judge *judge) {
    int c = getchar_unlocked();
    if (c == '\n' && judge->after_return)
        c = getchar_unlocked();
    judge->length = 0;
    for (; c != EOF && c != '\n' && c != '\r'; c = getchar_unlocked()) {
        judge->line[judge->length++] = (char)c;
        if (judge->length > MAX_LINE_BYTES)
            break;
    }
    judge->line[judge->length] = '\0';
    judge->after_return = c == '\r';
    return c != EOF || (judge->length > 0 && !ferror(stdin));
}

static void play(Game *game, Point point) {
    Seat seat = game_turn(game).seat;
    Action place = {.kind = ACTION_PLACE, .seat = seat, .count = 1, .points = {point}};
    if (game_act(game, &place) != ACCEPTED)
        game_act(game,
                 &(Action){.kind = ACTION_FORFEIT, .seat = seat, .reason = REASON_ILLEGAL_MOVE});
}

static bool play_line(Game *game, const char *text, Error *error) {
    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        text += strlen(BYTE_ORDER_MARK);
    for (int stone = 1; *(text = point_skip_separators(text)); stone++) {
        Point point;
        if (!point_read(&text, &point))
            return error_input(error,
                               "stone %d is not a point; write a column letter and a row number "
                               "for each, such as h8 i9 j10",
                               stone);
        if (!game_is_over(game))
            play(game, point);
    }
    return true;
}

static bool judge_line(Judge *judge, Error *error) {
    if (judge->length > MAX_LINE_BYTES)
        return error_input(error, "a line may hold %d bytes at most", MAX_LINE_BYTES);
    if (strlen(judge->line) != judge->length)
        return error_input(error, "the line holds a zero byte; if it is UTF-16, save it as UTF-8");
    Game *game = &judge->game;
    game_init(game, &judge->rules);
    if (!play_line(game, judge->line, error))
        return false;
    int ply = game->move_count + (game->reason == REASON_ILLEGAL_MOVE);
    printf("%s %s %d\n", result_names[game->result], reason_names[game->reason], ply);
    return true;
}

static bool input_is_file(void) {
    struct stat status;
    return fstat(fileno(stdin), &status) == 0 && S_ISREG(status.st_mode);
}

static bool judge_input(Judge *judge, Error *error) {
    bool conversing = !input_is_file();
    for (long long number = 1; !ferror(stdout) && read_line(judge); number++) {
        if (!judge_line(judge, error))
            return error_prefix(error, "stdin:%lld: ", number);
        if (conversing)
            fflush(stdout);
    }
    if (ferror(stdin))
        return error_system(error, "cannot read the games: %s", strerror(errno));
    if (fflush(stdout) != 0 || ferror(stdout))
        return error_system(error, "cannot write the verdicts: %s", strerror(errno));
    return true;
}

static bool read_size(const Arguments *arguments, int *size, Error *error) {
    char *end;
    long number = strtol(arguments_value(arguments, "size", ""), &end, 10);
    if (*end || number < BOARD_MIN_SIZE || number > BOARD_MAX_SIZE)
        return error_input(error, "--size needs a number from %d to %d", BOARD_MIN_SIZE,
                           BOARD_MAX_SIZE);
    *size = (int)number;
    return true;
}

static bool run(const Arguments *arguments, Error *error) {
    int rule;
    int size = 0;
    if (!arguments_choice(arguments, "rule", rule_names, NULL, &rule, error) ||
        !read_size(arguments, &size, error))
        return false;
    Judge *judge = mem_new(1, sizeof *judge);
    judge->rules = (GameRules){.rule = (Rule)rule, .size = size};
    bool judged = judge_input(judge, error);
    free(judge);
    return judged;
}

const Subcommand judge_subcommand = {
    .name = "judge",
    .usage = "--rule RULE --size N",
    .summary = "say who won each game on standard input",
    .details = "Reads one game a line (h8 i9 j10 or h8i9j10, Black first) and prints\n"
               "RESULT REASON PLY for each, such as `1-0 five 23` or `* open 12`. PLY counts\n"
               "the stones up to the deciding one; later ones are ignored. A taken or\n"
               "off-board point loses as illegal-move.",
    .flags = {{"rule", "RULE",
               "caro, caro-exact, caro-overline, freestyle, standard, renju or folk"},
              {"size", "N", "the side of the board, from 5 to 26"}},
    .run = run,
};
