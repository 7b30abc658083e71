#include "import/alike.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "base/text.h"
#include "import/lookup.h"

/* A slip makes another name of a shorter one: Lan and Lam. */
enum { FEWEST_LETTERS = 5, MOST_LETTERS = 40, MOST_BYTES = 4 * MOST_LETTERS };

/* A name without all that does not count. */
typedef struct {
    Buffer digits, letters;
    Buffer sorted; /* the letters again, with its words in alphabetical order */
} Outline;

/* Each name adds a few keys, among which a later one looks for its own. */
typedef struct {
    Lookup keys;
    Buffer key;
    const Outline *outline;
    int number; /* of the name, from 1 */
    int found;  /* that of one like it, or 0 */
} Index;

typedef enum {
    KEY_WHOLE = 'w',
    KEY_SORTED = 's',
    KEY_SHORTENED = 'd', /* one letter is left out */
    KEY_BLANKED = 'b',   /* one letter is replaced by a blank */
} KeyKind;

static int by_text(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static Outline outline_of(const char *name) {
    Outline outline = {0};
    char *folded = text_fold(name), **words = NULL;
    Buffer word = {0};
    for (const char *at = folded ? folded : ""; *at || word.length; at += *at != '\0') {
        bool is_barred = strncmp(at, "đ", 2) == 0; /* which Unicode does not take apart */
        at += is_barred;
        char letter = (char)(is_barred ? 'd' : *at);
        if (!isascii(letter) || isalpha(letter)) {
            buffer_add_char(&word, letter);
            buffer_add_char(&outline.letters, letter);
        } else if (word.length) {
            texts_add(&words, buffer_take(&word));
        }
        if (isascii(letter) && isdigit(letter))
            buffer_add_char(&outline.digits, letter);
    }
    if (words)
        qsort((void *)words, (size_t)texts_count(words), sizeof *words, by_text);
    for (int i = 0; words && words[i]; i++)
        buffer_add(&outline.sorted, words[i]);
    texts_free(words);
    free(folded);
    return outline;
}

static const char *key_of(Index *index, KeyKind kind, const char *letters) {
    buffer_clear(&index->key);
    buffer_add_char(&index->key, (char)kind);
    buffer_add(&index->key, buffer_text(&index->outline->digits));
    buffer_add(&index->key, letters);
    return index->key.data;
}

static void look_for(Index *index, KeyKind kind, const char *letters) {
    if (!index->found)
        index->found = lookup_get(&index->keys, key_of(index, kind, letters));
    if (index->found == index->number)
        index->found = 0;
}

static void add_key(Index *index, KeyKind kind, const char *letters) {
    if (!lookup_get(&index->keys, key_of(index, kind, letters)))
        lookup_set(&index->keys, index->key.data, index->number);
}

static const char *next_letter(const char *at) {
    for (at += *at != '\0'; (*at & 0xC0) == 0x80;)
        at++;
    return at;
}

/* The letters before `at`, then `middle`, then those from `rest` on. */
static const char *join(char *out, const char *letters, const char *at, const char *middle,
                        size_t length, const char *rest) {
    char *end = mempcpy(out, letters, (size_t)(at - letters));
    memcpy(mempcpy(end, middle, length), rest, strlen(rest) + 1);
    return out;
}

static void visit_slips(Index *index, const char *letters) {
    char text[MOST_BYTES + 1], swapped[MOST_BYTES + 1];
    look_for(index, KEY_SHORTENED, letters);
    for (const char *at = letters; *at; at = next_letter(at)) {
        const char *next = next_letter(at), *after = next_letter(next);
        look_for(index, KEY_WHOLE, join(text, letters, at, "", 0, next));
        add_key(index, KEY_SHORTENED, text);
        look_for(index, KEY_BLANKED, join(text, letters, at, "_", 1, next));
        add_key(index, KEY_BLANKED, text);
        join(swapped, at, next, "", 0, after);
        look_for(index, KEY_WHOLE, join(text, letters, at, next, (size_t)(after - next), swapped));
    }
}

static void visit_name(Index *index, const Outline *outline) {
    const char *letters = buffer_text(&outline->letters);
    int count = text_count_characters(letters);
    index->outline = outline;
    look_for(index, KEY_WHOLE, letters);
    look_for(index, KEY_SORTED, buffer_text(&outline->sorted));
    if (count >= FEWEST_LETTERS && count <= MOST_LETTERS)
        visit_slips(index, letters);
    add_key(index, KEY_WHOLE, letters);
    add_key(index, KEY_SORTED, buffer_text(&outline->sorted));
}

void alike_find(char *const *names, int count, int first_new, AlikeVisitor *visit, void *context) {
    Index index = {0};
    for (int i = 0; first_new < count && i < count; i++) {
        Outline outline = outline_of(names[i]);
        index.number = i + 1;
        index.found = 0;
        visit_name(&index, &outline);
        if (i >= first_new && index.found)
            visit(context, names[i], names[index.found - 1]);
        buffer_free(&outline.digits);
        buffer_free(&outline.letters);
        buffer_free(&outline.sorted);
    }
    lookup_free(&index.keys);
    buffer_free(&index.key);
}
