/* Going on with a tournament that the database already holds. */
#include <string.h>

#include "play/contest.h"

typedef struct {
    Agenda *agenda;
    int match;
} Marker;

static void mark_game(void *context, int game, Result result, int black_side) {
    (void)result, (void)black_side;
    const Marker *marker = context;
    agenda_mark_played(marker->agenda, marker->match, game);
}

/* Only an unfinished match needs to know which of its games have been played. */
static bool mark_played_games(Contest *contest, Store *store, Error *error) {
    for (int i = 0; i < contest->facts.match_count; i++) {
        const Match *match = &contest->facts.matches[i];
        Marker marker = {&contest->agenda, match->number};
        if (score_games(&match->score) > 0 && !match_is_over(match) &&
            !store_each_result(store, contest->id, match->number, mark_game, &marker, error))
            return false;
    }
    return true;
}

static bool check_unchanged(const Config *config, const StoredTournament *stored, Error *error) {
    Settings now = settings_of(config);
    bool same = true;
    for (int i = 0; same && i < now.count; i++) {
        const Setting *setting = &now.items[i];
        const char *before = settings_find(&stored->settings, setting->player, setting->key);
        same = strcmp(setting->key, "concurrency") == 0 ||
               (before && strcmp(before, setting->value) == 0) ||
               error_input(error,
                           "%s: %s has changed since \"%s\" began; --set name=NEW plays it afresh",
                           config->path, setting->key, config->name);
    }
    settings_free(&now);
    return same;
}

bool contest_resume(Contest *contest, Store *store, Error *error) {
    StoredTournament stored;
    if (!store_find_tournament(store, contest->config->name, &contest->id, error))
        return false;
    if (!contest->id)
        return true;
    if (!store_load_tournament(store, contest->id, &stored, error))
        return false;
    bool unchanged = check_unchanged(contest->config, &stored, error);
    if (unchanged) {
        tournament_free(&contest->facts);
        contest->facts = stored.facts;
        stored.facts = (Tournament){0};
    }
    stored_tournament_free(&stored);
    return unchanged && mark_played_games(contest, store, error);
}
