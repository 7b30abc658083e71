/* Reads a JSON list of [LANGUAGE, SENTENCE], and writes the list of what words.c makes of them. */
#include <stdio.h>

#include "words/words.h"

int main(void) {
    json_t *cases = json_loadf(stdin, 0, NULL), *said = json_array();
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *pair = json_array_get(cases, i);
        Buffer text = {0};
        words_add_value(&text, json_string_value(json_array_get(pair, 0)), json_array_get(pair, 1));
        json_array_append_new(said, json_string(buffer_text(&text)));
        buffer_free(&text);
    }
    int failed = !cases || json_dumpf(said, stdout, 0) != 0;
    json_decref(said);
    json_decref(cases);
    return failed;
}
