/* The table that option.h describes. Its order is that of `check` and of the reference page. */
#include "config/option.h"

#define FIELD(owner, field) .offset = offsetof(owner, field), .size = sizeof(((owner *)0)->field)
#define TOURNAMENT(field) .scope = SCOPE_TOURNAMENT, FIELD(Config, field)
#define PLAYER(field) .scope = SCOPE_PLAYER, FIELD(PlayerConfig, field)
#define ENGINE(field) .scope = SCOPE_ENGINE, FIELD(PlayerConfig, engine.field)

#define CHOICE(names) .type = &choice_type, .choices = (names)
#define NUMBER(least, most) .type = &number_type, .min = (least), .max = (most)
#define DURATION(least) .type = &duration_type, .min = (least)
#define SIZE(least_kib, most_kib) .type = &size_type, .min = (least_kib), .max = (most_kib)
#define SWITCH .type = &yes_no_type, .fallback = "no"
#define HARMLESS .change = CHANGE_HARMLESS
#define DEFAULT_ZERO(word) .zero = (word), .fallback = (word)

const char *const swap2_dialect_names[] = {"auto", "plain", "owners", "assisted", NULL};
static const char *const broken_names[] = {"stop", "exclude", NULL};
static const char *const line_end_names[] = {"lf", "crlf", NULL};

static bool is_best_of(const Config *config) {
    return config->rules.match.games == 0;
}

static bool has_seed(const Config *config) {
    return config->has_seed;
}

const Option options[] = {
    {"name", TOURNAMENT(name), .type = &name_type, .derived = "the file's name without `.ini`",
     .change = CHANGE_IMPOSSIBLE, .help = "The tournament's name in the database and in reports."},
    {"format", TOURNAMENT(rules.format), CHOICE(format_names), .fallback = "match",
     .change = CHANGE_IMPOSSIBLE,
     .help = "Who plays whom. A match is between exactly two players."},
    {"rule", TOURNAMENT(game.rule), CHOICE(rule_names), .fallback = "caro",
     .help = "What wins a game."},
    {"size", TOURNAMENT(game.size), NUMBER(BOARD_MIN_SIZE, BOARD_MAX_SIZE), .fallback = "19",
     .help = "Points along each side of the board."},
    {"opening", TOURNAMENT(game.opening), CHOICE(opening_names), .fallback = "swap2",
     .help = "How the first stones are placed and the colours chosen."},
    {"best_of", TOURNAMENT(rules.match.best_of), NUMBER(1, 1000000), .fallback = "9",
     .in_force = is_best_of, .help = "A match ends once a player has more than half of this."},
    {"games", TOURNAMENT(rules.match.games), NUMBER(1, 100000000), DEFAULT_ZERO("none"),
     .change = CHANGE_HARMLESS_IF_MORE,
     .help = "Each match is exactly this many games, instead of `best_of`."},
    {"draws", TOURNAMENT(rules.match.draws), CHOICE(draw_policy_names), .fallback = "half",
     .help = "Whether a draw is half a point each, or only wins count."},
    {"move_time", TOURNAMENT(game.time[0].move_time), DURATION(1), .zero = "none",
     .fallback = "40s", .help = "Time for each move. With a `game_time`, the default is `none`."},
    {"game_time", TOURNAMENT(game.time[0].game_time), DURATION(1), DEFAULT_ZERO("none"),
     .help = "Each player's time for a whole game."},
    {"increment", TOURNAMENT(game.time[0].increment), DURATION(0), DEFAULT_ZERO("none"),
     .help = "Added to `game_time` after each move."},
    {"move_limit", TOURNAMENT(game.move_limit), NUMBER(1, BOARD_MAX_POINTS), DEFAULT_ZERO("none"),
     .help = "A draw once this many stones stand, unless the last one wins."},
    {"book", TOURNAMENT(book_path), .type = &path_type, DEFAULT_ZERO("none"), HARMLESS,
     .help = "A file of openings, one a line. Implies `opening = book`. It may move, "
             "but other openings must be accepted."},
    {"seed", TOURNAMENT(rules.seed), .type = &seed_type, .derived = "drawn and stored",
     .in_force = has_seed, .help = "Fixes every random choice."},
    {"stake", TOURNAMENT(rules.stake), NUMBER(0, 1000000000), .fallback = "1",
     .help = "Points that the winner of a game takes from the loser."},
    {"concurrency", TOURNAMENT(concurrency), NUMBER(1, 1024), .fallback = "1", HARMLESS,
     .help = "Games with engines that are played at once."},
    {"pin", TOURNAMENT(pin), SWITCH, HARMLESS,
     .help = "Keeps each table with its engines on fixed cores, shared if tables outnumber them."},
    {"broken", TOURNAMENT(broken), CHOICE(broken_names), .fallback = "stop", HARMLESS,
     .help = "What follows if an engine cannot start before the first game."},

    {"command", ENGINE(command), .type = &command_type, .derived = "required",
     .help = "What to run. It is split into words as a shell would split it."},
    {"directory", ENGINE(directory), .type = &path_type, DEFAULT_ZERO("auto"),
     .help = "Where it runs; `auto` is the folder of the engine's own file."},
    {"move_time", PLAYER(time.move_time), DURATION(1), .zero = "none",
     .derived = "the tournament's", .help = "This player's time for each move."},
    {"game_time", PLAYER(time.game_time), DURATION(1), .zero = "none",
     .derived = "the tournament's", .help = "This player's time for a whole game."},
    {"increment", PLAYER(time.increment), DURATION(0), .zero = "none",
     .derived = "the tournament's", .help = "Added to this player's `game_time` after each move."},
    {"tolerance", ENGINE(tolerance), DURATION(0), .zero = "none", .fallback = "100ms",
     .help = "Lateness forgiven on each move."},
    {"start_time", ENGINE(start_time), DURATION(1), .fallback = "10s", HARMLESS,
     .help = "Time to answer `START`."},
    {"warmup", ENGINE(warmup), DURATION(0), .zero = "none", .fallback = "250ms",
     .help = "More lateness forgiven on a process's first answer."},
    {"swap2", ENGINE(swap2), CHOICE(swap2_dialect_names), .fallback = "auto",
     .help = "How Swap2 is put to the engine; with `assisted` the arbiter decides for it."},
    {"line_end", ENGINE(line_end), CHOICE(line_end_names), .fallback = "lf",
     .help = "What ends the lines sent to the engine."},
    {"reuse", ENGINE(reuse), SWITCH, .help = "Keeps the process from game to game."},
    {"memory", ENGINE(memory), SIZE(1 << 10, 1 << 30), DEFAULT_ZERO("none"),
     .help = "Limit on the resident memory of its whole process tree."},
    {"suspend", ENGINE(suspend), SWITCH, .help = "Stops it on its opponent's time."},
    {"sandbox", ENGINE(sandbox), SWITCH,
     .help = "Confines it with bubblewrap: no network, and one private folder to write."},
    {"log", ENGINE(log), SWITCH, HARMLESS,
     .help = "Stores all that is said to it and by it in each game."},
    {"output", ENGINE(output), SIZE(1, 64 << 10), .fallback = "1MiB", HARMLESS,
     .help = "How much of that log is kept for a game. More is thrown away, and is no forfeit."},
    {"messages", ENGINE(messages), SWITCH, HARMLESS,
     .help = "Stores its last `MESSAGE` before each move, often a score and a depth."},
    {"info.KEY", ENGINE(info), .type = &family_type,
     .help = "Sends the engine an extra line, `INFO KEY VALUE`."},
    {"env.KEY", ENGINE(env), .type = &family_type,
     .help = "Sets the environment variable KEY for the engine."},
    {0},
};
