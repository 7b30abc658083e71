/* Reading the manager's lines, and the words and numbers in them. */
#pragma once

#include "arbiter/game/rule.h"

enum { INPUT_LINE_SIZE = 8192 };

/* The next line of standard input that is not blank, trimmed; false at the end of input. A line
 * that is too long or holds a NUL comes back empty. */
bool input_read_line(char line[INPUT_LINE_SIZE]);
/* Ends the first word of `text` in place, and returns what follows it. */
char *input_split_word(char *text);
/* In any letter case. */
bool input_is_word(const char *text, const char *word);
/* Whole numbers with commas between them: how many, or 0 for more than `most` or anything else. */
int input_numbers(const char *text, int64_t *numbers, int most);
bool input_rule(const char *name, Rule *rule);
