#include "report/games/record.h"

#include <string.h>

#include "arbiter/notation/actions.h"
#include "arbiter/notation/point.h"
#include "arbiter/notation/scoresheet.h"
#include "arbiter/support/memory.h"
#include "arbiter/tournament/groups.h"
#include "base/text.h"
#include "config/settings.h"
#include "report/event_details.h"
#include "report/phrases.h"
#include "report/values.h"
#include "words/words.h"

/* The tournament around a record. */

RecordContext record_context_of_stored(const StoredTournament *tournament) {
    RecordContext context = {tournament->name, &tournament->facts, tournament->details};
    /* The day of play is left out, so that the same games give the same records on any day. */
    if (!context.details.is_date_given)
        context.details.date = 0;
    return context;
}

RecordContext record_context_of_config(const Config *config, const Tournament *facts) {
    return (RecordContext){config->name,
                           facts,
                           {config->date, config->end_date, config->place, config->arbiter,
                            config->date != 0, !config->is_rated}};
}

static json_t *event_value(const TournamentRules *rules, const EventDetails *details) {
    json_t *value = json_pack("{ss}", "format", format_names[rules->format]);
    Settings settings = scoring_settings(rules);
    for (int i = 0; i < settings.count; i++)
        json_object_set_new(value, settings.items[i].key, json_string(settings.items[i].value));
    settings_free(&settings);
    event_details_set(value, details);
    if (details->is_unrated)
        json_object_set_new(value, "rated", json_string("no"));
    return value;
}

static void set_unless_zero(json_t *value, const char *key, int number) {
    if (number)
        json_object_set_new(value, key, json_integer(number));
}

static json_t *entry_value(const Tournament *facts, int index) {
    const Entry *entry = &facts->entries[index];
    json_t *value = json_pack("{sosi}", "name", value_text(entry->name), "entry", index + 1);
    if (!entry->is_engine)
        json_object_set_new(value, "human", json_true());
    if (entry->club)
        json_object_set_new(value, "club", value_text(entry->club));
    static const DetailKind published[] = {DETAIL_COUNTRY, DETAIL_SEX, DETAIL_CATEGORY};
    for (int i = 0; i < COUNT_OF(published); i++)
        if (entry->details[published[i]])
            json_object_set_new(value, detail_names[published[i]],
                                value_text(entry->details[published[i]]));
    if (entry->status != ENTRY_ACTIVE)
        json_object_set_new(value, "status", json_string(entry_status_names[entry->status]));
    set_unless_zero(value, "rating", entry->rating);
    set_unless_zero(value, "first_round", entry->first_round);
    set_unless_zero(value, "last_round", entry->last_round);
    set_unless_zero(value, "play_off_rank", entry->play_off_rank);
    set_unless_zero(value, "play_off_group_rank", entry->play_off_group_rank);
    return value;
}

/* A test may close its match at any game, and the record must read the same before and after. */
static MatchEnding ending_of(const Tournament *facts, const Match *match) {
    bool is_test = facts->rules.sprt.bounds.elo0 != facts->rules.sprt.bounds.elo1;
    return is_test && match->ending == ENDING_NONE ? ENDING_CLOSED : match->ending;
}

/* More `games` may be asked for later, and that must not change the records of those played. So
 * such a match states no length, and is as long as its games. */
static bool is_open_ended(const Match *match) {
    return match->rules.games && !match->rules.is_decisive;
}

static json_t *pairing_value(const Tournament *facts, const Match *match) {
    json_t *players = json_array();
    for (int side = 0; side < SIDES && match->entries[side] != NO_ENTRY; side++)
        json_array_append_new(players, entry_value(facts, match->entries[side]));
    json_t *value = json_pack("{sisisosssisiss}", "round", match->round, "match", match->number,
                              "players", players, "draws", draw_policy_names[match->rules.draws],
                              "best_of", is_open_ended(match) ? 0 : match->rules.best_of, "games",
                              is_open_ended(match) ? 0 : match->rules.games, "ending",
                              match_ending_names[ending_of(facts, match)]);
    if (match->versions[0])
        json_object_set_new(value, "versions",
                            json_pack("[ii]", match->versions[0], match->versions[1]));
    if (match->group)
        json_object_set_new(value, "group", json_string(group_name(match->group)));
    if (match->rules.is_decisive)
        json_object_set_new(value, "extra_games", json_integer(match->rules.extra_games));
    if (match_is_bye(match)) {
        json_object_set_new(value, "bye", json_string(bye_kind_names[match->bye]));
        json_object_set_new(value, "bye_points", value_number(match->bye_points));
    }
    return value;
}

static bool is_unplayed(const Tournament *facts, int index) {
    return index >= 0 && index < facts->match_count && match_is_unplayed(&facts->matches[index]);
}

/* Those of a later round are left to the next match, if there is one. */
static int last_to_carry(const Tournament *facts, int own) {
    int last = own;
    while (is_unplayed(facts, last + 1))
        last++;
    if (last + 1 < facts->match_count)
        while (facts->matches[last].round != facts->matches[own].round)
            last--;
    return last;
}

void record_add_context(json_t *record, RecordContext context, int match) {
    const Tournament *facts = context.facts;
    if (match > facts->match_count)
        return;
    int first = match - 1;
    while (is_unplayed(facts, first - 1))
        first--;
    json_t *pairings = json_array();
    for (int i = first, last = last_to_carry(facts, match - 1); i <= last; i++)
        json_array_append_new(pairings, pairing_value(facts, &facts->matches[i]));
    json_object_set_new(record, "event", event_value(&facts->rules, &context.details));
    json_object_set_new(record, "pairings", pairings);
}

/* The JSON record. */

static json_t *player_value(const GameRecord *record, const Tournament *facts, Seat seat) {
    return value_text(facts->entries[record->entries[seat]].name);
}

static json_t *points_value(const Point *points, int count) {
    json_t *list = json_array();
    for (int i = 0; i < count; i++) {
        PointName name = point_name(points[i]);
        json_array_append_new(list, json_string(name.text));
    }
    return list;
}

static json_t *times_value(const Game *game) {
    json_t *list = json_array();
    for (int i = 0; i < game->move_count; i++)
        json_array_append_new(list, json_integer(game->times[i]));
    return list;
}

/* A person must not learn what the engine thinks while he is playing it. */
static bool shows_scores(const GameRecord *record, const Tournament *facts, const Game *game) {
    return game_has_scores(game) && (record->result != RESULT_OPEN ||
                                     (facts->entries[record->entries[SEAT_OPENER]].is_engine &&
                                      facts->entries[record->entries[SEAT_SECOND]].is_engine));
}

static json_t *scores_value(const Game *game, bool is_shown) {
    json_t *list = json_array();
    for (const Evaluation *said = game->evaluations; said < game->evaluations + game->move_count;
         said++)
        json_array_append_new(list,
                              is_shown && said->is_given ? json_integer(said->score) : json_null());
    return list;
}

static json_t *depths_value(const Game *game) {
    json_t *list = json_array();
    for (int i = 0; i < game->move_count; i++)
        json_array_append_new(list, value_unless_zero(game->evaluations[i].depth));
    return list;
}

static json_t *assisted_value(const GameRecord *record, const Tournament *facts, const Game *game) {
    json_t *list = json_array();
    for (Seat seat = SEAT_OPENER; seat <= SEAT_SECOND; seat++)
        if (game->assisted[seat])
            json_array_append_new(list, player_value(record, facts, seat));
    return list;
}

/* The same test as in the `decisions` view. */
static bool is_decision(const Action *action) {
    if (action->kind == ACTION_PLACE)
        return action->count > 1 || action->author == BY_ARBITER;
    return action->kind == ACTION_CHOOSE || action->kind == ACTION_NAME ||
           action->kind == ACTION_PROPOSE || action->kind == ACTION_KEEP;
}

static json_t *decision_value(const Action *action, json_t *player) {
    json_t *value = json_object();
    json_object_set_new(value, "player", player);
    json_object_set_new(value, "action", json_string(action_names[action->kind]));
    if (action->kind == ACTION_CHOOSE)
        json_object_set_new(value, "colour", json_string(colour_names[action->colour]));
    else if (action->kind == ACTION_NAME)
        json_object_set_new(value, "number", json_integer(action->number));
    else
        json_object_set_new(value, "points", points_value(action->points, action->count));
    json_object_set_new(value, "time_ms", json_integer(action->elapsed));
    json_object_set_new(value, "assisted", json_boolean(action->author == BY_ARBITER));
    return value;
}

static json_t *decisions_value(const GameRecord *record, const Tournament *facts,
                               const Game *game) {
    json_t *list = json_array();
    for (const Action *action = game->actions; action < game->actions + game->action_count;
         action++)
        if (is_decision(action))
            json_array_append_new(
                list, decision_value(action, player_value(record, facts, action->seat)));
    return list;
}

static json_t *opening_actions_value(const Game *game) {
    Game opening;
    game_init(&opening, &game->rules);
    for (int i = 0; i < game->action_count && game_turn(&opening).in_opening; i++)
        game_act(&opening, &game->actions[i]);
    Buffer packed = {0};
    actions_pack(&opening, &packed);
    json_t *list = json_loads(buffer_text(&packed), 0, NULL);
    buffer_free(&packed);
    return list;
}

/* What it takes, beside the moves, to play the game again. */
static void add_replay_fields(json_t *value, const Game *game) {
    int book = scoresheet_book_stones(game);
    if (book)
        json_object_set_new(value, "book_stones", json_integer(book));
    if (opening_step(game->rules.opening, 0))
        json_object_set_new(value, "opening_actions", opening_actions_value(game));
    if (game->rules.move_limit)
        json_object_set_new(value, "move_limit", json_integer(game->rules.move_limit));
}

/* Outside a ladder only an author has one, and it does not change once play has begun. */
static int version_at(const GameRecord *record, const Tournament *facts, Seat seat) {
    int entry = record->entries[seat];
    if (!format_traits(facts->rules.format)->is_ladder)
        return facts->entries[entry].version;
    const Match *match =
        record->match <= facts->match_count ? &facts->matches[record->match - 1] : NULL;
    return match ? match->versions[match->entries[1] == entry] : 0;
}

json_t *record_value(const GameRecord *record, RecordContext context, const Game *game) {
    const Tournament *facts = context.facts;
    json_t *value = json_object();
    json_object_set_new(value, "id", json_integer(record->id));
    json_object_set_new(value, "tournament", value_text(context.name));
    json_object_set_new(value, "round", json_integer(record->round));
    json_object_set_new(value, "match", json_integer(record->match));
    json_object_set_new(value, "game", json_integer(record->game));
    json_object_set_new(value, "rule", json_string(rule_names[record->rules.rule]));
    json_object_set_new(value, "size", json_integer(record->rules.size));
    json_object_set_new(value, "opener", player_value(record, facts, SEAT_OPENER));
    json_object_set_new(value, "black", player_value(record, facts, record->black));
    json_object_set_new(value, "white", player_value(record, facts, seat_opposite(record->black)));
    set_unless_zero(value, "black_version", version_at(record, facts, record->black));
    set_unless_zero(value, "white_version",
                    version_at(record, facts, seat_opposite(record->black)));
    json_object_set_new(value, "assisted", assisted_value(record, facts, game));
    json_object_set_new(value, "moves", points_value(game->moves, game->move_count));
    json_object_set_new(value, "times_ms", times_value(game));
    bool has_scores = shows_scores(record, facts, game);
    json_object_set_new(value, "scores", scores_value(game, has_scores));
    if (has_scores)
        json_object_set_new(value, "depths", depths_value(game));
    json_object_set_new(value, "result", json_string(result_names[record->result]));
    json_object_set_new(value, "reason", json_string(reason_names[record->reason]));
    if (record->is_ruled_forfeit)
        json_object_set_new(value, "ruled_forfeit", json_true());
    json_object_set_new(value, "opening", json_string(opening_names[record->rules.opening]));
    json_object_set_new(value, "decisions", decisions_value(record, facts, game));
    add_replay_fields(value, game);
    if (record->game == 1)
        record_add_context(value, context, record->match);
    return value;
}

bool record_write_json(const GameRecord *record, RecordContext context, Buffer *out, Error *error) {
    Game game;
    if (!game_record_replay(record, &game, error))
        return false;
    value_write_line(record_value(record, context, &game), out);
    return true;
}

/* For a terminal. */

static const char marks[] = {[NO_COLOUR] = '.', [BLACK] = 'X', [WHITE] = 'O'};

static void add_player(const GameRecord *record, const Tournament *facts, Colour colour,
                       Buffer *out) {
    Seat seat = colour == BLACK ? record->black : seat_opposite(record->black);
    const char *name = facts->entries[record->entries[seat]].name;
    text_add_printable(out, name, strlen(name));
    buffer_format(out, " (%c)", marks[colour]);
}

bool record_write_summary(const GameRecord *record, const Tournament *facts, Buffer *out,
                          Error *error) {
    Game game;
    if (!game_record_replay(record, &game, error))
        return false;
    const char *language = words_terminal_language();
    words_say(out, language, facts->match_count > 1 ? "record-match-and-game" : "record-game",
              ARG_NUMBER("match", record->match), ARG_NUMBER("game", record->game));
    buffer_add(out, ": ");
    add_player(record, facts, BLACK, out);
    buffer_format(out, " %s ", result_names[record->result]);
    add_player(record, facts, WHITE, out);
    buffer_add(out, ", ");
    Phrase reason = phrase_reason(language, record->reason);
    if (record->actions)
        words_say(out, language, "record-ending", ARG_TEXT("reason", reason.text),
                  ARG_NUMBER("count", game.move_count));
    else
        buffer_add(out, reason.text);
    buffer_add_char(out, '\n');
    return true;
}

/* PASS_POINT if there is no stone. */
static Point last_stone(const Game *game) {
    for (int i = game->move_count - 1; i >= 0; i--)
        if (!point_equals(game->moves[i], PASS_POINT))
            return game->moves[i];
    return PASS_POINT;
}

/* The brackets round the last stone stand in the gaps on either side of it. */
static char gap_before(int x, int y, Point last) {
    if (y == last.y && x == last.x)
        return '[';
    return y == last.y && x == last.x + 1 ? ']' : ' ';
}

static void add_row(const Board *board, int y, Point last, Buffer *out) {
    buffer_format(out, "%2d", y + 1);
    for (int x = 0; x < board->size; x++) {
        buffer_add_char(out, gap_before(x, y, last));
        buffer_add_char(out, marks[board_at(board, point_at(x, y))]);
    }
    buffer_add(out, gap_before(board->size, y, last) == ']' ? "]\n" : "\n");
}

bool record_write_diagram(const GameRecord *record, Buffer *out, Error *error) {
    Game game;
    if (!game_record_replay(record, &game, error))
        return false;
    for (int y = game.board.size - 1; y >= 0; y--)
        add_row(&game.board, y, last_stone(&game), out);
    buffer_add(out, "  ");
    for (int x = 0; x < game.board.size; x++)
        buffer_format(out, " %c", 'a' + x);
    buffer_add_char(out, '\n');
    return true;
}
