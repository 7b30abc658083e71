#include "import/import.h"

#include "arbiter/notation/actions.h"
#include "arbiter/support/memory.h"
#include "base/log.h"
#include "import/conveyor.h"
#include "import/identity.h"
#include "import/ledger.h"
#include "import/verdict.h"

enum { TABLE_BOARD_SIZE = 15, MAX_TABLE_GAMES = 10000000 };

/* For games that name none, in the order of trying. */
static const Rule likely_rules[] = {RULE_FREESTYLE, RULE_STANDARD, RULE_CARO, RULE_RENJU};

typedef struct {
    const ImportRequest *request;
    ImportCounts *counts;
    Error *error;
    Ledger ledger;
    bool had_games;
    Lookup seen;
    int assumed[RULE_FOLK + 1]; /* how many games were given each rule without naming it */
    Buffer actions;
    Verdict verdict;
} Import;

static void note_bad(void *context, const Error *fault) {
    Import *job = context;
    job->counts->bad++;
    log_line("%s", fault->text);
}

/* The first under which the game ends as recorded, with its last stone. */
static Rule infer_rule(const Arrival *arrival, Verdict *verdict) {
    for (int i = 0; i < COUNT_OF(likely_rules); i++) {
        verdict_reach(arrival, likely_rules[i], verdict);
        if (!verdict->is_contradicted && !verdict->dropped)
            return likely_rules[i];
    }
    return likely_rules[0];
}

static Rule rule_for(Import *job, const Arrival *arrival) {
    if (job->request->has_rule)
        return job->request->rule;
    if (arrival->sheet.has_rule)
        return arrival->sheet.rules.rule;
    Rule rule = job->had_games ? job->ledger.stored.game.rule : infer_rule(arrival, &job->verdict);
    job->assumed[rule] += arrival->sheet.move_count > 0;
    return rule;
}

static void log_findings(const Verdict *verdict, const Scoresheet *sheet, Origin origin) {
    const char *rule = rule_names[verdict->game.rules.rule];
    if (verdict->is_contradicted)
        log_line("%s:%d: %s - %s: the stones contradict the recorded result, %s, which is kept; "
                 "under %s they show %s (%s at move %d)",
                 origin.path, origin.line, sheet->black, sheet->white,
                 result_names[verdict->result], rule, result_names[verdict->shown],
                 reason_names[verdict->shown_reason], verdict->ply);
    else if (verdict->dropped)
        log_line("%s:%d: under %s the game ends at move %d (%s); the last %d of its %d moves "
                 "cannot be kept",
                 origin.path, origin.line, rule, verdict->ply, reason_names[verdict->shown_reason],
                 verdict->dropped, sheet->move_count);
}

static bool store_verdict(Import *job, const Arrival *arrival, const Fingerprint *print) {
    const Verdict *verdict = &job->verdict;
    buffer_clear(&job->actions);
    actions_pack(&verdict->game, &job->actions);
    bool has_play = arrival->sheet.move_count || arrival->opening_actions;
    GameRecord record = {.rules = verdict->game.rules,
                         .black = arrival->white_opened ? SEAT_SECOND : SEAT_OPENER,
                         .result = verdict->result,
                         .reason = verdict->reason,
                         .actions = has_play ? job->actions.data : NULL,
                         .fingerprint = print->text};
    if (has_play)
        record.black = verdict->game.black;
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
    bool is_known = false;
    if (!store_has_fingerprint(ledger->store, ledger->stored.id, print.text, &is_known,
                               job->error) ||
        !ledger_add_context(ledger, &arrival->context, job->error))
        return false;
    job->counts->known += is_known;
    if (is_known)
        return true;
    verdict_reach(arrival, rule_for(job, arrival), &job->verdict);
    if (job->verdict.result == RESULT_OPEN) {
        job->counts->bad++;
        log_line("%s:%d: the game has no result, and its stones show none", origin.path,
                 origin.line);
        return true;
    }
    log_findings(&job->verdict, &arrival->sheet, origin);
    return store_verdict(job, arrival, &print);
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
    job->had_games = job->ledger.has_game_rules;
    Receiver receiver = {take_game, take_table, note_bad, job};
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
    buffer_free(&job.actions);
    return done;
}
