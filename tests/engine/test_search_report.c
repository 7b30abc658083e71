#include "unit.h"

#include "arbiter/support/memory.h"
#include "engine/protocol/search_report.h"

static void each_engines_words_are_read(void **state) {
    (void)state;
    static const struct {
        const char *text;
        int score, depth;
    } cases[] = {
        {"Speed 127K | Depth 7-8 | Eval -4 | Node 1016 | Time 8ms", -4, 7},
        {"Depth 12-20 | Eval -M12 | Time 8ms | H8 D4 L6", -29988, 12},
        {"Speed 0 | Depth 2-3 | Eval +M3 | Node 0 | Time 1ms", 29997, 2},
        {"Depth 1-0 | Eval -M*", -29500, 1},
        {"depth 4-5 multipv 1 ev 56 n 1334 n/ms 1334 tm 1 pv L4 J4", 56, 4},
        {"(1) 35 (W 54.10, D 2.00, S 0.11) | V 900 | SD 9 | H8", 35, 0},
        {"depth 1-45 ev 60.1 winrate 56.7 drawrate 6.9 n 288959 n/s 12487 tm 23140 pv Xf4", 82, 45},
        {"depth 1-2 ev 0.0 n 9 n/s 9", -1520, 2},
        {"depth 1-3 ev W3 winrate 100.0 n 9 n/s 9", 29997, 3},
        {"depth 1-3 ev L4 winrate 0.0 n 9 n/s 9", -29996, 3},
        {"depth 1-3 ev D7 winrate 0.0 n 9 n/s 9", 0, 3},
        {"depth 5 score 261 nodes 5000", 261, 5},
        {"depth 3 score -99996 nodes 12", -29996, 3},
        {"depth 99999999999 score 99999999999999", 29499, 255},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Evaluation said = search_report_read(cases[i].text);
        assert_true(said.is_given);
        assert_int_equal(said.score, cases[i].score);
        assert_int_equal(said.depth, cases[i].depth);
    }
}

static void other_words_are_no_score(void **state) {
    (void)state;
    static const char *const texts[] = {
        "",
        "Bestline H8 D4",
        "depth 2 move 7",
        "[Pondering] Depth 7-8 | Eval -4",
        "depth 4-5 multipv 2 ev 20",
        "(2) 35 | 7-8 | H8",
        "Depth 1-0 | Eval VAL_NONE",
        "Depth 1-0 | Eval -VAL_INF",
        "eval 0.35",
        "ev -0.5",
        "score",
        "Loading eval Weights",
    };
    for (int i = 0; i < COUNT_OF(texts); i++)
        assert_false(search_report_read(texts[i]).is_given);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_engines_words_are_read),
        cmocka_unit_test(other_words_are_no_score),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
