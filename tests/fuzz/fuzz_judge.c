/* gomokud judge gives one sound verdict for each line, or stops at one with status 2. */
#include <stdio.h>

#include "arbiter/notation/point.h"
#include "arbiter/support/marks.h"
#include "arbiter/support/names.h"
#include "cli/cli.h"
#include "fuzz.h"

typedef struct {
    GameRules rules;
    int status;
} Call;

static void judge(void *context) {
    Call *call = context;
    char size[16];
    snprintf(size, sizeof size, "%d", call->rules.size);
    char *words[] = {"--rule", (char *)rule_names[call->rules.rule], "--size", size, NULL};
    call->status = subcommand_main(&judge_subcommand, COUNT_OF(words) - 1, words);
}

static size_t count_lines(const char *bytes, size_t length) {
    size_t lines = 0;
    for (size_t i = 0; i < length; i++)
        lines += bytes[i] == '\n' || i == length - 1 || (bytes[i] == '\r' && bytes[i + 1] != '\n');
    return lines;
}

/* A title gets no verdict, nor does a byte order mark at the very end. */
static size_t most_unanswered(const char *bytes, size_t length) {
    bool ends_with_mark = length >= 3 && memcmp(bytes + length - 3, "\xEF\xBB\xBF", 3) == 0;
    return (size_t)marks_have_word(bytes, length) + ends_with_mark;
}

static void check_verdict(char *verdict, int size) {
    int result = names_find(result_names, strsep(&verdict, " "));
    int reason = names_find(reason_names, strsep(&verdict, " "));
    long ply = strtol(verdict, NULL, 10);
    assert(result >= 0 && reason >= 0 && (result == RESULT_OPEN) == (reason == REASON_OPEN));
    assert(ply >= 0 && ply <= size * size);
    if (reason == REASON_FIVE)
        assert(ply >= 9 && result == (ply % 2 ? RESULT_BLACK_WINS : RESULT_WHITE_WINS));
    if (reason == REASON_ILLEGAL_MOVE || reason_is_foul((Reason)reason))
        assert(result == (ply % 2 ? RESULT_WHITE_WINS : RESULT_BLACK_WINS));
}

static void check_point_reads_back(const char *text) {
    Point point, again;
    if (!point_read(&text, &point) || point.x >= BOARD_MAX_SIZE || point.y < 0)
        return;
    PointName name = point_name(point);
    const char *at = name.text;
    assert(point_read(&at, &again) && !*at && point_equals(point, again));
}

void fuzz_one(const char *bytes, size_t length) {
    Call call = {.rules = fuzz_take_rules(&bytes, &length)};
    check_point_reads_back(bytes);
    char *output = fuzz_filter(judge, &call, bytes, length);
    size_t verdicts = 0, lines = count_lines(bytes, length);
    for (char *rest = output; *rest; verdicts++)
        check_verdict(strsep(&rest, "\n"), call.rules.size);
    assert(call.status == 0 || call.status == EXIT_BAD_INPUT);
    bool may_be_utf16 = length >= 2 && (!bytes[0] || !bytes[1] || (unsigned char)*bytes >= 0xfe);
    if (!may_be_utf16)
        assert(call.status == ERROR_NONE ? lines - verdicts <= most_unanswered(bytes, length)
                                         : verdicts < lines);
    free(output);
}
