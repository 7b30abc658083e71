#include "import/import.h"

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "import/conveyor.h"
#include "import/identity.h"
#include "import/judgment.h"
#include "import/ledger.h"
#include "words/words.h"

enum { TABLE_BOARD_SIZE = 15, MAX_TABLE_GAMES = 10000000 };

typedef struct {
    const ImportRequest *request;
    ImportCounts *counts;
    Error *error;
    Ledger ledger;
    RuleChoice choice;
    Lookup seen;
    int assumed[RULE_FOLK + 1]; /* how many games were given each rule without naming it */
} Import;

static void note_bad(void *context, const Error *fault) {
    Import *job = context;
    job->counts->bad++;
    log_line("%s", words_english(&fault->sentence).text);
}

static void judge_game(void *context, Arrival *arrival) {
    judgment_make(&((const Import *)context)->choice, arrival);
}

static bool store_judged(Import *job, const Arrival *arrival, const Fingerprint *print) {
    const Judgment *judgment = &arrival->judgment;
    GameRecord record = {.rules = judgment->rules,
                         .black = judgment->black,
                         .result = judgment->result,
                         .reason = judgment->reason,
                         .actions = judgment->actions,
                         .fingerprint = print->text};
    bool added = false;
    if (!ledger_add_game(&job->ledger, &arrival->sheet, &record, &added, job->error))
        return false;
    ++*(added ? &job->counts->added : &job->counts->known);
    return true;
}

static bool take_game(void *context, Arrival *arrival, Origin origin) {
    Import *job = context;
    Ledger *ledger = &job->ledger;
    Fingerprint print = fingerprint_take(arrival, &job->seen);
    bool is_known = false, may_be_known = !ledger->is_new || print.is_repeat;
    if ((may_be_known && !store_has_fingerprint(ledger->store, ledger->stored.id, print.text,
                                                &is_known, job->error)) ||
        !ledger_add_context(ledger, &arrival->context, job->error))
        return false;
    job->counts->known += is_known;
    if (is_known)
        return true;
    judge_game(job, arrival);
    const Judgment *judgment = &arrival->judgment;
    job->assumed[judgment->rules.rule] += judgment->is_rule_assumed;
    job->counts->bad += judgment->result == RESULT_OPEN;
    if (judgment->finding)
        log_line("%s:%d: %s", origin.path, origin.line, judgment->finding);
    return judgment->result == RESULT_OPEN || store_judged(job, arrival, &print);
}

/* A score does not say in which order its games came: side 0's wins are taken to be the first. */
static Result result_in(const Score *score, int game) {
    bool first_is_black = match_side_at(game, SEAT_OPENER) == 0;
    int won = score->wins[0] + score->wins[1];
    if (game <= won)
        return (game <= score->wins[0]) == first_is_black ? RESULT_BLACK_WINS : RESULT_WHITE_WINS;
    return game <= won + score->draws ? RESULT_DRAW : RESULT_BOTH_LOSE;
}

static bool take_result(Import *job, const Tournament *facts, const Match *match, int game,
                        Origin origin) {
    Arrival arrival;
    arrival_init(&arrival);
    Scoresheet *sheet = &arrival.sheet;
    sheet->black = mem_text(facts->entries[match->entries[match_side_at(game, SEAT_OPENER)]].name);
    sheet->white = mem_text(facts->entries[match->entries[match_side_at(game, SEAT_SECOND)]].name);
    sheet->round = match->round;
    sheet->match = match->number;
    sheet->game = game;
    sheet->rules.size = TABLE_BOARD_SIZE;
    sheet->result = result_in(&match->score, game);
    bool done = take_game(job, &arrival, origin);
    arrival_free(&arrival);
    return done;
}

static bool check_table(const Tournament *facts, Origin origin, Error *fault) {
    int64_t games = 0;
    for (int i = 0; i < facts->match_count; i++)
        games += score_games(&facts->matches[i].score);
    if (games > MAX_TABLE_GAMES)
        return error_input(fault, "%s: it has more than %d games", origin.path, MAX_TABLE_GAMES);
    for (int i = 0; i < facts->entry_count; i++)
        if (tournament_find_entry(facts, facts->entries[i].name) != i)
            return error_input(fault, "%s: two players are called \"%s\"", origin.path,
                               facts->entries[i].name);
    return true;
}

static bool take_table(void *context, Context *table, Origin origin) {
    Import *job = context;
    const Tournament *facts = &table->facts;
    Error fault;
    if (!check_table(facts, origin, &fault)) {
        note_bad(job, &fault);
        return true;
    }
    bool done = ledger_add_context(&job->ledger, table, job->error);
    for (int i = 0; i < facts->match_count; i++)
        for (int game = 1; done && game <= score_games(&facts->matches[i].score); game++)
            done = take_result(job, facts, &facts->matches[i], game, origin);
    return done;
}

static void log_assumptions(const Import *job) {
    for (int rule = 0; rule < COUNT_OF(job->assumed); rule++)
        if (job->assumed[rule])
            log_line("No rule is named for %d game%s, so %s was used; --rule sets another",
                     job->assumed[rule], job->assumed[rule] == 1 ? "" : "s", rule_names[rule]);
}

static bool read_all(Import *job, Store *store) {
    if (!ledger_open(&job->ledger, store, job->request->name, job->error))
        return false;
    job->choice = (RuleChoice){job->request->has_rule, job->ledger.has_game_rules,
                               job->request->rule, job->ledger.stored.game.rule};
    Receiver receiver = {take_game, take_table, note_bad, job, judge_game};
    return conveyor_read_paths(job->request->paths, store, &receiver) &&
           ledger_close(&job->ledger, job->error);
}

bool import_run(Store *store, const ImportRequest *request, ImportCounts *counts, Error *error) {
    if (!store_begin(store, error))
        return false;
    Import job = {.request = request, .counts = counts, .error = error};
    bool done = read_all(&job, store);
    /* Nothing but bad files makes no tournament. */
    bool is_worth_keeping = !counts->bad || job.ledger.stored.facts.entry_count > 0;
    done = done && (!is_worth_keeping || store_commit(store, error));
    if (!done || !is_worth_keeping)
        store_rollback(store);
    log_assumptions(&job);
    ledger_free(&job.ledger);
    lookup_free(&job.seen);
    return done;
}
