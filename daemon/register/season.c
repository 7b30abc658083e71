#include "register/season.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "arbiter/tournament/standings.h"
#include "base/text.h"
#include "config/spelling.h"

typedef struct {
    TournamentId id;
    int event; /* its index, which may be past the end if the event is unfinished */
    int stage;
    Numbers players; /* by entry: the index among the season's, plus 1 */
} StageTournament;

typedef struct {
    Season *season;
    int stage_count;
    StageTournament *stages;
    TournamentId open_event; /* the last that was found unfinished */
    int entry_count;
    SeasonEntry *entries;
} Loader;

static void drop_last_event(Loader *loader) {
    Season *season = loader->season;
    SeasonEvent *last = &season->events[--season->event_count];
    free(last->name);
    free(last->date);
    while (loader->stage_count &&
           loader->stages[loader->stage_count - 1].event == season->event_count)
        loader->stage_count--;
}

/* An event is placed by its finals, so it does not count until they too have ended. */
static void add_stage(void *context, const SeasonStage *stage) {
    Loader *loader = context;
    Season *season = loader->season;
    if (stage->event == loader->open_event)
        return;
    if (!stage->is_finished) {
        loader->open_event = stage->event;
        texts_add(&season->unfinished, mem_text(stage->name));
        if (stage->depth)
            drop_last_event(loader);
        return;
    }
    if (!stage->depth) {
        season->events = mem_append(season->events, season->event_count, sizeof(SeasonEvent));
        season->events[season->event_count++] =
            (SeasonEvent){stage->id, mem_text(stage->name), mem_text(stage->date), 0};
    }
    loader->stages = mem_append(loader->stages, loader->stage_count, sizeof(StageTournament));
    loader->stages[loader->stage_count] = (StageTournament){
        .id = stage->id, .event = season->event_count - 1, .stage = loader->stage_count};
    loader->stage_count++;
}

static int by_id(const void *left, const void *right) {
    TournamentId a = ((const StageTournament *)left)->id, b = ((const StageTournament *)right)->id;
    return (a > b) - (a < b);
}

static void add_entrant(void *context, const SeasonEntrant *entrant) {
    Loader *loader = context;
    Season *season = loader->season;
    StageTournament *stage = bsearch(&(StageTournament){.id = entrant->tournament}, loader->stages,
                                     (size_t)loader->stage_count, sizeof(StageTournament), by_id);
    if (!stage)
        return;
    if (!season->player_count || season->players[season->player_count - 1].id != entrant->player) {
        season->players = mem_append(season->players, season->player_count, sizeof(SeasonPlayer));
        season->players[season->player_count++] =
            (SeasonPlayer){entrant->player, mem_text(entrant->name), mem_text(entrant->club)};
    }
    while (stage->players.count <= entrant->entry)
        numbers_add(&stage->players, 0);
    stage->players.items[entrant->entry] = season->player_count;
}

/* One who is not in the register keeps his place, under a number past those who are. */
static int player_at(Loader *loader, const StageTournament *stage, int entry) {
    int number = entry < stage->players.count ? stage->players.items[entry] : 0;
    return number ? number - 1 : loader->season->player_count + loader->season->nameless++;
}

/* Whoever was entered and never paired has not been there. */
static bool add_standings(Loader *loader, Store *store, const StageTournament *stage,
                          Error *error) {
    StoredTournament stored;
    if (!store_load_tournament(store, stage->id, &stored, error))
        return false;
    Standing *rows = standings_compute(&stored.facts);
    for (const Standing *row = rows; row < rows + stored.facts.entry_count; row++) {
        const Entry *entry = &stored.facts.entries[row->entry];
        if (!entry->is_paired)
            continue;
        loader->entries = mem_append(loader->entries, loader->entry_count, sizeof(SeasonEntry));
        loader->entries[loader->entry_count++] =
            (SeasonEntry){.player = player_at(loader, stage, row->entry),
                          .event = stage->event,
                          .stage = stage->stage,
                          .rank = row->rank,
                          .points = row->points,
                          .stake = row->stake,
                          .is_disqualified = entry->status == ENTRY_DISQUALIFIED};
    }
    free(rows);
    stored_tournament_free(&stored);
    return true;
}

/* Counts each event's players, and takes out the rows of those who are not in the register. */
static void tidy_table(Season *season) {
    SeasonTable *table = &season->table;
    int kept = 0;
    for (int i = 0; i < table->row_count; i++) {
        SeasonRow row = table->rows[i];
        for (int result = 0; result < row.events; result++)
            season->events[row.results[result].event].players++;
        if (row.player >= season->player_count)
            continue;
        const SeasonRow *above = kept ? &table->rows[kept - 1] : NULL;
        row.rank = above && above->points == row.points ? above->rank : kept + 1;
        table->rows[kept++] = row;
    }
    table->row_count = kept;
}

static bool load_table(Store *store, Season *season, Error *error) {
    Loader loader = {.season = season};
    bool done = store_each_season_stage(store, season->name, add_stage, &loader, error);
    if (done && loader.stage_count) {
        qsort(loader.stages, (size_t)loader.stage_count, sizeof(StageTournament), by_id);
        done = store_each_season_entrant(store, season->name, add_entrant, &loader, error);
    }
    for (int i = 0; i < loader.stage_count; i++) {
        done = done && add_standings(&loader, store, &loader.stages[i], error);
        numbers_free(&loader.stages[i].players);
    }
    if (done) {
        season->table = season_table_compute(&season->scoring, loader.entries, loader.entry_count);
        tidy_table(season);
    }
    free(loader.stages);
    free(loader.entries);
    return done;
}

static bool refuse_name(Store *store, const char *name, Error *error) {
    char **names = NULL;
    if (store_list_seasons(store, &names, error)) {
        Sentence known = names ? spelling_alternatives((const char *const *)names) : (Sentence){0};
        error_set(error, ERROR_INPUT, names ? "season-unknown" : "season-none",
                  ARG_EXCERPT("season", name), ARG_SENTENCE("seasons", &known));
    }
    texts_free(names);
    return false;
}

bool season_load(Store *store, const char *name, Season *season, Error *error) {
    char *composed = text_compose(name);
    *season = (Season){.name = composed ? composed : mem_text("")};
    return store_load_season_scoring(store, season->name, &season->scoring, error) &&
           load_table(store, season, error) &&
           (season->event_count || season->unfinished || season->scoring.best ||
            season->scoring.bonus_count || refuse_name(store, season->name, error));
}

void season_free(Season *season) {
    for (int i = 0; i < season->event_count; i++) {
        free(season->events[i].name);
        free(season->events[i].date);
    }
    for (int i = 0; i < season->player_count; i++) {
        free(season->players[i].name);
        free(season->players[i].club);
    }
    free(season->name);
    free(season->events);
    free(season->players);
    texts_free(season->unfinished);
    season_table_free(&season->table);
}
