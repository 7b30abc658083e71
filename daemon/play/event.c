#include "play/event.h"

#include <sodium.h>
#include <stdlib.h>

#include "arbiter/notation/book_draw.h"
#include "arbiter/support/memory.h"
#include "arbiter/tournament/format.h"
#include "config/field.h"
#include "play/dossier.h"
#include "play/testing.h"
#include "store/field.h"
#include "store/shards.h"

Event *contest_new(Config *config) {
    Event *event = mem_new(1, sizeof *event);
    event->config = config;
    event->series.rules = config->rules.sprt;
    event->facts = field_of(config);
    event->entrants = mem_new((size_t)config->player_count, sizeof *event->entrants);
    for (int i = 0; i < config->player_count; i++)
        event->entrants[i].config = &config->players[i];
    return event;
}

void contest_free(Event *event) {
    for (int i = 0; i < event->facts.entry_count; i++)
        engine_free(event->entrants[i].engine);
    free(event->entrants);
    numbers_free(&event->voided);
    revision_free(&event->revision);
    series_free(&event->series);
    game_queue_free(&event->agenda);
    tournament_free(&event->facts);
    config_free(event->config);
    free(event);
}

static bool store_new(Event *event, Store *store, const Settings *settings, Error *error) {
    /* Small enough to retype, and to survive a reader that keeps numbers as doubles. */
    if (!event->config->has_seed)
        event->facts.rules.seed = randombytes_random();
    return store_create_tournament(store, event->config, event->facts.rules.seed, settings,
                                   &event->id, error) &&
           store_save_shard(store, event->id, event->shard, error) &&
           store_save_field(store, event->id, &event->facts, error);
}

static bool store_corrections(const Event *event, Store *store, Error *error) {
    for (int i = 0; i < event->revision.count; i++) {
        const Difference *change = &event->revision.differences[i];
        if (change->consequence == CHANGE_TO_ACCEPT &&
            !store_note_change(store, event->id,
                               (Setting){change->player, change->key, change->after},
                               change->before, "accepted with --accept-changes", error))
            return false;
    }
    return true;
}

static bool void_games(const Event *event, Store *store, Error *error) {
    for (int i = 0; i < event->voided.count; i++) {
        int entry = event->voided.items[i];
        bool is_out = event->facts.entries[entry].status == ENTRY_DISQUALIFIED;
        if (!store_void_games_of(store, event->id, entry, is_out ? "disqualified" : "replayed",
                                 error))
            return false;
    }
    return true;
}

/* The state is set too: more games reopen a tournament, and the last run may have been killed
 * between its last game and noting that it was the last. */
static bool store_resumed(const Event *event, Store *store, const Settings *settings,
                          Error *error) {
    const TournamentRules *rules = &event->facts.rules;
    TournamentState state = format_is_finished(&event->facts) ? STATE_FINISHED : STATE_PAUSED;
    return store_update_rules(store, event->id, event->config, rules->seed, error) &&
           store_save_field(store, event->id, &event->facts, error) &&
           testing_store_verdict(event, store, error) &&
           store_replace_settings(store, event->id, settings, error) &&
           store_corrections(event, store, error) && void_games(event, store, error) &&
           store_set_state(store, event->id, state, error);
}

bool contest_store(Event *event, Store *store, Error *error) {
    Settings settings = dossier_settings(event);
    bool stored = event->id ? store_resumed(event, store, &settings, error)
                            : store_new(event, store, &settings, error);
    settings_free(&settings);
    return stored;
}

bool contest_register(Event *event, Store *store, Error *error) {
    if (store_begin(store, error) && contest_store(event, store, error) &&
        store_commit(store, error))
        return true;
    store_rollback(store);
    return false;
}

void contest_replace_facts(Event *event, Tournament *facts, GameQueue *agenda) {
    Tournament old_facts = event->facts;
    GameQueue old_agenda = event->agenda;
    event->entrants = mem_resize(event->entrants, (size_t)facts->entry_count, sizeof(Entrant));
    for (int entry = old_facts.entry_count; entry < facts->entry_count; entry++)
        event->entrants[entry] = (Entrant){0};
    event->facts = *facts;
    event->facts.rules = old_facts.rules;
    event->agenda = *agenda;
    *facts = old_facts;
    *agenda = old_agenda;
}

static BookOpening opening_from_book(const Event *event, int round, int game) {
    const Config *config = event->config;
    BookPlan plan = {config->book_order, config->book_symmetries, event->facts.rules.seed};
    return config->book.count ? book_draw(&config->book, plan, round, game) : (BookOpening){0};
}

Assignment contest_assignment(const Event *event, int match, int game) {
    const Config *config = event->config;
    const Match *pairing = &event->facts.matches[match - 1];
    int pair = (game + 1) / 2;
    Assignment assignment = {
        .record = {.tournament = event->id,
                   .round = pairing->round,
                   .match = match,
                   .game = game,
                   .rules = config->game},
        .from_book = opening_from_book(event, pairing->round, game),
        .lot = random_for(event->facts.rules.seed, match, pair, "opening"),
    };
    for (Seat seat = SEAT_OPENER; seat <= SEAT_SECOND; seat++) {
        int entry = pairing->entries[match_side_at(game, seat)];
        assignment.record.entries[seat] = entry;
        assignment.engines[seat] = event->entrants[entry].engine;
        if (event->entrants[entry].config)
            assignment.record.rules.time[seat] = event->entrants[entry].config->time;
    }
    return assignment;
}
