#include "input.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char blanks[] = " \t";

bool input_read_line(char line[INPUT_LINE_SIZE]) {
    int c = getchar(), length = 0;
    while (isspace(c))
        c = getchar();
    if (c == EOF)
        return false;
    bool readable = true;
    for (; c != EOF && c != '\n' && c != '\r'; c = getchar()) {
        readable = readable && c != '\0' && length < INPUT_LINE_SIZE - 1;
        if (readable)
            line[length++] = (char)c;
    }
    while (length > 0 && isspace((unsigned char)line[length - 1]))
        length--;
    line[readable ? length : 0] = '\0';
    return true;
}

char *input_split_word(char *text) {
    char *end = text + strcspn(text, blanks);
    char *rest = end + strspn(end, blanks);
    *end = '\0';
    return rest;
}

bool input_is_word(const char *text, const char *word) {
    while (*word && tolower((unsigned char)*text) == tolower((unsigned char)*word))
        text++, word++;
    return !*text && !*word;
}

int input_numbers(const char *text, int64_t *numbers, int most) {
    for (int count = 0; count < most; text++) {
        char *end;
        errno = 0;
        numbers[count++] = strtoll(text, &end, 10);
        if (end == text || errno != 0)
            return 0;
        text = end + strspn(end, blanks);
        if (*text != ',')
            return *text ? 0 : count;
    }
    return 0;
}

bool input_rule(const char *name, Rule *rule) {
    for (int i = 0; rule_names[i]; i++)
        if (input_is_word(name, rule_names[i])) {
            *rule = (Rule)i;
            return true;
        }
    return false;
}
