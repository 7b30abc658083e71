#include "import/import.h"

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "import/fingerprint.h"
#include "import/read_ahead.h"
#include "import/rejudge.h"
#include "import/target.h"

enum { TABLE_BOARD_SIZE = 15, MAX_TABLE_GAMES = 10000000 };

typedef struct {
    const ImportRequest *request;
    ImportOutcome *outcome;
    Error *error;
    ImportTarget *target;
    RuleChoice choice;
    Lookup seen;
    int assumed[RULE_FOLK + 1]; /* how many games were given each rule without naming it */
} Import;

static void note_bad(void *context, const Error *fault) {
    Import *job = context;
    job->outcome->bad++;
    log_sentence(&fault->sentence);
}

static void judge_game(void *context, ImportedGame *imported) {
    rejudge(&((const Import *)context)->choice, imported);
}

static bool store_judged(Import *job, const ImportedGame *imported, const GameFingerprint *print) {
    const Judgment *judgment = &imported->judgment;
    GameRecord record = {.rules = judgment->rules,
                         .black = judgment->black,
                         .result = judgment->result,
                         .reason = judgment->reason,
                         .actions = judgment->actions,
                         .fingerprint = print->text};
    bool added = false;
    if (!target_add_game(job->target, &imported->sheet, &record, &added, job->error))
        return false;
    ++*(added ? &job->outcome->added : &job->outcome->known);
    return true;
}

static bool take_game(void *context, ImportedGame *imported, FileLine place) {
    Import *job = context;
    GameFingerprint print = fingerprint_take(imported, &job->seen);
    bool is_known = false;
    if (!target_has_game(job->target, &print, &is_known, job->error) ||
        !target_add_field(job->target, &imported->field, job->error))
        return false;
    job->outcome->known += is_known;
    if (is_known)
        return true;
    judge_game(job, imported);
    const Judgment *judgment = &imported->judgment;
    job->assumed[judgment->rules.rule] += judgment->is_rule_assumed;
    job->outcome->bad += judgment->result == RESULT_OPEN;
    if (judgment->finding)
        log_say("at-line", ARG_TEXT("path", place.path), ARG_NUMBER("line", place.line),
                ARG_SENTENCE("cause", judgment->finding));
    return judgment->result == RESULT_OPEN || store_judged(job, imported, &print);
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
                        FileLine place) {
    ImportedGame imported;
    imported_game_init(&imported);
    Scoresheet *sheet = &imported.sheet;
    sheet->black = mem_text(facts->entries[match->entries[match_side_at(game, SEAT_OPENER)]].name);
    sheet->white = mem_text(facts->entries[match->entries[match_side_at(game, SEAT_SECOND)]].name);
    sheet->round = match->round;
    sheet->match = match->number;
    sheet->game = game;
    sheet->rules.size = TABLE_BOARD_SIZE;
    sheet->result = result_in(&match->score, game);
    bool done = take_game(job, &imported, place);
    imported_game_free(&imported);
    return done;
}

static bool check_table(const Tournament *facts, FileLine place, Error *fault) {
    int64_t games = 0;
    for (int i = 0; i < facts->match_count; i++)
        games += score_games(&facts->matches[i].score);
    if (games > MAX_TABLE_GAMES)
        return error_set(fault, ERROR_INPUT, "import-too-many-games", ARG_TEXT("path", place.path),
                         ARG_NUMBER("most", MAX_TABLE_GAMES));
    for (int i = 0; i < facts->entry_count; i++)
        if (tournament_find_entry(facts, facts->entries[i].name) != i)
            return error_set(fault, ERROR_INPUT, "import-namesakes", ARG_TEXT("path", place.path),
                             ARG_TEXT("player", facts->entries[i].name));
    return true;
}

static bool take_table(void *context, ImportedField *table, FileLine place) {
    Import *job = context;
    const Tournament *facts = &table->facts;
    Error fault;
    if (!check_table(facts, place, &fault)) {
        note_bad(job, &fault);
        return true;
    }
    bool done = target_add_field(job->target, table, job->error);
    for (int i = 0; i < facts->match_count; i++)
        for (int game = 1; done && game <= score_games(&facts->matches[i].score); game++)
            done = take_result(job, facts, &facts->matches[i], game, place);
    return done;
}

static void log_assumptions(const Import *job) {
    for (int rule = 0; rule < COUNT_OF(job->assumed); rule++)
        if (job->assumed[rule])
            log_say("import-rule-assumed", ARG_NUMBER("count", job->assumed[rule]),
                    ARG_TEXT("rule", rule_names[rule]));
}

static bool read_all(Import *job, Store *store) {
    const ImportRequest *request = job->request;
    if (!store_prepare_import(store, job->error) ||
        !(job->target = target_open(store, request->name, job->error)))
        return false;
    job->choice = (RuleChoice){.has_forced = request->has_rule, .forced = request->rule};
    job->choice.has_usual = target_usual_rule(job->target, &job->choice.usual);
    SourceVisitor visitor = {take_game, take_table, note_bad, job, judge_game};
    return read_ahead(&request->sources, &visitor) &&
           target_finish(job->target, &job->outcome->notes, job->error);
}

bool import_run(Store *store, const ImportRequest *request, ImportOutcome *outcome, Error *error) {
    if (!store_begin(store, error))
        return false;
    Import job = {.request = request, .outcome = outcome, .error = error};
    bool done = read_all(&job, store);
    outcome->is_kept = done && (!outcome->bad || !target_is_empty(job.target));
    done = done && (!outcome->is_kept || store_commit(store, error));
    if (!done || !outcome->is_kept)
        store_rollback(store);
    log_assumptions(&job);
    target_free(job.target);
    lookup_free(&job.seen);
    return done;
}
