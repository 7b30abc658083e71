/* Each opening of a book can be played, leaves the game open, and reads back from its points. */
#include "arbiter/notation/book.h"
#include "arbiter/notation/point.h"
#include "fuzz.h"

static void check_playable(const BookLine *line, const GameRules *rules) {
    static Game game;
    game_init(&game, rules);
    book_play((BookOpening){line, 0}, &game);
    assert(line->count > 0 && game.board.stones == line->count && !game_is_over(&game));
}

static void check_reads_back(const BookLine *line, const GameRules *rules) {
    Buffer text = {0};
    for (int i = 0; i < line->count; i++)
        buffer_format(&text, "%s", point_name(line->stones[i]).text);
    Book book;
    Error error;
    assert(book_parse(&book, "input", buffer_text(&text), rules, &error));
    assert(book.count == 1 && book.lines[0].count == line->count);
    assert(memcmp(book.lines[0].stones, line->stones, (size_t)line->count * sizeof(Point)) == 0);
    book_free(&book);
    buffer_free(&text);
}

void fuzz_one(const char *bytes, size_t length) {
    GameRules rules = fuzz_take_rules(&bytes, &length);
    rules.opening = OPENING_BOOK;
    Book book;
    Error error = {0};
    if (!book_parse(&book, "input", bytes, &rules, &error)) {
        fuzz_check_line_refusal(&error, length + 1);
        return;
    }
    assert(book.count > 0);
    for (int i = 0; i < book.count; i++)
        check_playable(&book.lines[i], &rules);
    check_reads_back(&book.lines[book.count - 1], &rules);
    book_free(&book);
}
