/* The table that option.h describes. Its order is that of `check` and of the reference page. */
#include "arbiter/rating/sprt.h"
#include "arbiter/tournament/groups.h"
#include "arbiter/tournament/teams/tie.h"
#include "config/option/option.h"

#define FIELD(owner, field) .offset = offsetof(owner, field), .size = sizeof(((owner *)0)->field)
#define TOURNAMENT(field) .scope = SCOPE_TOURNAMENT, FIELD(Config, field)
#define PLAYER(field) .scope = SCOPE_PLAYER, FIELD(PlayerConfig, field)
#define ENGINE(field) .scope = SCOPE_ENGINE, FIELD(PlayerConfig, engine.field)

#define CHOICE(names) .type = &choice_type, .choices = (names)
#define NUMBER(least, most) .type = &number_type, .min = (least), .max = (most)
#define DURATION(least) .type = &duration_type, .min = (least)
#define SIZE(least_kib, most_kib) .type = &size_type, .min = (least_kib), .max = (most_kib)
#define SWITCH .type = &yes_no_type, .fallback = "no"
#define FRACTIONS(kind, least, most) .type = &(kind), .min = (least), .max = (most)
#define NUMBERS(least, most) .type = &list_type, .min = (least), .max = (most)
#define IN(format) (1U << FORMAT_##format)
#define HARMLESS .change = CHANGE_HARMLESS
#define DEFAULT_ZERO(word) .zero = (word), .fallback = (word)

const char *const swap2_dialect_names[] = {"auto", "plain", "owners", "assisted", NULL};
static const char *const book_order_names[] = {"file", "random", NULL};
static const char *const first_move_names[] = {"black", "after-book", NULL};
static const char *const send_board_names[] = {"needed", "first", "always", NULL};
static const char *const next_game_names[] = {"restart", "start", NULL};
static const char *const broken_names[] = {"stop", "exclude", NULL};
static const char *const line_end_names[] = {"lf", "crlf", NULL};

static bool is_best_of(const Config *config) {
    return config->rules.match.games == 0;
}

static bool has_seed(const Config *config) {
    return config->has_seed;
}

static bool has_tiebreak_edition(const Config *config) {
    return config->has_tiebreak_edition;
}

static bool has_teams(const Config *config) {
    return config->rules.boards > 0;
}

static bool has_book(const Config *config) {
    return config->book_path != NULL;
}

static bool has_resigning(const Config *config) {
    return config->adjudication.resign_moves > 0;
}

static bool has_drawing(const Config *config) {
    return config->adjudication.draw_moves > 0;
}

static bool has_season(const Config *config) {
    return config->season != NULL;
}

static bool has_encoding(const Config *config) {
    return config->encoding != NULL;
}

static bool has_groups(const Config *config) {
    return config->rules.groups > 0;
}

static bool has_sign_up(const Config *config) {
    return config->rules.sign_up;
}

static bool has_submissions(const Config *config) {
    return config->takes_submissions;
}

static bool has_deadline(const Config *config) {
    return config->deadline != 0;
}

static bool is_a_challenge(const Config *config) {
    return config->is_challenge;
}

static bool is_a_test(const Config *config) {
    return sprt_is_set(&config->rules.sprt);
}

static bool has_an_end(const Config *config) {
    return !sprt_is_open_ended(&config->rules);
}

const Option options[] = {
    {"name", TOURNAMENT(name), .type = &name_type, .derived = "the file's name without `.ini`",
     .change = CHANGE_IMPOSSIBLE, .help = "The tournament's name in the database and in reports."},
    {"date", TOURNAMENT(date), .type = &date_type, DEFAULT_ZERO("none"), HARMLESS,
     .help = "Its first day. Without one, that is the day of the first result."},
    {"end_date", TOURNAMENT(end_date), .type = &date_type, DEFAULT_ZERO("none"), HARMLESS,
     .help = "Its last day, if that is another."},
    {"place", TOURNAMENT(place), .type = &name_type, DEFAULT_ZERO("none"), HARMLESS,
     .help = "Shown in reports and exports."},
    {"arbiter", TOURNAMENT(arbiter), .type = &name_type, DEFAULT_ZERO("none"), HARMLESS,
     .help = "Likewise."},
    {"format", TOURNAMENT(rules.format), CHOICE(playable_format_names), .fallback = "match",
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
    {"games", TOURNAMENT(rules.match.games), NUMBER(1, SPRT_OPEN_ENDED_GAMES), DEFAULT_ZERO("none"),
     .in_force = has_an_end, .change = CHANGE_HARMLESS_IF_MORE,
     .help = "Each match is exactly this many games, instead of `best_of`."},
    {"draws", TOURNAMENT(rules.match.draws), CHOICE(draw_policy_names), .fallback = "half",
     .help = "Whether a draw is half a point each, or only wins count."},
    {"last_best_of", TOURNAMENT(rules.last_best_of), NUMBERS(1, 1000000), DEFAULT_ZERO("none"),
     .formats = ~(IN(MATCH) | IN(LADDER)),
     .help = "The `best_of` of the last rounds: `7, 9` is for the semifinals and the final."},
    {"cycles", TOURNAMENT(rules.cycles), NUMBER(1, 1000), .fallback = "1",
     .change = CHANGE_IMPOSSIBLE, .formats = IN(ROUND_ROBIN) | IN(GAUNTLET),
     .help = "How often each pair meets in a round robin or a gauntlet."},
    {"in_sequence", TOURNAMENT(rules.in_sequence), SWITCH, .change = CHANGE_IMPOSSIBLE,
     .formats = IN(MATCH) | IN(ROUND_ROBIN) | IN(GAUNTLET),
     .help = "Pairs meet one after another in file order, and the book goes on from match to "
             "match, as in c-gomoku-cli."},
    {"rounds", TOURNAMENT(rules.rounds), NUMBER(1, 99), DEFAULT_ZERO("auto"),
     .change = CHANGE_HARMLESS_IF_MORE, .formats = IN(SWISS),
     .help = "The rounds of a Swiss; `auto` is just enough to leave one winner."},
    {"ladder_games", TOURNAMENT(rules.ladder_games), NUMBER(1, 1000000), .fallback = "100",
     HARMLESS, .formats = IN(LADDER),
     .help = "A ladder rests once every active version has played this many games."},
    {"deadline", TOURNAMENT(deadline), .type = &moment_type, DEFAULT_ZERO("none"), HARMLESS,
     .in_force = has_deadline,
     .help = "No version is taken after this date and time. Then a ladder comes to its end."},
    {"pairing_program", TOURNAMENT(pairing_program), .type = &command_type, DEFAULT_ZERO("none"),
     .formats = IN(SWISS),
     .help = "A TRF pairing program for a Swiss, such as `bbpPairings --dutch`."},
    {"seeding", TOURNAMENT(rules.seeding), CHOICE(seeding_names), .fallback = "rating",
     .formats = IN(ROUND_ROBIN) | IN(SWISS) | IN(KNOCKOUT),
     .help = "What orders the players for the pairings; `lot` is drawn from the seed, and "
             "`list` is the database's rating list."},
    {"boards", TOURNAMENT(rules.boards), NUMBER(1, MAX_BOARDS), DEFAULT_ZERO("none"),
     .change = CHANGE_IMPOSSIBLE, .formats = IN(ROUND_ROBIN) | IN(SWISS) | IN(KNOCKOUT),
     .in_force = has_teams,
     .help =
         "A team event on this many boards. The players of one `club` are a team, in their order."},
    {"clubmates_apart", TOURNAMENT(rules.keeps_clubs_apart), SWITCH,
     .formats = IN(SWISS) | IN(KNOCKOUT),
     .help = "Two of one `club` do not meet in the first round, where that can be avoided."},
    {"groups", TOURNAMENT(rules.groups), NUMBER(1, MAX_GROUPS), DEFAULT_ZERO("none"),
     .change = CHANGE_IMPOSSIBLE, .formats = IN(ROUND_ROBIN) | IN(SWISS),
     .help = "A round robin or a Swiss in this many groups: A, B and so on."},
    {"third_place", TOURNAMENT(rules.third_place), SWITCH, .formats = IN(KNOCKOUT),
     .help = "Adds a match for third place to a knockout."},
    {"extra_games", TOURNAMENT(rules.extra_games), NUMBER(0, 1000), .fallback = "6",
     .formats = IN(KNOCKOUT),
     .help = "The most games that a level knockout match adds, in pairs. Then the higher seed "
             "advances."},
    {"entries_from", TOURNAMENT(entries_from), .type = &name_type, DEFAULT_ZERO("none"),
     .change = CHANGE_IMPOSSIBLE,
     .help =
         "A finished tournament of the same database, whose best enter this one, seeded by rank."},
    {"qualifiers", TOURNAMENT(rules.qualifiers), NUMBER(2, DRAFT_MAX_PLAYERS), DEFAULT_ZERO("none"),
     .change = CHANGE_IMPOSSIBLE, .help = "How many of them."},
    {"finals.KEY", TOURNAMENT(finals), .type = &family_type, HARMLESS,
     .help = "A key of the finals, as in a section `[finals]`; `finals.qualifiers` asks for them."},
    {"roster", TOURNAMENT(roster_path), .type = &path_type, DEFAULT_ZERO("none"), HARMLESS,
     .help = "A spreadsheet of people to enter, as CSV or `.xlsx`."},
    {"encoding", TOURNAMENT(encoding), .type = &name_type, DEFAULT_ZERO("auto"), HARMLESS,
     .in_force = has_encoding,
     .help = "That of the roster and the book, such as `Windows-1258`; `auto` is UTF-8 or UTF-16."},
    {"match_points", TOURNAMENT(rules.points), FRACTIONS(three_fractions_type, 0, 1000),
     .fallback = "1, 0.5, 0", .help = "What a won, a drawn and a lost match are worth."},
    {"bye_points", TOURNAMENT(rules.requested_bye_points), FRACTIONS(fraction_type, 0, 1000),
     .fallback = "0.5", .formats = IN(SWISS),
     .help = "What a bye that a player has asked for is worth."},
    {"rank_by", TOURNAMENT(rules.rank_by), .type = &list_type, .choices = criterion_names,
     DEFAULT_ZERO("auto"), .formats = ~IN(LADDER),
     .help = "The ranking criteria, in order; `auto` is the format's own."},
    {"club_scorers", TOURNAMENT(rules.club_scorers), NUMBER(1, DRAFT_MAX_PLAYERS),
     DEFAULT_ZERO("none"), HARMLESS,
     .help = "Also ranks the clubs, by the points of this many of each one's best."},
    {"tiebreak_edition", TOURNAMENT(rules.tiebreak_edition), CHOICE(tiebreak_edition_names),
     .fallback = "2026", .in_force = has_tiebreak_edition,
     .help = "Of FIDE's rules for the unplayed rounds of a Swiss."},
    {"sprt", TOURNAMENT(rules.sprt.bounds), FRACTIONS(two_fractions_type, -400, 400),
     DEFAULT_ZERO("none"), .formats = IN(MATCH),
     .help =
         "`ELO0, ELO1`: play until the first player is shown to lead by the one or by the other."},
    {"sprt_model", TOURNAMENT(rules.sprt.model), CHOICE(sprt_model_names), .fallback = "normalised",
     .formats = IN(MATCH), .in_force = is_a_test,
     .help = "The scale of those bounds; `single-games` is logistic, and weighs games instead of "
             "pairs."},
    {"sprt_alpha", TOURNAMENT(rules.sprt.alpha), FRACTIONS(fraction_type, 0, 1), .fallback = "0.05",
     .formats = IN(MATCH), .in_force = is_a_test,
     .help = "The chance of accepting ELO1 when ELO0 is true."},
    {"sprt_beta", TOURNAMENT(rules.sprt.beta), FRACTIONS(fraction_type, 0, 1), .fallback = "0.05",
     .formats = IN(MATCH), .in_force = is_a_test,
     .help = "The chance of accepting ELO0 when ELO1 is true."},
    {"move_time", TOURNAMENT(game.time[0].move_time), DURATION(1), .zero = "none",
     .fallback = "40s", .help = "Time for each move. With a `game_time`, the default is `none`."},
    {"game_time", TOURNAMENT(game.time[0].game_time), DURATION(1), DEFAULT_ZERO("none"),
     .help = "Each player's time for a whole game."},
    {"increment", TOURNAMENT(game.time[0].increment), DURATION(0), DEFAULT_ZERO("none"),
     .help = "Added to `game_time` after each move."},
    {"increment_first", TOURNAMENT(increment_first), SWITCH,
     .help = "The increment comes before each move instead."},
    {"move_limit", TOURNAMENT(game.move_limit), NUMBER(1, BOARD_MAX_POINTS), DEFAULT_ZERO("none"),
     .help = "A draw once this many stones stand, unless the last one wins."},
    {"resign_moves", TOURNAMENT(adjudication.resign_moves), NUMBER(1, BOARD_MAX_POINTS),
     DEFAULT_ZERO("none"), .in_force = has_resigning,
     .help = "An engine loses to another once it has scored so many moves in a row as lost."},
    {"resign_score", TOURNAMENT(adjudication.resign_score), NUMBER(0, SCORE_WIN),
     .fallback = "1000", .in_force = has_resigning, .help = "How far below 0 a score is lost."},
    {"resign_agreed", TOURNAMENT(adjudication.resign_agreed), .type = &yes_no_type,
     .fallback = "yes", .in_force = has_resigning,
     .help = "Its opponent must have scored as many moves as far above 0."},
    {"draw_moves", TOURNAMENT(adjudication.draw_moves), NUMBER(1, BOARD_MAX_POINTS),
     DEFAULT_ZERO("none"), .in_force = has_drawing,
     .help = "Two engines draw once each has scored so many moves in a row as level."},
    {"draw_score", TOURNAMENT(adjudication.draw_score), NUMBER(0, SCORE_WIN), .fallback = "10",
     .in_force = has_drawing, .help = "How far from 0 a score is level."},
    {"book", TOURNAMENT(book_path), .type = &path_type, DEFAULT_ZERO("none"), HARMLESS,
     .help = "A file of openings, one a line. Implies `opening = book`. It may move, "
             "but other openings must be accepted."},
    {"book_order", TOURNAMENT(book_order), CHOICE(book_order_names), .fallback = "file",
     .in_force = has_book,
     .help = "The order of the book's openings. Either way all are used before any repeats."},
    {"book_symmetries", TOURNAMENT(book_symmetries), SWITCH, .in_force = has_book,
     .help = "Turns or mirrors each pair's opening, by the seed."},
    {"book_repeat", TOURNAMENT(book_repeat), .type = &yes_no_type, .fallback = "yes",
     .in_force = has_book, .help = "Each opening serves a pair of games; with `no`, one game."},
    {"first_move", TOURNAMENT(first_move), CHOICE(first_move_names), .fallback = "black",
     .in_force = has_book,
     .help = "In odd games the first player has Black, or else the first move after the book's."},
    {"seed", TOURNAMENT(rules.seed), .type = &seed_type, .derived = "drawn and stored",
     .in_force = has_seed, .help = "Fixes every random choice."},
    {"stake", TOURNAMENT(rules.stake), NUMBER(0, 1000000000), .fallback = "1",
     .help = "Points that the winner of a game takes from the loser."},
    {"season", TOURNAMENT(season), .type = &name_type, DEFAULT_ZERO("none"), HARMLESS,
     .in_force = has_season, .help = "The season in whose table it counts, once it is finished."},
    {"rated", TOURNAMENT(is_rated), .type = &yes_no_type, .fallback = "yes", HARMLESS,
     .help = "Its games count in the rating list."},
    {"concurrency", TOURNAMENT(concurrency), NUMBER(1, 1024), .fallback = "1", HARMLESS,
     .help = "Games with engines that are played at once."},
    {"ready_time", TOURNAMENT(ready_time), DURATION(1), .zero = "none", .fallback = "10m", HARMLESS,
     .help =
         "How long a person has to be ready once the opponent is. Then the match is forfeited."},
    {"on_paper", TOURNAMENT(rules.on_paper), SWITCH, HARMLESS,
     .help = "People play at real boards, and the organiser enters the results."},
    {"rounds_by_hand", TOURNAMENT(rules.rounds_by_hand), SWITCH, HARMLESS, .formats = ~IN(LADDER),
     .help = "Each round waits for the organiser, who may change its pairings first."},
    {"check_in", TOURNAMENT(rules.check_in), SWITCH, HARMLESS, .formats = ~IN(LADDER),
     .help =
         "It waits for `ctl start`, and leaves out the people who have not checked in by then."},
    {"sign_up", TOURNAMENT(rules.sign_up), SWITCH, HARMLESS, .formats = ~IN(LADDER),
     .in_force = has_sign_up,
     .help = "People enter themselves by one QR code, until `ctl start`. It may begin with none."},
    {"challenge", TOURNAMENT(is_challenge), SWITCH, HARMLESS, .formats = IN(MATCH),
     .in_force = is_a_challenge,
     .help = "A match that members arranged between themselves, which is listed apart."},
    {"submissions", TOURNAMENT(takes_submissions), SWITCH, .change = CHANGE_IMPOSSIBLE,
     .in_force = has_submissions,
     .help = "Each engine without a `command` is sent in by its author, who has a link."},
    {"uploads_per_hour", TOURNAMENT(uploads_per_hour), NUMBER(1, 1000), .fallback = "20", HARMLESS,
     .in_force = has_submissions, .help = "The most versions that one author sends in an hour."},
    {"old_versions", TOURNAMENT(old_versions), SIZE(1, 1 << 30), .fallback = "1GiB", HARMLESS,
     .in_force = has_submissions,
     .help = "Room for the archives of failed and replaced versions. The oldest go first."},
    {"mark_fouls", TOURNAMENT(mark_fouls), SWITCH, HARMLESS,
     .help = "The pages mark the points that renju forbids to Black."},
    {"pin", TOURNAMENT(pin), SWITCH, HARMLESS,
     .help = "Keeps each table with its engines on fixed cores, shared if tables outnumber them."},
    {"pin_cores", TOURNAMENT(pin_cores), NUMBER(1, 1024), .fallback = "1", HARMLESS,
     .help = "How many cores each pinned table has. Threaded engines need more than one."},
    {"broken", TOURNAMENT(broken), CHOICE(broken_names), .fallback = "stop", HARMLESS,
     .help = "What follows if an engine cannot start before the first game."},

    {"command", ENGINE(command), .type = &command_type, .derived = "required, but for an author",
     .help = "What to run. It is split into words as a shell would split it."},
    {"build", ENGINE(build), .type = &shell_type, DEFAULT_ZERO("auto"), HARMLESS,
     .in_force = has_submissions,
     .help = "What builds a submission; `auto` is `make` if it has a Makefile, or else goes by "
             "its files."},
    {"first_version", ENGINE(first_version), .type = &path_type, DEFAULT_ZERO("none"), HARMLESS,
     .in_force = has_submissions, .help = "A file to submit for an author who has sent none."},
    {"directory", ENGINE(directory), .type = &path_type, DEFAULT_ZERO("auto"),
     .help = "Where it runs; `auto` is the folder of the engine's own file."},
    {"move_time", PLAYER(time.move_time), DURATION(1), .zero = "none",
     .derived = "the tournament's", .help = "This player's time for each move."},
    {"game_time", PLAYER(time.game_time), DURATION(1), .zero = "none",
     .derived = "the tournament's", .help = "This player's time for a whole game."},
    {"increment", PLAYER(time.increment), DURATION(0), .zero = "none",
     .derived = "the tournament's", .help = "Added to this player's `game_time` after each move."},
    {"rating", PLAYER(rating), NUMBER(1, 9999), DEFAULT_ZERO("none"), HARMLESS,
     .help = "Seeds a Swiss or a knockout. The unrated follow in file order."},
    {"club", PLAYER(club), .type = &name_type, DEFAULT_ZERO("none"), HARMLESS,
     .help = "Shown in reports. With `boards`, the player's team."},
    {"id", PLAYER(details[DETAIL_ID]), .type = &name_type, DEFAULT_ZERO("none"), HARMLESS,
     .help = "The player's number at a school or in a federation."},
    {"country", PLAYER(details[DETAIL_COUNTRY]), .type = &name_type, DEFAULT_ZERO("none"), HARMLESS,
     .help = "Such as `VIE`. Shown in reports."},
    {"sex", PLAYER(details[DETAIL_SEX]), .type = &sex_type, DEFAULT_ZERO("none"), HARMLESS,
     .help = "Each sex has standings of its own."},
    {"born", PLAYER(details[DETAIL_BORN]), .type = &birth_type, DEFAULT_ZERO("none"), HARMLESS,
     .help = "Never published."},
    {"category", PLAYER(details[DETAIL_CATEGORY]), .type = &name_type, DEFAULT_ZERO("none"),
     HARMLESS, .help = "Such as `U12`. Each has standings of its own."},
    {"group", PLAYER(group), .type = &group_type, DEFAULT_ZERO("none"), .in_force = has_groups,
     .change = CHANGE_IMPOSSIBLE,
     .help = "The group that the player is put in; `none` leaves it to the draw."},
    {"first_round", PLAYER(first_round), NUMBER(1, 99), DEFAULT_ZERO("none"), HARMLESS,
     .formats = IN(SWISS), .help = "The first round of a Swiss that the player is there for."},
    {"last_round", PLAYER(last_round), NUMBER(1, 99), DEFAULT_ZERO("none"), HARMLESS,
     .formats = IN(SWISS), .help = "The last one."},
    {"byes", PLAYER(byes), NUMBERS(1, 99), DEFAULT_ZERO("none"), HARMLESS, .formats = IN(SWISS),
     .help = "The rounds of a Swiss that the player asks to sit out."},
    {"avoid", PLAYER(avoid), .type = &names_type, DEFAULT_ZERO("none"), HARMLESS,
     .formats = IN(SWISS),
     .help = "Players that a Swiss must not pair this one with, between commas (or semicolons)."},
    {"withdrawn", PLAYER(has_withdrawn), SWITCH, HARMLESS,
     .help = "The player plays no more, and the results so far stand."},
    {"disqualified", PLAYER(is_disqualified), SWITCH, HARMLESS,
     .help =
         "The player plays no more, and in a round robin or a gauntlet all their games are void."},
    {"nodes", ENGINE(nodes), .type = &seed_type, DEFAULT_ZERO("none"),
     .help = "Limits each search, by `INFO max_node`. Then there is no clock unless one is given."},
    {"depth", ENGINE(depth), NUMBER(1, 1000000), DEFAULT_ZERO("none"),
     .help = "Likewise, by `INFO max_depth`."},
    {"hang_time", ENGINE(hang_time), DURATION(1), .fallback = "10m", HARMLESS,
     .help = "Without a clock, it loses on time if a move takes this long. It is not told so."},
    {"tolerance", ENGINE(tolerance), DURATION(0), .zero = "none", .fallback = "100ms",
     .help = "Lateness forgiven on each move."},
    {"start_time", ENGINE(start_time), DURATION(1), .fallback = "10s", HARMLESS,
     .help = "Time to answer `START`, and again to set itself up; both are off the clock."},
    {"warmup", ENGINE(warmup), DURATION(0), .zero = "none", .fallback = "250ms",
     .help = "More lateness forgiven on a process's first answer."},
    {"swap2", ENGINE(swap2), CHOICE(swap2_dialect_names), .fallback = "auto",
     .help = "How Swap2 is put to the engine; with `assisted` the arbiter decides for it."},
    {"line_end", ENGINE(line_end), CHOICE(line_end_names), .fallback = "lf",
     .help = "What ends the lines sent to the engine."},
    {"reuse", ENGINE(reuse), SWITCH,
     .help = "Keeps the process, and so its hash table, from game to game."},
    {"next_game", ENGINE(next_game), CHOICE(next_game_names), .fallback = "restart",
     .help = "The command that begins a kept process's next game."},
    {"send_board", ENGINE(send_board), CHOICE(send_board_names), .fallback = "needed",
     .help = "When it gets `BOARD` instead of `TURN`: also for its first move, or for all."},
    {"start_ahead", ENGINE(start_ahead), .type = &yes_no_type, .fallback = "yes", HARMLESS,
     .help = "Lets its process for the next game start during this one, on spare cores."},
    {"memory", ENGINE(memory), SIZE(1 << 10, 1 << 30), DEFAULT_ZERO("none"),
     .help = "Limit on the resident memory of its whole process tree."},
    {"suspend", ENGINE(suspend), SWITCH, .help = "Stops it on its opponent's time."},
    {"sandbox", ENGINE(sandbox), SWITCH,
     .help = "Confines it with bubblewrap: no network, and one private folder to write."},
    {"disk", ENGINE(disk), SIZE(64, 1 << 26), DEFAULT_ZERO("none"),
     .help = "Limit on its private folder in the sandbox."},
    {"processes", ENGINE(processes), NUMBER(1, 30000), DEFAULT_ZERO("none"),
     .help = "Limit on its processes and threads in the sandbox."},
    {"log", ENGINE(log), SWITCH, HARMLESS,
     .help = "Stores all that is said to it and by it in each game."},
    {"output", ENGINE(output), SIZE(1, 64 << 10), .fallback = "1MiB", HARMLESS,
     .help = "How much of that log is kept for a game. More is thrown away, and is no forfeit."},
    {"messages", ENGINE(messages), SWITCH, HARMLESS,
     .help = "Stores its last `MESSAGE` before each move, often a score and a depth."},
    {"all_messages", ENGINE(all_messages), SWITCH, HARMLESS,
     .help = "Stores all of them instead, up to 64 KiB for a move."},
    {"info.KEY", ENGINE(info), .type = &family_type,
     .help = "Sends the engine an extra line, `INFO KEY VALUE`."},
    {"env.KEY", ENGINE(env), .type = &family_type,
     .help = "Sets the environment variable KEY for the engine."},
    {0},
};
