#include "arbiter/notation/psq.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "arbiter/support/memory.h"

#define MAGIC "Piskvorky"
#define NOTE_MARK "gomokud {"
#define ARCHIVE ".zip"
#define PROGRAM ".exe"
#define PADDING " \t,;\"" /* what a spreadsheet leaves around a line */

enum { MAX_DIGITS = 15, PAST_EVERY_BOARD = 100 };

/* The number after the names. Gomocup always writes -1, and then the result. */
enum { STATUS_FINISHED = 0, STATUS_UNKNOWN = -1, STATUS_ERROR = -2, STATUS_TIMEOUT = 15 };

/* One line that is not blank, from `at` to `end`; at the end of the text they are equal. */
typedef struct {
    const char *at, *end, *rest;
    int number;
} PsqLine;

static bool is_one_of(char c, const char *set) {
    return c && strchr(set, c);
}

/* Cheaper than strspn() for the one character, or none, that is usually there. */
static const char *past_padding(const char *at) {
    while ((*at < '0' || *at > '9') && *at != '\n' && (*at == ',' || is_one_of(*at, PADDING)))
        at++;
    return at;
}

static bool next_line(PsqLine *line) {
    while (*line->rest) {
        const char *start = line->rest;
        line->end = strchrnul(start, '\n');
        line->rest = line->end + (*line->end == '\n');
        line->number++;
        if (past_padding(start) < line->end) {
            for (line->at = start; *line->at == ' ' || *line->at == '\t';)
                line->at++;
            return true;
        }
    }
    line->at = line->end = line->rest;
    return false;
}

static bool read_number(const char **at, long long *number) {
    const char *first = *at + (**at == '-');
    const char *digit = first;
    unsigned long long value = 0;
    for (; *digit >= '0' && *digit <= '9'; digit++)
        value = 10 * value + (unsigned)(*digit - '0');
    if (digit == first || digit - first > MAX_DIGITS)
        return false;
    *number = first == *at ? (long long)value : -(long long)value;
    *at = digit;
    return true;
}

/* How many numbers the line consists of, up to three; 0 if there is anything else in it. */
static int read_numbers(const PsqLine *line, long long numbers[3]) {
    const char *at = past_padding(line->at);
    int count = 0;
    for (; count < 3 && read_number(&at, &numbers[count]); count++)
        at = past_padding(at);
    return at == line->end ? count : 0;
}

bool psq_is_header(const char *line) {
    line = past_padding(line);
    if (strncasecmp(line, MAGIC, strlen(MAGIC)) != 0)
        return false;
    line += strlen(MAGIC);
    return isdigit((unsigned char)*past_padding(line));
}

/* The header's last field, after the players' levels such as 11:11. */
static bool says_second_began(const char *at, const char *end) {
    const char *levels = memchr(at, ':', (size_t)(end - at));
    long long number;
    if (!levels || !(at = levels + 1, read_number(&at, &number)))
        return false;
    at = past_padding(at);
    return read_number(&at, &number) && number == 1;
}

static bool read_header(PsqLine *line, Scoresheet *sheet, bool *second_began, Error *error) {
    while (!psq_is_header(line->at))
        if (!next_line(line))
            return error_set(error, ERROR_INPUT, "psq-no-header");
    const char *at = line->at + strcspn(line->at, "0123456789");
    long long width;
    long long height;
    bool has_width = read_number(&at, &width);
    at += strspn(at, " xX");
    if (!has_width || !read_number(&at, &height))
        return error_set(error, ERROR_INPUT, "psq-no-size");
    *second_began = says_second_began(at, line->end);
    return scoresheet_set_size(sheet, width, height, error);
}

static Point point_of(long long x, long long y) {
    if (x == 0 && y == 0)
        return PASS_POINT;
    bool is_near = x > 0 && y > 0 && x < PAST_EVERY_BOARD && y < PAST_EVERY_BOARD;
    return is_near ? point_at((int)x - 1, (int)y - 1) : point_at(PAST_EVERY_BOARD, 0);
}

static bool read_moves(PsqLine *line, Scoresheet *sheet, Error *error) {
    while (next_line(line)) {
        long long numbers[3] = {0};
        if (read_numbers(line, numbers) < 2)
            break;
        if (!scoresheet_add_move(sheet, point_of(numbers[0], numbers[1]), numbers[2], error))
            return false;
    }
    return true;
}

static void drop_extension(char *name, const char *extension) {
    size_t length = strlen(name), suffix = strlen(extension);
    if (length > suffix && strcasecmp(name + length - suffix, extension) == 0)
        name[length - suffix] = '\0';
}

static char *copy_between(const char *at, const char *end) {
    Buffer copy = {0};
    buffer_add_bytes(&copy, at, (size_t)(end - at));
    return buffer_take(&copy);
}

static char *trimmed(const char *at, const char *end) {
    while (at < end && is_one_of(*at, PADDING))
        at++;
    while (end > at && is_one_of(end[-1], PADDING))
        end--;
    return copy_between(at, end);
}

/* Within quotation marks, nothing is padding. */
static char *unquoted(const PsqLine *line) {
    const char *last = memrchr(line->at, '"', (size_t)(line->end - line->at));
    if (*line->at != '"' || last == line->at)
        return trimmed(line->at, line->end);
    return copy_between(line->at + 1, last);
}

static bool is_status(const PsqLine *line, int status) {
    long long numbers[3];
    return read_numbers(line, numbers) == 1 && numbers[0] == status;
}

/* Such as the fence of a chat, it says nothing. */
static bool is_decoration(const PsqLine *line) {
    return line->at + strspn(line->at, PADDING "`") >= line->end;
}

static bool is_last(PsqLine line) {
    while (next_line(&line))
        if (!is_decoration(&line))
            return false;
    return true;
}

static bool read_name(PsqLine *line, char **name, Error *error) {
    if (line->at == line->end || is_status(line, STATUS_UNKNOWN))
        return error_set(error, ERROR_INPUT, "psq-no-names");
    const char *digits = line->at;
    long long number;
    if (read_number(&digits, &number) && is_one_of(*digits, ",;"))
        return error_set(error, ERROR_INPUT, "psq-bad-line");
    *name = unquoted(line);
    drop_extension(*name, ARCHIVE);
    next_line(line);
    return true;
}

/* Piskvork saves none for a game outside a tournament. */
static bool read_names(PsqLine *line, Scoresheet *sheet, bool *second_began, Error *error) {
    bool is_end = is_status(line, STATUS_UNKNOWN) || is_status(line, STATUS_FINISHED);
    if (!is_end || !is_last(*line))
        return read_name(line, &sheet->black, error) && read_name(line, &sheet->white, error);
    sheet->black = mem_text("Black");
    sheet->white = mem_text("White");
    *second_began = false;
    return true;
}

/* Gomocup's Caro is not the rule that we call caro, and write in small letters. */
static void take_league(Scoresheet *sheet, char *league) {
    scoresheet_read_rule(sheet, league);
    if (sheet->has_rule && sheet->rules.rule == RULE_CARO &&
        strcmp(league, rule_names[RULE_CARO]) != 0)
        sheet->rules.rule = RULE_CARO_EXACT;
    sheet->event = league;
}

static bool read_result(PsqLine *line, Scoresheet *sheet, Error *error) {
    const char *at = past_padding(line->at);
    long long result;
    if (!read_number(&at, &result) || result < 0 || result > 2)
        return error_set(error, ERROR_INPUT, "psq-bad-result");
    sheet->seated = (SeatedResult)(SEATED_DRAW + result);
    char *league = trimmed(at, line->end);
    if (isalpha((unsigned char)*league))
        take_league(sheet, league);
    else
        free(league);
    return true;
}

/* Piskvork's own file has no result: a timeout or an error is that of the side to move. */
static bool read_status(const PsqLine *line, Scoresheet *sheet, bool second_began, Error *error) {
    drop_extension(sheet->black, PROGRAM);
    drop_extension(sheet->white, PROGRAM);
    if (second_began) {
        char *first = sheet->black;
        sheet->black = sheet->white;
        sheet->white = first;
    }
    sheet->is_finished = is_status(line, STATUS_FINISHED);
    if (sheet->is_finished || is_status(line, STATUS_UNKNOWN))
        return true;
    sheet->result = sheet->move_count % 2 ? RESULT_BLACK_WINS : RESULT_WHITE_WINS;
    sheet->reason = is_status(line, STATUS_TIMEOUT) ? REASON_TIME : REASON_CRASH;
    return is_status(line, STATUS_TIMEOUT) || is_status(line, STATUS_ERROR) ||
           error_set(error, ERROR_INPUT, "psq-no-end-mark");
}

static bool read_ending(PsqLine *line, Scoresheet *sheet, bool second_began, Error *error) {
    if (line->at == line->end)
        return error_set(error, ERROR_INPUT, "psq-cut-short");
    if (!is_status(line, STATUS_UNKNOWN) || is_last(*line))
        return read_status(line, sheet, second_began, error);
    return next_line(line) && read_result(line, sheet, error);
}

static bool read_rest(PsqLine *line, Scoresheet *sheet, Error *error) {
    while (next_line(line)) {
        if (psq_is_header(line->at))
            return error_set(error, ERROR_INPUT, "psq-second-game");
        if (!sheet->note && strncmp(line->at, NOTE_MARK, strlen(NOTE_MARK)) == 0) {
            const char *note = line->at + strlen(NOTE_MARK) - 1;
            sheet->note = copy_between(note, line->end);
        } else if (!is_decoration(line)) {
            scoresheet_note_stray(sheet, line->at, (size_t)(line->end - line->at), line->number);
        }
    }
    return true;
}

bool psq_parse(const char *path, const char *text, Scoresheet *sheet, Error *error) {
    PsqLine line = {.rest = text};
    bool second_began = false;
    next_line(&line);
    return (read_header(&line, sheet, &second_began, error) && read_moves(&line, sheet, error) &&
            read_names(&line, sheet, &second_began, error) &&
            read_ending(&line, sheet, second_began, error) && read_rest(&line, sheet, error)) ||
           error_wrap(error, "at-line", ARG_TEXT("path", path),
                      ARG_NUMBER("line", line.number ? line.number : 1));
}

/* A line that starts with a number would be read as a move, and readers drop one ".zip". */
static void add_name(Buffer *out, const char *name) {
    size_t length = strlen(name);
    bool is_plain = !strchr("0123456789-,;\"", *name) && !strchr(",;\"", name[length - 1]) &&
                    (length < 4 || strcasecmp(name + length - 4, ".zip") != 0);
    buffer_format(out, is_plain ? "%s\r\n" : "\"%s.zip\"\r\n", name);
}

static int result_by_seat(const Scoresheet *sheet) {
    if (sheet->result != RESULT_BLACK_WINS && sheet->result != RESULT_WHITE_WINS)
        return 0;
    return (sheet->result == RESULT_BLACK_WINS) == (sheet->book % 2 == 0) ? 1 : 2;
}

void psq_write(const Scoresheet *sheet, Buffer *out) {
    int size = sheet->rules.size;
    buffer_format(out, "Piskvorky %dx%d, 11:11, 0\r\n", size, size);
    for (int i = 0; i < sheet->move_count; i++)
        buffer_format(out, "%d,%d,%lld\r\n", sheet->moves[i].x + 1, sheet->moves[i].y + 1,
                      (long long)sheet->times[i]);
    add_name(out, sheet->black);
    add_name(out, sheet->white);
    buffer_format(out, "-1\r\n%d,%s\r\n", result_by_seat(sheet), rule_names[sheet->rules.rule]);
    if (sheet->note)
        buffer_format(out, "gomokud %s\r\n", sheet->note);
}
