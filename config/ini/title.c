#include "config/ini/title.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "config/option/option.h"
#include "config/spelling.h"

enum { MAX_TITLE_LINES = 3, LONGEST_TITLE = 1000 };

static bool is_key(const char *word) {
    return option_find(SECTION_TOURNAMENT, word) || option_find(SECTION_ENGINE, word);
}

static bool is_misspelt_key(const char *word) {
    Buffer hint = {0};
    for (const Option *option = options; option->name; option++)
        if (strlen(word) + 1 >= strlen(option->name) && strlen(word) <= strlen(option->name) + 1)
            spelling_add_suggestion(&hint, word, (const char *const[]){option->name, NULL});
    bool is_near = hint.length > 0;
    buffer_free(&hint);
    return is_near;
}

/* Passing over "best of 9" or "rlue: caro" would silently change the tournament. */
static bool may_be_setting(const char *line) {
    bool found = strchr(line, '=') || (strchr(line, ']') && !strchr(line, '['));
    for (size_t length = 1; !found && line[length - 1]; length++) {
        if (!strchr(" \t:", line[length]))
            continue;
        char *start = spelling_trim(line, length);
        found = is_key(start) || (line[length] == ':' && is_misspelt_key(start));
        free(start);
    }
    return found;
}

static bool is_title(const char *text, size_t length) {
    if (length > LONGEST_TITLE)
        return false;
    char *line = mem_format("%.*s", (int)length, text);
    bool is_plain = !may_be_setting(line);
    free(line);
    return is_plain;
}

int ini_title_lines(const char *text) {
    for (int lines = 0, titles = 0; *text; lines++) {
        text += strspn(text, " \t");
        if (*text == '[')
            return titles ? lines : 0;
        size_t length = strcspn(text, "\n");
        if (!strchr("\n;#", *text) && (++titles > MAX_TITLE_LINES || !is_title(text, length)))
            return 0;
        text += length + (text[length] == '\n');
    }
    return 0;
}
