#include "import/arrival.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "arbiter/notation/point.h"
#include "arbiter/support/memory.h"
#include "base/text.h"
#include "config/spelling.h"
#include "import/fields.h"
#include "import/record_text.h"
#include "import/shortcut.h"

void arrival_init(Arrival *arrival) {
    memset(arrival, 0, offsetof(Arrival, sheet));
    scoresheet_init(&arrival->sheet);
}

void arrival_free(Arrival *arrival) {
    free(arrival->opening_actions);
    free(arrival->judgment.actions);
    free(arrival->judgment.finding);
    context_free(&arrival->context);
    scoresheet_free(&arrival->sheet);
}

void arrival_move(Arrival *to, Arrival *from) {
    size_t count = (size_t)from->sheet.move_count;
    memcpy(to, from, offsetof(Arrival, sheet.moves));
    memcpy(to->sheet.moves, from->sheet.moves, count * sizeof *to->sheet.moves);
    memcpy(to->sheet.times, from->sheet.times, count * sizeof *to->sheet.times);
    arrival_init(from);
}

bool arrival_check_name(char **name, Error *error) {
    if (!*name || !*spelling_skip_space(*name))
        return error_input(error, "a player has no name");
    char *composed = text_compose(*name);
    if (!composed)
        return error_input(error, "a name is not UTF-8");
    free(*name);
    *name = composed;
    return text_count_characters(composed) <= NAME_MAX_CHARACTERS ||
           error_input(error, "a name is longer than %d characters", NAME_MAX_CHARACTERS);
}

/* If somebody has renamed a player in the game alone, its pairings would bring the old name back.
 */
static void drop_stale_context(Context *context, const Scoresheet *sheet) {
    if (context->facts.entry_count &&
        (tournament_find_entry(&context->facts, sheet->black) == NO_ENTRY ||
         tournament_find_entry(&context->facts, sheet->white) == NO_ENTRY)) {
        context_free(context);
        *context = (Context){0};
    }
}

bool arrival_check_names(Arrival *arrival, Error *error) {
    Scoresheet *sheet = &arrival->sheet;
    if (!arrival_check_name(&sheet->black, error) || !arrival_check_name(&sheet->white, error))
        return false;
    drop_stale_context(&arrival->context, sheet);
    return strcmp(sheet->black, sheet->white) != 0 ||
           error_input(error, "both players are called \"%s\"", sheet->black);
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

static void read_seats(Fields record, Arrival *arrival) {
    const char *black = field_text(record, "black");
    const char *white = field_text(record, "white");
    const char *opener = field_text(record, "opener");
    arrival->white_opened = is_named(opener, white);
    if (opener && black && white && !arrival->white_opened && !is_named(opener, black))
        fields_refuse(record, "opener", "one of the two players");
    const json_t *assisted = field_value(record, "assisted", JSON_ARRAY, "a list of names");
    for (size_t i = 0; i < json_array_size(assisted); i++) {
        arrival->black_assisted |= is_named(json_string_value(json_array_get(assisted, i)), black);
        arrival->white_assisted |= is_named(json_string_value(json_array_get(assisted, i)), white);
    }
}

/* The fields that a record and a note have in common. */
static void read_details(Fields record, Arrival *arrival) {
    Scoresheet *sheet = &arrival->sheet;
    arrival->id = json_integer_value(json_object_get(record.object, "id"));
    sheet->round = field_number(record, "round", 1, IMPORT_MAX_ROUND, 0);
    sheet->match = field_number(record, "match", 1, IMPORT_MAX_NUMBER, 0);
    sheet->game = field_number(record, "game", 1, IMPORT_MAX_NUMBER, 0);
    sheet->book = field_number(record, "book_stones", 0, BOARD_MAX_POINTS, 0);
    sheet->rules.opening = (Opening)field_word(record, "opening", opening_names, OPENING_STANDARD);
    sheet->rules.move_limit = field_number(record, "move_limit", 0, IMPORT_MAX_NUMBER, 0);
    const json_t *actions = field_value(record, "opening_actions", JSON_ARRAY, "a list");
    arrival->opening_actions = actions ? json_dumps(actions, JSON_COMPACT) : NULL;
    read_seats(record, arrival);
    fields_read_context(record, &arrival->context);
}

static bool read_point(const char *text, Point *point) {
    *point = PASS_POINT;
    return text && ((point_read(&text, point) && !*text) || strcasecmp(text, "pass") == 0);
}

static void read_moves(Fields record, Scoresheet *sheet) {
    const json_t *moves = field_value(record, "moves", JSON_ARRAY, "a list of points");
    const json_t *times = field_value(record, "times_ms", JSON_ARRAY, "a list of numbers");
    for (size_t i = 0; i < json_array_size(moves) && fields_are_good(record); i++) {
        Point point;
        const json_t *time = json_array_get(times, i);
        double millis = json_number_value(time);
        if (!read_point(json_string_value(json_array_get(moves, i)), &point))
            fields_refuse(record, "moves", "a list of points such as \"h8\", or \"pass\"");
        else if ((time && !json_is_number(time)) || millis < 0 || millis > SCORESHEET_MAX_TIME)
            fields_refuse(record, "times_ms", "a list of milliseconds");
        else
            scoresheet_add_move(sheet, point, (Millis)millis, record.error);
    }
}

static void read_game(Fields record, Scoresheet *sheet) {
    sheet->black = mem_text(field_text(record, "black"));
    sheet->white = mem_text(field_text(record, "white"));
    if (!sheet->black || !sheet->white)
        fields_refuse(record, sheet->black ? "white" : "black", "a player's name");
    sheet->has_rule = field_text(record, "rule") != NULL;
    sheet->rules.rule = (Rule)field_word(record, "rule", rule_names, RULE_FREESTYLE);
    sheet->rules.size = field_number(record, "size", BOARD_MIN_SIZE, BOARD_MAX_SIZE, 0);
    if (!sheet->rules.size)
        fields_refuse(record, "size", "the board's size");
    sheet->result = (Result)field_word(record, "result", result_names, RESULT_OPEN);
    sheet->reason = (Reason)field_word(record, "reason", reason_names, REASON_OPEN);
    if (!sheet->move_count)
        read_moves(record, sheet);
}

static json_t *parse_record(const char *line, Scoresheet *sheet, Error *error) {
    char *rest = shortcut_take_moves(line, sheet);
    json_t *object = rest ? record_text_parse(rest, error) : NULL;
    free(rest);
    if (json_is_true(json_object_get(object, "moves")))
        return object;
    json_decref(object);
    sheet->move_count = 0;
    return record_text_parse(line, error);
}

bool arrival_read_record(Arrival *arrival, const char *line, Error *error) {
    json_t *object = parse_record(line, &arrival->sheet, error);
    Fields record = {object, error};
    read_game(record, &arrival->sheet);
    read_details(record, arrival);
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

bool arrival_read_note(Arrival *arrival, Error *error) {
    Scoresheet *sheet = &arrival->sheet;
    if (!sheet->note || sheet->note[0] != '{')
        return true;
    json_t *object = record_text_parse(sheet->note, error);
    Fields note = {object, error};
    read_details(note, arrival);
    settle_result(note, sheet);
    restore_name(&sheet->black, field_text(note, "black"));
    restore_name(&sheet->white, field_text(note, "white"));
    free(sheet->label); /* the note's numbers say the same, in every notation alike */
    sheet->label = NULL;
    json_decref(object);
    return fields_are_good(note) || error_prefix(error, "gomokud's note is damaged: ");
}
