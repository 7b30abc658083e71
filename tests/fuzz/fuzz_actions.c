/* Whatever part of a packed game was accepted packs as JSON, and replays to the same game. */
#include <jansson.h>

#include "arbiter/notation/actions.h"
#include "fuzz.h"

static void check_same(const Game *a, const Game *b) {
    assert(a->result == b->result && a->reason == b->reason && a->black == b->black);
    assert(a->action_count == b->action_count && a->move_count == b->move_count);
    assert(memcmp(a->board.cells, b->board.cells, sizeof a->board.cells) == 0);
    assert(memcmp(a->times, b->times, (size_t)a->move_count * sizeof *a->times) == 0);
    for (int seat = 0; seat < SEATS; seat++)
        assert(a->clocks[seat].game_left == b->clocks[seat].game_left &&
               a->clocks[seat].game_left >= 0);
}

void fuzz_one(const char *bytes, size_t length) {
    static Game game, again;
    GameRules rules = fuzz_take_rules(&bytes, &length);
    game_init(&game, &rules);
    game_init(&again, &rules);
    Error error = {0};
    if (!actions_replay(&game, bytes, &error))
        fuzz_check_refusal(&error);
    Buffer packed = {0};
    actions_pack(&game, &packed);
    json_t *list = json_loads(packed.data, 0, NULL);
    assert(list && json_array_size(list) == (size_t)game.action_count);
    assert(actions_replay(&again, packed.data, &error));
    check_same(&game, &again);
    json_decref(list);
    buffer_free(&packed);
}
