/* Packed, a sentence is its code, and then each argument's type, name, size and value. Texts end
 * with a NUL, and the value of a sentence is its own packing. */
#include "arbiter/support/sentence.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"

/* A text leaves this much room for later arguments, and for the sentences put around it. */
enum { ROOM_KEPT = 1024, SHORT_TEXT = 160 };

static size_t room_in(const Sentence *sentence) {
    return sizeof sentence->packed - sentence->length;
}

static void add(Sentence *sentence, const void *bytes, size_t size) {
    memcpy(sentence->packed + sentence->length, bytes, size);
    sentence->length += size;
}

/* A zero byte follows the value. One that does not fit is left out. */
static void add_value(Sentence *sentence, const Argument *argument, const void *value,
                      size_t size) {
    size_t name_size = strlen(argument->name) + 1;
    if (1 + name_size + sizeof size + size + 1 > room_in(sentence))
        return;
    add(sentence, &(char){(char)argument->type}, 1);
    add(sentence, argument->name, name_size);
    add(sentence, &size, sizeof size);
    add(sentence, value, size);
    add(sentence, "", 1);
}

static void add_text(Sentence *sentence, const Argument *argument) {
    const char *text = argument->text ? argument->text : "";
    size_t room = room_in(sentence);
    size_t most = room > ROOM_KEPT + SHORT_TEXT ? room - ROOM_KEPT : SHORT_TEXT;
    add_value(sentence, argument, text,
              strnlen(text, argument->length < most ? argument->length : most));
}

static void add_argument(Sentence *sentence, const Argument *argument) {
    if (argument->type == ARGUMENT_TEXT)
        add_text(sentence, argument);
    else if (argument->type == ARGUMENT_NUMBER)
        add_value(sentence, argument, &argument->number, sizeof argument->number);
    else if (argument->sentence)
        add_value(sentence, argument, argument->sentence->packed, argument->sentence->length);
    else
        add_value(sentence, argument, argument->text, strlen(argument->text) + 1);
}

void sentence_pack(Sentence *sentence, const char *code, const Argument *arguments) {
    Sentence made = {0};
    add(&made, code, strlen(code) + 1);
    /* Inner sentences go first, since they cannot be cut short as texts can. */
    for (const Argument *argument = arguments; argument->name; argument++)
        if (argument->type != ARGUMENT_TEXT)
            add_argument(&made, argument);
    for (const Argument *argument = arguments; argument->name; argument++)
        if (argument->type == ARGUMENT_TEXT)
            add_argument(&made, argument);
    *sentence = made;
}

const char *sentence_code(const Sentence *sentence) {
    return sentence->length ? sentence->packed : "";
}

bool sentence_next(const Sentence *sentence, size_t *place, Argument *argument, Sentence *inner) {
    const char *at = sentence->packed + (*place ? *place : strlen(sentence_code(sentence)) + 1);
    if (at >= sentence->packed + sentence->length)
        return false;
    *argument = (Argument){.type = (ArgumentType)*at, .name = at + 1};
    at += 1 + strlen(argument->name) + 1;
    memcpy(&argument->length, at, sizeof argument->length);
    at += sizeof argument->length;
    if (argument->type == ARGUMENT_TEXT) {
        argument->text = at;
    } else if (argument->type == ARGUMENT_NUMBER) {
        memcpy(&argument->number, at, sizeof argument->number);
    } else {
        inner->length = 0;
        add(inner, at, argument->length);
        argument->sentence = inner;
    }
    *place = (size_t)(at - sentence->packed) + argument->length + 1;
    return true;
}

Sentence *sentences_append(Sentences *list) {
    list->items = mem_append(list->items, list->count, sizeof *list->items);
    return &list->items[list->count++];
}

void sentences_add_all(Sentences *list, const Sentences *more) {
    for (int i = 0; i < more->count; i++)
        *sentences_append(list) = more->items[i];
}

void sentences_free(Sentences *list) {
    free(list->items);
    *list = (Sentences){0};
}
