/* Whatever a .psq, SGF or jsonl text holds, each game in it is refused with a cause, or is judged
 * into actions that replay, and that read back the same from SGF and .psq. */
#include "arbiter/notation/actions.h"
#include "arbiter/notation/psq.h"
#include "arbiter/notation/sgf.h"
#include "base/file.h"
#include "fuzz.h"
#include "import/source.h"
#include "import/verdict.h"
#include "words/words.h"

static void check_replays(const Game *game) {
    static Game again;
    Buffer packed = {0};
    Error error;
    actions_pack(game, &packed);
    game_init(&again, &game->rules);
    assert(actions_replay(&again, buffer_text(&packed), &error));
    assert(again.move_count == game->move_count && again.result == game->result);
    buffer_free(&packed);
}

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

static bool check_game(void *context, Arrival *arrival, Origin origin) {
    Verdict *verdict = context;
    assert(origin.line > 0);
    verdict_reach(arrival, arrival->sheet.rules.rule, verdict);
    assert((verdict->result == RESULT_OPEN) || verdict->reason != REASON_OPEN);
    check_replays(&verdict->game);
    check_reads_back(&verdict->game);
    return true;
}

static bool check_table(void *context, Context *table, Origin origin) {
    (void)context;
    assert(origin.line > 0 && table->positions.count == table->facts.entry_count);
    return true;
}

static void check_fault(void *context, const Error *fault) {
    (void)context;
    fuzz_check_refusal(fault);
    assert(strncmp(words_english(&fault->sentence).text, "games:", 6) == 0);
}

void fuzz_one(const char *bytes, size_t length) {
    static Verdict verdict;
    Error error;
    char *text = file_decode("input", NULL, bytes, length, &error);
    if (text)
        source_read_text("games", text,
                         &(Receiver){check_game, check_table, check_fault, .context = &verdict});
    free(text);
}
