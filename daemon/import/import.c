#include "import/import.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "base/path.h"
#include "config/spelling.h"
#include "import/events.h"
#include "import/newcomers.h"
#include "import/read_ahead.h"
#include "import/rejudge.h"
#include "import/transfer.h"

enum { TABLE_BOARD_SIZE = 15, MAX_TABLE_GAMES = 10000000 };

/* A tournament that the import writes to: that of --name, or else one for each event. */
typedef struct {
    ImportTarget *target;
    EventFinder events;
    RuleChoice choice;
    bool is_used; /* it was not only looked at */
    ImportedTournament outcome;
} Destination;

/* It borrows the store and the request. */
typedef struct {
    Store *store;
    const ImportRequest *request;
    int count;
    Destination **items;
    Lookup indexes; /* by name, plus 1 */
} Destinations;

typedef struct {
    const ImportRequest *request;
    ImportOutcome *outcome;
    Error *error;
    Destinations destinations;
    Destination *into;    /* that of the game or table at hand */
    RuleChoice ahead;     /* with --name, for the thread that reads ahead */
    Lookup seen, refused; /* games by their fingerprints; events that no tournament takes */
    int game_count;
    LogProgress progress;
    bool has_notes;
    int assumed[RULE_FOLK + 1]; /* how many games were given each rule without naming it */
} Import;

/* Choosing an event's tournament. */

/* Makes the tournament if it is missing. One that was played here is an ERROR_INPUT. */
static Destination *open_destination(Destinations *all, const char *name, Error *error) {
    int known = all->items ? lookup_get(&all->indexes, name) : 0;
    if (known)
        return all->items[known - 1];
    const ImportRequest *request = all->request;
    if (request->database && !staging_fetch(all->store, request->database, name, error))
        return NULL;
    ImportTarget *target = target_open(all->store, name, error);
    if (!target)
        return NULL;
    Destination *destination = mem_new(1, sizeof *destination);
    *destination = (Destination){
        .target = target,
        .events = {.target = target, .sources = &request->sources},
        .choice = {.has_forced = request->given.has_rule, .forced = request->given.rule},
        .outcome.name = mem_text(name)};
    destination->choice.has_usual = target_usual_rule(target, &destination->choice.usual);
    all->items = (Destination **)mem_append((void *)all->items, all->count, sizeof(Destination *));
    all->items[all->count++] = destination;
    lookup_set(&all->indexes, name, all->count);
    return destination;
}

/* An event that came in before stays where it is, even if that was under --name. */
static bool find_earlier(Destinations *all, const char *event, Destination **earlier,
                         Error *error) {
    Store *database = all->request->database ? all->request->database : all->store;
    char *name = NULL;
    bool done = store_find_import_of_event(database, event, &name, error) &&
                (!name || (*earlier = open_destination(all, name, error)));
    free(name);
    return done;
}

static bool is_named(const char *event) {
    return event && *spelling_skip_space(event);
}

static Destination *open_named(Destinations *all, const char *text, Error *error) {
    char *trimmed = spelling_trim(text, strlen(text)), *name = spelling_to_name(trimmed, error);
    Destination *destination = NULL;
    if (name && (lookup_get(&all->indexes, name) || find_earlier(all, name, &destination, error)) &&
        !destination)
        destination = open_destination(all, name, error);
    free(name);
    free(trimmed);
    return destination;
}

/* For an event as a file names it, or null; such an event is called `fallback`. Without either
 * that is an ERROR_INPUT too. */
static Destination *destination_of_event(Destinations *all, const char *event, const char *fallback,
                                         Error *error) {
    if (all->request->name)
        return open_destination(all, all->request->name, error);
    const char *name = is_named(event) ? event : fallback;
    if (name)
        return open_named(all, name, error);
    error_set(error, ERROR_INPUT, "import-needs-name");
    return NULL;
}

static bool has_room_for(const Destination *destination, const ImportedField *table) {
    return !table->first_day ||
           match_index_count_events(target_matches(destination->target)) == 0 ||
           match_index_event_of_table(target_matches(destination->target), table);
}

/* The same for a table, which may have the name of an event of another date. */
static Destination *destination_of_table(Destinations *all, const ImportedField *table,
                                         const char *fallback, Error *error) {
    Destination *found = NULL;
    const char *name = is_named(table->name) ? table->name : fallback;
    if (!all->request->name && is_named(table->name) &&
        !find_earlier(all, table->event, &found, error))
        return NULL;
    if (found || !(found = destination_of_event(all, table->name, fallback, error)) ||
        all->request->name || has_room_for(found, table))
        return found;
    char *dated = mem_format("%s %s", name, date_text(table->first_day).text);
    found = open_named(all, dated, error);
    if (found && target_is_empty(found->target))
        log_say("import-named-by-date", ARG_TEXT("event", name), ARG_TEXT("tournament", dated));
    free(dated);
    return found;
}

static void destinations_free(Destinations *all) {
    for (int i = 0; i < all->count; i++) {
        Destination *destination = all->items[i];
        target_free(destination->target);
        events_free(&destination->events);
        free(destination->outcome.name);
        sentences_free(&destination->outcome.notes);
        free(destination);
    }
    free((void *)all->items);
    lookup_free(&all->indexes);
}

/* Taking what the files hold. */

static void note_bad(void *context, const Error *fault) {
    Import *job = context;
    job->outcome->bad++;
    log_sentence(&fault->sentence);
}

static void take_note(void *context, const Sentence *note) {
    ((Import *)context)->has_notes = true;
    log_sentence(note);
}

static void work_ahead(void *context, ImportedGame *imported) {
    const Import *job = context;
    fingerprint_prepare(imported);
    if (job->request->name)
        rejudge(&job->ahead, imported);
}

static void count_game(Import *job) {
    if (log_progress_is_due(&job->progress))
        log_progress(&job->progress, "import-progress-games", ARG_NUMBER("games", job->game_count));
    job->game_count++;
}

static void judge_game(Import *job, ImportedGame *imported) {
    rejudge(&job->into->choice, imported);
    Judgment *judgment = &imported->judgment;
    if (!imported->sheet.move_count && !imported->opening_actions && job->request->given.size)
        judgment->rules.size = job->request->given.size;
    job->assumed[judgment->rules.rule] +=
        judgment->is_rule_assumed && judgment->result != RESULT_OPEN;
}

static bool store_judged(Import *job, const ImportedGame *imported,
                         const GameFingerprint *fingerprint, bool is_known) {
    const Judgment *judgment = &imported->judgment;
    GameRecord record = {.rules = judgment->rules,
                         .black = judgment->black,
                         .result = judgment->result,
                         .reason = judgment->reason,
                         .is_ruled_forfeit = judgment->is_ruled_forfeit,
                         .actions = judgment->actions,
                         .fingerprint = fingerprint->text};
    bool is_changed = false, added = false;
    bool done = is_known ? target_rejudge_game(job->into->target, &record, &is_changed, job->error)
                         : target_add_game(job->into->target, buffer_text(&job->into->events.event),
                                           &imported->sheet, &record, &added, job->error);
    job->into->outcome.rejudged += is_changed;
    ++*(added ? &job->into->outcome.added : &job->into->outcome.known);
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
    const char *event = buffer_text(&job->into->events.event);
    GameFingerprint fingerprint = fingerprint_take(imported, event, &job->seen);
    bool is_known = false, was_flipped = false;
    count_game(job);
    if (!target_has_game(job->into->target, &fingerprint, &is_known, job->error) ||
        (!is_known && !target_has_flipped(job->into->target, imported, event, &fingerprint,
                                          &was_flipped, job->error)))
        return false;
    is_known |= was_flipped;
    if (!is_known && fit == FIT_OTHER_RESULT)
        return refuse_other_result(job, &imported->sheet, place);
    if (!target_add_field(job->into->target, event, &imported->field, job->error))
        return false;
    if (is_known && !was_flipped && !imported->is_flipped && !job->into->choice.has_forced) {
        job->into->outcome.known++;
        return true;
    }
    judge_game(job, imported);
    const Judgment *judgment = &imported->judgment;
    job->outcome->bad += judgment->result == RESULT_OPEN;
    if (judgment->finding)
        log_say("at-line", ARG_TEXT("path", place.path), ARG_NUMBER("line", place.line),
                ARG_SENTENCE("cause", judgment->finding));
    return judgment->result == RESULT_OPEN || store_judged(job, imported, &fingerprint, is_known);
}

/* To free(). */
static char *name_of_file(const char *path) {
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return mem_format("%.*s", (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name)), name);
}

/* An event that no tournament can take is bad, and is named once. False for a worse failure. */
static bool use_destination(Import *job, Destination *destination, const char *event,
                            FileLine place, Error *fault) {
    job->into = destination;
    if (destination)
        return destination->is_used = true;
    if (fault->kind != ERROR_INPUT) {
        *job->error = *fault;
        return false;
    }
    error_wrap(fault, "at-line", ARG_TEXT("path", place.path), ARG_NUMBER("line", place.line));
    if (lookup_get(&job->refused, event ? event : ""))
        job->outcome->bad++;
    else
        note_bad(job, fault);
    lookup_set(&job->refused, event ? event : "", 1);
    return true;
}

static bool take_game(void *context, ImportedGame *imported, FileLine place) {
    Import *job = context;
    const char *event = imported->sheet.event;
    char *fallback = imported->is_from_pgn ? name_of_file(place.path) : NULL;
    Error fault = {0};
    bool done =
        use_destination(job, destination_of_event(&job->destinations, event, fallback, &fault),
                        event, place, &fault);
    free(fallback);
    if (!job->into)
        return done;
    Fit fit;
    target_add_day(job->into->target, imported->day);
    target_add_details(job->into->target, &imported->field);
    return events_find_for_game(&job->into->events, imported, place, &fit, job->error) &&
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

/* Likewise, the last of a side's wins are taken to be those by forfeit. */
static bool is_won_by_forfeit(const Match *match, int game) {
    int side = game > match->score.wins[0];
    int last = match->score.wins[0] + (side ? match->score.wins[1] : 0);
    return game <= last && game > last - match->forfeits[1 - side];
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
    sheet->is_ruled_forfeit = is_won_by_forfeit(match, game);
    sheet->reason = sheet->is_ruled_forfeit ? REASON_ORGANISER : REASON_OPEN;
}

static bool take_results(Import *job, const Tournament *facts, const Match *match, FileLine place) {
    Fit fit =
        target_fit_match(job->into->target, buffer_text(&job->into->events.event), facts, match);
    bool done = true;
    for (int game = 1; done && game <= score_games(&match->score); game++) {
        ImportedGame imported;
        describe_result(&imported, facts, match, game);
        done = enter_game(job, &imported, fit, place);
        imported_game_free(&imported);
    }
    return done;
}

/* A row is known by its match, so its games are only stored, or given another rule. */
static bool store_row_games(Import *job, const ImportedField *table, const Match *match,
                            bool is_known) {
    int rule = table->rules.items[match - table->facts.matches];
    bool done = true;
    for (int game = 1; done && game <= score_games(&match->score); game++) {
        count_game(job);
        if (is_known && !job->into->choice.has_forced) {
            job->into->outcome.known++;
            continue;
        }
        ImportedGame imported;
        describe_result(&imported, &table->facts, match, game);
        imported.sheet.has_rule = rule != 0;
        imported.sheet.rules.rule = (Rule)(rule ? rule - 1 : 0);
        GameFingerprint fingerprint =
            fingerprint_of(&imported.sheet, buffer_text(&job->into->events.event));
        judge_game(job, &imported);
        job->assumed[imported.judgment.rules.rule] += !rule && !job->into->choice.has_forced;
        done = store_judged(job, &imported, &fingerprint, is_known);
        imported_game_free(&imported);
    }
    return done;
}

static bool take_rows(Import *job, const ImportedField *table) {
    const Tournament *facts = &table->facts;
    const char *known = match_index_event_of_table(target_matches(job->into->target), table);
    Buffer *event = &job->into->events.event;
    buffer_clear(event);
    buffer_add(event, known ? known : table->event);
    for (int i = 0; i < facts->match_count; i++) {
        const Match *match = &facts->matches[i];
        RowFit fit;
        if (!target_add_row(job->into->target, event->data, facts, match, &fit, job->error) ||
            (fit != ROW_DIFFERS && !store_row_games(job, table, match, fit == ROW_KNOWN)))
            return false;
        if (fit != ROW_DIFFERS)
            continue;
        Error fault;
        error_set(&fault, ERROR_INPUT, "results-row-differs",
                  ARG_TEXT("tournament", job->into->outcome.name));
        error_wrap(&fault, "in", ARG_TEXT("place", table->places[i]));
        note_bad(job, &fault);
    }
    return true;
}

static bool find_event_of_table(Import *job, const ImportedField *table, FileLine place) {
    const Tournament *facts = &table->facts;
    ImportedGame first;
    imported_game_init(&first);
    for (int i = 0; i < facts->match_count && !first.sheet.game; i++)
        if (score_games(&facts->matches[i].score))
            describe_result(&first, facts, &facts->matches[i], 1);
    bool done = events_find_for_table(&job->into->events, table,
                                      first.sheet.game ? &first.sheet : NULL, place, job->error);
    imported_game_free(&first);
    return done;
}

static bool check_table(const ImportedField *table, FileLine place, Error *fault) {
    const Tournament *facts = &table->facts;
    int64_t games = 0;
    for (int i = 0; i < facts->match_count; i++)
        games += score_games(&facts->matches[i].score);
    if (games > MAX_TABLE_GAMES)
        return error_set(fault, ERROR_INPUT, "import-too-many-games", ARG_TEXT("path", place.path),
                         ARG_NUMBER("most", MAX_TABLE_GAMES));
    for (int i = 0; !table->places && i < facts->entry_count; i++)
        if (tournament_find_entry(facts, facts->entries[i].name) != i)
            return error_set(fault, ERROR_INPUT, "import-namesakes", ARG_TEXT("path", place.path),
                             ARG_TEXT("player", facts->entries[i].name));
    return true;
}

static void tell_of_other_points(const Import *job, MatchPoints given, FileLine place) {
    MatchPoints kept = target_points(job->into->target);
    if (given.win != kept.win || given.draw != kept.draw || given.loss != kept.loss)
        log_say("import-points-kept", ARG_TEXT("path", place.path), ARG_NUMBER("win", kept.win),
                ARG_NUMBER("draw", kept.draw), ARG_NUMBER("loss", kept.loss));
}

static bool take_numbered(Import *job, const ImportedField *table, FileLine place) {
    const Tournament *facts = &table->facts;
    bool done = find_event_of_table(job, table, place) &&
                target_add_field(job->into->target, buffer_text(&job->into->events.event), table,
                                 job->error);
    for (int i = 0; done && i < facts->match_count; i++)
        done = take_results(job, facts, &facts->matches[i], place);
    tell_of_other_points(job, facts->rules.points, place);
    return done;
}

static bool take_table(void *context, ImportedField *table, FileLine place) {
    Import *job = context;
    Error fault = {0};
    if (!check_table(table, place, &fault)) {
        note_bad(job, &fault);
        return true;
    }
    char *fallback = name_of_file(place.path);
    bool done =
        use_destination(job, destination_of_table(&job->destinations, table, fallback, &fault),
                        table->event, place, &fault);
    free(fallback);
    if (!job->into)
        return done;
    target_add_details(job->into->target, table);
    return table->places ? take_rows(job, table) : take_numbered(job, table, place);
}

static void log_assumptions(const Import *job) {
    for (int rule = 0; rule < COUNT_OF(job->assumed); rule++)
        if (job->assumed[rule])
            log_say("import-rule-assumed", ARG_NUMBER("count", job->assumed[rule]),
                    ARG_TEXT("rule", rule_names[rule]));
}

static bool read_all(Import *job) {
    const ImportRequest *request = job->request;
    SourceVisitor visitor = {take_game, take_table, note_bad, take_note, job, work_ahead};
    if (request->name) {
        Destination *named = open_destination(&job->destinations, request->name, job->error);
        if (!named)
            return false;
        named->is_used = true;
        job->ahead = named->choice;
    }
    return read_ahead(&request->sources, &visitor);
}

static void add_newcomer(void *context, const char *name) {
    newcomers_add(context, name);
}

static bool finish_one(Import *job, Destination *destination, Newcomers *newcomers) {
    ImportOutcome *outcome = job->outcome;
    outcome->tournaments =
        mem_append(outcome->tournaments, outcome->count, sizeof *outcome->tournaments);
    ImportedTournament *tournament = &outcome->tournaments[outcome->count++];
    *tournament = destination->outcome;
    destination->outcome = (ImportedTournament){0};
    tournament->events = match_index_count_events(target_matches(destination->target));
    tournament->ranks_by_elo = !settings_find(&job->request->given.settings, "", "rank_by");
    target_each_new_name(destination->target, add_newcomer, newcomers);
    return target_finish(destination->target, &job->request->given, &outcome->notes,
                         &tournament->notes, job->error);
}

/* An export of no games still makes the tournament of --name. */
static bool finish_all(Import *job, Newcomers *newcomers) {
    const Destinations *all = &job->destinations;
    bool keeps_empty = job->request->name && !job->outcome->bad && !job->has_notes, done = true;
    for (int i = 0; done && i < all->count; i++) {
        Destination *destination = all->items[i];
        if (log_progress_is_due(&job->progress))
            log_progress(&job->progress, "import-progress-tournaments", ARG_NUMBER("done", i),
                         ARG_NUMBER("all", all->count));
        if (target_is_empty(destination->target) && !keeps_empty)
            done = target_discard(destination->target, job->error);
        else if (destination->is_used)
            done = finish_one(job, destination, newcomers);
    }
    newcomers_tell(newcomers, job->outcome->count > 1, &job->outcome->notes);
    /* A folder of other files is surely the wrong one. */
    return done && (job->outcome->count || job->outcome->bad ||
                    error_set(job->error, ERROR_INPUT, "import-no-games"));
}

bool import_run(Store *store, const ImportRequest *request, ImportOutcome *outcome, Error *error) {
    if (!store_begin_import(store, error))
        return false;
    Import job = {.request = request,
                  .outcome = outcome,
                  .error = error,
                  .destinations = {.store = store, .request = request}};
    Newcomers newcomers = {0};
    bool done = newcomers_open(&newcomers, request->database ? request->database : store, error) &&
                read_all(&job) && finish_all(&job, &newcomers) &&
                (!outcome->count || store_commit(store, error));
    if (!done || !outcome->count)
        store_rollback(store);
    log_set_status("");
    log_assumptions(&job);
    newcomers_free(&newcomers);
    destinations_free(&job.destinations);
    lookup_free(&job.seen);
    lookup_free(&job.refused);
    return done;
}

void import_outcome_free(ImportOutcome *outcome) {
    for (int i = 0; i < outcome->count; i++) {
        free(outcome->tournaments[i].name);
        sentences_free(&outcome->tournaments[i].notes);
    }
    free(outcome->tournaments);
    sentences_free(&outcome->notes);
}
