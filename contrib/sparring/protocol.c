#include "protocol.h"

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
static Fault read_stones(const Engine *engine, Stones *stones, bool needs_owner) {
    Board taken = {.size = engine->board.size};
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

static Fault move(Engine *engine) {
    if (board_is_full(&engine->board))
        return "the board is full";
    engine_answer_move(engine);
    return NULL;
}

static Fault on_start(Engine *engine, char *argument) {
    int64_t size;
    if (!input_numbers(argument, &size, 1) || size < BOARD_MIN_SIZE || size > BOARD_MAX_SIZE)
        return "the size must be 5 to 26";
    engine_new_game(engine, (int)size);
    puts("OK");
    return NULL;
}

static Fault on_restart(Engine *engine, char *argument) {
    (void)argument;
    engine_new_game(engine, engine->board.size);
    puts("OK");
    return NULL;
}

static Fault on_begin(Engine *engine, char *argument) {
    (void)argument;
    return engine->board.stones == 0 ? move(engine) : "BEGIN needs an empty board";
}

static Fault on_turn(Engine *engine, char *argument) {
    Point point = parse_point(argument);
    if (!board_is_free(&engine->board, point))
        return not_free;
    engine_place(engine, point);
    return move(engine);
}

static Fault on_takeback(Engine *engine, char *argument) {
    Point point = parse_point(argument);
    if (board_at(&engine->board, point) == NO_COLOUR)
        return "expected x,y: a stone on the board";
    board_remove(&engine->board, point);
    engine->next = colour_opposite(engine->next);
    puts("OK");
    return NULL;
}

static Fault on_board(Engine *engine, char *argument) {
    (void)argument;
    Stones stones = {0};
    Fault fault = read_stones(engine, &stones, true);
    if (fault)
        return fault;
    int lead = 0;
    for (int i = 0; i < stones.count; i++)
        lead += stones.own[i] ? 1 : -1;
    Colour own = lead < 0 ? WHITE : BLACK;
    board_init(&engine->board, engine->board.size);
    for (int i = 0; i < stones.count; i++)
        board_place(&engine->board, stones.points[i], stones.own[i] ? own : colour_opposite(own));
    engine->next = own;
    return move(engine);
}

/* Stones come in playing order, so the owners of the second dialect add nothing. */
static Fault on_swap2board(Engine *engine, char *argument) {
    (void)argument;
    Stones stones = {0};
    Fault fault = read_stones(engine, &stones, false);
    if (fault)
        return fault;
    if (stones.count != 0 && stones.count != 3 && stones.count != 5)
        return "SWAP2BOARD takes no stones, three or five";
    board_init(&engine->board, engine->board.size);
    engine->next = BLACK;
    for (int i = 0; i < stones.count; i++)
        engine_place(engine, stones.points[i]);
    engine_answer_swap2(engine);
    return NULL;
}

enum { BIT_EXACT = 1, BIT_RENJU = 4, BIT_CARO = 8 };

static Rule rule_from_bits(int64_t bits) {
    if (bits & BIT_RENJU)
        return RULE_RENJU;
    if (bits & BIT_CARO)
        return bits & BIT_EXACT ? RULE_CARO_EXACT : RULE_CARO_OVERLINE;
    return bits & BIT_EXACT ? RULE_STANDARD : RULE_FREESTYLE;
}

static Fault set_rule_bits(Engine *engine, const char *value) {
    int64_t bits;
    if (!input_numbers(value, &bits, 1) || (bits & ~(BIT_EXACT | BIT_RENJU | BIT_CARO)))
        return "the rule must be 0, 1, 4, 8 or 9";
    if (!engine->rule_is_named)
        engine->rule = rule_from_bits(bits);
    return NULL;
}

/* Managers send a negative time_left once it has run out. */
static Fault set_time(int64_t *time_ms, const char *value) {
    int64_t number;
    if (!input_numbers(value, &number, 1))
        return "a time must be a whole number of milliseconds";
    *time_ms = number < 0 ? 0 : number;
    return NULL;
}

static Fault set_match_time(Timing *timing, const char *value) {
    Fault fault = set_time(&timing->match_ms, value);
    if (!fault && (timing->match_ms == 0 || timing->match_ms < timing->left_ms))
        timing_reset(timing);
    return fault;
}

/* Keys that do not concern the engine are ignored. */
static Fault apply_info(Engine *engine, const char *key, const char *value) {
    if (input_is_word(key, "rule"))
        return set_rule_bits(engine, value);
    if (input_is_word(key, "timeout_turn"))
        return set_time(&engine->timing.turn_ms, value);
    if (input_is_word(key, "timeout_match"))
        return set_match_time(&engine->timing, value);
    if (input_is_word(key, "time_left"))
        return set_time(&engine->timing.left_ms, value);
    return *key ? NULL : "INFO needs a key and a value";
}

static Fault on_info(Engine *engine, char *argument) {
    const char *value = input_split_word(argument);
    return apply_info(engine, argument, value);
}

static Fault on_about(Engine *engine, char *argument) {
    (void)argument;
    printf("name=\"sparring\", version=\"1.0\", level=\"%d\"\n", engine->level);
    return NULL;
}

static const struct {
    const char *name;
    Fault (*run)(Engine *engine, char *argument);
    bool needs_start; /* the two that read stones check this themselves, after DONE */
} commands[] = {
    {"START", on_start, false}, {"RESTART", on_restart, true},
    {"BEGIN", on_begin, true},  {"TURN", on_turn, true},
    {"BOARD", on_board, false}, {"SWAP2BOARD", on_swap2board, false},
    {"INFO", on_info, false},   {"TAKEBACK", on_takeback, true},
    {"ABOUT", on_about, false},
};

static Fault run_line(Engine *engine, char *line) {
    if (!*line)
        return "the line is too long, or is not text";
    char *argument = input_split_word(line);
    for (size_t i = 0; i < sizeof commands / sizeof commands[0]; i++)
        if (input_is_word(line, commands[i].name))
            return commands[i].needs_start && engine->board.size == 0
                       ? not_started
                       : commands[i].run(engine, argument);
    puts("UNKNOWN command");
    return NULL;
}

void protocol_serve(Engine *engine) {
    char line[INPUT_LINE_SIZE];
    while (input_read_line(line) && !input_is_word(line, "END")) {
        Fault fault = run_line(engine, line);
        if (fault)
            printf("ERROR %s\n", fault);
        fflush(stdout);
    }
}
