#include "arbiter/notation/book_review.h"

#include <stdlib.h>

#include "arbiter/game/forced_win.h"
#include "arbiter/support/memory.h"
#include "arbiter/support/random.h"

enum { MOST_NAMED = 20 };

typedef struct {
    uint64_t key;
    int index;
} KeyedOpening;

static Colour colour_of_move(int move) {
    return move % 2 ? WHITE : BLACK;
}

/* The same for any order of the same stones. */
static uint64_t position_key(const BookLine *line, int size, int symmetry) {
    uint64_t key = 0;
    for (int i = 0; i < line->count; i++) {
        Point point = point_transform(line->stones[i], size, symmetry);
        Random stone = random_for((uint64_t)colour_of_move(i), point.x, point.y, "");
        key += random_next(&stone);
    }
    return key;
}

static uint64_t least_key(const BookLine *line, int size) {
    uint64_t least = UINT64_MAX;
    for (int symmetry = 0; symmetry < BOARD_SYMMETRIES; symmetry++) {
        uint64_t key = position_key(line, size, symmetry);
        least = key < least ? key : least;
    }
    return least;
}

static int compare_keyed(const void *left, const void *right) {
    const KeyedOpening *a = left, *b = right;
    return a->key != b->key ? (a->key < b->key ? -1 : 1) : a->index - b->index;
}

/* For each opening, the first that has its position, however it is turned. To free(). */
static int *find_firsts(const Book *book, int size) {
    KeyedOpening *keyed = mem_new((size_t)book->count, sizeof *keyed);
    for (int i = 0; i < book->count; i++)
        keyed[i] = (KeyedOpening){least_key(&book->lines[i], size), i};
    qsort(keyed, (size_t)book->count, sizeof *keyed, compare_keyed);
    int *firsts = mem_new((size_t)book->count, sizeof *firsts);
    for (int i = 0, first = 0; i < book->count; i++) {
        first = keyed[i].key == keyed[first].key ? first : i;
        firsts[keyed[i].index] = keyed[first].index;
    }
    free(keyed);
    return firsts;
}

static void note_line(Sentences *notes, const char *source, const BookLine *line,
                      const Sentence *what) {
    sentences_add(notes, "at-line", ARG_TEXT("path", source), ARG_NUMBER("line", line->number),
                  ARG_SENTENCE("cause", what));
}

static void note_duplicates(const Book *book, const char *source, int size, Sentences *notes) {
    int *firsts = find_firsts(book, size), count = 0;
    for (int i = 0; i < book->count; i++) {
        if (firsts[i] == i || ++count > MOST_NAMED)
            continue;
        const BookLine *line = &book->lines[i], *first = &book->lines[firsts[i]];
        bool is_turned = position_key(line, size, 0) != position_key(first, size, 0);
        Sentence what;
        sentence_set(&what, is_turned ? "book-line-mirrors" : "book-line-repeats",
                     ARG_NUMBER("first", first->number));
        note_line(notes, source, line, &what);
    }
    if (count > MOST_NAMED)
        sentences_add(notes, "book-more-duplicates", ARG_TEXT("path", source),
                      ARG_NUMBER("count", count - MOST_NAMED));
    free(firsts);
}

static Colour winner_of(const BookLine *line, const GameRules *rules) {
    Board board;
    board_init(&board, rules->size);
    for (int i = 0; i < line->count; i++)
        board_place(&board, line->stones[i], colour_of_move(i));
    return forced_winner(rules->rule, &board, colour_of_move(line->count));
}

static void note_won(const Book *book, const char *source, const GameRules *rules,
                     Sentences *notes) {
    int count = 0;
    for (int i = 0; i < book->count; i++) {
        Colour winner = winner_of(&book->lines[i], rules);
        if (winner == NO_COLOUR || ++count > MOST_NAMED)
            continue;
        Sentence what;
        sentence_set(&what, winner == BLACK ? "book-line-won-by-black" : "book-line-won-by-white");
        note_line(notes, source, &book->lines[i], &what);
    }
    if (count > MOST_NAMED)
        sentences_add(notes, "book-more-won", ARG_TEXT("path", source),
                      ARG_NUMBER("count", count - MOST_NAMED));
}

void book_review(const Book *book, const char *source, const GameRules *rules, Sentences *notes) {
    note_duplicates(book, source, rules->size, notes);
    note_won(book, source, rules, notes);
}
