/* From an engine's bytes to lines, and from lines to their meaning. */
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/buffer.h"
#include "arbiter/support/memory.h"
#include "engine/protocol/reply.h"
#include "unit.h"

static void lines_are_the_same_wherever_the_bytes_are_cut(void **state) {
    (void)state;
    static const char bytes[] = "OK\r\n\n7,7\rSWAP\nunended";
    for (size_t cut = 0; cut < sizeof bytes; cut++) {
        LineReader reader = {0};
        Buffer seen = {0};
        const char *at = bytes;
        for (Line line; lines_next(&reader, &at, bytes + cut, &line) ||
                        lines_next(&reader, &at, bytes + strlen(bytes), &line);)
            buffer_format(&seen, "[%s]", line.text);
        assert_string_equal(buffer_text(&seen), "[OK][7,7][SWAP]");
        buffer_free(&seen);
    }
}

static void a_line_past_the_limit_is_no_move(void **state) {
    (void)state;
    char *bytes = mem_format("%-*s\n%-*s\n3,3\n", LINE_LIMIT, "1,1", LINE_LIMIT + 1, "2,2");
    static const ReplyKind kinds[] = {REPLY_POINTS, REPLY_CHATTER, REPLY_POINTS};
    LineReader reader = {0};
    const char *at = bytes;
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        Line line;
        assert_true(lines_next(&reader, &at, bytes + strlen(bytes), &line));
        assert_int_equal(reply_parse(line).kind, kinds[i]);
    }
    free(bytes);
}

static Reply parse(const char *text) {
    return reply_parse((Line){text, strlen(text), false});
}

static void lines_are_told_apart(void **state) {
    (void)state;
    static const struct {
        const char *text;
        ReplyKind kind;
    } cases[] = {{"\xef\xbb\xbf ok", REPLY_OK},   {"OKAY", REPLY_CHATTER},
                 {"Swap ", REPLY_SWAP},           {"SWAP is best", REPLY_CHATTER},
                 {"MESSAGE 7,7", REPLY_MESSAGE},  {"DEBUG 7,7", REPLY_CHATTER},
                 {"ERROR size", REPLY_OBJECTION}, {"UNKNOWN", REPLY_OBJECTION},
                 {"SUGGEST 1,2", REPLY_SUGGEST},  {"SUGGEST 1,2 3,4", REPLY_CHATTER},
                 {"7,7 wins", REPLY_CHATTER},     {"7,7,1", REPLY_CHATTER},
                 {"7,", REPLY_CHATTER},           {"1,1 2,2 3,3 4,4 5,5 6,6", REPLY_CHATTER}};
    for (int i = 0; i < COUNT_OF(cases); i++)
        if (parse(cases[i].text).kind != cases[i].kind)
            fail_msg("\"%s\" was misread", cases[i].text);
    assert_string_equal(parse("message  depth 9").rest, "depth 9");
    assert_int_equal(reply_parse((Line){"7,7\0x", 5, false}).kind, REPLY_CHATTER);
}

static void huge_numbers_do_not_wrap_onto_the_board(void **state) {
    (void)state;
    Reply reply = parse(" 3 , 4\t263,7 4294967303,7 -1,0");
    const Board board = {.size = BOARD_MAX_SIZE};
    assert_int_equal(reply.count, 4);
    assert_true(point_equals(reply.points[0], point_at(3, 4)));
    for (int i = 1; i < reply.count; i++)
        assert_false(board_contains(&board, reply.points[i]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_are_the_same_wherever_the_bytes_are_cut),
        cmocka_unit_test(a_line_past_the_limit_is_no_move),
        cmocka_unit_test(lines_are_told_apart),
        cmocka_unit_test(huge_numbers_do_not_wrap_onto_the_board),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
