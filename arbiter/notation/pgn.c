#include "arbiter/notation/pgn.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"

static void add_tag(Buffer *out, const char *name, const char *value) {
    buffer_format(out, "[%s \"", name);
    scoresheet_add_escaped(out, value, "\\\"");
    buffer_add(out, "\"]\n");
}

static void add_date(Buffer *out, Date date) {
    if (date)
        buffer_format(out, "[Date \"%s\"]\n", date_text_with(date, '.').text);
    else
        add_tag(out, "Date", "????.??.??");
}

void pgn_write(const Scoresheet *sheet, Buffer *out) {
    /* PGN has no result for a game that both lose. */
    const char *result = sheet->result == RESULT_BOTH_LOSE ? "*" : result_names[sheet->result];
    add_tag(out, "Event", sheet->event);
    add_tag(out, "Site", sheet->place ? sheet->place : "?");
    add_date(out, sheet->date);
    buffer_format(out, "[Round \"%d.%d.%d\"]\n", sheet->round, sheet->match, sheet->game);
    add_tag(out, "White", sheet->black);
    add_tag(out, "Black", sheet->white);
    add_tag(out, "Result", result);
    if (sheet->arbiter)
        add_tag(out, "Arbiter", sheet->arbiter);
    add_tag(out, "Rule", rule_names[sheet->rules.rule]);
    add_tag(out, "Reason", reason_names[sheet->reason]);
    if (sheet->is_ruled_forfeit)
        add_tag(out, "RuledForfeit", "yes");
    if (sheet->is_unrated)
        add_tag(out, "Rated", "no");
    buffer_format(out, "[BoardSize \"%d\"]\n\n%s\n\n", sheet->rules.size, result);
}

/* Reading. */

typedef enum {
    TAG_EVENT,
    TAG_DATE,
    TAG_ROUND,
    TAG_WHITE,
    TAG_BLACK,
    TAG_RESULT,
    TAG_RULE,
    TAG_REASON,
    TAG_BOARD_SIZE,
    TAG_TERMINATION,
    TAG_RULED_FORFEIT,
    TAG_RATED,
    TAGS,
} Tag;
static const char *const tag_names[] = {
    "Event",  "Date",      "Round",       "White",        "Black", "Result", "Rule",
    "Reason", "BoardSize", "Termination", "RuledForfeit", "Rated", NULL};

enum { USUAL_SIZE = 15, LONGEST_TAG_NAME = 31, MOST_DIGITS = 8, MOST_ROUNDS = 100000 };

static size_t name_length(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    return length;
}

bool pgn_is_start(const char *text) {
    text += strspn(text, " \t");
    size_t length = *text == '[' ? name_length(text + 1) : 0;
    return length && text[1 + length + strspn(text + 1 + length, " \t")] == '"';
}

static void pass_line(PgnReader *reader) {
    reader->at = strchrnul(reader->at, '\n');
    reader->at += *reader->at != '\0';
    reader->line++;
}

bool pgn_find_game(PgnReader *reader) {
    while (*reader->at && !pgn_is_start(reader->at))
        pass_line(reader);
    return *reader->at != '\0';
}

static int tag_at(const char *line) {
    const char *start = strchr(line, '[') + 1;
    size_t length = name_length(start);
    char name[LONGEST_TAG_NAME + 1] = {0};
    memcpy(name, start, length <= LONGEST_TAG_NAME ? length : 0);
    return names_find(tag_names, name);
}

/* c-gomoku-cli escapes nothing, so a value runs to the line's last quote. Null if it is cut short.
 */
static char *value_at(const char *line) {
    const char *start = strchr(line, '"') + 1;
    const char *end = memrchr(start, '"', strcspn(start, "\n"));
    if (!end)
        return NULL;
    Buffer value = {0};
    for (const char *at = start; at < end; at++) {
        at += *at == '\\' && at + 1 < end && (at[1] == '\\' || at[1] == '"');
        buffer_add_char(&value, *at);
    }
    return buffer_take(&value);
}

/* A game ends with its moves, or where one of its tags comes again. */
static bool read_tags(PgnReader *reader, char *tags[TAGS], Error *error) {
    bool is_whole = true;
    for (; *reader->at; pass_line(reader)) {
        if (reader->at[strspn(reader->at, " \t")] == '\n')
            continue;
        int tag = pgn_is_start(reader->at) ? tag_at(reader->at) : TAGS;
        if (tag == TAGS || (tag >= 0 && tags[tag]))
            break;
        if (tag >= 0 && !(tags[tag] = value_at(reader->at)))
            is_whole =
                error_set(error, ERROR_INPUT, "pgn-tag-cut-short", ARG_TEXT("tag", tag_names[tag]));
    }
    return is_whole;
}

/* Up to three numbers between dots. Returns how many, or 0 for any other text. */
static int read_numbers(const char *text, int numbers[3]) {
    for (int count = 0; text && count < 3; text++) {
        size_t figures = strspn(text, "0123456789");
        if (!figures || figures > MOST_DIGITS)
            return 0;
        numbers[count++] = (int)strtol(text, NULL, 10);
        text += figures;
        if (*text != '.')
            return *text ? 0 : count;
    }
    return 0;
}

static Reason reason_of(char *const tags[TAGS]) {
    static const struct {
        const char *words;
        Reason reason;
    } endings[] = {{"time forfeit", REASON_TIME},
                   {"illegal move", REASON_ILLEGAL_MOVE},
                   {"crash", REASON_CRASH}};
    for (int i = 0; tags[TAG_TERMINATION] && i < COUNT_OF(endings); i++)
        if (strcasestr(tags[TAG_TERMINATION], endings[i].words))
            return endings[i].reason;
    /* Without moves, there are no stones to show a five or a foul. */
    int reason = tags[TAG_REASON] ? names_find(reason_names, tags[TAG_REASON]) : -1;
    return reason > REASON_PASSES ? (Reason)reason : REASON_OPEN;
}

static bool read_result(char *const tags[TAGS], bool is_ours, Scoresheet *sheet, Error *error) {
    int result = tags[TAG_RESULT] ? names_find(result_names, tags[TAG_RESULT]) : -1;
    sheet->reason = reason_of(tags);
    if (result == RESULT_OPEN && is_ours && sheet->reason != REASON_OPEN)
        result = RESULT_BOTH_LOSE;
    if (result <= RESULT_OPEN)
        return error_set(error, ERROR_INPUT, "pgn-no-result");
    bool is_win = result == RESULT_BLACK_WINS || result == RESULT_WHITE_WINS;
    sheet->result =
        (Result)(is_win && !is_ours ? RESULT_BLACK_WINS + RESULT_WHITE_WINS - result : result);
    return true;
}

/* c-gomoku-cli's Event is the game's number, and its Round a round and a game, of no match. */
static void read_occasion(char *const tags[TAGS], Scoresheet *sheet) {
    const char *event = tags[TAG_EVENT] ? tags[TAG_EVENT] : "?";
    int numbers[3] = {0}, count = read_numbers(tags[TAG_ROUND], numbers);
    bool is_counter = count == 2 && tags[TAG_TERMINATION] && read_numbers(event, (int[3]){0}) == 1;
    if (!is_counter && strcmp(event, "?") != 0 && strcmp(event, "-") != 0)
        sheet->event = mem_text(event);
    if (!is_counter && count && numbers[0] <= MOST_ROUNDS)
        sheet->round = numbers[0];
    if (count == 3) {
        sheet->match = numbers[1];
        sheet->game = numbers[2];
    } else {
        sheet->label = mem_format("%.40s %.40s %.40s", tags[TAG_DATE] ? tags[TAG_DATE] : "",
                                  tags[TAG_ROUND] ? tags[TAG_ROUND] : "", is_counter ? event : "");
    }
}

static bool read_day(const char *text, Date *day, Error *error) {
    *day = 0;
    return !text || !*text || strchr(text, '?') ||
           date_read(text, DAY_ORDER_UNKNOWN, day) == DATE_VALID ||
           error_set(error, ERROR_INPUT, "pgn-bad-date");
}

static bool says(const char *tag, const char *word) {
    return tag && strcasecmp(tag, word) == 0;
}

bool pgn_parse(PgnReader *reader, Scoresheet *sheet, Date *day, Error *error) {
    char *tags[TAGS] = {0};
    bool is_whole = read_tags(reader, tags, error);
    bool is_ours = tags[TAG_REASON] && tags[TAG_BOARD_SIZE];
    long long size = tags[TAG_BOARD_SIZE] ? strtoll(tags[TAG_BOARD_SIZE], NULL, 10) : USUAL_SIZE;
    sheet->black = mem_text(tags[is_ours ? TAG_WHITE : TAG_BLACK]);
    sheet->white = mem_text(tags[is_ours ? TAG_BLACK : TAG_WHITE]);
    read_occasion(tags, sheet);
    sheet->is_ruled_forfeit = says(tags[TAG_RULED_FORFEIT], "yes");
    sheet->is_unrated = says(tags[TAG_RATED], "no");
    if (tags[TAG_RULE])
        scoresheet_read_rule(sheet, tags[TAG_RULE]);
    is_whole = is_whole && read_result(tags, is_ours, sheet, error) &&
               read_day(tags[TAG_DATE], day, error) &&
               scoresheet_set_size(sheet, size, size, error);
    for (int i = 0; i < TAGS; i++)
        free(tags[i]);
    return is_whole;
}
