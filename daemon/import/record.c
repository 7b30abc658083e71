#include "import/record.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "arbiter/notation/point.h"
#include "arbiter/support/memory.h"
#include "arbiter/tournament/format.h"
#include "base/text.h"
#include "config/option/option.h"
#include "config/settings.h"
#include "config/spelling.h"
#include "import/fields.h"

enum { MAX_POINTS = 1000, MAX_EXTRA_GAMES = 1000 };

static void read_event_rules(Fields event, TournamentRules *rules) {
    static const char *const keys[] = {
        "stake",        "match_points", "rank_by",    "rounds", "tiebreak_edition",
        "club_scorers", "boards",       "bye_points", "groups", NULL};
    Settings settings = {0};
    for (int i = 0; keys[i]; i++)
        if (field_text(event, keys[i]))
            settings_add(&settings, "", keys[i], field_text(event, keys[i]));
    if (fields_are_good(event))
        settings_read_rules(&settings, rules, event.error);
    rules->format = (Format)field_word(event, "format", format_names, FORMAT_IMPORTED);
    /* It was exported before there was a choice. */
    if (format_traits(rules->format)->counts_rounds && !field_text(event, "tiebreak_edition"))
        rules->tiebreak_edition = EDITION_2024;
    settings_free(&settings);
}

static Date read_date(Fields event, const char *key) {
    const char *text = field_text(event, key);
    Date date = 0;
    if (text && date_read(text, DAY_ORDER_UNKNOWN, &date) != DATE_VALID)
        fields_refuse(event, key, "allowed-date");
    return date;
}

static void read_event_details(ImportedField *field, Fields event) {
    static const char *const keys[] = {"place", "arbiter", NULL};
    const char *rated = json_string_value(json_object_get(event.object, "rated"));
    field->is_unrated = rated && strcasecmp(rated, "no") == 0;
    field->first_day = read_date(event, "date");
    field->last_day = read_date(event, "end_date");
    for (int i = 0; keys[i] && fields_are_good(event); i++)
        imported_field_add_detail(field, keys[i], field_text(event, keys[i]), event.error);
}

static void read_player_details(Entry *entry, Fields player) {
    PlayerConfig read = {0};
    for (int kind = 0; kind < DETAIL_KINDS; kind++) {
        const char *text = field_text(player, detail_names[kind]);
        if (text && fields_are_good(player))
            option_set(option_slot(option_find(SECTION_HUMAN, detail_names[kind]), &read, ""), text,
                       player.error);
        entry->details[kind] = read.details[kind];
    }
}

static int read_player(Fields player, ImportedField *field) {
    const char *name = field_text(player, "name");
    Entry *entry = tournament_add_entry(&field->facts, name ? name : "");
    if (fields_are_good(player))
        imported_name_check(&entry->name, player.error);
    entry->is_engine = !json_is_true(json_object_get(player.object, "human"));
    entry->club = mem_text(field_text(player, "club"));
    read_player_details(entry, player);
    entry->status = (EntryStatus)field_word(player, "status", entry_status_names, ENTRY_ACTIVE);
    entry->rating = field_number(player, "rating", -IMPORT_MAX_NUMBER, IMPORT_MAX_NUMBER, 0);
    entry->first_round = field_number(player, "first_round", 0, IMPORT_MAX_NUMBER, 0);
    entry->last_round = field_number(player, "last_round", 0, IMPORT_MAX_NUMBER, 0);
    entry->play_off_rank = field_number(player, "play_off_rank", 0, IMPORT_MAX_PLAYERS, 0);
    entry->play_off_group_rank =
        field_number(player, "play_off_group_rank", 0, IMPORT_MAX_PLAYERS, 0);
    numbers_add(&field->positions, field_number(player, "entry", 1, IMPORT_MAX_NUMBER, 0));
    return field->facts.entry_count - 1;
}

static void read_terms(Fields pairing, Match *match) {
    match->rules = (MatchRules){
        .best_of = field_number(pairing, "best_of", 0, IMPORT_MAX_NUMBER, 0),
        .games = field_number(pairing, "games", 0, INT_MAX / 2, 0),
        .draws = (DrawPolicy)field_word(pairing, "draws", draw_policy_names, DRAWS_HALF),
        .is_decisive = json_object_get(pairing.object, "extra_games") != NULL,
        .extra_games = field_number(pairing, "extra_games", 0, MAX_EXTRA_GAMES, 0)};
    match->ending = (MatchEnding)field_word(pairing, "ending", match_ending_names, ENDING_NONE);
    match->bye = (ByeKind)field_word(pairing, "bye", bye_kind_names, BYE_ALLOCATED);
    match->bye_points = json_number_value(json_object_get(pairing.object, "bye_points"));
    if (match->bye_points < 0 || match->bye_points > (double)MAX_POINTS)
        fields_refuse(pairing, "bye_points", "record-expects-bye-points");
}

static void read_versions(Fields pairing, Match *match) {
    enum { MAX_VERSION = 100000 };
    const json_t *versions = field_value(pairing, "versions", JSON_ARRAY, "record-expects-list");
    for (size_t side = 0; versions && side < SIDES; side++) {
        json_int_t version = json_integer_value(json_array_get(versions, side));
        if (version >= 1 && version <= MAX_VERSION)
            match->versions[side] = (int)version;
        else
            fields_refuse(pairing, "versions", "record-expects-versions");
    }
}

static int read_group(Fields pairing) {
    PlayerConfig read = {0};
    const char *text = field_text(pairing, "group");
    if (text && fields_are_good(pairing))
        option_set(option_slot(option_find(SECTION_HUMAN, "group"), &read, ""), text,
                   pairing.error);
    return read.group;
}

static void read_pairing(Fields pairing, ImportedField *field) {
    const json_t *players = field_value(pairing, "players", JSON_ARRAY, "record-expects-list");
    size_t count = json_array_size(players);
    if (count < 1 || count > SIDES) {
        fields_refuse(pairing, "players", "record-expects-sides");
        return;
    }
    int sides[SIDES] = {NO_ENTRY, NO_ENTRY};
    for (size_t side = 0; side < count; side++)
        sides[side] = read_player((Fields){json_array_get(players, side), pairing.error}, field);
    const Entry *entries = field->facts.entries;
    if (count == SIDES && strcmp(entries[sides[0]].name, entries[sides[1]].name) == 0)
        fields_refuse(pairing, "players", "record-expects-two-players");
    int round = field_number(pairing, "round", 1, IMPORT_MAX_ROUND, 1);
    Match *match = tournament_add_match(&field->facts, round, sides[0], sides[1]);
    match->number = field_number(pairing, "match", 1, IMPORT_MAX_NUMBER, 1);
    match->group = read_group(pairing);
    read_terms(pairing, match);
    read_versions(pairing, match);
}

/* The record's "event" and "pairings". */
static void read_field(Fields record, ImportedField *field) {
    /* Other programs' records may well have an "event" that is just a title. */
    const json_t *event = json_object_get(record.object, "event");
    field->has_rules = json_is_object(event);
    if (field->has_rules) {
        read_event_rules((Fields){event, record.error}, &field->facts.rules);
        read_event_details(field, (Fields){event, record.error});
    }
    const json_t *pairings = field_value(record, "pairings", JSON_ARRAY, "record-expects-list");
    for (size_t i = 0; i < json_array_size(pairings) && fields_are_good(record); i++)
        read_pairing((Fields){json_array_get(pairings, i), record.error}, field);
    if (field->facts.match_count)
        field->facts.rules.match = field->facts.matches[0].rules;
}

static bool is_named(const char *text, const char *name) {
    if (!text || !name || strcmp(text, name) == 0)
        return text && name;
    if (text_is_ascii(text) && text_is_ascii(name))
        return false;
    char *one = text_compose(text), *other = text_compose(name);
    bool is_same = one && other && strcmp(one, other) == 0;
    free(one);
    free(other);
    return is_same;
}

static void read_seats(Fields record, ImportedGame *imported) {
    const char *black = field_text(record, "black");
    const char *white = field_text(record, "white");
    const char *opener = field_text(record, "opener");
    imported->white_opened = is_named(opener, white);
    if (opener && black && white && !imported->white_opened && !is_named(opener, black))
        fields_refuse(record, "opener", "record-expects-a-player");
    const json_t *assisted = field_value(record, "assisted", JSON_ARRAY, "record-expects-names");
    for (size_t i = 0; i < json_array_size(assisted); i++) {
        imported->black_assisted |= is_named(json_string_value(json_array_get(assisted, i)), black);
        imported->white_assisted |= is_named(json_string_value(json_array_get(assisted, i)), white);
    }
}

/* Other programs' records have a title where ours has the rules of its "event". */
static void read_event_name(Fields record, Scoresheet *sheet) {
    const char *name = json_string_value(json_object_get(record.object, "tournament"));
    name = name ? name : json_string_value(json_object_get(record.object, "event"));
    if (name) {
        free(sheet->event);
        sheet->event = mem_text(name);
    }
}

static bool is_null_or_within(const json_t *value, int least, int most) {
    return !value || json_is_null(value) ||
           (json_is_integer(value) && json_integer_value(value) >= least &&
            json_integer_value(value) <= most);
}

/* Other programs' "scores" may be anything, so only a list of one for each move is taken. */
static void read_scores(Fields record, ImportedGame *imported) {
    const json_t *scores = json_object_get(record.object, "scores");
    const json_t *depths = json_object_get(record.object, "depths");
    size_t count = (size_t)imported->sheet.move_count;
    if (!count || json_array_size(scores) != count)
        return;
    imported->evaluations = mem_new(count, sizeof *imported->evaluations);
    for (size_t i = 0; i < count; i++) {
        const json_t *score = json_array_get(scores, i), *depth = json_array_get(depths, i);
        if (json_is_integer(score) && is_null_or_within(score, -SCORE_WIN, SCORE_WIN) &&
            is_null_or_within(depth, 0, EVALUATION_MAX_DEPTH))
            imported->evaluations[i] = (Evaluation){true, (uint8_t)json_integer_value(depth),
                                                    (int16_t)json_integer_value(score)};
    }
}

/* The fields that a record and a note have in common. */
static void read_details(Fields record, ImportedGame *imported) {
    Scoresheet *sheet = &imported->sheet;
    imported->id = json_integer_value(json_object_get(record.object, "id"));
    sheet->is_ruled_forfeit = json_is_true(json_object_get(record.object, "ruled_forfeit"));
    sheet->round = field_number(record, "round", 1, IMPORT_MAX_ROUND, 0);
    sheet->match = field_number(record, "match", 1, IMPORT_MAX_NUMBER, 0);
    sheet->game = field_number(record, "game", 1, IMPORT_MAX_NUMBER, 0);
    sheet->book = field_number(record, "book_stones", 0, BOARD_MAX_POINTS, 0);
    sheet->rules.opening = (Opening)field_word(record, "opening", opening_names, OPENING_STANDARD);
    sheet->rules.move_limit = field_number(record, "move_limit", 0, IMPORT_MAX_NUMBER, 0);
    const json_t *actions =
        field_value(record, "opening_actions", JSON_ARRAY, "record-expects-list");
    imported->opening_actions = actions ? json_dumps(actions, JSON_COMPACT) : NULL;
    read_scores(record, imported);
    read_event_name(record, sheet);
    read_seats(record, imported);
    read_field(record, &imported->field);
}

static bool read_point(const char *text, Point *point) {
    *point = PASS_POINT;
    return text && ((point_read(&text, point) && !*text) || strcasecmp(text, "pass") == 0);
}

static void read_moves(Fields record, Scoresheet *sheet) {
    const json_t *moves = field_value(record, "moves", JSON_ARRAY, "record-expects-points");
    const json_t *times = field_value(record, "times_ms", JSON_ARRAY, "record-expects-numbers");
    for (size_t i = 0; i < json_array_size(moves) && fields_are_good(record); i++) {
        Point point;
        const json_t *time = json_array_get(times, i);
        double millis = json_number_value(time);
        if (!read_point(json_string_value(json_array_get(moves, i)), &point))
            fields_refuse(record, "moves", "record-expects-moves");
        else if ((time && !json_is_number(time)) || millis < 0 || millis > SCORESHEET_MAX_TIME)
            fields_refuse(record, "times_ms", "record-expects-times");
        else
            scoresheet_add_move(sheet, point, (Millis)millis, record.error);
    }
}

static void read_game(Fields record, Scoresheet *sheet) {
    sheet->black = mem_text(field_text(record, "black"));
    sheet->white = mem_text(field_text(record, "white"));
    if (!sheet->black || !sheet->white)
        fields_refuse(record, sheet->black ? "white" : "black", "record-expects-name");
    sheet->has_rule = field_text(record, "rule") != NULL;
    sheet->rules.rule = (Rule)field_word(record, "rule", rule_names, RULE_FREESTYLE);
    sheet->rules.size = field_number(record, "size", BOARD_MIN_SIZE, BOARD_MAX_SIZE, 0);
    if (!sheet->rules.size)
        fields_refuse(record, "size", "record-expects-size");
    sheet->result = (Result)field_word(record, "result", result_names, RESULT_OPEN);
    sheet->reason = (Reason)field_word(record, "reason", reason_names, REASON_OPEN);
    if (!sheet->move_count)
        read_moves(record, sheet);
}

/* A record's two long lists are read without the JSON library, which allocates for every item and
 * would spend most of an import on them. */

static bool skip(const char **at, const char *text) {
    const char *next = *at + (**at == ' ');
    for (; *text; text++)
        if (*next++ != *text)
            return false;
    *at = next;
    return true;
}

static bool read_points(const char **at, Scoresheet *sheet) {
    do {
        if (sheet->move_count == GAME_MAX_MOVES || !skip(at, "\"") ||
            !point_read(at, &sheet->moves[sheet->move_count++]) || *(*at)++ != '"')
            return false;
    } while (skip(at, ","));
    return skip(at, "]");
}

static bool read_time(const char **at, Millis *time) {
    const char *start = *at += **at == ' ';
    for (*time = 0; **at >= '0' && **at <= '9' && *time <= SCORESHEET_MAX_TIME; ++*at)
        *time = 10 * *time + (**at - '0');
    return *at > start && *time <= SCORESHEET_MAX_TIME;
}

static bool read_times(const char **at, Scoresheet *sheet) {
    for (int i = 0; i < sheet->move_count; i++)
        if ((i && !skip(at, ",")) || !read_time(at, &sheet->times[i]))
            return false;
    return skip(at, "]");
}

/* A game without scores has nothing there but a null for each move. */
static void skip_null_scores(const char **at) {
    const char *next = *at;
    if (!skip(&next, ",") || !skip(&next, "\"scores\":") || !skip(&next, "["))
        return;
    while (skip(&next, "null"))
        if (!skip(&next, ","))
            break;
    if (skip(&next, "]"))
        *at = next;
}

/* If both lists are as plain as we write them, fills the sheet's moves and times, and returns the
 * line, to free(), with `true` in place of each. Otherwise returns null and leaves no moves. The
 * lists were the record's own, not a nested object's, only if that is where `true` turns up. */
static char *take_plain_moves(const char *line, Scoresheet *sheet) {
    const char *start = strstr(line, "\"moves\":");
    const char *at = start;
    if (!start || !skip(&at, "\"moves\":") || !skip(&at, "[") || !read_points(&at, sheet) ||
        !skip(&at, ",") || !skip(&at, "\"times_ms\":") || !skip(&at, "[") ||
        !read_times(&at, sheet)) {
        sheet->move_count = 0;
        return NULL;
    }
    skip_null_scores(&at);
    Buffer rest = {0};
    buffer_add_bytes(&rest, line, (size_t)(start - line));
    buffer_add(&rest, "\"moves\":true,\"times_ms\":true");
    buffer_add(&rest, at);
    return buffer_take(&rest);
}

static json_t *parse_record(const char *line, Scoresheet *sheet, Error *error) {
    char *rest = take_plain_moves(line, sheet);
    json_t *object = rest ? fields_parse(rest, error) : NULL;
    free(rest);
    if (json_is_true(json_object_get(object, "moves")))
        return object;
    json_decref(object);
    sheet->move_count = 0;
    return fields_parse(line, error);
}

bool record_read(ImportedGame *imported, const char *line, Error *error) {
    json_t *object = parse_record(line, &imported->sheet, error);
    Fields record = {object, error};
    read_game(record, &imported->sheet);
    read_details(record, imported);
    json_decref(object);
    return fields_are_good(record);
}

/* The notation shows a name with its control characters spelled out, and may trim it. */
static void restore_name(char **shown, const char *exact) {
    if (!exact || !*shown || strcmp(*shown, exact) == 0)
        return;
    Buffer spelled = {0};
    text_add_printable(&spelled, exact, strlen(exact));
    char *expected = spelling_trim(buffer_text(&spelled), spelled.length);
    char *found = spelling_trim(*shown, strlen(*shown));
    if (strcmp(expected, found) == 0) {
        free(*shown);
        *shown = mem_text(exact);
    }
    free(expected);
    free(found);
    buffer_free(&spelled);
}

/* With a note, the length of a .psq's opening is known, and so are the colours of its seats. */
static void settle_result(Fields note, Scoresheet *sheet) {
    Result noted = (Result)field_word(note, "result", result_names, RESULT_OPEN);
    if (sheet->seated == SEATED_DRAW)
        sheet->result = noted == RESULT_BOTH_LOSE ? noted : RESULT_DRAW;
    else if (sheet->seated)
        sheet->result = (sheet->seated == SEATED_FIRST_WON) == (sheet->book % 2 == 0)
                            ? RESULT_BLACK_WINS
                            : RESULT_WHITE_WINS;
    else if (sheet->result == RESULT_OPEN && noted == RESULT_BOTH_LOSE)
        sheet->result = noted;
    sheet->seated = SEATED_NONE;
    if (sheet->result == noted)
        sheet->reason = (Reason)field_word(note, "reason", reason_names, REASON_OPEN);
}

bool record_read_note(ImportedGame *imported, Error *error) {
    Scoresheet *sheet = &imported->sheet;
    if (!sheet->note || sheet->note[0] != '{')
        return true;
    json_t *object = fields_parse(sheet->note, error);
    Fields note = {object, error};
    read_details(note, imported);
    settle_result(note, sheet);
    restore_name(&sheet->black, field_text(note, "black"));
    restore_name(&sheet->white, field_text(note, "white"));
    free(sheet->label); /* the note's numbers say the same, in every notation alike */
    sheet->label = NULL;
    json_decref(object);
    return fields_are_good(note) || error_wrap(error, "record-note-damaged");
}
