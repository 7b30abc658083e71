/* Whatever a .psq, SGF, jsonl or PGN text holds, each game in it is refused with a cause, or is
 * judged into actions that replay, and that read back the same from SGF and .psq. */
#include "arbiter/notation/actions.h"
#include "arbiter/notation/psq.h"
#include "arbiter/notation/sgf.h"
#include "base/file.h"
#include "fuzz.h"
#include "import/notations.h"
#include "import/rejudge.h"
#include "words/words.h"

static void check_same_moves(Scoresheet *read, const Game *game) {
    assert(read->move_count == game->move_count);
    assert(memcmp(read->moves, game->moves, (size_t)game->move_count * sizeof(Point)) == 0);
    scoresheet_free(read);
}

static void check_reads_back(const Game *game) {
    static Scoresheet written = {.black = "a]", .white = "1,2"};
    static Scoresheet read;
    Buffer text = {0};
    Error error;
    scoresheet_copy_play(&written, game);
    sgf_write(&written, &text);
    assert(sgf_parse(&(SgfReader){text.data, 1, "sgf"}, &read, &error));
    check_same_moves(&read, game);
    buffer_clear(&text);
    psq_write(&written, &text);
    char *decoded = file_decode("input", NULL, text.data, text.length, &error);
    assert(psq_parse("psq", decoded, &read, &error));
    check_same_moves(&read, game);
    free(decoded);
    buffer_free(&text);
}

static bool check_game(void *context, ImportedGame *imported, FileLine place) {
    Game *game = context;
    assert(place.line > 0);
    imported->sheet.may_be_go = false;
    rejudge(&(RuleChoice){0}, imported);
    const Judgment *judgment = &imported->judgment;
    assert(judgment->result == RESULT_OPEN || judgment->reason != REASON_OPEN);
    Error error;
    game_init(game, &judgment->rules);
    assert(!judgment->actions || actions_replay(game, judgment->actions, &error));
    assert(game->move_count <= imported->sheet.move_count);
    assert(memcmp(game->moves, imported->sheet.moves, (size_t)game->move_count * sizeof(Point)) ==
           0);
    check_reads_back(game);
    return true;
}

static bool check_table(void *context, ImportedField *table, FileLine place) {
    (void)context;
    assert(place.line > 0 && table->positions.count == table->facts.entry_count);
    return true;
}

static void check_fault(void *context, const Error *fault) {
    (void)context;
    fuzz_check_refusal(fault);
    assert(strncmp(words_english(&fault->sentence).text, "games:", 6) == 0);
}

static void check_note(void *context, const Sentence *note) {
    (void)context;
    ShortText said = words_english(note);
    assert(strncmp(said.text, "games:", 6) == 0 && fuzz_is_utf8(said.text));
}

void fuzz_one(const char *bytes, size_t length) {
    static Game game;
    Error error;
    char *text = file_decode("input", NULL, bytes, length, &error);
    if (text)
        notation_read_text(
            "games", text, length % 2,
            &(SourceVisitor){check_game, check_table, check_fault, check_note, .context = &game});
    free(text);
}
