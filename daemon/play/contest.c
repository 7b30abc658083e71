#include "play/contest.h"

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

Contest *contest_new(Config *config) {
    Contest *contest = mem_new(1, sizeof *contest);
    contest->config = config;
    contest->series.rules = config->rules.sprt;
    contest->facts = field_of(config);
    contest->contestants = mem_new((size_t)config->player_count, sizeof *contest->contestants);
    for (int i = 0; i < config->player_count; i++)
        contest->contestants[i].config = &config->players[i];
    return contest;
}

void contest_free(Contest *contest) {
    for (int i = 0; i < contest->facts.entry_count; i++)
        engine_free(contest->contestants[i].engine);
    free(contest->contestants);
    numbers_free(&contest->voided);
    revision_free(&contest->revision);
    series_free(&contest->series);
    agenda_free(&contest->agenda);
    tournament_free(&contest->facts);
    config_free(contest->config);
    free(contest);
}

static bool store_new(Contest *contest, Store *store, const Settings *settings, Error *error) {
    /* Small enough to retype, and to survive a reader that keeps numbers as doubles. */
    if (!contest->config->has_seed)
        contest->facts.rules.seed = randombytes_random();
    return store_create_tournament(store, contest->config, contest->facts.rules.seed, settings,
                                   &contest->id, error) &&
           store_save_shard(store, contest->id, contest->shard, error) &&
           store_save_field(store, contest->id, &contest->facts, error);
}

static bool store_corrections(const Contest *contest, Store *store, Error *error) {
    for (int i = 0; i < contest->revision.count; i++) {
        const Difference *change = &contest->revision.differences[i];
        if (change->consequence == CHANGE_TO_ACCEPT &&
            !store_note_change(store, contest->id,
                               (Setting){change->player, change->key, change->after},
                               change->before, "accepted with --accept-changes", error))
            return false;
    }
    return true;
}

static bool void_games(const Contest *contest, Store *store, Error *error) {
    for (int i = 0; i < contest->voided.count; i++) {
        int entry = contest->voided.items[i];
        bool is_out = contest->facts.entries[entry].status == ENTRY_DISQUALIFIED;
        if (!store_void_games_of(store, contest->id, entry, is_out ? "disqualified" : "replayed",
                                 error))
            return false;
    }
    return true;
}

/* The state is set too: more games reopen a tournament, and the last run may have been killed
 * between its last game and noting that it was the last. */
static bool store_resumed(const Contest *contest, Store *store, const Settings *settings,
                          Error *error) {
    const TournamentRules *rules = &contest->facts.rules;
    TournamentState state = format_is_finished(&contest->facts) ? STATE_FINISHED : STATE_PAUSED;
    return store_update_rules(store, contest->id, contest->config, rules->seed, error) &&
           store_save_field(store, contest->id, &contest->facts, error) &&
           testing_store_verdict(contest, store, error) &&
           store_replace_settings(store, contest->id, settings, error) &&
           store_corrections(contest, store, error) && void_games(contest, store, error) &&
           store_set_state(store, contest->id, state, error);
}

bool contest_store(Contest *contest, Store *store, Error *error) {
    Settings settings = dossier_settings(contest);
    bool stored = contest->id ? store_resumed(contest, store, &settings, error)
                              : store_new(contest, store, &settings, error);
    settings_free(&settings);
    return stored;
}

bool contest_register(Contest *contest, Store *store, Error *error) {
    if (store_begin(store, error) && contest_store(contest, store, error) &&
        store_commit(store, error))
        return true;
    store_rollback(store);
    return false;
}

void contest_replace_facts(Contest *contest, Tournament *facts, Agenda *agenda) {
    Tournament old_facts = contest->facts;
    Agenda old_agenda = contest->agenda;
    contest->contestants =
        mem_resize(contest->contestants, (size_t)facts->entry_count, sizeof(Contestant));
    for (int entry = old_facts.entry_count; entry < facts->entry_count; entry++)
        contest->contestants[entry] = (Contestant){0};
    contest->facts = *facts;
    contest->facts.rules = old_facts.rules;
    contest->agenda = *agenda;
    *facts = old_facts;
    *agenda = old_agenda;
}

static BookOpening opening_from_book(const Contest *contest, int round, int game) {
    const Config *config = contest->config;
    BookPlan plan = {config->book_order, config->book_symmetries, contest->facts.rules.seed};
    return config->book.count ? book_draw(&config->book, plan, round, game) : (BookOpening){0};
}

Assignment contest_assignment(const Contest *contest, int match, int game) {
    const Config *config = contest->config;
    const Match *pairing = &contest->facts.matches[match - 1];
    int pair = (game + 1) / 2;
    Assignment assignment = {
        .record = {.tournament = contest->id,
                   .round = pairing->round,
                   .match = match,
                   .game = game,
                   .rules = config->game},
        .from_book = opening_from_book(contest, pairing->round, game),
        .lot = random_for(contest->facts.rules.seed, match, pair, "opening"),
    };
    for (Seat seat = SEAT_OPENER; seat <= SEAT_SECOND; seat++) {
        int entry = pairing->entries[match_side_at(game, seat)];
        assignment.record.entries[seat] = entry;
        assignment.contestants[seat] = contest->contestants[entry];
        if (contest->contestants[entry].config)
            assignment.record.rules.time[seat] = contest->contestants[entry].config->time;
    }
    return assignment;
}
