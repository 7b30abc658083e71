/* Going on with a tournament that the database already holds. */
#include <inttypes.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/attendance.h"
#include "arbiter/tournament/format.h"
#include "play/dossier.h"
#include "play/lineup.h"
#include "play/sharding.h"
#include "play/testing.h"

/* One match's stored games, gone through again under the rules of the file. */
typedef struct {
    GameQueue *agenda;
    Match match;
    int first_extra; /* the first game that those rules might never have come to, or 0 */
} Recount;

static void recount_game(void *context, int game, Result result, int black_side) {
    Recount *recount = context;
    Match *match = &recount->match;
    if (!recount->first_extra && !match_comes_to(match, game))
        recount->first_extra = game;
    score_add(&match->score, result, black_side);
    game_queue_mark_played(recount->agenda, match->number, game);
}

static void object_to_length(Event *event, const Match *match, int game) {
    const MatchRules *rules = &match->rules;
    revision_add_obstacle(&event->revision,
                          mem_format("match %d already has a game %d, which overshoots %s = %d",
                                     match->number, game, rules->games ? "games" : "best_of",
                                     rules->games ? rules->games : rules->best_of));
}

static bool same_length(const MatchRules *a, const MatchRules *b) {
    return a->best_of == b->best_of && a->games == b->games;
}

/* A match with a length of its own, such as a final, keeps it. Returns whether anything changed. */
static bool revise_match(MatchRules *match, const MatchRules *before, const MatchRules *now) {
    MatchRules was = *match;
    if (same_length(match, before)) {
        match->best_of = now->best_of;
        match->games = now->games;
    }
    if (match->draws == before->draws)
        match->draws = now->draws;
    return !same_length(match, &was) || match->draws != was.draws;
}

/* The games of a match that is over, and stays as it was, need not be read. */
static bool take_up_match(Event *event, Store *store, const Match *match, bool is_revised,
                          Error *error) {
    if (score_games(&match->score) == 0 || (match_is_over(match) && !is_revised))
        return true;
    Recount recount = {.agenda = &event->agenda, .match = *match};
    recount.match.score = (Score){0};
    if (!store_each_result(store, event->id, match->number, recount_game, &recount, error))
        return false;
    if (is_revised && recount.first_extra)
        object_to_length(event, match, recount.first_extra);
    return true;
}

/* A file without a seed goes on with the stored one, however that was chosen. */
static void take_up_seed(Event *event) {
    uint64_t *seed = &event->facts.rules.seed;
    if (!event->config->has_seed || event->config->rules.seed == *seed)
        return;
    char *before = mem_format("%" PRIu64, *seed);
    *seed = event->config->rules.seed;
    char *after = mem_format("%" PRIu64, *seed);
    revision_add(&event->revision, "", "seed", before, after, CHANGE_TO_ACCEPT);
    free(before);
    free(after);
}

static bool take_up_rules(Event *event, Store *store, Error *error) {
    TournamentRules *rules = &event->facts.rules, stored = *rules;
    *rules = event->config->rules;
    rules->format = stored.format;
    rules->seed = stored.seed;
    take_up_seed(event);
    testing_reconsider(event, &stored.sprt);
    /* A round from whose results the next was paired must stay as it was played. */
    int first_open =
        format_traits(rules->format)->depends_on_results ? tournament_last_round(&event->facts) : 1;
    for (int i = 0; i < event->facts.match_count; i++) {
        Match *match = &event->facts.matches[i];
        bool is_revised =
            match->round >= first_open && revise_match(&match->rules, &stored.match, &rules->match);
        attendance_enforce(&event->facts, match);
        if (!take_up_match(event, store, match, is_revised, error))
            return false;
    }
    return true;
}

/* Once a player's games are void, none is left for a change to that player to sit badly with. */
static void excuse_voided(Event *event) {
    for (int i = 0; event->voided.count && i < event->revision.count; i++) {
        Difference *change = &event->revision.differences[i];
        if (numbers_contain(&event->voided, tournament_find_entry(&event->facts, change->player)))
            change->consequence = CHANGE_HARMLESS;
    }
}

static bool take_up(Event *event, Store *store, StoredTournament *stored,
                    const char *const *replays, Error *error) {
    tournament_free(&event->facts);
    event->facts = stored->facts;
    stored->facts = (Tournament){0};
    lineup_match(event, &stored->settings);
    for (; replays && *replays; replays++)
        if (!lineup_replay(event, *replays, error))
            return false;
    dossier_recall(event, &stored->settings);
    if (!take_up_rules(event, store, error) || !testing_take_up(event, store, error) ||
        !sharding_take_share(event, error))
        return false;
    /* With no game left to play, it does not matter what has become of the engines. */
    if (!format_is_finished(&event->facts) && !dossier_identify_engines(event, error))
        return false;
    Settings now = dossier_settings(event);
    revision_compare(&event->revision, &stored->settings, &now);
    settings_free(&now);
    excuse_voided(event);
    sharding_guard_schedule(event);
    return true;
}

bool contest_resume(Event *event, Store *store, ResumeOrders orders, Error *error) {
    StoredTournament stored;
    if (!store_find_tournament(store, event->config->name, &event->id, error))
        return false;
    if (!event->id)
        return sharding_take_share(event, error) && dossier_identify_engines(event, error);
    if (!sharding_check_stored(event, store, error) ||
        !store_load_tournament(store, event->id, &stored, error))
        return false;
    bool taken_up = take_up(event, store, &stored, orders.replays, error);
    stored_tournament_free(&stored);
    return taken_up &&
           revision_judge(&event->revision, event->config, orders.accepts_changes, error);
}
