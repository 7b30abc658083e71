#include "config/constraints.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "arbiter/rating/sprt.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/groups.h"
#include "arbiter/tournament/swiss/swiss.h"
#include "arbiter/tournament/teams/team.h"
#include "base/decoder.h"
#include "base/file.h"
#include "base/path.h"
#include "config/field.h"
#include "config/finals.h"
#include "config/option/option.h"
#include "config/spelling.h"

/* The assignment of [tournament] that is in force, or null. */
static const KeyValue *given(const Draft *draft, const char *key) {
    return section_find(&draft->tournament, key);
}

/* The one that a player has from its own section or from [engines], or null. */
static const KeyValue *given_to(const Draft *draft, const Section *player, const char *key) {
    const KeyValue *own = section_find(player, key);
    return own || player->kind != SECTION_ENGINE ? own : section_find(&draft->engines, key);
}

/* Blames the later of two keys of [tournament]; at least one of them is given. */
static bool blame_later(const Draft *draft, const char *key, const char *other, Error *error) {
    const KeyValue *a = given(draft, key);
    const KeyValue *b = given(draft, other);
    const KeyValue *later = !a || (b && b > a) ? b : a;
    return draft_blame(draft, later ? later->place : draft->tournament.place, error);
}

static bool settle_name(const Draft *draft, Config *config, Error *error) {
    if (config->name)
        return true;
    const char *file = basename(draft->path);
    const char *dot = strrchr(file, '.');
    bool has_suffix = dot && dot > file && strcasecmp(dot, ".ini") == 0;
    char *stem = spelling_trim(file, has_suffix ? (size_t)(dot - file) : strlen(file));
    config->name = spelling_to_name(stem, error);
    free(stem);
    if (config->name)
        return true;
    error_wrap(error, "file-name-unfit");
    return draft_blame(draft, draft->tournament.place, error);
}

static bool check_match_length(const Draft *draft, Error *error) {
    const KeyValue *best_of = given(draft, "best_of");
    const KeyValue *games = given(draft, "games");
    if (!best_of || !games || spelling_match(games->value, "none") ||
        !best_of->place.override != !games->place.override)
        return true;
    error_set(error, ERROR_INPUT, "games-with-best-of");
    return blame_later(draft, "games", "best_of", error);
}

/* A --set that turns the owner off takes the file's keys for it along. */
static bool check_needs(const Draft *draft, const char *key, const char *owner, bool has_owner,
                        Error *error) {
    const KeyValue *dependent = given(draft, key);
    const KeyValue *off = given(draft, owner);
    if (!dependent || has_owner || (off && off->place.override && !dependent->place.override))
        return true;
    error_set(error, ERROR_INPUT, "key-needs-other", ARG_TEXT("key", key),
              ARG_TEXT("other", owner));
    return draft_blame(draft, dependent->place, error);
}

static bool check_dependent_keys(const Draft *draft, const Config *config, Error *error) {
    bool is_test = sprt_is_set(&config->rules.sprt), has_book = config->book_path != NULL;
    bool resigns = config->adjudication.resign_moves > 0;
    return check_needs(draft, "sprt_model", "sprt", is_test, error) &&
           check_needs(draft, "sprt_alpha", "sprt", is_test, error) &&
           check_needs(draft, "sprt_beta", "sprt", is_test, error) &&
           check_needs(draft, "uploads_per_hour", "submissions", config->takes_submissions,
                       error) &&
           check_needs(draft, "old_versions", "submissions", config->takes_submissions, error) &&
           check_needs(draft, "resign_score", "resign_moves", resigns, error) &&
           check_needs(draft, "resign_agreed", "resign_moves", resigns, error) &&
           check_needs(draft, "draw_score", "draw_moves", config->adjudication.draw_moves > 0,
                       error) &&
           check_needs(draft, "book_order", "book", has_book, error) &&
           check_needs(draft, "book_repeat", "book", has_book, error) &&
           check_needs(draft, "first_move", "book", has_book, error) &&
           check_needs(draft, "book_symmetries", "book", has_book, error);
}

/* The least is far above what would be stored as 0. */
static bool check_risk(const Draft *draft, const char *key, double risk, Error *error) {
    if (risk >= 1e-9 && risk < 0.5)
        return true;
    error_set(error, ERROR_INPUT, "risk-out-of-range", ARG_TEXT("key", key));
    return blame_later(draft, key, key, error);
}

static bool check_test(const Draft *draft, const TournamentRules *rules, Error *error) {
    const KeyValue *sprt = given(draft, "sprt");
    const KeyValue *best_of = given(draft, "best_of");
    if (!sprt || spelling_match(sprt->value, "none"))
        return true;
    if (rules->sprt.bounds.elo1 - rules->sprt.bounds.elo0 < 1e-9) {
        error_set(error, ERROR_INPUT, "sprt-bounds-order");
        return draft_blame(draft, sprt->place, error);
    }
    if (best_of && (best_of->place.override || !sprt->place.override)) {
        error_set(error, ERROR_INPUT, "sprt-with-best-of");
        return blame_later(draft, "sprt", "best_of", error);
    }
    return check_risk(draft, "sprt_alpha", rules->sprt.alpha, error) &&
           check_risk(draft, "sprt_beta", rules->sprt.beta, error);
}

static bool check_opening(const Draft *draft, const Config *config, Error *error) {
    const GameRules *game = &config->game;
    const char *opening = opening_names[game->opening];
    if (config->book_path && game->opening != OPENING_BOOK) {
        error_set(error, ERROR_INPUT, "book-with-opening", ARG_TEXT("opening", opening));
        return blame_later(draft, "book", "opening", error);
    }
    if (!config->book_path && game->opening == OPENING_BOOK) {
        error_set(error, ERROR_INPUT, "opening-needs-book");
        return blame_later(draft, "book", "opening", error);
    }
    if (game->size < opening_min_size(game->opening)) {
        error_set(error, ERROR_INPUT, "size-below-opening", ARG_NUMBER("size", game->size),
                  ARG_TEXT("opening", opening),
                  ARG_NUMBER("least", opening_min_size(game->opening)));
        return blame_later(draft, "size", "opening", error);
    }
    return true;
}

static bool check_clock(const Draft *draft, const Section *section, const TimeControl *time,
                        Error *error) {
    const KeyValue *increment = given_to(draft, section, "increment");
    if (!time->increment || time->game_time)
        return true;
    error_set(error, ERROR_INPUT, "increment-needs-game-time", ARG_TEXT("player", section->name));
    return increment ? draft_blame(draft, increment->place, error)
                     : blame_later(draft, "increment", "game_time", error);
}

/* As in check_needs(), a --set that turns the sandbox off takes the file's limits along. */
static bool check_sandbox_limit(const Draft *draft, const Section *section, const char *key,
                                Error *error) {
    const KeyValue *limit = given_to(draft, section, key);
    const KeyValue *off = given_to(draft, section, "sandbox");
    if (!limit || spelling_match(limit->value, "none") ||
        (off && off->place.override && !limit->place.override))
        return true;
    error_set(error, ERROR_INPUT, "limit-needs-sandbox", ARG_TEXT("key", key),
              ARG_TEXT("engine", section->name));
    return draft_blame(draft, limit->place, error);
}

static bool limits_search(const PlayerConfig *player) {
    return player->engine.nodes || player->engine.depth;
}

static bool check_author(const Draft *draft, const Section *section, const PlayerConfig *player,
                         Error *error) {
    const EngineConfig *engine = &player->engine;
    const char *key = !engine->sandbox     ? "sandbox"
                      : !engine->disk      ? "disk"
                      : !engine->processes ? "processes"
                      : engine->directory  ? "directory"
                                           : NULL;
    if (!key)
        return true;
    error_set(error, ERROR_INPUT, "author-stays-confined", ARG_TEXT("engine", player->name),
              ARG_TEXT("key", key), ARG_TEXT("value", given_to(draft, section, key)->value));
    return draft_blame(draft, given_to(draft, section, key)->place, error);
}

static bool check_own_program(const Draft *draft, const Section *section,
                              const PlayerConfig *player, Error *error) {
    if (!player->engine.command) {
        error_set(error, ERROR_INPUT, "engine-needs-command", ARG_TEXT("engine", player->name));
        return draft_blame(draft, section->place, error);
    }
    const char *key = player->engine.build ? "build" : "first_version";
    if (!section_find(section, key) || (!player->engine.build && !player->engine.first_version))
        return true;
    error_set(error, ERROR_INPUT, "key-needs-author", ARG_TEXT("key", key));
    return draft_blame(draft, section_find(section, key)->place, error);
}

static bool check_engine(const Draft *draft, const Section *section, const PlayerConfig *player,
                         Error *error) {
    if (!(player->is_author ? check_author : check_own_program)(draft, section, player, error))
        return false;
    if (!player->engine.sandbox && !(check_sandbox_limit(draft, section, "disk", error) &&
                                     check_sandbox_limit(draft, section, "processes", error)))
        return false;
    if (player->time.move_time || player->time.game_time || limits_search(player) ||
        given_to(draft, section, "hang_time"))
        return true;
    error_set(error, ERROR_INPUT, "engine-needs-clock", ARG_TEXT("engine", player->name));
    const KeyValue *move_time = given_to(draft, section, "move_time");
    return move_time ? draft_blame(draft, move_time->place, error)
                     : blame_later(draft, "move_time", "game_time", error);
}

static bool check_suits_format(const Draft *draft, const Section *section, Format format,
                               Error *error) {
    for (int i = 0; i < section->count; i++) {
        const KeyValue *assignment = &section->assignments[i];
        if (option_suits(option_find(section->kind, assignment->key), format))
            continue;
        error_set(error, ERROR_INPUT, "key-unsuited-to-format", ARG_TEXT("key", assignment->key),
                  ARG_TEXT("format", format_names[format]));
        return draft_blame(draft, assignment->place, error);
    }
    return true;
}

static bool check_entry(const Draft *draft, const Section *section, const Config *config,
                        const PlayerConfig *player, Error *error) {
    if (player->kind != PLAYER_ENGINE && format_traits(config->rules.format)->is_ladder) {
        error_set(error, ERROR_INPUT, "ladder-is-for-engines", ARG_TEXT("player", player->name));
        return draft_blame(draft, section->place, error);
    }
    return check_suits_format(draft, section, config->rules.format, error) &&
           (field_check_avoid(config, player, error) ||
            draft_blame(draft, given_to(draft, section, "avoid")->place, error));
}

static bool check_qualifying(const Draft *draft, const Config *config, Error *error) {
    if (format_traits(config->rules.format)->is_one_match && config->rules.qualifiers > SIDES) {
        error_set(error, ERROR_INPUT, "match-qualifiers");
        return blame_later(draft, "format", "qualifiers", error);
    }
    if (!config->entries_from == !config->rules.qualifiers)
        return true;
    error_set(error, ERROR_INPUT, "qualifiers-need-source");
    return blame_later(draft, "entries_from", "qualifiers", error);
}

static bool check_players(const Draft *draft, const Config *config, Error *error) {
    for (int i = 0; i < config->player_count; i++) {
        const Section *section = &draft->players[i];
        const PlayerConfig *player = &config->players[i];
        if (!check_entry(draft, section, config, player, error) ||
            !check_clock(draft, section, &player->time, error) ||
            (player->kind == PLAYER_ENGINE && !check_engine(draft, section, player, error)))
            return false;
    }
    return true;
}

static bool check_player_count(const Draft *draft, const Config *config, Error *error) {
    int count = config->player_count;
    bool is_match = format_traits(config->rules.format)->is_one_match;
    if (count == SIDES || (count > SIDES && !is_match) || config->entries_from)
        return true;
    /* A file that has closed its sign-up does not list those who came by it. */
    if (count < SIDES && (config->rules.sign_up || draft->may_lack_players ||
                          (draft->has_file && given(draft, "sign_up"))))
        return true;
    if (!draft->has_file)
        return error_set(error, ERROR_INPUT, count < SIDES ? "needs-two-players" : "match-too-full",
                         ARG_NUMBER("count", count));
    error_set(error, ERROR_INPUT, is_match ? "file-needs-exactly-two" : "file-needs-two",
              ARG_TEXT("format", format_names[config->rules.format]), ARG_NUMBER("count", count));
    Place last = count ? draft->players[count > SIDES ? SIDES : 0].place : (Place){.line = 1};
    return draft_blame(draft, last, error);
}

static bool check_schedule_size(const Draft *draft, const Config *config, Error *error) {
    int active = config->entries_from ? config->rules.qualifiers : config->player_count;
    for (int i = 0; i < config->player_count && !config->entries_from; i++)
        active -= config->players[i].has_withdrawn || config->players[i].is_disqualified;
    return format_check_size(&config->rules, active, error) ||
           blame_later(draft, "format", "cycles", error);
}

static bool check_dates(const Draft *draft, const Config *config, Error *error) {
    if (!config->end_date || config->end_date >= config->date)
        return true;
    error_set(error, ERROR_INPUT, "ends-before-start",
              ARG_TEXT("date", date_text(config->date).text),
              ARG_TEXT("end_date", date_text(config->end_date).text));
    return blame_later(draft, "date", "end_date", error);
}

static bool check_teams(const Draft *draft, const Config *config, Error *error) {
    if (config->rules.boards && config->rules.club_scorers) {
        error_set(error, ERROR_INPUT, "club-scorers-with-teams");
        return blame_later(draft, "boards", "club_scorers", error);
    }
    if (config->rules.boards && config->pairing_program) {
        error_set(error, ERROR_INPUT, "teams-with-program");
        return blame_later(draft, "boards", "pairing_program", error);
    }
    return teams_check_rules(&config->rules, error) ||
           blame_later(draft, "boards", "rank_by", error);
}

static bool check_own_groups(const Draft *draft, Config *config, Error *error) {
    int groups = config->rules.groups;
    for (int i = 0; i < config->player_count; i++) {
        PlayerConfig *player = &config->players[i];
        if (player->group <= groups)
            continue;
        if (!groups) {
            sentences_add(&config->notes, "group-without-groups", ARG_TEXT("player", player->name));
            player->group = 0;
            continue;
        }
        error_set(error, ERROR_INPUT, "no-such-group", ARG_TEXT("player", player->name),
                  ARG_TEXT("group", group_name(player->group)),
                  ARG_TEXT("last", group_name(groups)));
        return draft_blame(draft, given_to(draft, &draft->players[i], "group")->place, error);
    }
    return true;
}

/* The players' own groups may leave too few for another. */
static bool check_draw(const Config *config, Error *error) {
    Tournament field = field_of(config);
    for (int i = 0; i < field.entry_count; i++)
        field.entries[i].status = ENTRY_ACTIVE;
    Numbers groups = groups_of(&field);
    int sizes[MAX_GROUPS + 1] = {0}, group = 1;
    for (int i = 0; i < groups.count; i++)
        sizes[groups.items[i]]++;
    while (group <= config->rules.groups && sizes[group] >= SIDES)
        group++;
    numbers_free(&groups);
    tournament_free(&field);
    if (group > config->rules.groups)
        return true;
    error_set(error, ERROR_INPUT, "group-needs-two");
    return error_wrap(error, "in-group", ARG_TEXT("group", group_name(group)));
}

static bool check_groups(const Draft *draft, Config *config, Error *error) {
    int groups = config->rules.groups, entries = field_size(config);
    const char *key = groups ? "groups" : "clubmates_apart";
    if (!check_own_groups(draft, config, error))
        return false;
    if (config->pairing_program && (groups || config->rules.keeps_clubs_apart))
        error_set(error, ERROR_INPUT, "key-with-pairing-program", ARG_TEXT("key", key));
    else if (entries && groups * SIDES > entries)
        error_set(error, ERROR_INPUT, "too-many-groups", ARG_NUMBER("groups", groups),
                  ARG_NUMBER("least", groups * SIDES), ARG_NUMBER("entries", entries));
    else if (!groups || !entries || config->entries_from || config->rules.boards ||
             check_draw(config, error))
        return true;
    return blame_later(draft, key, key, error);
}

static bool check_encoding(const Draft *draft, const Config *config, Error *error) {
    return decoder_check_encoding(config->encoding, error) ||
           blame_later(draft, "encoding", "encoding", error);
}

/* A fault within the book has its own place. */
static bool load_book(const Draft *draft, Config *config, Error *error) {
    return config_load_book(config, error) ||
           (!path_is_file(config->book_path) && blame_later(draft, "book", "book", error));
}

static void warn_of_rounds(Config *config) {
    if (!format_traits(config->rules.format)->counts_rounds || config->player_count < SIDES ||
        !field_check_teams(config, &(Error){0}))
        return;
    Tournament field = field_of(config);
    Sentence warning;
    if (!swiss_has_opponents(&field, &warning))
        *sentences_append(&config->notes) = warning;
    tournament_free(&field);
}

bool constraints_check(const Draft *draft, Config *config, Error *error) {
    warn_of_rounds(config);
    return check_suits_format(draft, &draft->tournament, config->rules.format, error) &&
           check_suits_format(draft, &draft->engines, config->rules.format, error) &&
           check_qualifying(draft, config, error) && settle_name(draft, config, error) &&
           check_match_length(draft, error) && check_test(draft, &config->rules, error) &&
           check_dependent_keys(draft, config, error) && check_opening(draft, config, error) &&
           check_players(draft, config, error) && check_player_count(draft, config, error) &&
           check_teams(draft, config, error) && check_schedule_size(draft, config, error) &&
           check_encoding(draft, config, error) && check_dates(draft, config, error) &&
           load_book(draft, config, error) && check_groups(draft, config, error) &&
           finals_check(draft, config, error);
}

static void settle_match_length(const Draft *draft, TournamentRules *rules) {
    const KeyValue *best_of = given(draft, "best_of");
    const KeyValue *games = given(draft, "games");
    if (best_of && games && best_of->place.override && !games->place.override)
        rules->match.games = 0;
    if (format_traits(rules->format)->is_ladder && !best_of && !games)
        rules->match.games = SIDES; /* each opens one */
    if (sprt_is_set(&rules->sprt) && !rules->match.games)
        rules->match.games = SPRT_OPEN_ENDED_GAMES;
}

static void settle_tournament_clock(const Draft *draft, GameRules *game) {
    TimeControl time = game->time[SEAT_OPENER];
    if (time.game_time && !given(draft, "move_time"))
        time.move_time = 0;
    game->time[SEAT_OPENER] = game->time[SEAT_SECOND] = time;
}

static void settle_clock(const Draft *draft, const Section *section, PlayerConfig *player) {
    TimeControl *time = &player->time;
    if ((time->game_time || limits_search(player)) && !given_to(draft, section, "move_time") &&
        !given(draft, "move_time"))
        time->move_time = 0;
    /* Whoever opts out of a shared game clock leaves its increment behind too. */
    if (!time->game_time && given_to(draft, section, "game_time") &&
        (!given_to(draft, section, "increment") ||
         (section_find(section, "game_time") && !section_find(section, "increment"))))
        time->increment = 0;
}

/* The limits are Gomocup's. Each game's dialogue is kept for the author's page. */
static void settle_author(const Draft *draft, const Section *section, EngineConfig *engine) {
    if (!given_to(draft, section, "sandbox"))
        engine->sandbox = true;
    if (!given_to(draft, section, "disk"))
        engine->disk = (int64_t)70 * MIB;
    if (!given_to(draft, section, "processes"))
        engine->processes = 256;
    if (!given_to(draft, section, "memory"))
        engine->memory = (int64_t)350 * MIB;
    if (!given_to(draft, section, "log"))
        engine->log = true;
    if (!given_to(draft, section, "output"))
        engine->output = (int64_t)16 * KIB;
}

void constraints_settle(const Draft *draft, Config *config) {
    config->has_tiebreak_edition = given(draft, "tiebreak_edition") != NULL;
    config->has_seed = given(draft, "seed") != NULL;
    if (config->book_path && !given(draft, "opening"))
        config->game.opening = OPENING_BOOK;
    settle_match_length(draft, &config->rules);
    finals_settle(config);
    settle_tournament_clock(draft, &config->game);
    for (int i = 0; i < config->player_count; i++) {
        PlayerConfig *player = &config->players[i];
        settle_clock(draft, &draft->players[i], player);
        player->is_author =
            config->takes_submissions && player->kind == PLAYER_ENGINE && !player->engine.command;
        if (player->is_author)
            settle_author(draft, &draft->players[i], &player->engine);
    }
}
