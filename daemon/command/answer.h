/* How the commands' answers carry sentences: in English, and beside that as codes with arguments,
 * from which `ctl` and the pages make the reader's language. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "arbiter/support/sentence.h"

/* What stands before the rounds, the last member of a tournament's status. No JSON string can hold
 * it. */
#define STATUS_ROUNDS_BEGIN ", \"rounds\": ["

/* KEY and KEY_sentence; both null for null. */
void answer_set_sentence(json_t *answer, const char *key, const Sentence *sentence);
/* `message` and `message_sentences`. */
void answer_set_message(json_t *answer, const Sentences *message);
/* `notes` and `note_sentences`, unless there is none. */
void answer_set_notes(json_t *answer, const Sentences *notes);
/* Writes it as one line, and releases it. */
void answer_print(json_t *answer, FILE *out);
