#include "random/config.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/random.h"
#include "arbiter/support/texts.h"
#include "config/draft.h"
#include "unit.h"
#include "words/words.h"

/* A new format needs only its row. */
static const struct {
    const char *name;
    int fewest_players, most_players;
    const char *key; /* a number that only some formats have, from 1 to `most` */
    int most;
    bool has_groups, takes_teams;
} formats[] = {
    {"match", 2, 2, NULL, 0, false, false},
    {"round-robin", 2, 4, "cycles", 2, false, true},
    {"gauntlet", 2, 4, "cycles", 2, false, false},
    {"knockout", 2, 6, "extra_games", 6, false, true},
    {"swiss", 5, 6, "rounds", 3, false, true},
    {"round-robin", 4, 6, "cycles", 2, true, true},
    {"swiss", 6, 6, "rounds", 3, true, true},
};

static int between(Random *dice, int least, int most) {
    return least + random_below(dice, most - least + 1);
}

static void set(Section *section, const char *key, const char *value) {
    Error error;
    assert_true(section_assign(section, key, value, (Place){0}, &error));
}

static void set_number(Section *section, const char *key, int number, const char *unit) {
    char value[32];
    snprintf(value, sizeof value, "%d%s", number, unit);
    set(section, key, value);
}

static int set_any(Section *section, const char *key, const char *const *names, Random *dice) {
    int choice = random_below(dice, texts_count((char *const *)names));
    set(section, key, names[choice]);
    return choice;
}

static void draw_game(Section *section, Random *dice) {
    set_any(section, "rule", rule_names, dice);
    Opening opening = (Opening)set_any(section, "opening", opening_names, dice);
    set_number(section, "size", opening_min_size(opening) + between(dice, 0, 2), "");
    if (opening == OPENING_BOOK)
        set(section, "book", "book.txt");
    if (random_below(dice, 2))
        set_number(section, "move_limit", between(dice, 4, 20), "");
}

static void draw_clock(Section *section, Random *dice) {
    enum { MOVE_TIME = 1, GAME_TIME = 2 };
    int limits = between(dice, MOVE_TIME, MOVE_TIME | GAME_TIME);
    if (limits & MOVE_TIME)
        set_number(section, "move_time", between(dice, 1, 80), "ms");
    if (limits & GAME_TIME) {
        set_number(section, "game_time", between(dice, 10, 200), "ms");
        set_number(section, "increment", 5 * between(dice, 0, 2), "ms");
    }
}

static Section *draw_player(Draft *draft, Random *dice) {
    char name[16];
    snprintf(name, sizeof name, "p%d", draft->player_count);
    Error error;
    Section *section = draft_add_player(draft, SECTION_ENGINE, name, (Place){0}, &error);
    set(section, "command", "fake");
    set_number(section, "tolerance", 10 * between(dice, 0, 2), "ms");
    if (random_below(dice, 3) == 0)
        set(section, "swap2", "assisted");
    if (random_below(dice, 4) == 0)
        draw_clock(section, dice);
    return section;
}

/* Some have a reserve. */
static void draw_teams(Draft *draft, int teams, Random *dice) {
    int boards = between(dice, 1, 3);
    set_number(&draft->tournament, "boards", boards, "");
    for (int team = 0; team < teams; team++)
        for (int left = boards + random_below(dice, 2); left > 0; left--)
            set_number(draw_player(draft, dice), "club", team, "th");
}

static void draw_tournament(Draft *draft, Random *dice) {
    Section *section = &draft->tournament;
    int format = random_below(dice, COUNT_OF(formats));
    set(section, "format", formats[format].name);
    set_number(section, "seed", random_below(dice, 1 << 30), "");
    if (formats[format].key)
        set_number(section, formats[format].key, between(dice, 1, formats[format].most), "");
    if (strcmp(formats[format].name, "knockout") == 0)
        set(section, "third_place", random_below(dice, 2) ? "yes" : "no");
    set_number(section, "stake", between(dice, 0, 50), "");
    const char *length = random_below(dice, 3) ? "best_of" : "games";
    set_number(section, length, between(dice, 1, 11), "");
    set_any(section, "draws", draw_policy_names, dice);
    draw_game(section, dice);
    draw_clock(section, dice);
    int players = between(dice, formats[format].fewest_players, formats[format].most_players);
    if (formats[format].has_groups)
        set(section, "groups", "2");
    if (formats[format].has_groups && random_below(dice, 2))
        set(section, "seeding", "lot");
    if (formats[format].takes_teams && random_below(dice, 6) == 0)
        draw_teams(draft, players, dice);
    while (draft->player_count < players)
        draw_player(draft, dice);
}

Config *random_config(uint64_t seed, int concurrency) {
    Random dice = random_for(seed, 0, 0, "config");
    char *folder = realpath("tests/play", NULL);
    if (!folder)
        fail_msg("run this from the top of the repository");
    Draft draft;
    draft_init(&draft, "simulated.ini", folder);
    draw_tournament(&draft, &dice);
    set_number(&draft.tournament, "concurrency", concurrency, "");
    Error error;
    Config *config = config_build(&draft, &error);
    if (!config)
        fail_msg("%s", words_english(&error.sentence).text);
    draft_free(&draft);
    free(folder);
    return config;
}
