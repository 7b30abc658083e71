#include "fuzz.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "arbiter/support/texts.h"
#include "base/file.h"
#include "base/text.h"
#include "words/words.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *bytes = mem_new(size + 1, 1);
    memcpy(bytes, data, size);
    fuzz_one(bytes, size);
    free(bytes);
    return 0;
}

/* The linker puts this in the place of file_read_text(), so no input can name a real file. */
char *__wrap_file_read_text(const char *path, const char *encoding, size_t limit, Error *error) {
    (void)encoding;
    (void)limit;
    if (strstr(path, "book"))
        return mem_text("0,0 1,0 1,1\nh8 i9\n");
    error_set(error, ERROR_INPUT, "file-missing");
    error_wrap(error, "in", ARG_TEXT("place", path));
    return NULL;
}

bool __wrap_file_read_bytes(const char *path, size_t limit, Buffer *bytes, Error *error) {
    char *text = __wrap_file_read_text(path, NULL, limit, error);
    bool is_read = text != NULL;
    buffer_add(bytes, is_read ? text : "");
    free(text);
    return is_read;
}

bool fuzz_is_utf8(const char *text) {
    char *composed = text_compose(text);
    bool is_valid = composed != NULL;
    free(composed);
    return is_valid;
}

void fuzz_check_refusal(const Error *error) {
    assert(error->kind == ERROR_INPUT);
    assert(strlen(words_english(&error->sentence).text) > 10);
}

void fuzz_check_line_refusal(const Error *error, size_t lines) {
    fuzz_check_refusal(error);
    char *end;
    ShortText said = words_english(&error->sentence);
    assert(strncmp(said.text, "input:", strlen("input:")) == 0);
    size_t line = strtoul(said.text + strlen("input:"), &end, 10);
    assert(line >= 1 && line <= lines && *end == ':');
    assert(fuzz_is_utf8(words_english(&error->sentence).text));
}

static int take_below(const char **bytes, size_t *length, int bound) {
    if (*length == 0)
        return 0;
    --*length;
    return (unsigned char)*(*bytes)++ % bound;
}

GameRules fuzz_take_rules(const char **bytes, size_t *length) {
    GameRules rules = {.time = {{.game_time = 60000, .increment = 500}, {.move_time = 1000}}};
    rules.rule = (Rule)take_below(bytes, length, texts_count((char *const *)rule_names));
    rules.size = BOARD_MIN_SIZE + take_below(bytes, length, BOARD_MAX_SIZE - BOARD_MIN_SIZE + 1);
    rules.opening = (Opening)take_below(bytes, length, texts_count((char *const *)opening_names));
    if (rules.size < opening_min_size(rules.opening))
        rules.size = opening_min_size(rules.opening);
    return rules;
}

/* Unlike fmemopen(), this has a descriptor, which a program may read directly. */
static FILE *open_bytes(const char *bytes, size_t length) {
    FILE *file = fdopen(memfd_create("input", 0), "w+");
    assert(file);
    ssize_t written = pwrite(fileno(file), bytes, length, 0);
    assert(written == (ssize_t)length);
    return file;
}

char *fuzz_filter(void (*program)(void *context), void *context, const char *bytes, size_t length) {
    FILE *real_input = stdin, *real_output = stdout, *real_errors = stderr;
    char *output;
    size_t output_length;
    stdin = open_bytes(bytes, length);
    stdout = open_memstream(&output, &output_length);
    stderr = fopen("/dev/null", "w");
    program(context);
    fclose(stderr);
    stderr = real_errors;
    fclose(stdin);
    fclose(stdout);
    stdin = real_input;
    stdout = real_output;
    return output;
}
