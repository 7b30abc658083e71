/* Whatever the sparring engine is told, it says only what the protocol allows. */
#include "fuzz.h"
#include "sparring/protocol.h"

static void serve(void *engine) {
    protocol_serve(engine);
}

static bool is_sound_answer(const char *line) {
    static const char *const words[] = {"OK", "SWAP", "ERROR ", "UNKNOWN ", "MESSAGE ", "name="};
    for (int i = 0; i < COUNT_OF(words); i++)
        if (strncmp(line, words[i], strlen(words[i])) == 0)
            return true;
    for (char *end;; line = end + 1) {
        unsigned long coordinate = strtoul(line, &end, 10);
        if (end == line || coordinate >= BOARD_MAX_SIZE)
            return false;
        if (!*end)
            return true;
    }
}

static int count_stones(const Board *board) {
    int stones = 0;
    for (int i = 0; i < board->size * board->size; i++)
        stones += board_at(board, point_at(i % board->size, i / board->size)) != NO_COLOUR;
    return stones;
}

void fuzz_one(const char *bytes, size_t length) {
    static Engine engine;
    engine = (Engine){.level = LEVEL_MIN,
                      .rule = RULE_FREESTYLE,
                      .timing = {.turn_ms = TIMING_UNLIMITED, .left_ms = TIMING_UNLIMITED}};
    char *output = fuzz_filter(serve, &engine, bytes, length);
    for (char *rest = output; *rest;) {
        const char *line = strsep(&rest, "\n");
        assert(is_sound_answer(line));
    }
    /* A stone on a taken point would have been counted twice. */
    assert(count_stones(&engine.board) == engine.board.stones);
    free(output);
}
