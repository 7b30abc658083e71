/* Sharing out cores, on a machine that allows only some of them. */
#include "base/cores.h"
#include "unit.h"

enum { ALLOWED = 0xb6 }; /* cores 1, 2, 4, 5 and 7 */

/* Takes the place of the C library's, so that the test is the same on any machine. */
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int sched_getaffinity(pid_t process, size_t size, cpu_set_t *cores) {
    (void)process;
    CPU_ZERO_S(size, cores);
    for (int core = 0; core < 8; core++)
        if (ALLOWED >> core & 1)
            CPU_SET_S(core, size, cores);
    return 0;
}

static int share(int first, int count) {
    cpu_set_t cores = cores_range(first, count);
    int bits = 0;
    for (int core = 0; core < 16; core++)
        bits |= CPU_ISSET(core, &cores) << core;
    return bits;
}

static void parts_are_equal_and_apart(void **state) {
    (void)state;
    assert_int_equal(cores_count(), 5);
    assert_int_equal(share(0, 5), ALLOWED);
    assert_int_equal(share(0, 2), 0x06);
    assert_int_equal(share(2, 2), 0x30);
    assert_int_equal(share(4, 2), 0x82);
}

static void more_parts_than_cores_take_them_in_turn(void **state) {
    (void)state;
    static const int cores[] = {1, 2, 4, 5, 7};
    for (int index = 0; index < 12; index++)
        assert_int_equal(share(index, 1), 1 << cores[index % 5]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parts_are_equal_and_apart),
        cmocka_unit_test(more_parts_than_cores_take_them_in_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
