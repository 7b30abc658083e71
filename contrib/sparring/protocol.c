#include "protocol.h"

#include "info.h"
#include "input.h"

#include <stdio.h>

/* What follows ERROR, or null if all went well. */
typedef const char *Fault;

static const char not_started[] = "START must come first";
static const char not_free[] = "expected x,y: a free point of the board";

/* The lines of BOARD or SWAP2BOARD. */
typedef struct {
    int count;
    Point points[BOARD_MAX_POINTS];
    bool own[BOARD_MAX_POINTS];
} Stones;

static Point point_from(const int64_t *numbers) {
    for (int i = 0; i < 2; i++)
        if (numbers[i] < 0 || numbers[i] >= BOARD_MAX_SIZE)
            return point_at(-1, -1);
    return point_at((int)numbers[0], (int)numbers[1]);
}

/* Text that is no point gives one off the board. */
static Point parse_point(const char *text) {
    int64_t numbers[2];
    return input_numbers(text, numbers, 2) == 2 ? point_from(numbers) : point_at(-1, -1);
}

static Fault add_stone(Stones *stones, Board *taken, const char *line, bool needs_owner) {
    int64_t numbers[3] = {0, 0, 1};
    if (input_numbers(line, numbers, 3) < (needs_owner ? 3 : 2) || numbers[2] < 1 || numbers[2] > 2)
        return "expected x,y,1 or x,y,2 for each stone, and then DONE";
    Point point = point_from(numbers);
    if (!board_is_free(taken, point))
        return "a stone is off the board, or listed twice";
    board_place(taken, point, BLACK);
    stones->points[stones->count] = point;
    stones->own[stones->count++] = numbers[2] == 1;
    return NULL;
}

/* Reads on to DONE after a fault too, so that the rest is not taken for commands. */
static Fault read_stones(const Brain *brain, Stones *stones, bool needs_owner) {
    Board taken = {.size = brain->board.size};
    Fault fault = taken.size == 0 ? not_started : NULL;
    char line[INPUT_LINE_SIZE];
    while (input_read_line(line)) {
        if (input_is_word(line, "DONE"))
            return fault;
        if (!fault)
            fault = add_stone(stones, &taken, line, needs_owner);
    }
    return "the input ended before DONE";
}

static Fault move(Brain *brain) {
    if (board_is_full(&brain->board))
        return "the board is full";
    brain_answer_move(brain);
    return NULL;
}

static Fault on_start(Brain *brain, char *argument) {
    int64_t size;
    if (!input_numbers(argument, &size, 1) || size < BOARD_MIN_SIZE || size > BOARD_MAX_SIZE)
        return "the size must be 5 to 26";
    brain_new_game(brain, (int)size);
    puts("OK");
    return NULL;
}

static Fault on_restart(Brain *brain, char *argument) {
    (void)argument;
    brain_new_game(brain, brain->board.size);
    puts("OK");
    return NULL;
}

static Fault on_begin(Brain *brain, char *argument) {
    (void)argument;
    return brain->board.stones == 0 ? move(brain) : "BEGIN needs an empty board";
}

static Fault on_turn(Brain *brain, char *argument) {
    Point point = parse_point(argument);
    if (!board_is_free(&brain->board, point))
        return not_free;
    brain_place(brain, point);
    return move(brain);
}

static Fault on_takeback(Brain *brain, char *argument) {
    Point point = parse_point(argument);
    if (board_at(&brain->board, point) == NO_COLOUR)
        return "expected x,y: a stone on the board";
    board_remove(&brain->board, point);
    brain->next = colour_opposite(brain->next);
    puts("OK");
    return NULL;
}

static Fault on_board(Brain *brain, char *argument) {
    (void)argument;
    Stones stones = {0};
    Fault fault = read_stones(brain, &stones, true);
    if (fault)
        return fault;
    int lead = 0;
    for (int i = 0; i < stones.count; i++)
        lead += stones.own[i] ? 1 : -1;
    Colour own = lead < 0 ? WHITE : BLACK;
    board_init(&brain->board, brain->board.size);
    for (int i = 0; i < stones.count; i++)
        board_place(&brain->board, stones.points[i], stones.own[i] ? own : colour_opposite(own));
    brain->next = own;
    return move(brain);
}

/* Stones come in playing order, so the owners of the second dialect add nothing. */
static Fault on_swap2board(Brain *brain, char *argument) {
    (void)argument;
    Stones stones = {0};
    Fault fault = read_stones(brain, &stones, false);
    if (fault)
        return fault;
    if (stones.count != 0 && stones.count != 3 && stones.count != 5)
        return "SWAP2BOARD takes no stones, three or five";
    board_init(&brain->board, brain->board.size);
    brain->next = BLACK;
    for (int i = 0; i < stones.count; i++)
        brain_place(brain, stones.points[i]);
    brain_answer_swap2(brain);
    return NULL;
}

static Fault on_info(Brain *brain, char *argument) {
    const char *value = input_split_word(argument);
    return info_apply(brain, argument, value);
}

static Fault on_about(Brain *brain, char *argument) {
    (void)argument;
    printf("name=\"sparring\", version=\"1.0\", level=\"%d\"\n", brain->level);
    return NULL;
}

static const struct {
    const char *name;
    Fault (*run)(Brain *brain, char *argument);
    bool needs_start; /* the two that read stones check this themselves, after DONE */
} commands[] = {
    {"START", on_start, false}, {"RESTART", on_restart, true},
    {"BEGIN", on_begin, true},  {"TURN", on_turn, true},
    {"BOARD", on_board, false}, {"SWAP2BOARD", on_swap2board, false},
    {"INFO", on_info, false},   {"TAKEBACK", on_takeback, true},
    {"ABOUT", on_about, false},
};

static Fault obey(Brain *brain, char *line) {
    if (!*line)
        return "the line is too long, or is not text";
    char *argument = input_split_word(line);
    for (size_t i = 0; i < sizeof commands / sizeof commands[0]; i++)
        if (input_is_word(line, commands[i].name))
            return commands[i].needs_start && brain->board.size == 0
                       ? not_started
                       : commands[i].run(brain, argument);
    puts("UNKNOWN command");
    return NULL;
}

void protocol_serve(Brain *brain) {
    char line[INPUT_LINE_SIZE];
    while (input_read_line(line) && !input_is_word(line, "END")) {
        Fault fault = obey(brain, line);
        if (fault)
            printf("ERROR %s\n", fault);
        fflush(stdout);
    }
}
