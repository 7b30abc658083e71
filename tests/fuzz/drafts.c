#include "drafts.h"

#include "../config/rows.h"
#include "config/settings.h"
#include "fuzz.h"
#include "words/words.h"

void drafts_init(Draft *draft) {
    draft_init(draft, "cup.ini", "/events");
}

void drafts_check_refusal(const Error *error) {
    fuzz_check_refusal(error);
    bool blames_book = words_english(&error->sentence).text[0] == '/';
    assert(blames_book || strncmp(words_english(&error->sentence).text, "cup.ini:", 8) == 0 ||
           strncmp(words_english(&error->sentence).text, "--set ", 6) == 0);
    assert(fuzz_is_utf8(words_english(&error->sentence).text));
}

static void check_rows_rebuild(const Settings *rows) {
    Error error;
    for (const Setting *row = rows->items; row < rows->items + rows->count; row++)
        assert(fuzz_is_utf8(row->player) && fuzz_is_utf8(row->key) && fuzz_is_utf8(row->value));
    assert(rows_pass_as_new(rows, "/events", &error));
    Config *rebuilt = settings_to_config(rows, "/events", &error);
    assert(rebuilt);
    Settings again = settings_of(rebuilt);
    assert(again.count == rows->count);
    for (int i = 0; i < rows->count; i++) {
        assert(strcmp(again.items[i].player, rows->items[i].player) == 0);
        assert(strcmp(again.items[i].key, rows->items[i].key) == 0);
        assert(strcmp(again.items[i].value, rows->items[i].value) == 0);
    }
    settings_free(&again);
    config_free(rebuilt);
}

static void check_playable(const Config *config) {
    assert(config->game.size >= opening_min_size(config->game.opening));
    assert(config->game.size <= BOARD_MAX_SIZE && config->concurrency >= 1);
    assert((config->game.opening == OPENING_BOOK) == (config->book.count > 0));
    for (int i = 0; i < config->player_count; i++) {
        const PlayerConfig *player = &config->players[i];
        assert(!player->time.increment || player->time.game_time);
        if (player->kind == PLAYER_ENGINE)
            assert(*player->engine.command[0] && player->time.move_time + player->time.game_time);
    }
}

void drafts_check_build(const Draft *draft) {
    Error error = {0};
    Config *config = config_build(draft, &error);
    if (!config) {
        drafts_check_refusal(&error);
        return;
    }
    check_playable(config);
    Settings rows = settings_of(config);
    check_rows_rebuild(&rows);
    settings_free(&rows);
    config_free(config);
}
