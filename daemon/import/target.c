#include "import/target.h"

#include <limits.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/teams/team.h"
#include "register/register.h"
#include "store/field.h"
#include "store/names.h"

struct ImportTarget {
    Store *store;
    StoredTournament stored; /* its matches are those from before this import */
    bool is_new, has_rules, has_game_rules;
    int entries_before, events_before;
    Date first_day, last_day; /* that this import's files give */
    Numbers positions;        /* of each entry in its source */
    Lookup entries;           /* their indexes, plus 1 */
    MatchIndex *matches;
    bool has_unrated; /* some file says that its event is */
    int forfeit_count;
    int64_t *forfeits; /* the ids of the new games that an organiser had forfeited */
};

static bool index_stored(ImportTarget *target, Error *error) {
    const Tournament *facts = &target->stored.facts;
    for (int i = 0; i < facts->entry_count; i++) {
        lookup_set(&target->entries, facts->entries[i].name, i + 1);
        numbers_add(&target->positions, 0);
    }
    target->matches = match_index_new(target->stored.name);
    MatchSource *sources = NULL;
    bool done = store_load_match_sources(target->store, target->stored.id, facts->match_count,
                                         &sources, error);
    for (int i = 0; done && i < facts->match_count; i++)
        match_index_add_stored(target->matches, &facts->matches[i],
                               sources[i].event ? sources[i].event : "", sources[i].number);
    match_sources_free(sources, facts->match_count);
    return done;
}

ImportTarget *target_open(Store *store, const char *name, Error *error) {
    ImportTarget *target = mem_new(1, sizeof *target);
    target->store = store;
    TournamentId id = 0;
    if (!store_open_import(store, name, &id, &target->is_new, error) ||
        !store_load_tournament(store, id, &target->stored, error) || !index_stored(target, error)) {
        target_free(target);
        return NULL;
    }
    target->entries_before = target->stored.facts.entry_count;
    target->events_before = match_index_count_events(target->matches);
    target->has_rules = target->has_game_rules = match_index_count(target->matches) > 0;
    return target;
}

bool target_usual_rule(const ImportTarget *target, Rule *rule) {
    *rule = target->stored.game.rule;
    return target->has_game_rules;
}

MatchPoints target_points(const ImportTarget *target) {
    return target->stored.facts.rules.points;
}

bool target_is_empty(const ImportTarget *target) {
    return !target->stored.facts.entry_count;
}

bool target_has_game(ImportTarget *target, const GameFingerprint *fingerprint, bool *found,
                     Error *error) {
    *found = false;
    return (target->is_new && !fingerprint->is_repeat) ||
           store_has_fingerprint(target->store, target->stored.id, fingerprint->text, found, error);
}

bool target_has_flipped(ImportTarget *target, const ImportedGame *imported, const char *event,
                        GameFingerprint *fingerprint, bool *found, Error *error) {
    *found = false;
    if (target->is_new || !imported->can_flip)
        return true;
    GameFingerprint flipped = fingerprint_flip(fingerprint, imported, event);
    bool done = target_has_game(target, &flipped, found, error);
    *fingerprint = *found ? flipped : *fingerprint;
    return done;
}

const MatchIndex *target_matches(const ImportTarget *target) {
    return target->matches;
}

void target_each_new_name(const ImportTarget *target, void visit(void *context, const char *name),
                          void *context) {
    for (int i = target->entries_before; i < target->stored.facts.entry_count; i++)
        visit(context, target->stored.facts.entries[i].name);
}

void target_add_day(ImportTarget *target, Date day) {
    if (day && (!target->first_day || day < target->first_day))
        target->first_day = day;
    if (day > target->last_day)
        target->last_day = day;
}

static Match match_between(const ImportTarget *target, const char *one, const char *other,
                           int round, int number) {
    return (Match){.number = number,
                   .round = round ? round : 1,
                   .entries = {lookup_get(&target->entries, one) - 1,
                               lookup_get(&target->entries, other) - 1}};
}

Fit target_fit_match(const ImportTarget *target, const char *event, const Tournament *facts,
                     const Match *match) {
    if (!score_games(&match->score))
        return FIT_GOOD;
    Match wanted =
        match_between(target, facts->entries[match->entries[0]].name,
                      facts->entries[match->entries[1]].name, match->round, match->number);
    const KnownMatch *known = match_index_find_numbered(target->matches, event, &wanted);
    if (!known)
        return FIT_GOOD;
    if (!known_match_pairs(known, &wanted) || known->match.entries[0] != wanted.entries[0])
        return FIT_OTHER_EVENT;
    const Score *there = &known->match.score;
    bool has_grown = there->wins[0] <= match->score.wins[0] &&
                     there->wins[1] <= match->score.wins[1] && there->draws <= match->score.draws;
    return has_grown ? FIT_GOOD : known->is_stored ? FIT_OTHER_RESULT : FIT_OTHER_EVENT;
}

bool target_fit_game(ImportTarget *target, const char *event, const ImportedGame *imported,
                     Fit *fit, Error *error) {
    const Scoresheet *sheet = &imported->sheet;
    Match wanted = match_between(target, sheet->black, sheet->white, sheet->round, sheet->match);
    const KnownMatch *known =
        sheet->game ? match_index_find_numbered(target->matches, event, &wanted) : NULL;
    *fit = known && !known_match_pairs(known, &wanted) ? FIT_OTHER_EVENT : FIT_GOOD;
    if (!known || *fit != FIT_GOOD || (known->last_game && sheet->game > known->last_game))
        return true;
    GameFingerprint fingerprint = fingerprint_of(sheet, event);
    GameRecord record = {.tournament = target->stored.id,
                         .match = known->match.number,
                         .game = sheet->game,
                         .result = sheet->result,
                         .fingerprint = fingerprint.text};
    GameSlot slot = SLOT_FREE;
    bool done = store_check_slot(target->store, &record, FINGERPRINT_PLAY_LENGTH, &slot, error);
    bool is_flipped = false;
    if (done && slot == SLOT_OTHER_GAME)
        done = target_has_flipped(target, imported, event, &fingerprint, &is_flipped, error);
    if (is_flipped)
        return done;
    if (slot == SLOT_OTHER_RESULT && known->is_stored)
        *fit = FIT_OTHER_RESULT;
    else if (slot == SLOT_OTHER_RESULT || slot == SLOT_OTHER_GAME)
        *fit = FIT_OTHER_EVENT;
    return done;
}

static bool save_entry(ImportTarget *target, int index, Error *error) {
    return store_save_entry(target->store, target->stored.id, index,
                            &target->stored.facts.entries[index], error);
}

static bool enter(ImportTarget *target, const char *name, int *index, Error *error) {
    *index = lookup_get(&target->entries, name) - 1;
    if (*index == NO_ENTRY && !target->is_new &&
        !store_find_former_entry(target->store, target->stored.id, name, index, error))
        return false;
    if (*index != NO_ENTRY)
        return true;
    Tournament *facts = &target->stored.facts;
    if (facts->entry_count == IMPORT_MAX_PLAYERS)
        return error_set(error, ERROR_INPUT, "import-too-many-players",
                         ARG_NUMBER("most", IMPORT_MAX_PLAYERS));
    *index = facts->entry_count;
    tournament_add_entry(facts, name)->is_engine = true;
    lookup_set(&target->entries, name, *index + 1);
    numbers_add(&target->positions, 0);
    return save_entry(target, *index, error);
}

static bool enter_from(ImportTarget *target, const ImportedField *field, int source, int *index,
                       Error *error) {
    const Entry *given = &field->facts.entries[source];
    if (!enter(target, given->name, index, error))
        return false;
    if (target->positions.items[*index])
        return true;
    target->positions.items[*index] = field->positions.items[source];
    Entry *entry = &target->stored.facts.entries[*index];
    free(entry->club);
    entry->club = mem_text(given->club);
    details_free(entry->details);
    details_copy(entry->details, given->details);
    entry->rating = given->rating;
    if (*index >= target->entries_before)
        entry->is_engine = given->is_engine;
    entry->status = given->status;
    entry->first_round = given->first_round;
    entry->last_round = given->last_round;
    entry->play_off_rank = given->play_off_rank;
    entry->play_off_group_rank = given->play_off_group_rank;
    return save_entry(target, *index, error);
}

/* A new match keeps its source's number if that is free. */
static KnownMatch *find_or_add(ImportTarget *target, const char *event, Match wanted,
                               Error *error) {
    KnownMatch *known = match_index_find(target->matches, event, &wanted);
    if (known)
        return known;
    int source_number = wanted.number;
    wanted.number = match_index_free_number(target->matches, source_number);
    if (!store_save_match(target->store, target->stored.id, &wanted, error))
        return NULL;
    return match_index_add(target->matches, &wanted, event, source_number);
}

static bool add_pairing(ImportTarget *target, const char *event, Match given, const int *indexes,
                        Error *error) {
    for (int side = 0; side < SIDES && given.entries[side] != NO_ENTRY; side++)
        given.entries[side] = indexes[given.entries[side]];
    given.score = (Score){0};
    KnownMatch *known = find_or_add(target, event, given, error);
    if (known && known->match.entries[0] == given.entries[0]) {
        known->match.rules = given.rules;
        known->match.ending = given.ending;
        known->has_terms = known->is_changed = true;
    }
    return known != NULL;
}

static void take_rules(ImportTarget *target, const ImportedField *field) {
    if (field->has_rules && !target->has_rules) {
        target->stored.facts.rules = field->facts.rules;
        target->has_rules = true;
    }
}

void target_add_details(ImportTarget *target, const ImportedField *table) {
    take_rules(target, table);
    target->has_unrated |= table->is_unrated;
    target_add_day(target, table->first_day);
    target_add_day(target, table->last_day);
    Settings *settings = &target->stored.settings;
    for (int i = 0; i < table->details.count; i++)
        if (!settings_find(settings, "", table->details.items[i].key))
            settings_add(settings, "", table->details.items[i].key, table->details.items[i].value);
}

/* A name that the tournament has keeps its kind, club and rating. */
static bool enter_person(ImportTarget *target, const Entry *given, int *index, Error *error) {
    int count = target->stored.facts.entry_count;
    if (!enter(target, given->name, index, error))
        return false;
    if (*index != count)
        return true;
    Entry *entry = &target->stored.facts.entries[*index];
    entry->is_engine = false;
    entry->club = mem_text(given->club);
    entry->rating = given->rating;
    return save_entry(target, *index, error);
}

static bool has_same_outcome(const Match *there, const Match *given) {
    int turn = there->entries[0] != given->entries[0];
    bool is_same = there->score.draws == given->score.draws &&
                   there->score.double_forfeits == given->score.double_forfeits;
    for (int side = 0; side < SIDES; side++)
        is_same &= there->score.wins[side ^ turn] == given->score.wins[side] &&
                   match_has_defaulted(there, side ^ turn) == match_has_defaulted(given, side);
    return is_same;
}

bool target_add_row(ImportTarget *target, const char *event, const Tournament *facts,
                    const Match *match, RowFit *fit, Error *error) {
    Match wanted = *match;
    for (int side = 0; side < SIDES && match->entries[side] != NO_ENTRY; side++)
        if (!enter_person(target, &facts->entries[match->entries[side]], &wanted.entries[side],
                          error))
            return false;
    if (wanted.entries[0] == wanted.entries[1]) { /* one has been renamed to the other */
        *fit = ROW_DIFFERS;
        return true;
    }
    const KnownMatch *known = match_index_find_exact(target->matches, event, &wanted);
    *fit = !known ? ROW_NEW : has_same_outcome(&known->match, &wanted) ? ROW_KNOWN : ROW_DIFFERS;
    if (known)
        return true;
    wanted.number = match_index_free_number(target->matches, 0);
    wanted.rules.games = score_games(&wanted.score);
    wanted.ruling = wanted.ending;
    wanted.score = (Score){0};
    match_index_add(target->matches, &wanted, event, match->number);
    return store_save_match(target->store, target->stored.id, &wanted, error);
}

bool target_add_field(ImportTarget *target, const char *event, const ImportedField *field,
                      Error *error) {
    const Tournament *facts = &field->facts;
    take_rules(target, field);
    int *indexes = mem_new((size_t)facts->entry_count, sizeof *indexes);
    bool done = true;
    for (int i = 0; done && i < facts->entry_count; i++)
        done = enter_from(target, field, i, &indexes[i], error);
    for (int i = 0; done && i < facts->match_count; i++)
        done = add_pairing(target, event, facts->matches[i], indexes, error);
    free(indexes);
    return done;
}

static KnownMatch *match_for(ImportTarget *target, const char *event, const Scoresheet *sheet,
                             const GameRecord *record, Error *error) {
    Match wanted = {
        .number = sheet->match, .round = sheet->round ? sheet->round : 1, .ending = ENDING_CLOSED};
    for (Seat seat = SEAT_OPENER; seat <= SEAT_SECOND; seat++)
        wanted.entries[match_side_at(sheet->game ? sheet->game : 1, seat)] = record->entries[seat];
    return find_or_add(target, event, wanted, error);
}

/* A game keeps its source's number if that is free, and else takes the next. */
static bool number_game(ImportTarget *target, KnownMatch *known, GameRecord *record, GameSlot *slot,
                        Error *error) {
    if (!known->last_game && !store_find_highest_game(target->store, record->tournament,
                                                      record->match, &known->last_game, error))
        return false;
    if (record->game && record->game <= known->last_game &&
        !store_check_slot(target->store, record, FINGERPRINT_PLAY_LENGTH, slot, error))
        return false;
    /* What this import has stored is told apart by its whole fingerprint. */
    if (*slot == SLOT_SAME_GAME && !known->is_stored)
        *slot = SLOT_OTHER_GAME;
    if (!record->game || *slot == SLOT_OTHER_GAME || *slot == SLOT_OTHER_RESULT)
        record->game = known->last_game + 1;
    if (record->game > known->last_game)
        known->last_game = record->game;
    return true;
}

static bool insert_game(ImportTarget *target, GameRecord *record, Error *error) {
    bool done = store_add_game(target->store, record, error);
    if (done && record->is_ruled_forfeit) {
        target->forfeits = mem_append(target->forfeits, target->forfeit_count, sizeof record->id);
        target->forfeits[target->forfeit_count++] = record->id;
    }
    return done;
}

bool target_add_game(ImportTarget *target, const char *event, const Scoresheet *sheet,
                     GameRecord *record, bool *added, Error *error) {
    if (!enter(target, sheet->black, &record->entries[record->black], error) ||
        !enter(target, sheet->white, &record->entries[seat_opposite(record->black)], error))
        return false;
    KnownMatch *known = match_for(target, event, sheet, record, error);
    if (!known)
        return false;
    record->tournament = target->stored.id;
    record->match = known->match.number;
    record->game = sheet->game;
    GameSlot slot = SLOT_FREE;
    if (!number_game(target, known, record, &slot, error))
        return false;
    *added = slot != SLOT_SAME_GAME;
    if (!*added)
        return true;
    score_add(&known->match.score, record->result,
              known->match.entries[1] == record->entries[record->black]);
    known->is_changed = true;
    if (!target->has_game_rules)
        target->stored.game = record->rules;
    target->has_game_rules = true;
    return insert_game(target, record, error);
}

bool target_rejudge_game(ImportTarget *target, GameRecord *record, bool *is_changed, Error *error) {
    record->tournament = target->stored.id;
    bool done = store_rejudge_game(target->store, record, is_changed, error);
    if (*is_changed)
        target->stored.game.rule = record->rules.rule;
    return done;
}

bool target_discard(ImportTarget *target, Error *error) {
    return !target->is_new || store_discard_import(target->store, target->stored.id, error);
}

void target_free(ImportTarget *target) {
    if (!target)
        return;
    stored_tournament_free(&target->stored);
    numbers_free(&target->positions);
    match_index_free(target->matches);
    free(target->forfeits);
    lookup_free(&target->entries);
    free(target);
}

/* Tidying up, once every game is in. */

typedef struct {
    int position, index;
} SourceOrder;

static int by_position(const void *left, const void *right) {
    const SourceOrder *a = left;
    const SourceOrder *b = right;
    return a->position != b->position ? a->position - b->position : a->index - b->index;
}

static void move_entries(ImportTarget *target, const int *new_indexes) {
    for (int i = 0; i < match_index_count(target->matches); i++) {
        KnownMatch *known = match_index_at(target->matches, i);
        int *sides = known->match.entries;
        for (int side = 0; side < SIDES && sides[side] != NO_ENTRY; side++)
            sides[side] = new_indexes[sides[side]];
        known->is_changed = true;
    }
}

/* Players who tie are listed in the order of entering, so it is part of the standings. */
static bool order_entries(ImportTarget *target, Error *error) {
    const Tournament *facts = &target->stored.facts;
    size_t count = (size_t)facts->entry_count;
    bool has_positions = false;
    for (int i = 0; i < facts->entry_count; i++)
        has_positions |= target->positions.items[i] != 0;
    if (!has_positions)
        return true;
    SourceOrder *order = mem_new(count, sizeof *order);
    int *new_indexes = mem_new(count, sizeof *new_indexes);
    for (int i = 0; i < facts->entry_count; i++)
        order[i] =
            (SourceOrder){target->positions.items[i] ? target->positions.items[i] : INT_MAX, i};
    qsort(order, count, sizeof *order, by_position);
    bool done = store_release_names(target->store, target->stored.id, error);
    for (int i = 0; done && i < facts->entry_count; i++) {
        new_indexes[order[i].index] = i;
        done = store_save_entry(target->store, target->stored.id, i,
                                &facts->entries[order[i].index], error);
    }
    move_entries(target, new_indexes);
    free(new_indexes);
    free(order);
    return done;
}

static bool save_match(ImportTarget *target, KnownMatch *known, int number, Error *error) {
    Match *match = &known->match;
    int old_number = match->number;
    match->number = number;
    if (!known->has_terms || (!match->rules.best_of && !match->rules.is_decisive))
        match->rules.games = score_games(&match->score);
    if (old_number != number)
        return store_renumber_match(target->store, target->stored.id, old_number, match, error);
    return !known->is_changed || store_save_match(target->store, target->stored.id, match, error);
}

static bool save_source(ImportTarget *target, const KnownMatch *known, Error *error) {
    MatchSource source = {(char *)known->event, known->source_number};
    return known->is_stored || store_save_match_source(target->store, target->stored.id,
                                                       known->match.number, source, error);
}

/* Points and tie-breaks mean nothing across events, and neither does having left one of them. */
static bool make_pool(ImportTarget *target, Error *error) {
    Tournament *facts = &target->stored.facts;
    facts->rules.format = FORMAT_IMPORTED;
    if (target->events_before < 2)
        facts->rules.rank_by.count = 0;
    bool done = true;
    for (int i = 0; done && i < facts->entry_count; i++) {
        Entry *entry = &facts->entries[i];
        entry->status = ENTRY_ACTIVE;
        entry->first_round = entry->last_round = 0;
        done = save_entry(target, i, error);
    }
    return done;
}

static bool set_kinds(ImportTarget *target, PlayersKind players, Error *error) {
    bool done = true;
    for (int i = 0; done && players && i < target->stored.facts.entry_count; i++) {
        target->stored.facts.entries[i].is_engine = players == PLAYERS_ENGINES;
        done = save_entry(target, i, error);
    }
    return done;
}

static Date stored_day(const ImportTarget *target, const char *key) {
    const char *text = settings_find(&target->stored.settings, "", key);
    Date day = 0;
    date_read(text ? text : "", DAY_ORDER_UNKNOWN, &day);
    return day;
}

/* The files' dates hold over those that are given. The same files again move no date that has been
 * corrected since. */
static void settle_days(ImportTarget *target, const GivenSettings *given) {
    Date first = stored_day(target, "date"), last = stored_day(target, "end_date");
    if (!target->first_day && given->first_day) {
        target_add_day(target, given->first_day);
    } else if (first && match_index_count(target->matches) == target->stored.facts.match_count) {
        target->first_day = first;
        target->last_day = last ? last : first;
    } else {
        target_add_day(target, first);
        target_add_day(target, last);
    }
    if (target->last_day == target->first_day && given->last_day > target->last_day)
        target_add_day(target, given->last_day);
    Settings *settings = &target->stored.settings;
    if (target->first_day)
        settings_add(settings, "", "date", date_text(target->first_day).text);
    if (last || target->last_day > target->first_day)
        settings_add(settings, "", "end_date", date_text(target->last_day).text);
}

static void take_given(ImportTarget *target, const GivenSettings *given) {
    settle_days(target, given);
    given_apply(given, &target->stored.facts.rules);
    for (int i = 0; i < given->settings.count; i++)
        settings_add(&target->stored.settings, "", given->settings.items[i].key,
                     given->settings.items[i].value);
}

static void add_note(const ImportTarget *target, Sentences *notes, const char *code) {
    sentences_add(notes, "in", ARG_TEXT("place", target->stored.name), ARG_CODE("cause", code));
}

/* `rated` is the whole tournament's, so one event does not decide it for others. */
static void settle_rated(ImportTarget *target, Sentences *notes) {
    Settings *settings = &target->stored.settings;
    if (!target->has_unrated || settings_find(settings, "", "rated"))
        return;
    if (target->is_new && match_index_count_events(target->matches) < 2)
        settings_add(settings, "", "rated", "no");
    else
        add_note(target, notes, "import-unrated-now-rated");
}

/* A spreadsheet's bye is a win or a draw, whatever those are worth. */
static void value_byes(ImportTarget *target) {
    MatchPoints points = target->stored.facts.rules.points;
    for (int i = target->stored.facts.match_count; i < match_index_count(target->matches); i++) {
        KnownMatch *known = match_index_at(target->matches, i);
        double *worth = &known->match.bye_points;
        if (match_is_bye(&known->match) && !known->has_terms && *worth > 0) {
            *worth = *worth < 1 ? points.draw : points.win;
            known->is_changed = true;
        }
    }
}

/* A part of a team event, or one with other games added, no longer falls into ties. */
static bool check_ties(ImportTarget *target, Sentences *notes, Error *error) {
    TournamentRules *rules = &target->stored.facts.rules;
    if (!rules->boards)
        return true;
    Tournament whole = {.rules = *rules};
    bool is_read = store_load_field(target->store, target->stored.id, &whole, error);
    if (is_read && (format_traits(rules->format)->is_imported || !teams_are_in_ties(&whole))) {
        rules->boards = rules->rank_by.count = 0;
        add_note(target, notes, "import-not-ties");
    }
    tournament_free(&whole);
    return is_read;
}

bool target_finish(ImportTarget *target, const GivenSettings *given, Sentences *notes,
                   Sentences *register_notes, Error *error) {
    bool done = (match_index_count_events(target->matches) < 2 || make_pool(target, error)) &&
                set_kinds(target, given->players, error) &&
                (!target->is_new || order_entries(target, error));
    take_given(target, given);
    settle_rated(target, notes);
    value_byes(target);
    match_index_sort(target->matches);
    for (int i = 0; done && i < match_index_count(target->matches); i++)
        done = save_match(target, match_index_at(target->matches, i), i + 1, error) &&
               save_source(target, match_index_at(target->matches, i), error);
    for (int i = 0; done && i < target->forfeit_count; i++)
        done = store_mark_ruled_forfeit(target->store, target->forfeits[i], error);
    return done && check_ties(target, notes, error) &&
           store_describe_import(target->store, target->stored.id, &target->stored.facts.rules,
                                 &target->stored.game, &target->stored.settings, error) &&
           register_match_entries(target->store, target->stored.id, register_notes, error);
}
