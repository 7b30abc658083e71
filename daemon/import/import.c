#include "import/import.h"

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "import/events.h"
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
    EventFinder events;
    bool has_notes;
    int assumed[RULE_FOLK + 1]; /* how many games were given each rule without naming it */
} Import;

static void note_bad(void *context, const Error *fault) {
    Import *job = context;
    job->outcome->bad++;
    log_sentence(&fault->sentence);
}

static void take_note(void *context, const Sentence *note) {
    ((Import *)context)->has_notes = true;
    log_sentence(note);
}

static void judge_game(void *context, ImportedGame *imported) {
    rejudge(&((const Import *)context)->choice, imported);
}

static bool store_judged(Import *job, const ImportedGame *imported, const GameFingerprint *print,
                         bool is_known) {
    const Judgment *judgment = &imported->judgment;
    GameRecord record = {.rules = judgment->rules,
                         .black = judgment->black,
                         .result = judgment->result,
                         .reason = judgment->reason,
                         .actions = judgment->actions,
                         .fingerprint = print->text};
    bool is_changed = false, added = false;
    bool done = is_known ? target_rejudge_game(job->target, &record, &is_changed, job->error)
                         : target_add_game(job->target, buffer_text(&job->events.event),
                                           &imported->sheet, &record, &added, job->error);
    job->outcome->rejudged += is_changed;
    ++*(added ? &job->outcome->added : &job->outcome->known);
    return done;
}

static bool refuse_other_result(Import *job, const Scoresheet *sheet, FileLine place) {
    Error fault;
    error_set(&fault, ERROR_INPUT, "import-other-result", ARG_TEXT("black", sheet->black),
              ARG_TEXT("white", sheet->white), ARG_NUMBER("match", sheet->match));
    error_wrap(&fault, "at-line", ARG_TEXT("path", place.path), ARG_NUMBER("line", place.line));
    note_bad(job, &fault);
    return true;
}

/* Into the event that was found last. */
static bool enter_game(Import *job, ImportedGame *imported, Fit fit, FileLine place) {
    const char *event = buffer_text(&job->events.event);
    GameFingerprint print = fingerprint_take(imported, event, &job->seen);
    bool is_known = false, is_turned = false;
    if (!target_has_game(job->target, &print, &is_known, job->error) ||
        (!is_known &&
         !target_has_flipped(job->target, imported, event, &print, &is_turned, job->error)))
        return false;
    is_known |= is_turned;
    if (!is_known && fit == FIT_OTHER_RESULT)
        return refuse_other_result(job, &imported->sheet, place);
    if (!target_add_field(job->target, event, &imported->field, job->error))
        return false;
    if (is_known && !is_turned && !imported->is_flipped && !job->choice.has_forced) {
        job->outcome->known++;
        return true;
    }
    judge_game(job, imported);
    const Judgment *judgment = &imported->judgment;
    job->assumed[judgment->rules.rule] +=
        judgment->is_rule_assumed && judgment->result != RESULT_OPEN;
    job->outcome->bad += judgment->result == RESULT_OPEN;
    if (judgment->finding)
        log_say("at-line", ARG_TEXT("path", place.path), ARG_NUMBER("line", place.line),
                ARG_SENTENCE("cause", judgment->finding));
    return judgment->result == RESULT_OPEN || store_judged(job, imported, &print, is_known);
}

static bool take_game(void *context, ImportedGame *imported, FileLine place) {
    Import *job = context;
    Fit fit;
    return events_find_for_game(&job->events, imported, place, &fit, job->error) &&
           enter_game(job, imported, fit, place);
}

/* A score does not say in which order its games came: side 0's wins are taken to be the first. */
static Result result_in(const Score *score, int game) {
    bool first_is_black = match_side_at(game, SEAT_OPENER) == 0;
    int won = score->wins[0] + score->wins[1];
    if (game <= won)
        return (game <= score->wins[0]) == first_is_black ? RESULT_BLACK_WINS : RESULT_WHITE_WINS;
    return game <= won + score->draws ? RESULT_DRAW : RESULT_BOTH_LOSE;
}

static void describe_result(ImportedGame *imported, const Tournament *facts, const Match *match,
                            int game) {
    imported_game_init(imported);
    Scoresheet *sheet = &imported->sheet;
    sheet->black = mem_text(facts->entries[match->entries[match_side_at(game, SEAT_OPENER)]].name);
    sheet->white = mem_text(facts->entries[match->entries[match_side_at(game, SEAT_SECOND)]].name);
    sheet->round = match->round;
    sheet->match = match->number;
    sheet->game = game;
    sheet->rules.size = TABLE_BOARD_SIZE;
    sheet->result = result_in(&match->score, game);
}

static bool take_results(Import *job, const Tournament *facts, const Match *match, FileLine place) {
    Fit fit = target_fit_match(job->target, buffer_text(&job->events.event), facts, match);
    bool done = true;
    for (int game = 1; done && game <= score_games(&match->score); game++) {
        ImportedGame imported;
        describe_result(&imported, facts, match, game);
        done = enter_game(job, &imported, fit, place);
        imported_game_free(&imported);
    }
    return done;
}

static bool find_event_of_table(Import *job, const ImportedField *table, FileLine place) {
    const Tournament *facts = &table->facts;
    ImportedGame first;
    imported_game_init(&first);
    for (int i = 0; i < facts->match_count && !first.sheet.game; i++)
        if (score_games(&facts->matches[i].score))
            describe_result(&first, facts, &facts->matches[i], 1);
    bool done = events_find_for_table(&job->events, table, first.sheet.game ? &first.sheet : NULL,
                                      place, job->error);
    imported_game_free(&first);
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

static void tell_of_other_points(const Import *job, MatchPoints given, FileLine place) {
    MatchPoints kept = target_points(job->target);
    if (given.win != kept.win || given.draw != kept.draw || given.loss != kept.loss)
        log_say("import-points-kept", ARG_TEXT("path", place.path), ARG_NUMBER("win", kept.win),
                ARG_NUMBER("draw", kept.draw), ARG_NUMBER("loss", kept.loss));
}

static bool take_table(void *context, ImportedField *table, FileLine place) {
    Import *job = context;
    const Tournament *facts = &table->facts;
    Error fault;
    if (!check_table(facts, place, &fault)) {
        note_bad(job, &fault);
        return true;
    }
    bool done = find_event_of_table(job, table, place) &&
                target_add_field(job->target, buffer_text(&job->events.event), table, job->error);
    for (int i = 0; done && i < facts->match_count; i++)
        done = take_results(job, facts, &facts->matches[i], place);
    tell_of_other_points(job, facts->rules.points, place);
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
    job->events = (EventFinder){.target = job->target, .sources = &request->sources};
    SourceVisitor visitor = {take_game, take_table, note_bad, take_note, job, judge_game};
    if (!read_ahead(&request->sources, &visitor))
        return false;
    job->outcome->events = target_count_events(job->target);
    /* A folder of other files is surely the wrong one. */
    if (job->has_notes && !job->outcome->bad && target_is_empty(job->target))
        return error_set(job->error, ERROR_INPUT, "import-no-games");
    return target_finish(job->target, &job->outcome->notes, job->error);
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
    events_free(&job.events);
    lookup_free(&job.seen);
    return done;
}
