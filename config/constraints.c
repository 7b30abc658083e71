#include "config/constraints.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "arbiter/rating/sprt.h"
#include "arbiter/support/memory.h"
#include "base/file.h"
#include "config/field.h"
#include "config/option/option.h"
#include "config/spelling.h"

enum { BOOK_MAX_BYTES = 64 * MIB };

/* The assignment that is in force, or null. */
static const KeyValue *given(const Section *section, const char *key) {
    return section_find(section, key);
}

/* The one that a player has from its own section or from [engines], or null. */
static const KeyValue *given_to(const Draft *draft, const Section *player, const char *key) {
    const KeyValue *own = given(player, key);
    return own || player->kind != SECTION_ENGINE ? own : given(&draft->engines, key);
}

/* Blames the later of two keys of [tournament]; at least one of them is given. */
static bool blame_later(const Draft *draft, const char *key, const char *other, Error *error) {
    const KeyValue *a = given(&draft->tournament, key);
    const KeyValue *b = given(&draft->tournament, other);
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
    error_prefix(error, "add name = NAME, since the file's name will not do: ");
    return draft_blame(draft, draft->tournament.place, error);
}

static bool settle_match_length(const Draft *draft, Config *config, Error *error) {
    const KeyValue *best_of = given(&draft->tournament, "best_of");
    const KeyValue *games = given(&draft->tournament, "games");
    if (!best_of || !games || !config->rules.match.games)
        return true;
    if (!best_of->place.override == !games->place.override) {
        error_input(error,
                    "games and best_of both give the length of a match; keep one of the two");
        return blame_later(draft, "games", "best_of", error);
    }
    if (best_of->place.override)
        config->rules.match.games = 0;
    return true;
}

/* A --set that turns the owner off takes the file's keys for it along. */
static bool check_needs(const Draft *draft, const char *key, const char *owner, bool has_owner,
                        Error *error) {
    const KeyValue *dependent = given(&draft->tournament, key);
    const KeyValue *off = given(&draft->tournament, owner);
    if (!dependent || has_owner || (off && off->place.override && !dependent->place.override))
        return true;
    error_input(error, "%s has no effect without %s; add that, or remove this", key, owner);
    return draft_blame(draft, dependent->place, error);
}

static bool check_dependent_keys(const Draft *draft, const Config *config, Error *error) {
    bool is_test = sprt_is_set(&config->rules.sprt), has_book = config->book_path != NULL;
    return check_needs(draft, "sprt_model", "sprt", is_test, error) &&
           check_needs(draft, "sprt_alpha", "sprt", is_test, error) &&
           check_needs(draft, "sprt_beta", "sprt", is_test, error) &&
           check_needs(draft, "book_order", "book", has_book, error) &&
           check_needs(draft, "book_symmetries", "book", has_book, error);
}

/* The least is far above what would be stored as 0. */
static bool check_risk(const Draft *draft, const char *key, double risk, Error *error) {
    if (risk >= 1e-9 && risk < 0.5)
        return true;
    error_input(error, "%s must be above 0 and below 0.5, such as 0.05", key);
    return blame_later(draft, key, key, error);
}

static bool settle_test(const Draft *draft, TournamentRules *rules, Error *error) {
    const KeyValue *sprt = given(&draft->tournament, "sprt");
    const KeyValue *best_of = given(&draft->tournament, "best_of");
    if (!sprt || spelling_match(sprt->value, "none"))
        return true;
    if (rules->sprt.bounds.elo1 - rules->sprt.bounds.elo0 < 1e-9) {
        error_input(error, "sprt = ELO0, ELO1 needs ELO0 below ELO1, such as 0, 5");
        return draft_blame(draft, sprt->place, error);
    }
    if (best_of && (best_of->place.override || !sprt->place.override)) {
        error_input(error, "sprt plays until the test decides, so best_of cannot go with it; games "
                           "= N sets a cap");
        return blame_later(draft, "sprt", "best_of", error);
    }
    if (!rules->match.games)
        rules->match.games = SPRT_OPEN_ENDED_GAMES;
    return check_risk(draft, "sprt_alpha", rules->sprt.alpha, error) &&
           check_risk(draft, "sprt_beta", rules->sprt.beta, error);
}

static bool settle_opening(const Draft *draft, Config *config, Error *error) {
    GameRules *game = &config->game;
    if (config->book_path && !given(&draft->tournament, "opening"))
        game->opening = OPENING_BOOK;
    const char *opening = opening_names[game->opening];
    if (config->book_path && game->opening != OPENING_BOOK) {
        error_input(error, "a book cannot go with opening = %s; set opening = book, or book = none",
                    opening);
        return blame_later(draft, "book", "opening", error);
    }
    if (!config->book_path && game->opening == OPENING_BOOK) {
        error_input(error, "opening = book needs a file of openings; add book = FILE");
        return blame_later(draft, "book", "opening", error);
    }
    if (game->size < opening_min_size(game->opening)) {
        error_input(error, "size %d is too small for opening = %s, which needs at least %d",
                    game->size, opening, opening_min_size(game->opening));
        return blame_later(draft, "size", "opening", error);
    }
    return true;
}

static bool settle_clock(const Draft *draft, const Section *section, TimeControl *time,
                         Error *error) {
    const KeyValue *increment = given_to(draft, section, "increment");
    const KeyValue *game_time = given_to(draft, section, "game_time");
    if (time->game_time && !given_to(draft, section, "move_time") &&
        !given(&draft->tournament, "move_time"))
        time->move_time = 0;
    /* Whoever opts out of a shared game clock leaves its increment behind too. */
    if (!time->game_time && game_time &&
        (!increment || (given(section, "game_time") && !given(section, "increment"))))
        time->increment = 0;
    if (!time->increment || time->game_time)
        return true;
    error_input(error, "increment needs a game_time to add to, and %s has none", section->name);
    return increment ? draft_blame(draft, increment->place, error)
                     : blame_later(draft, "increment", "game_time", error);
}

static bool check_engine(const Draft *draft, const Section *section, const PlayerConfig *player,
                         Error *error) {
    if (!player->engine.command) {
        error_input(error, "engine %s has no command; add command = PROGRAM", player->name);
        return draft_blame(draft, section->place, error);
    }
    if (player->time.move_time || player->time.game_time)
        return true;
    error_input(error,
                "engine %s has no clock, so it could think for ever; give it a move_time or "
                "a game_time",
                player->name);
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
        error_input(error, "%s has no effect with format = %s", assignment->key,
                    format_names[format]);
        return draft_blame(draft, assignment->place, error);
    }
    return true;
}

static bool check_entry(const Draft *draft, const Section *section, const Config *config,
                        const PlayerConfig *player, Error *error) {
    return check_suits_format(draft, section, config->rules.format, error) &&
           (field_check_avoid(config, player, error) ||
            draft_blame(draft, given_to(draft, section, "avoid")->place, error));
}

static bool check_qualifying(const Draft *draft, const Config *config, Error *error) {
    if (config->rules.format == FORMAT_MATCH && config->rules.qualifiers > SIDES) {
        error_input(error, "format = match has room for only two qualifiers");
        return blame_later(draft, "format", "qualifiers", error);
    }
    if (!config->entries_from == !config->rules.qualifiers)
        return true;
    error_input(
        error,
        "entries_from and qualifiers go together: which tournament, and how many of its best");
    return blame_later(draft, "entries_from", "qualifiers", error);
}

static bool settle_players(const Draft *draft, Config *config, Error *error) {
    for (int i = 0; i < config->player_count; i++) {
        const Section *section = &draft->players[i];
        PlayerConfig *player = &config->players[i];
        if (!check_entry(draft, section, config, player, error) ||
            !settle_clock(draft, section, &player->time, error) ||
            (player->kind == PLAYER_ENGINE && !check_engine(draft, section, player, error)))
            return false;
    }
    return true;
}

static void settle_tournament_clock(const Draft *draft, GameRules *game) {
    TimeControl time = game->time[SEAT_OPENER];
    if (time.game_time && !given(&draft->tournament, "move_time"))
        time.move_time = 0;
    game->time[SEAT_OPENER] = game->time[SEAT_SECOND] = time;
}

static bool check_player_count(const Draft *draft, const Config *config, Error *error) {
    int count = config->player_count;
    bool is_match = config->rules.format == FORMAT_MATCH;
    if (count == SIDES || (count > SIDES && !is_match) || config->entries_from)
        return true;
    error_input(error,
                "format = %s needs %s two players, not %d; each is a section, "
                "[engine NAME] or [human NAME], or a row of the roster",
                format_names[config->rules.format], is_match ? "exactly" : "at least", count);
    Place last = count ? draft->players[count > SIDES ? SIDES : 0].place : (Place){.line = 1};
    return draft_blame(draft, last, error);
}

static bool load_book(const Draft *draft, Config *config, Error *error) {
    if (!config->book_path)
        return true;
    char *text = file_read_text(config->book_path, BOOK_MAX_BYTES, error);
    if (!text)
        return blame_later(draft, "book", "book", error);
    bool parsed = book_parse(&config->book, text, &config->game, error);
    free(text);
    return parsed || error_prefix(error, "%s:", config->book_path);
}

bool constraints_apply(const Draft *draft, Config *config, Error *error) {
    config->has_seed = given(&draft->tournament, "seed") != NULL;
    settle_tournament_clock(draft, &config->game);
    return check_suits_format(draft, &draft->tournament, config->rules.format, error) &&
           check_suits_format(draft, &draft->engines, config->rules.format, error) &&
           check_qualifying(draft, config, error) && settle_name(draft, config, error) &&
           settle_match_length(draft, config, error) && settle_test(draft, &config->rules, error) &&
           check_dependent_keys(draft, config, error) && settle_opening(draft, config, error) &&
           settle_players(draft, config, error) && check_player_count(draft, config, error) &&
           load_book(draft, config, error);
}
