/* Sharing out cores among the tables of several tournaments. */
#include "play/table/core_pool.h"
#include "unit.h"

static CorePool pool;

static void use_cores(int mask) {
    pool = (CorePool){0};
    for (int core = 0; core < 16; core++)
        if (mask >> core & 1)
            CPU_SET(core, &pool.all);
}

static int mask_of(cpu_set_t cores) {
    int mask = 0;
    for (int core = 0; core < 16; core++)
        mask |= CPU_ISSET(core, &cores) << core;
    return mask;
}

static CoreLease playing(int count) {
    CoreLease lease = core_pool_lease(&pool, count);
    assert_false(core_pool_begin_game(&pool, &lease));
    return lease;
}

static void leases_are_apart_while_cores_last(void **state) {
    (void)state;
    use_cores(0xb6);
    CoreLease two = playing(2), one = playing(1), rest = playing(2);
    assert_int_equal(mask_of(two.cores), 0x06);
    assert_int_equal(mask_of(one.cores), 0x10);
    assert_int_equal(mask_of(rest.cores), 0xa0);
    assert_false(core_pool_is_short(&pool, &rest));
    CoreLease extra = playing(1);
    assert_true(core_pool_is_short(&pool, &extra));
    assert_true(core_pool_is_short(&pool, &two));
    assert_false(core_pool_is_short(&pool, &one));
}

static void a_returned_lease_frees_its_cores(void **state) {
    (void)state;
    use_cores(0xf);
    CoreLease first = core_pool_lease(&pool, 1);
    assert_int_equal(mask_of(core_pool_lease(&pool, 1).cores), 0x2);
    core_pool_return(&pool, &first);
    assert_int_equal(mask_of(core_pool_lease(&pool, 2).cores), 0x5);
}

static void a_table_moves_rather_than_share(void **state) {
    (void)state;
    use_cores(0x3);
    CoreLease first = playing(1), second = playing(1), third = playing(1);
    assert_int_equal(mask_of(third.cores), mask_of(first.cores));
    core_pool_end_game(&pool, &third);
    assert_false(core_pool_begin_game(&pool, &third));
    core_pool_end_game(&pool, &third);
    core_pool_end_game(&pool, &second);
    assert_true(core_pool_begin_game(&pool, &third));
    assert_int_equal(mask_of(third.cores), 0x2);
    assert_false(core_pool_is_short(&pool, &third));
}

static void too_many_tables_share_evenly(void **state) {
    (void)state;
    use_cores(0x7);
    for (int table = 0; table < 12; table++)
        assert_int_equal(mask_of(playing(1).cores), 1 << table % 3);
}

static void a_table_that_wants_too_many_gets_all(void **state) {
    (void)state;
    use_cores(0x3);
    CoreLease greedy = playing(1024), unpinned = playing(0);
    assert_int_equal(mask_of(greedy.cores), 0x3);
    assert_true(core_pool_is_short(&pool, &greedy));
    assert_false(core_pool_is_short(&pool, &unpinned));
}

static void spare_cores_are_those_that_no_tournament_needs(void **state) {
    (void)state;
    use_cores(0xf);
    CoreLease pinned = playing(1);
    assert_int_equal(mask_of(core_pool_spare(&pool, &pinned, 2)), 0xc);
    playing(2);
    assert_int_equal(mask_of(core_pool_spare(&pool, &pinned, 1)), 0x8);
    playing(0);
    assert_int_equal(mask_of(core_pool_spare(&pool, &pinned, 1)), 0);
}

static void unpinned_tables_need_three_cores_each_to_start_ahead(void **state) {
    (void)state;
    use_cores(0x1f);
    CoreLease unpinned = playing(0);
    assert_int_equal(mask_of(core_pool_spare(&pool, &unpinned, 1)), 0x1f);
    assert_int_equal(mask_of(core_pool_spare(&pool, &unpinned, 2)), 0);
    playing(0);
    assert_int_equal(mask_of(core_pool_spare(&pool, &unpinned, 1)), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(leases_are_apart_while_cores_last),
        cmocka_unit_test(a_returned_lease_frees_its_cores),
        cmocka_unit_test(a_table_moves_rather_than_share),
        cmocka_unit_test(too_many_tables_share_evenly),
        cmocka_unit_test(a_table_that_wants_too_many_gets_all),
        cmocka_unit_test(spare_cores_are_those_that_no_tournament_needs),
        cmocka_unit_test(unpinned_tables_need_three_cores_each_to_start_ahead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
