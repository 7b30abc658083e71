#include "command/table.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/teams/team.h"
#include "base/file.h"
#include "command/handlers.h"
#include "config/spelling.h"

#define PARAMETER(field, kind, least, most)                                                        \
    static const Parameter field = {#field, PARAMETER_##kind, offsetof(CommandArgs, field), least, \
                                    most}

enum { MAX_GAMES_ENTERED = 1000000 };

const Parameter tournament_parameter = {"tournament", PARAMETER_NAME,
                                        offsetof(CommandArgs, tournament), 0, 0};
const Parameter dry_run_parameter = {"dry_run", PARAMETER_SWITCH, offsetof(CommandArgs, dry_run), 0,
                                     0};
static const Parameter round_number = {"round", PARAMETER_NUMBER, offsetof(CommandArgs, round), 1,
                                       INT_MAX};
static const Parameter added_time = {"time", PARAMETER_TIME, offsetof(CommandArgs, time), 0, 0};
static const Parameter lineup = {"players", PARAMETER_NAMES, offsetof(CommandArgs, lineup), 0,
                                 MAX_BOARDS};
PARAMETER(team, NAME, 0, 0);
static const Parameter ranked_players = {"players", PARAMETER_NAMES, offsetof(CommandArgs, players),
                                         0, DRAFT_MAX_PLAYERS};
PARAMETER(name, NAME, 0, 0);
PARAMETER(player, NAME, 0, 0);
PARAMETER(other, NAME, 0, 0);
PARAMETER(into, NAME, 0, 0);
PARAMETER(winner, NAME, 0, 0);
PARAMETER(black, NAME, 0, 0);
PARAMETER(club, NAME, 0, 0);
PARAMETER(group, NAME, 0, 0);
PARAMETER(id, NAME, 0, 0);
PARAMETER(country, NAME, 0, 0);
PARAMETER(sex, NAME, 0, 0);
PARAMETER(born, NAME, 0, 0);
PARAMETER(category, NAME, 0, 0);
PARAMETER(entries_from, NAME, 0, 0);
PARAMETER(reason, LINE, 0, 1000);
PARAMETER(encoding, LINE, 0, 100);
PARAMETER(scope, LINE, 0, 100);
PARAMETER(moves, TEXT, 0, 16 * KIB);
PARAMETER(people, TEXT, 0, COMMAND_MAX_PEOPLE_BYTES);
PARAMETER(data, TEXT, 0, 4 * MIB);
PARAMETER(file, FILE, 0, PATH_MAX);
PARAMETER(match, NUMBER, 1, INT_MAX);
PARAMETER(game, NUMBER, 1, INT_MAX);
PARAMETER(rating, NUMBER, 0, 9999);
PARAMETER(qualifiers, NUMBER, 2, DRAFT_MAX_PLAYERS);
PARAMETER(first, NUMBER, 0, MAX_GAMES_ENTERED);
PARAMETER(second, NUMBER, 0, MAX_GAMES_ENTERED);
PARAMETER(draws, NUMBER, 0, MAX_GAMES_ENTERED);
PARAMETER(best, NUMBER, 0, 10000);
PARAMETER(bonus, NUMBERS, 0, 2000);
PARAMETER(undo, SWITCH, 0, 0);
PARAMETER(member, SWITCH, 0, 0);
PARAMETER(sign_up, SWITCH, 0, 0);
PARAMETER(force, SWITCH, 0, 0);
PARAMETER(inherit, SWITCH, 0, 0);
PARAMETER(keep_pairings, SWITCH, 0, 0);
PARAMETER(players, NAMES, SIDES, SIDES);
PARAMETER(engines, NAMES, 0, DRAFT_MAX_PLAYERS);
PARAMETER(members, NAMES, 0, DRAFT_MAX_PLAYERS);
PARAMETER(settings, SETTINGS, 0, 0);

#define TAKES(needed, ...) .required = (needed), .parameters = {__VA_ARGS__}
#define OF_RESULT &players, &keep_pairings
#define EDITS(kind) .changes = true, .run = handle_edit, .edit = EDIT_##kind

/* In the order of `ctl --help`. */
const Command commands[] = {
    {"add", ABOUT_DAEMON, TAKES(1, &file, &encoding), .changes = true, .run = handle_add,
     .help = "Add the tournament of an INI file"},
    {"create", ABOUT_DAEMON,
     TAKES(1, &name, &people, &engines, &members, &entries_from, &qualifiers, &settings, &inherit),
     .changes = true, .run = handle_create,
     .help = "Add a tournament without a file; PEOPLE is a name a line, or - to read them"},
    {"read-roster", ABOUT_DAEMON, TAKES(1, &data, &encoding), .run = handle_read_roster,
     .help = "Turn an .xlsx or CSV file, given in base64, into the PEOPLE of `create`"},
    {"engines", ABOUT_DAEMON, .run = handle_engines,
     .help = "List the engines that `create` may name"},
    {"players", ABOUT_DAEMON, .run = handle_players,
     .help = "List the register: the people and engines of all the tournaments"},
    {"merge-players", ABOUT_DAEMON, TAKES(2, &player, &into), .changes = true,
     .run = handle_merge_players, .help = "Two names of the register were one person"},
    {"split-player", ABOUT_TOURNAMENT, TAKES(2, &player, &name), EDITS(SPLIT_PLAYER),
     .help = "This entry was another person, of that name"},
    {"status", ABOUT_EITHER, TAKES(0, &round_number), .run = handle_status,
     .help = "List the tournaments, or show one's players, corrections and matches, or a round's"},
    {"start", ABOUT_TOURNAMENT, .changes = true, .run = handle_start,
     .help = "Start it; with check_in, without those who have not checked in"},
    {"pause", ABOUT_TOURNAMENT, .changes = true, .run = handle_pause,
     .help = "Start no game, and stop the clocks of people's games"},
    {"resume", ABOUT_TOURNAMENT, .changes = true, .run = handle_resume,
     .help = "Go on after pause, drain or stop"},
    {"drain", ABOUT_EITHER, .changes = true, .run = handle_drain,
     .help = "Let the games under way finish; without a tournament, then exit"},
    {"stop", ABOUT_EITHER, .changes = true, .run = handle_stop,
     .help = "Halt at once; without a tournament, exit too"},
    {"set", ABOUT_TOURNAMENT, TAKES(1, &settings, &player, &force), .changes = true,
     .run = handle_set, .help = "Change keys of the tournament, or of a player"},
    {"finish", ABOUT_TOURNAMENT, EDITS(FINISH),
     .help = "End it now; matches that have not begun are cancelled"},
    {"play-off", ABOUT_TOURNAMENT, TAKES(1, &ranked_players), .changes = true,
     .run = handle_play_off, .help = "Order players who share a rank, best first"},
    {"finals", ABOUT_TOURNAMENT, EDITS(MAKE_FINALS),
     .help = "Make its finals again, after they were deleted"},
    {"delete", ABOUT_TOURNAMENT, TAKES(0, &force), .changes = true, .run = handle_delete,
     .help = "Remove it; with results it needs force, and makes a backup first"},
    {"undo", ABOUT_TOURNAMENT, EDITS(UNDO),
     .help = "Take back the organiser's last change; again, the one before"},
    {"enter", ABOUT_TOURNAMENT,
     TAKES(1, &player, &rating, &club, &group, &id, &country, &sex, &born, &category), EDITS(ENTER),
     .help = "Enter a person or an author late, or bring back a withdrawn player"},
    {"withdraw", ABOUT_TOURNAMENT, TAKES(1, &player, &reason), EDITS(WITHDRAW),
     .help = "The player's results stand, and open matches are forfeited"},
    {"disqualify", ABOUT_TOURNAMENT, TAKES(1, &player, &reason), EDITS(DISQUALIFY),
     .help = "The same, but outside a Swiss or a knockout the games are void"},
    {"replay", ABOUT_TOURNAMENT, TAKES(1, &player), EDITS(REPLAY),
     .help = "Make an engine's games void, so that they are played again"},
    {"submit", ABOUT_TOURNAMENT, TAKES(2, &player, &file), .changes = true, .run = handle_submit,
     .help = "Send in a version for an author"},
    {"remove", ABOUT_TOURNAMENT, TAKES(1, &player), EDITS(REMOVE),
     .help = "Take out an entry that has no result"},
    {"rename", ABOUT_PLAYER, TAKES(2, &player, &name), .changes = true, .run = handle_rename,
     .help = "Rename a player in all his tournaments"},
    {"check-in", ABOUT_TOURNAMENT, TAKES(1, &player, &undo), EDITS(CHECK_IN),
     .help = "Note that a person is here"},
    {"bye", ABOUT_TOURNAMENT, TAKES(2, &player, &round_number, &undo), EDITS(BYE),
     .help = "Let a player sit out a round of a Swiss"},
    {"start-round", ABOUT_TOURNAMENT, TAKES(0, &round_number), EDITS(START_ROUND),
     .help = "Start the round that waits, with rounds_by_hand"},
    {"swap", ABOUT_TOURNAMENT, TAKES(2, &player, &other, &round_number, &force), EDITS(SWAP),
     .help = "Exchange two players in an unplayed round, or their sides"},
    {"repair", ABOUT_TOURNAMENT, EDITS(REPAIR),
     .help = "Pair the last round again, if it is unplayed"},
    {"lineup", ABOUT_TOURNAMENT, TAKES(2, &team, &lineup, &round_number), EDITS(LINEUP),
     .help = "Say who plays for a team, by board, in its next tie or in that of ROUND"},
    {"paper", ABOUT_TOURNAMENT, TAKES(0, &match, &round_number, &undo, &players), EDITS(PAPER),
     .help = "Move a match, or else a whole round, to real boards"},
    {"game", ABOUT_TOURNAMENT, TAKES(1, &match, &winner, &black, &moves, &game, OF_RESULT),
     EDITS(GAME),
     .help = "Enter a game from a real board; WINNER is a name, draw, or none if both lose"},
    {"score", ABOUT_TOURNAMENT, TAKES(3, &match, &first, &second, &draws, &reason, OF_RESULT),
     EDITS(SCORE), .help = "Close a match with these wins for its first and second player"},
    {"correct", ABOUT_TOURNAMENT, TAKES(4, &match, &game, &winner, &reason, OF_RESULT),
     EDITS(CORRECT), .help = "Change a game's result"},
    {"moves", ABOUT_TOURNAMENT, TAKES(3, &match, &game, &moves, &black, &players), EDITS(MOVES),
     .help = "Add or correct the score sheet of a finished game"},
    {"annul", ABOUT_TOURNAMENT, TAKES(2, &match, &game, &reason, OF_RESULT), EDITS(ANNUL),
     .help = "Take a game back, so that it is played or entered again"},
    {"forfeit", ABOUT_TOURNAMENT, TAKES(2, &match, &player, &scope, &reason, OF_RESULT),
     .changes = true, .run = handle_forfeit,
     .help = "PLAYER, or both, loses the match; with the SCOPE game, only its current game"},
    {"reopen", ABOUT_TOURNAMENT, TAKES(1, &match, &reason, OF_RESULT), EDITS(REOPEN),
     .help = "Undo a forfeited match or an entered score"},
    {"add-time", ABOUT_TOURNAMENT, TAKES(2, &player, &added_time), .changes = true,
     .run = handle_add_time, .help = "Add to a player's clock in a game that has begun"},
    {"links", ABOUT_TOURNAMENT, .run = handle_links,
     .help = "Print each person's or author's name and link"},
    {"link", ABOUT_DAEMON, TAKES(0, &player), .run = handle_link,
     .help = "Print the organiser's link, or a member's lasting one"},
    {"renew", ABOUT_EITHER, TAKES(0, &player, &member, &sign_up), .changes = true,
     .run = handle_renew,
     .help = "Replace a player's link, his lasting one, the sign-up code, or else the organiser's "
             "link"},
    {"season", ABOUT_DAEMON, TAKES(1, &name, &bonus, &best), .changes = true, .run = handle_season,
     .help = "Set a season's scoring, such as bonus=9,5,3 best=8; bonus=none and best=0 clear it"},
    {"backup", ABOUT_DAEMON, TAKES(0, &file), .changes = true, .run = handle_backup,
     .help = "Copy the live database to a new file"},
    {"import", ABOUT_DAEMON, TAKES(1, &file, &name), .changes = true, .run = handle_import,
     .help = "Copy an imported tournament from another database, as `gomokud import` does"},
    {0},
};

static void refuse_command(const char *word, Error *error) {
    int count = 0;
    while (commands[count].name)
        count++;
    const char **names = mem_new((size_t)count + 1, sizeof *names);
    for (int i = 0; i < count; i++)
        names[i] = commands[i].name;
    Sentence hint = spelling_suggestion(word, names);
    error_set(error, ERROR_INPUT, "unknown-command",
              ARG_BYTES("command", word, spelling_excerpt(word)), ARG_SENTENCE("hint", &hint));
    free(names);
}

const Command *command_find(const char *word, Error *error) {
    for (const Command *command = commands; command->name; command++)
        if (strcmp(command->name, word) == 0)
            return command;
    refuse_command(word, error);
    return NULL;
}

const Parameter *command_parameter(const Command *command, const char *word) {
    for (int i = 0; command->parameters[i]; i++)
        if (strcmp(command->parameters[i]->name, word) == 0)
            return command->parameters[i];
    if (command->changes && strcmp(word, dry_run_parameter.name) == 0)
        return &dry_run_parameter;
    bool is_tournament = strcmp(word, tournament_parameter.name) == 0;
    return is_tournament && command->subject != ABOUT_DAEMON ? &tournament_parameter : NULL;
}

static void add_parameter_usage(const Parameter *parameter, bool is_required, Buffer *out) {
    buffer_add(out, is_required ? " " : " [");
    if (parameter->type == PARAMETER_SWITCH)
        buffer_add(out, parameter->name);
    else if (parameter->type == PARAMETER_SETTINGS)
        buffer_add(out, "KEY=VALUE...");
    else if (parameter->type == PARAMETER_NAMES)
        buffer_format(out, "%s=NAME...", parameter->name);
    else
        for (const char *letter = parameter->name; *letter; letter++)
            buffer_add_char(out, (char)toupper(*letter));
    buffer_add(out, is_required ? "" : "]");
}

void command_add_usage(const Command *command, Buffer *out) {
    buffer_add(out, command->name);
    if (command->subject != ABOUT_DAEMON)
        add_parameter_usage(&tournament_parameter, false, out);
    for (int i = 0; command->parameters[i]; i++)
        add_parameter_usage(command->parameters[i], i < command->required, out);
}

bool command_names_file(const Command *command, const json_t *request) {
    for (int i = 0; command->parameters[i]; i++) {
        const json_t *value = json_object_get(request, command->parameters[i]->name);
        if (command->parameters[i]->type == PARAMETER_FILE &&
            (i < command->required || (value && !json_is_null(value))))
            return true;
    }
    return false;
}

static bool read_given(const Command *command, const char *key, CommandArgs *args, Error *error) {
    const Parameter *parameter = command_parameter(command, key);
    if (parameter)
        return !command_args_has(args, key) || command_args_read(args, parameter, error);
    return strcmp(key, "command") == 0 ||
           error_set(error, ERROR_INPUT, "unknown-parameter", ARG_TEXT("command", command->name),
                     ARG_BYTES("parameter", key, spelling_excerpt(key)));
}

bool command_read(const Command *command, const json_t *request, CommandArgs *args, Error *error) {
    *args = (CommandArgs){.request = json_deep_copy(request)};
    const char *key;
    json_t *value;
    json_object_foreach(args->request, key, value) {
        if (!read_given(command, key, args, error))
            return false;
    }
    for (int i = 0; i < command->required; i++)
        if (!command_args_has(args, command->parameters[i]->name))
            return error_set(error, ERROR_INPUT, "missing-parameter",
                             ARG_TEXT("command", command->name),
                             ARG_TEXT("parameter", command->parameters[i]->name));
    return true;
}
