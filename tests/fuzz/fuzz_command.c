/* A command that is split into words, and written out again, splits into the same words. */
#include "arbiter/support/texts.h"
#include "config/option/command.h"
#include "fuzz.h"

void fuzz_one(const char *bytes, size_t length) {
    (void)length;
    Error error = {0};
    char **words = command_split(bytes, &error);
    if (!words) {
        fuzz_check_refusal(&error);
        return;
    }
    assert(words[0][0]);
    Buffer written = {0};
    command_write(&written, words);
    char **again = command_split(buffer_text(&written), &error);
    assert(again && texts_count(again) == texts_count(words));
    for (int i = 0; words[i]; i++)
        assert(strcmp(again[i], words[i]) == 0);
    texts_free(again);
    texts_free(words);
    buffer_free(&written);
}
