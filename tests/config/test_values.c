/* Times, sizes and commands. */
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/random.h"
#include "config/option/command.h"
#include "config/option/quantity.h"
#include "unit.h"

static void times_are_read_exactly(void **state) {
    (void)state;
    static const struct {
        const char *text;
        Millis expected;
    } cases[] = {{"500ms", 500},  {"1.5s", 1500},        {"1,5s", 1500},      {"3m", 180000},
                 {"1H", 3600000}, {"40", 40000},         {".25", 250},        {"0,001", 1},
                 {"4.35s", 4350}, {"2 minutes", 120000}, {"596h", 2145600000}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Millis duration;
        assert_true(duration_parse(cases[i].text, &duration));
        assert_int_equal(duration, cases[i].expected);
    }
}

static void doubtful_times_are_refused(void **state) {
    (void)state;
    static const char *const texts[] = {
        "",     "s",   "-1s",   "1.5ms", "0.0005s", "1,500s", "1.000ms",
        "597h", "1e3", "1.2.3", "5.",    "1m30s",   "1:30",   "99999999999999999999999h"};
    Millis duration;
    for (int i = 0; i < COUNT_OF(texts); i++)
        if (duration_parse(texts[i], &duration))
            fail_msg("\"%s\" was accepted", texts[i]);
}

static void a_written_time_reads_back(void **state) {
    (void)state;
    Random random = random_for(1, 0, 0, "times");
    for (int i = 0; i < 5000; i++) {
        Millis duration = i % 2 ? random_below(&random, (int)DURATION_MAX) : i * 50;
        Buffer text = {0};
        duration_write(&text, duration);
        Millis again;
        assert_true(duration_parse(text.data, &again));
        assert_int_equal(again, duration);
        buffer_free(&text);
    }
}

static void a_size_of_many_digits_reads_back(void **state) {
    (void)state;
    int64_t bytes, again;
    assert_true(size_parse("1000000000.5 KiB", &bytes));
    Buffer text = {0};
    size_write(&text, bytes);
    assert_string_equal(text.data, "1024000000512B");
    assert_true(size_parse(text.data, &again));
    assert_int_equal(again, bytes);
    buffer_free(&text);
}

static void assert_splits(const char *text, char *const *expected) {
    Error error;
    char **words = command_split(text, &error);
    assert_non_null(words);
    int count = 0;
    for (; expected[count]; count++)
        assert_string_equal(words[count], expected[count]);
    assert_null(words[count]);
    texts_free(words);
}

static void commands_split_as_in_a_shell(void **state) {
    (void)state;
    assert_splits(" a \t b\\ c '' ", (char *[]){"a", "b c", "", NULL});
    assert_splits("\"'my dir/e' --level 2\"", (char *[]){"my dir/e", "--level", "2", NULL});
    assert_splits("'a - b -c/e'", (char *[]){"a - b -c/e", NULL});
    assert_splits("\"my dir\"/e --x='a \"b'", (char *[]){"my dir/e", "--x=a \"b", NULL});
    assert_splits("e \"\\\" \\n \\\\\" '\\'", (char *[]){"e", "\" \\n \\", "\\", NULL});
    assert_splits("e $HOME ~ * >x", (char *[]){"e", "$HOME", "~", "*", ">x", NULL});
}

static void a_written_command_splits_back(void **state) {
    (void)state;
    static const char letters[] = "a '\"\\$;#\t";
    Random random = random_for(1, 0, 0, "commands");
    for (int i = 0; i < 2000; i++) {
        char word[8] = {0};
        for (int at = random_below(&random, COUNT_OF(word)); at > 0; at--)
            word[at - 1] = letters[random_below(&random, COUNT_OF(letters) - 1)];
        char *words[] = {"e", word, word, NULL};
        Buffer text = {0};
        command_write(&text, words);
        assert_splits(text.data, words);
        buffer_free(&text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(times_are_read_exactly),
        cmocka_unit_test(doubtful_times_are_refused),
        cmocka_unit_test(a_written_time_reads_back),
        cmocka_unit_test(a_size_of_many_digits_reads_back),
        cmocka_unit_test(commands_split_as_in_a_shell),
        cmocka_unit_test(a_written_command_splits_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
