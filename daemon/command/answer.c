#include "command/answer.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "report/values.h"
#include "words/words.h"

static json_t *english_value(const Sentence *sentences, int count) {
    Buffer text = {0};
    for (int i = 0; i < count; i++) {
        buffer_add(&text, i ? " " : "");
        words_add(&text, ENGLISH, &sentences[i]);
    }
    json_t *value = value_text(buffer_text(&text));
    buffer_free(&text);
    return value;
}

static json_t *sentences_value(const Sentences *sentences) {
    json_t *list = json_array();
    for (int i = 0; i < sentences->count; i++)
        json_array_append_new(list, words_sentence_value(&sentences->items[i]));
    return list;
}

void answer_set_sentence(json_t *answer, const char *key, const Sentence *sentence) {
    char *coded_key = mem_format("%s_sentence", key);
    json_object_set_new(answer, key, sentence ? english_value(sentence, 1) : json_null());
    json_object_set_new(answer, coded_key, sentence ? words_sentence_value(sentence) : json_null());
    free(coded_key);
}

void answer_set_message(json_t *answer, const Sentences *message) {
    json_object_set_new(answer, "message", english_value(message->items, message->count));
    json_object_set_new(answer, "message_sentences", sentences_value(message));
}

void answer_set_notes(json_t *answer, const Sentences *notes) {
    if (!notes->count)
        return;
    json_t *texts = json_array();
    for (int i = 0; i < notes->count; i++)
        json_array_append_new(texts, english_value(&notes->items[i], 1));
    json_object_set_new(answer, "notes", texts);
    json_object_set_new(answer, "note_sentences", sentences_value(notes));
}

void answer_print(json_t *answer, FILE *out) {
    Buffer line = {0};
    value_write_line(answer, &line);
    fputs(line.data, out);
    buffer_free(&line);
}
