/* A score sheet that is accepted is written as one that gives the same game. */
#include "arbiter/notation/moves.h"
#include "fuzz.h"

void fuzz_one(const char *bytes, size_t length) {
    static Game game, again;
    GameRules rules = fuzz_take_rules(&bytes, &length);
    game_init(&game, &rules);
    game_init(&again, &rules);
    Error error = {0};
    if (!moves_play(&game, bytes, &error)) {
        fuzz_check_refusal(&error);
        return;
    }
    Buffer text = {0};
    moves_write(&game, &text);
    assert(moves_play(&again, buffer_text(&text), &error));
    assert(game.black == again.black && game.move_count == again.move_count);
    assert(game.result == again.result && game.action_count == again.action_count);
    buffer_free(&text);
}
