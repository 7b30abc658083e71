#include "unit.h"

#include "arbiter/support/date.h"
#include "arbiter/support/memory.h"

static void every_spelling_gives_the_same_day(void **state) {
    (void)state;
    static const char *const texts[] = {"2026-12-25",
                                        "2026/12/25",
                                        "2026. 12. 25.",
                                        "20261225",
                                        "25/12/2026",
                                        "12/25/2026",
                                        "25.12.2026",
                                        "25-Dec-2026",
                                        "Fri, 25 dec 2026",
                                        "Dec. 25, 2026",
                                        "December 25th, 2026",
                                        "2026-12-25T09:30:00",
                                        "25/12/2026 9:30 AM",
                                        "2026 Dec 25",
                                        "ngày 25 tháng 12 năm 2026",
                                        "Ngày 25 Tháng 12 Năm 2026"};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        Date date;
        date_read(texts[i], DAY_ORDER_UNKNOWN, &date);
        assert_string_equal(date ? date_text(date).text : texts[i], "2026-12-25");
    }
}

static void a_doubtful_order_is_not_guessed(void **state) {
    (void)state;
    Date date;
    assert_int_equal(date_read("03/04/2026", DAY_ORDER_UNKNOWN, &date), DATE_AMBIGUOUS);
    date_read("03/04/2026", date_order_of("12/25/2026"), &date);
    assert_int_equal(date, 20260304);
    date_read("03.04.2026", DAY_ORDER_UNKNOWN, &date);
    assert_int_equal(date, 20260403);
    date_read("4/4/2026", DAY_ORDER_UNKNOWN, &date);
    assert_int_equal(date, 20260404);
}

static void what_is_no_day_is_refused(void **state) {
    (void)state;
    static const char *const texts[] = {
        "",     "2026",         "2026-02-29",          "25/12/26",       "2026-13-01", "1 2 3 2026",
        "soon", "May May 2026", "2026-12-25 or later", "99999999999 1 1"};
    for (int i = 0; i < COUNT_OF(texts); i++)
        assert_int_equal(date_read(texts[i], DAY_ORDER_UNKNOWN, &(Date){0}), DATE_INVALID);
    assert_int_equal(date_make(2028, 2, 29), 20280229);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_gives_the_same_day),
        cmocka_unit_test(a_doubtful_order_is_not_guessed),
        cmocka_unit_test(what_is_no_day_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
