#include "engine/protocol/request.h"

#include <inttypes.h>

/* The protocol has no number for plain caro or for folk; those get the nearest. */
static const int rule_numbers[] = {
    [RULE_FREESTYLE] = 0, [RULE_STANDARD] = 1,   [RULE_RENJU] = 4,         [RULE_FOLK] = 0,
    [RULE_CARO] = 8,      [RULE_CARO_EXACT] = 9, [RULE_CARO_OVERLINE] = 8,
};

/* Some engines overflow past 2^31 - 1, which is also how the protocol says "unlimited". */
static void add_info(Buffer *out, const char *key, int64_t value) {
    buffer_add(out, "INFO ");
    buffer_add(out, key);
    buffer_add_char(out, ' ');
    buffer_add_number(out, value < INT32_MAX ? value : INT32_MAX);
    buffer_add_char(out, '\n');
}

static void add_point(Buffer *out, const char *before, Point point, const char *after) {
    buffer_add(out, before);
    buffer_add_number(out, point.x);
    buffer_add_char(out, ',');
    buffer_add_number(out, point.y);
    buffer_add(out, after);
}

void request_time_left(Buffer *out, Millis left) {
    add_info(out, "time_left", left);
}

void request_start(Buffer *out, int size) {
    buffer_format(out, "START %d\n", size);
}

void request_terms(Buffer *out, const Engine *engine, const Game *game, Seat seat, GameType type) {
    const EngineConfig *settings = engine->settings;
    TimeControl time = game->rules.time[seat];
    /* A timeout_turn of 0 would mean "play at once" to some engines and "no limit" to others. */
    if (time.move_time || time.game_time)
        add_info(out, "timeout_turn", time.move_time ? time.move_time : time.game_time);
    /* The game's time has the first increment in it, if that comes before the move. */
    bool has_increment = time.increment && engine->config->increment_first;
    add_info(out, "timeout_match", has_increment ? engine->time.game_time : time.game_time);
    if (settings->depth)
        add_info(out, "max_depth", settings->depth);
    if (settings->nodes)
        buffer_format(out, "INFO max_node %" PRIu64 "\n", settings->nodes);
    /* 0 means "no limit", but Rapfi then builds a table of 350 MB. */
    if (settings->memory)
        add_info(out, "max_memory", settings->memory);
    add_info(out, "game_type", type);
    add_info(out, "rule", rule_numbers[game->rules.rule]);
    if (engine->told_folder)
        buffer_format(out, "INFO folder %s\n", engine->told_folder);
    for (int i = 0; i < settings->info.count; i++)
        buffer_format(out, "INFO %s %s\n", settings->info.items[i].key,
                      settings->info.items[i].value);
}

/* In playing order, from which some engines rebuild the game. "Its own" is the colour to move. */
static void add_stones(Buffer *out, const Game *game, bool with_owners) {
    for (int i = 0; i < game->move_count; i++) {
        const char *owner = (game->move_count - i) % 2 == 0 ? ",1\n" : ",2\n";
        if (!point_equals(game->moves[i], PASS_POINT))
            add_point(out, "", game->moves[i], with_owners ? owner : "\n");
    }
    buffer_add(out, "DONE\n");
}

void request_opening(Buffer *out, const Game *game, Swap2Dialect dialect) {
    buffer_add(out, "SWAP2BOARD\n");
    add_stones(out, game, dialect == SWAP2_OWNERS);
}

void request_move(Buffer *out, const Game *game, int known) {
    int count = game->move_count;
    if (count == 0) {
        buffer_add(out, "BEGIN\n");
    } else if (known == count - 1 && !point_equals(game->moves[known], PASS_POINT)) {
        add_point(out, "TURN ", game->moves[known], "\n");
    } else {
        buffer_add(out, "BOARD\n");
        add_stones(out, game, true);
    }
}

void request_play(Buffer *out, Point point) {
    add_point(out, "PLAY ", point, "\n");
}
