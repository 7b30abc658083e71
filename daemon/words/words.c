#include "words/words.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "arbiter/support/memory.h"

enum { TAG_SIZE = 16 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static json_t *languages; /* those that have been needed so far, by name */

static const EmbeddedFile *file_of(const char *language) {
    size_t length = strlen(language);
    for (const EmbeddedFile *file = words_files; file->name; file++)
        if (strncmp(file->name, language, length) == 0 && strcmp(file->name + length, ".json") == 0)
            return file;
    return NULL;
}

bool words_have_language(const char *language) {
    return file_of(language) != NULL;
}

static json_t *read_language(const char *language) {
    const EmbeddedFile *file = file_of(language);
    return file ? json_loadb(file->text, file->length, 0, NULL) : json_object();
}

/* They never change once they are read. */
static json_t *texts_of(const char *language) {
    pthread_mutex_lock(&lock);
    if (!languages)
        languages = json_object();
    if (!json_object_get(languages, language))
        json_object_set_new(languages, language, read_language(language));
    json_t *texts = json_object_get(languages, language);
    pthread_mutex_unlock(&lock);
    return texts;
}

static json_t *find_text(const char *language, const char *code) {
    json_t *text = json_object_get(texts_of(language), code);
    return text ? text : json_object_get(texts_of(ENGLISH), code);
}

json_t *words_languages(void) {
    json_t *names = json_object();
    for (const EmbeddedFile *file = words_files; file->name; file++) {
        char tag[TAG_SIZE];
        snprintf(tag, sizeof tag, "%.*s", (int)strcspn(file->name, "."), file->name);
        json_t *name = json_object_get(texts_of(tag), "common.language");
        json_object_set_new(names, tag, json_string(name ? json_string_value(name) : tag));
    }
    return names;
}

json_t *words_texts(const char *language, const char *codes) {
    json_t *wanted = json_object(), *texts = json_object();
    while (*codes) {
        size_t length = strcspn(codes, ",");
        json_object_setn_new(wanted, codes, length, json_true());
        codes += length + (codes[length] == ',');
    }
    json_t *english = texts_of(ENGLISH);
    for (void *at = json_object_iter(english); at; at = json_object_iter_next(english, at)) {
        const char *code = json_object_iter_key(at), *dot = strchr(code, '.');
        if (json_object_get(wanted, code) ||
            (dot && json_object_getn(wanted, code, (size_t)(dot + 1 - code))))
            json_object_set_new(texts, code, json_deep_copy(find_text(language, code)));
    }
    json_decref(wanted);
    return texts;
}

const char *words_terminal_language(void) {
    static const char *const variables[] = {"LC_ALL", "LC_MESSAGES", "LANG", NULL};
    static _Thread_local char language[TAG_SIZE];
    for (const char *const *name = variables; *name; name++) {
        const char *locale = getenv(*name);
        if (locale && *locale) {
            snprintf(language, sizeof language, "%.*s", (int)strcspn(locale, "_.@"), locale);
            return words_have_language(language) ? language : ENGLISH;
        }
    }
    return ENGLISH;
}

/* JSON holds only UTF-8, so any other byte is spelled as \xNN. */
static json_t *text_value(const char *text) {
    Buffer valid = {0};
    while (*text) {
        utf8proc_int32_t character;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &character);
        if (size > 0)
            buffer_add_bytes(&valid, text, (size_t)size);
        else
            buffer_format(&valid, "\\x%02x", (unsigned char)*text);
        text += size > 0 ? size : 1;
    }
    json_t *value = json_string(buffer_text(&valid));
    buffer_free(&valid);
    return value;
}

static bool is_whole(double number) {
    return number == floor(number) && fabs(number) < 0x1p63;
}

static json_t *number_value(double number) {
    return is_whole(number) ? json_integer((json_int_t)number) : json_real(number);
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as one sentence can nest others */
json_t *words_sentence_value(const Sentence *sentence) {
    json_t *values = json_object();
    Argument argument;
    Sentence inner;
    for (size_t place = 0; sentence_next(sentence, &place, &argument, &inner);) {
        json_t *value = argument.type == ARGUMENT_TEXT     ? text_value(argument.text)
                        : argument.type == ARGUMENT_NUMBER ? number_value(argument.number)
                                                           : words_sentence_value(&inner);
        json_object_set_new(values, argument.name, value);
    }
    return json_pack("{ss so}", "code", sentence_code(sentence), "args", values);
}

/* NOLINTNEXTLINE(misc-no-recursion) */
void words_read_sentence(const json_t *value, Sentence *sentence) {
    json_t *values = json_object_get(value, "args"), *given;
    Argument *arguments = mem_new(json_object_size(values) + 1, sizeof *arguments);
    Sentence *inner = mem_new(json_object_size(values) + 1, sizeof *inner);
    const char *name, *code = json_string_value(json_object_get(value, "code"));
    int count = 0;
    json_object_foreach(values, name, given) {
        if (json_is_object(given))
            words_read_sentence(given, &inner[count]);
        arguments[count] = json_is_object(given) ? (Argument)ARG_SENTENCE(name, &inner[count])
                           : json_is_number(given)
                               ? (Argument)ARG_NUMBER(name, json_number_value(given))
                               : (Argument)ARG_TEXT(name, json_string_value(given));
        count++;
    }
    sentence_pack(sentence, code ? code : "", arguments);
    free(inner);
    free(arguments);
}

/* A code that no file has stands for itself, so that the mistake shows. */
static const char *choose_text(const char *language, const char *code, double count) {
    if (!code)
        return "";
    const json_t *text = find_text(language, code);
    if (json_is_object(text)) {
        const json_t *one = count == 1 ? json_object_get(text, "one") : NULL;
        text = one ? one : json_object_get(text, "other");
    }
    return json_is_string(text) ? json_string_value(text) : code;
}

/* Adds the text up to its next blank, and moves past that. Returns the blank's name, which has that
 * length; or null at the end. */
static const char *add_up_to_blank(Buffer *out, const char **text, size_t *length) {
    for (const char *at = *text; (at = strchr(at, '{')); at++) {
        *length = strspn(at + 1, "abcdefghijklmnopqrstuvwxyz_0123456789");
        if (*length && at[*length + 1] == '}') {
            buffer_add_bytes(out, *text, (size_t)(at - *text));
            *text = at + *length + 2;
            return at + 1;
        }
    }
    if (**text)
        buffer_add(out, *text);
    return NULL;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void add_argument(Buffer *out, const char *language, const json_t *value) {
    if (json_is_string(value))
        buffer_add(out, json_string_value(value));
    else if (json_is_integer(value))
        buffer_add_number(out, json_integer_value(value));
    else if (json_is_real(value))
        buffer_format(out, "%.15g", json_real_value(value));
    else
        words_add_value(out, language, value);
}

/* NOLINTNEXTLINE(misc-no-recursion) */
void words_add_value(Buffer *out, const char *language, const json_t *sentence) {
    const json_t *values = json_object_get(sentence, "args");
    const char *text = choose_text(language, json_string_value(json_object_get(sentence, "code")),
                                   json_number_value(json_object_get(values, "count")));
    size_t length = 0;
    for (const char *name; (name = add_up_to_blank(out, &text, &length));)
        add_argument(out, language, json_object_getn(values, name, length));
}

void words_add(Buffer *out, const char *language, const Sentence *sentence) {
    json_t *value = words_sentence_value(sentence);
    words_add_value(out, language, value);
    json_decref(value);
}

static bool are_integers(const Argument *arguments) {
    for (; arguments->name; arguments++)
        if (arguments->type != ARGUMENT_NUMBER || !is_whole(arguments->number))
            return false;
    return true;
}

static const Argument *find_argument(const Argument *arguments, const char *name, size_t length) {
    for (; arguments->name; arguments++)
        if (strncmp(arguments->name, name, length) == 0 && !arguments->name[length])
            return arguments;
    return NULL;
}

/* A site says "Round 3" a million times, so such a phrase is not first packed and made into JSON.
 */
static void add_with_integers(Buffer *out, const char *language, const char *code,
                              const Argument *arguments) {
    const Argument *count = find_argument(arguments, "count", strlen("count"));
    const char *text = choose_text(language, code, count ? count->number : 0);
    size_t length = 0;
    for (const char *name; (name = add_up_to_blank(out, &text, &length));) {
        const Argument *argument = find_argument(arguments, name, length);
        if (argument)
            buffer_add_number(out, (long long)argument->number);
    }
}

void words_add_code(Buffer *out, const char *language, const char *code,
                    const Argument *arguments) {
    if (are_integers(arguments)) {
        add_with_integers(out, language, code, arguments);
        return;
    }
    Sentence sentence;
    sentence_pack(&sentence, code, arguments);
    words_add(out, language, &sentence);
}

ShortText words_english(const Sentence *sentence) {
    Buffer whole = {0};
    words_add(&whole, ENGLISH, sentence);
    ShortText english;
    snprintf(english.text, sizeof english.text, "%s", buffer_text(&whole));
    buffer_free(&whole);
    return english;
}

static json_t *cause_of(const json_t *sentence) {
    json_t *cause = json_object_get(json_object_get(sentence, "args"), "cause");
    return json_is_object(cause) ? cause : NULL;
}

json_t *words_error_value(const Error *error) {
    json_t *whole = words_sentence_value(&error->sentence), *innermost = whole;
    while (cause_of(innermost))
        innermost = cause_of(innermost);
    Buffer english = {0};
    words_add_value(&english, ENGLISH, whole);
    json_t *value = json_pack("{ss}", "error", buffer_text(&english));
    json_object_update(value, innermost);
    if (innermost != whole)
        json_object_set(value, "sentence", whole);
    json_decref(whole);
    buffer_free(&english);
    return value;
}
