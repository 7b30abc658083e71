#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "unit.h"
#include "web/http/rate.h"

enum { SECOND = 1000 * MICROS_PER_MILLI, START = 1000 * SECOND };

static int set_up(void **state) {
    *state = mem_new(1, sizeof(Rates));
    return 0;
}

static int tear_down(void **state) {
    free(*state);
    return 0;
}

static int use_up(bool (*allows)(Rates *, int, Micros), Rates *rates, int group, Micros now) {
    int allowed = 0;
    while (allows(rates, group, now))
        allowed++;
    return allowed;
}

static void an_allowance_comes_back_at_its_rate_and_no_further(void **state) {
    assert_int_equal(use_up(rate_allows_address, *state, 1, START), 10000);
    assert_int_equal(use_up(rate_allows_address, *state, 1, START + SECOND), 2000);
    assert_int_equal(use_up(rate_allows_address, *state, 1, START + 100 * SECOND), 10000);
}

static void addresses_share_a_limit_that_spares_tokens(void **state) {
    int allowed = 0;
    for (int group = 0; group < 10; group++)
        allowed += use_up(rate_allows_address, *state, group, START);
    assert_int_equal(allowed, 25000);
    assert_int_equal(use_up(rate_allows_token, *state, 1, START), 5000);
    assert_int_equal(use_up(rate_allows_token, *state, 2, START), 5000);
    assert_int_equal(use_up(rate_allows_token, *state, 2, START + SECOND), 500);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(an_allowance_comes_back_at_its_rate_and_no_further, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(addresses_share_a_limit_that_spares_tokens, set_up,
                                        tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
