/* The dialogue that is kept as evidence. */
#include <stdlib.h>
#include <string.h>

#include "engine/protocol/transcript.h"
#include "unit.h"

static void say(Transcript *transcript, Said said, const char *text, int times) {
    for (int i = 0; i < times; i++)
        transcript_add(transcript, said, text, strlen(text));
}

/* The parts, which end with null, stand in the text in this order. Frees the text. */
static void assert_holds(char *text, const char *const *parts) {
    for (const char *at = text; at && *parts; parts++) {
        at = strstr(at, *parts);
        assert_non_null(at);
    }
    assert_null(*parts);
    free(text);
}

static void a_flood_does_not_push_out_the_question(void **state) {
    (void)state;
    Transcript transcript = {0};
    transcript_restart(&transcript);
    say(&transcript, SAID_TO_ENGINE, "INFO time_left 9\nTURN 7,7\n", 1);
    say(&transcript, SAID_CHATTER, "depth", TRANSCRIPT_DEPTH + 500);
    say(&transcript, SAID_ANSWER, "\033[2J\xff", 1);
    assert_holds(transcript_text(&transcript),
                 (const char *[]){"> INFO time_left 9\n", "> TURN 7,7\n", "(500 left out)\n",
                                  "< depth\n", "< \\x1b[2J\\xff\n", NULL});
    assert_null(transcript_take_log(&transcript));
    transcript_restart(&transcript);
    char *nothing = transcript_text(&transcript);
    assert_string_equal(nothing, "");
    free(nothing);
    transcript_free(&transcript);
}

static void the_log_says_what_was_past_its_limit(void **state) {
    (void)state;
    Transcript transcript = {.log_limit = 1};
    transcript_restart(&transcript);
    say(&transcript, SAID_TO_ENGINE, "BEGIN\n", 1);
    say(&transcript, SAID_CHATTER, "depth", 7);
    assert_holds(transcript_take_log(&transcript), (const char *[]){"> BEGIN\n", "(7 more", NULL});
    transcript_free(&transcript);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flood_does_not_push_out_the_question),
        cmocka_unit_test(the_log_says_what_was_past_its_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
