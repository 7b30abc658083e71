/* File names. */
#include <stdlib.h>

#include "base/path.h"
#include "unit.h"

static void assert_path(char *path, const char *expected) {
    assert_string_equal(path, expected);
    free(path);
}

static void names_are_joined_to_folders(void **state) {
    (void)state;
    assert_path(path_join("/cup", "bin/e"), "/cup/bin/e");
    assert_path(path_join("/cup", ".//./e"), "/cup/e");
    assert_path(path_join("/cup", "../e"), "/cup/../e");
    assert_path(path_join("/cup", "/bin/e"), "/bin/e");
    assert_path(path_join("/", "e"), "/e");
}

static void paths_are_taken_apart(void **state) {
    (void)state;
    assert_path(path_folder("/cup/bin/e"), "/cup/bin");
    assert_path(path_folder("/e"), "/");
    assert_string_equal(path_name("/cup/e.exe"), "e.exe");
    assert_string_equal(path_name("e"), "e");
}

static void only_programs_and_scripts_are_runnable(void **state) {
    (void)state;
    assert_true(path_is_runnable("/proc/self/exe"));
    assert_true(path_is_runnable("contrib/test"));
    assert_false(path_is_runnable("README.md"));
    assert_false(path_is_runnable("contrib"));
    assert_false(path_is_runnable("contrib/missing"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_joined_to_folders),
        cmocka_unit_test(paths_are_taken_apart),
        cmocka_unit_test(only_programs_and_scripts_are_runnable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
