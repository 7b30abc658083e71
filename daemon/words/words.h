/* Sentences in a language. Each language is one JSON file in this folder, which gives every code
 * its text, with {NAME} for each argument. A text that depends on the argument `count` is an object
 * with the forms "one" and "other". Any thread may call these. */
#pragma once

#include <jansson.h>

#include "arbiter/support/buffer.h"
#include "arbiter/support/embedded.h"
#include "arbiter/support/error.h"

/* For what is stored or read by programs, and for a code that another language lacks. */
#define ENGLISH "en"

extern const EmbeddedFile words_files[];

bool words_have_language(const char *language);
/* The one that the locale's variables ask for, if there is a file for it; else English. */
const char *words_terminal_language(void);

/* Each language's name for itself, by its tag. A new reference. */
json_t *words_languages(void);
/* Some of a language's texts, by code. `codes` are separated by commas, and one such as "play."
 * stands for all that begin so. A new reference. */
json_t *words_texts(const char *language, const char *codes);

void words_add(Buffer *out, const char *language, const Sentence *sentence);
/* The same for a code and its arguments. */
#define words_say(out, language, ...) words_add_code(out, language, CODE_AND_ARGUMENTS(__VA_ARGS__))
void words_add_code(Buffer *out, const char *language, const char *code, const Argument *arguments);

/* Returned by value, so that `words_english(&error.sentence).text` serves within one statement. */
typedef struct {
    char text[4096];
} ShortText;

ShortText words_english(const Sentence *sentence);

/* {"code", "args"}, in which an argument that is a sentence has the same shape. A new reference. */
json_t *words_sentence_value(const Sentence *sentence);
/* The sentence of such a value. */
void words_read_sentence(const json_t *value, Sentence *sentence);
/* As words_add(), for such a value. */
void words_add_value(Buffer *out, const char *language, const json_t *sentence);

/* {"error": ENGLISH, "code", "args"}, with the code of the innermost cause. Where context stands
 * around that, "sentence" has the whole. A new reference. */
json_t *words_error_value(const Error *error);
