/* Something to tell a user, in no language yet: a code, and the arguments that fill its blanks.
 * daemon/words has the text of each code. A Sentence is a plain value, and a zeroed one is empty.
 *
 *     sentence_set(&note, "already-met", ARG_TEXT("player", name), ARG_NUMBER("round", 2));
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t length;
    char packed[4096];
} Sentence;

typedef enum {
    ARGUMENT_TEXT = 't',
    ARGUMENT_NUMBER = 'n',
    ARGUMENT_SENTENCE = 's',
} ArgumentType;

/* It borrows all that it points to. */
typedef struct {
    const char *name;
    ArgumentType type;
    const char *text; /* or the code of a sentence without arguments */
    size_t length;    /* the most bytes of the text that count */
    double number;
    const Sentence *sentence;
} Argument;

/* A user's text, which is never translated. Null counts as empty. */
#define ARG_TEXT(name, value) ARG_BYTES(name, value, (size_t)-1)
#define ARG_BYTES(label, value, most) \
    { .name = (label), .type = ARGUMENT_TEXT, .text = (value), .length = (size_t)(most) }
#define ARG_NUMBER(label, value) \
    { .name = (label), .type = ARGUMENT_NUMBER, .number = (double)(value) }
/* These two are said in the reader's language: a code without arguments, and a whole sentence. */
#define ARG_CODE(label, code) \
    { .name = (label), .type = ARGUMENT_SENTENCE, .text = (code) }
#define ARG_SENTENCE(label, value) \
    { .name = (label), .type = ARGUMENT_SENTENCE, .sentence = (value) }

/* Turns CODE, ARG... into a code and an array that ends with a null name. */
#define CODE_AND_ARGUMENTS(...) SPLIT_OFF_CODE(__VA_ARGS__, {0})
#define SPLIT_OFF_CODE(code, ...) (code), ((const Argument[]){__VA_ARGS__})

/* An argument may be the sentence itself, as it was before. What does not fit is cut short. */
#define sentence_set(sentence, ...) sentence_pack(sentence, CODE_AND_ARGUMENTS(__VA_ARGS__))
void sentence_pack(Sentence *sentence, const char *code, const Argument *arguments);

/* "" for an empty one. */
const char *sentence_code(const Sentence *sentence);
/* Reads the arguments in turn, from `*place` 0 on. `inner` takes one that is a sentence. */
bool sentence_next(const Sentence *sentence, size_t *place, Argument *argument, Sentence *inner);

/* A zeroed list is empty, and its owner calls sentences_free(). */
typedef struct {
    int count;
    Sentence *items;
} Sentences;

#define sentences_add(list, ...) sentence_set(sentences_append(list), __VA_ARGS__)
/* The new sentence is empty, and stays where it is until the next is added. */
Sentence *sentences_append(Sentences *list);
void sentences_add_all(Sentences *list, const Sentences *more);
void sentences_free(Sentences *list);
