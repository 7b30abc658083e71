#include "tournament/event.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/notation/actions.h"
#include "arbiter/support/memory.h"
#include "arbiter/tournament/attendance.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/round.h"

static int by_name(const void *a, const void *b) {
    return strcmp(((const Entrant *)a)->config->name, ((const Entrant *)b)->config->name);
}

static Entrant *list_entrants(const Config *config, const Tournament *facts) {
    size_t count = (size_t)config->player_count;
    Entrant *sorted = mem_new(count, sizeof *sorted);
    for (size_t i = 0; i < count; i++)
        sorted[i].config = &config->players[i];
    qsort(sorted, count, sizeof *sorted, by_name);
    Entrant *entrants = mem_new((size_t)facts->entry_count, sizeof *entrants);
    for (int i = 0; i < facts->entry_count; i++) {
        Entrant wanted = {.config = &(PlayerConfig){.name = facts->entries[i].name}};
        const Entrant *found = bsearch(&wanted, sorted, count, sizeof *sorted, by_name);
        if (found)
            entrants[i] = *found;
    }
    free(sorted);
    return entrants;
}

static void leave_to_other_shards(Event *event, const ShardDeal *deal, Match *match) {
    int own = event->shard.number;
    if (!match->rules.games && shard_of_game(deal, match, 1) != own)
        match->games_elsewhere = match_games_possible(match);
    int last = shard_last_game(event->shard, &event->facts, match);
    match->games_elsewhere += match->rules.games - last;
    for (int game = 1; game <= last; game++) {
        if (game >= event->shard.first_game && shard_of_game(deal, match, game) == own)
            continue;
        match->games_elsewhere++;
        game_queue_mark_played(event->queue, match->number, game);
    }
    game_queue_update(event->queue, &event->facts, match->number);
}

/* From here on the share is the whole tournament, to the scheduler. */
static void keep_share(Event *event) {
    event->series.rules = (SprtRules){0}; /* only a merge has the games to judge a test by */
    ShardDeal deal = shard_deal(&event->facts, event->shard.count);
    for (int i = 0; i < event->facts.match_count; i++)
        leave_to_other_shards(event, &deal, &event->facts.matches[i]);
    shard_deal_free(&deal);
}

static void index_ladder(Event *event) {
    ladder_free(event->ladder);
    bool is_ladder = format_traits(event->facts.rules.format)->is_ladder;
    event->ladder = is_ladder ? ladder_new(&event->facts) : NULL;
}

Event *event_of(Config *config, Tournament facts, Shard shard) {
    Event *event = mem_new(1, sizeof *event);
    *event = (Event){.config = config,
                     .facts = facts,
                     .entrants = list_entrants(config, &facts),
                     .queue = game_queue_new(&facts),
                     .boards = round_boards(facts.matches, facts.match_count),
                     .is_all_paired = format_is_all_paired(&facts),
                     .series.rules = facts.rules.sprt,
                     .shard = shard,
                     .link_name = mem_text(config->name),
                     .link_seed = facts.rules.seed};
    index_ladder(event);
    if (shard.number)
        keep_share(event);
    return event;
}

void event_release(Event *event) {
    if (!event)
        return;
    free(event->entrants);
    numbers_free(&event->boards);
    free(event->link_name);
    series_free(&event->series);
    ladder_free(event->ladder);
    game_queue_free(event->queue);
    tournament_free(&event->facts);
    config_free(event->with_book);
    config_free(event->config);
    free(event);
}

/* Rounds never go down from one match to the next. */
int event_round(const Event *event) {
    int open = game_queue_first_open(event->queue);
    int match = open ? open : event->facts.match_count;
    return match ? event->facts.matches[match - 1].round : 0;
}

static bool is_available(const void *queue, int entry) {
    return game_queue_availability(queue, entry) == ENGINE_AVAILABLE;
}

bool event_choose_ladder_match(const Event *event, Match *match) {
    LadderPresence presence = {is_available, event->queue};
    return ladder_choose(event->ladder, &event->facts, presence, match);
}

bool event_is_due(const Event *event) {
    if (event->ladder)
        return !event->is_all_paired && event_choose_ladder_match(event, &(Match){0});
    bool must_wait = format_traits(event->facts.rules.format)->depends_on_results;
    return !event->is_all_paired && !format_lacks_entries(&event->facts) &&
           !(must_wait && game_queue_first_open(event->queue));
}

bool event_takes_sign_up(const Event *event) {
    return event->facts.rules.sign_up && !event->facts.match_count && !event->facts.is_ended;
}

bool event_is_finished(const Event *event) {
    return event->is_all_paired && !game_queue_first_open(event->queue);
}

bool event_is_author(const Event *event, int entry) {
    return event->entrants[entry].config && event->entrants[entry].config->is_author;
}

bool event_has_program(const Event *event, int entry) {
    return !event_is_author(event, entry) || event->entrants[entry].version.hash.hex[0];
}

bool event_is_duel(const Event *event) {
    const Tournament *facts = &event->facts;
    return format_traits(facts->rules.format)->is_one_match && facts->rules.match.games > 0 &&
           facts->match_count == 1;
}

bool event_wants_engine(const Event *event, int entry) {
    const Entry *engine = &event->facts.entries[entry];
    if (!engine->is_engine || !event->entrants[entry].config || !event_has_program(event, entry))
        return false;
    return engine->status == ENTRY_EXCLUDED
               ? attendance_takes_late_entry(&event->facts)
               : engine->status == ENTRY_ACTIVE && !event_is_finished(event);
}

bool event_lacks_book(const Event *event) {
    return event->config->book_path && !event->with_book;
}

void event_offer_book(Event *event, const Config *config) {
    if (event_lacks_book(event) && config && config->book.count &&
        strcmp(hash_book(&config->book).hex, event->book_hash.hex) == 0)
        event->with_book = config_share(config);
}

void event_recall_file(Event *event, const Config *file) {
    Config *config = event->config;
    event_offer_book(event, file);
    if (config == file)
        return;
    free(config->path);
    config->path = mem_text(file->path);
    Entrant *in_file = list_entrants(file, &event->facts);
    for (int i = 0; i < event->facts.entry_count; i++)
        if (event->entrants[i].config && in_file[i].config)
            config->players[event->entrants[i].config - config->players].line =
                in_file[i].config->line;
    free(in_file);
}

static void follow_schedule(Event *event) {
    game_queue_rebuild(event->queue, &event->facts);
    numbers_free(&event->boards);
    event->boards = round_boards(event->facts.matches, event->facts.match_count);
    index_ladder(event);
    event->is_all_paired = event->ladder ? ladder_is_all_paired(event->ladder, &event->facts)
                                         : format_is_all_paired(&event->facts);
}

void event_add_ladder_match(Event *event, const Match *match) {
    ladder_add_match(event->ladder, &event->facts, match);
    game_queue_add_engines_match(event->queue, &event->facts);
    numbers_add(&event->boards, (match->number - 1) % LADDER_ROUND_MATCHES + 1);
    event->is_all_paired = ladder_is_all_paired(event->ladder, &event->facts);
}

/* The arrays change places, since the new matches may be a million and the old ones are few. */
void event_add_matches(Event *event, Tournament *paired) {
    Tournament *facts = &event->facts;
    for (int i = 0; i < facts->match_count; i++)
        paired->matches[i] = facts->matches[i];
    for (int i = 0; i < facts->entry_count; i++)
        facts->entries[i].is_paired = paired->entries[i].is_paired;
    free(facts->matches);
    facts->matches = paired->matches;
    facts->match_count = paired->match_count;
    paired->matches = NULL;
    paired->match_count = 0;
    follow_schedule(event);
}

void event_close_if_decided(Event *event) {
    if (!series_has_ended(&event->series))
        return;
    Match *match = &event->facts.matches[0];
    match->ending = match->ruling = ENDING_CLOSED;
    match->score = event->series.run_score;
    game_queue_update(event->queue, &event->facts, match->number);
}

/* The seat that Black would have if the match's sides always opened in turn. */
static Seat usual_seat_of_black(const Match *match, const GameRecord *record) {
    int opener = match->entries[match_side_at(record->game, SEAT_OPENER)];
    return record->entries[record->black] == opener ? SEAT_OPENER : SEAT_SECOND;
}

void event_count_game(Event *event, const GameRecord *record, const ChangedMatch *recounted) {
    Match *match = &event->facts.matches[record->match - 1];
    const Match before = *match;
    Seat black = usual_seat_of_black(match, record);
    if (recounted)
        *match = recounted->match;
    else
        match_count_game(match, record->game, record->result, record->reason, black);
    if (event->ladder) {
        ladder_count_game(event->ladder, &event->facts, &before);
        event->is_all_paired = ladder_is_all_paired(event->ladder, &event->facts);
    }
    game_queue_settle(event->queue, &event->facts, record->match, record->game);
    if (recounted)
        game_queue_set_played(event->queue, &event->facts, record->match, &recounted->played);
    if (!event_is_duel(event))
        return;
    series_add(&event->series, record->game, record->result, match_side_at(record->game, black),
               actions_hash_moves(record->actions));
    event_close_if_decided(event);
}

static void take_entry(Event *event, ChangedEntry *changed) {
    Tournament *facts = &event->facts;
    while (changed->index >= facts->entry_count) {
        tournament_add_entry(facts, NULL);
        event->entrants = mem_resize(event->entrants, (size_t)facts->entry_count, sizeof(Entrant));
        event->entrants[facts->entry_count - 1] = (Entrant){0};
    }
    Entry old = facts->entries[changed->index];
    changed->entry.is_paired = old.is_paired;
    facts->entries[changed->index] = changed->entry;
    changed->entry = old;
}

static void take_match(Event *event, const Match *match) {
    Tournament *facts = &event->facts;
    while (match->number > facts->match_count)
        tournament_add_match(facts, 0, NO_ENTRY, NO_ENTRY);
    facts->matches[match->number - 1] = *match;
}

static void forget_games(Event *event, const EditOutcome *outcome) {
    const Tournament *facts = &event->facts;
    for (int number = outcome->matches_in_all + 1; number <= facts->match_count; number++)
        game_queue_forget(event->queue, facts, number);
    for (int i = 0; i < outcome->match_count; i++)
        if (outcome->matches[i].match.number <= facts->match_count)
            game_queue_forget(event->queue, facts, outcome->matches[i].match.number);
}

void event_follow_edits(Event *event, EditOutcome *outcome) {
    Tournament *facts = &event->facts;
    forget_games(event, outcome);
    event->pending_submissions += outcome->pending_change;
    if (outcome->activated.hash.hex[0])
        event->entrants[outcome->activated_entry].version = outcome->activated;
    for (int i = 0; i < outcome->entry_count; i++)
        take_entry(event, &outcome->entries[i]);
    for (int i = 0; i < outcome->match_count; i++)
        take_match(event, &outcome->matches[i].match);
    if (outcome->changes_schedule) {
        facts->started_round = outcome->started_round;
        facts->is_ended = outcome->is_ended;
        tournament_keep_matches(facts, outcome->matches_in_all);
        follow_schedule(event);
    }
    /* A ruling may leave nobody in a bracket, or bring somebody back. */
    if (format_traits(facts->rules.format)->has_bracket)
        event->is_all_paired = format_is_all_paired(facts);
    for (int i = 0; i < outcome->match_count; i++)
        game_queue_set_played(event->queue, facts, outcome->matches[i].match.number,
                              &outcome->matches[i].played);
}
