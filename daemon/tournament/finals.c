#include "tournament/finals.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/format.h"
#include "config/finals.h"
#include "store/field.h"
#include "store/finals.h"
#include "store/names.h"
#include "store/tournaments.h"
#include "tournament/config_diff.h"
#include "tournament/tournament.h"

static Buffer names_of(const Tournament *facts, const Numbers *entries) {
    Buffer names = {0};
    for (int i = 0; i < entries->count; i++) {
        const char *name = qualifying_name(facts, entries, i);
        if (name)
            buffer_format(&names, "%s%s", i ? ", " : "", name);
    }
    return names;
}

static bool has_person(const Tournament *facts, const Numbers *entries) {
    for (int i = 0; i < entries->count; i++)
        if (!facts->entries[entries->items[i]].is_engine)
            return true;
    return false;
}

bool finals_choose(const StoredTournament *source, int places, Qualifying *chosen, Error *error) {
    const Tournament *facts = &source->facts;
    if (!format_is_finished(facts))
        return error_set(error, ERROR_REFUSED, "finals-await-end",
                         ARG_TEXT("tournament", source->name));
    *chosen = qualifying_of(facts, places);
    if (chosen->places < SIDES)
        return error_set(error, ERROR_REFUSED, "finals-lack-players");
    if (!has_person(facts, &chosen->level))
        return true;
    Buffer names = names_of(facts, &chosen->level);
    error_set(error, ERROR_REFUSED, "finals-await-play-off", ARG_TEXT("players", names.data),
              ARG_TEXT("tournament", source->name));
    buffer_free(&names);
    return false;
}

void finals_note_level(const Tournament *facts, const Qualifying *chosen, Sentences *notes) {
    for (int i = 0; i < chosen->level.count; i++)
        if (!numbers_contain(&chosen->entries, chosen->level.items[i]))
            sentences_add(notes, "level-with-qualifier",
                          ARG_TEXT("player", qualifying_name(facts, &chosen->level, i)));
}

bool finals_compare(Store *store, TournamentId finals, const Tournament *entered,
                    const Tournament *source, const Numbers *chosen, FinalsChange *change,
                    Error *error) {
    json_t *former = json_object();
    bool done = store_load_former_entries(store, finals, former, error);
    bool *stays = mem_new((size_t)entered->entry_count + 1, sizeof *stays);
    for (int i = 0; i < chosen->count; i++) {
        const char *name = source->entries[chosen->items[i]].name;
        int entry = tournament_find_entry(entered, name);
        if (entry != NO_ENTRY)
            stays[entry] = true;
        else if (!json_is_null(json_object_get(former, name)))
            numbers_add(&change->coming, chosen->items[i]);
    }
    for (int entry = 0; entry < entered->entry_count; entry++)
        if (!stays[entry] && entered->entries[entry].qualified_as)
            numbers_add(&change->going, entry);
    free(stays);
    json_decref(former);
    return done;
}

void finals_change_free(FinalsChange *change) {
    numbers_free(&change->coming);
    numbers_free(&change->going);
}

typedef struct {
    Store *store;
    StoredTournament source;
    Config *config; /* the source's, without its players */
    Qualifying chosen;
    Finals *finals;
    Sentences *notes;
} FinalsFollower;

/* Making them */

/* An earlier tournament may have their name, and then they take a number. */
static char *find_free_name(const FinalsFollower *self, Error *error) {
    char *wanted = finals_name(self->config), *name = mem_text(wanted);
    TournamentId holder = 0;
    bool done;
    for (int n = 2; (done = store_find_tournament(self->store, name, &holder, error)) && holder;
         n++) {
        free(name);
        name = mem_format("%s %d", wanted, n);
    }
    free(wanted);
    if (!done)
        free(name);
    return done ? name : NULL;
}

static bool has_same_book(const Config *a, const Config *b) {
    return a->book_path && b->book_path && strcmp(a->book_path, b->book_path) == 0;
}

/* Only a book of their own is read here. One that is inherited keeps its hash. */
static bool store_finals(FinalsFollower *self, Config *config, Error *error) {
    Store *store = self->store;
    TournamentId *id = &self->finals->id;
    bool keeps_book = has_same_book(config, self->config);
    if (!keeps_book && !config_load_book(config, error)) {
        error->kind = ERROR_REFUSED;
        return false;
    }
    const char *hash = settings_find(&self->source.settings, "", SETTING_BOOK_HASH);
    PlayState state = {STATE_WAITING, self->source.is_served,
                       !has_person(&self->source.facts, &self->chosen.entries)};
    EditOutcome outcome = {0};
    Edits enter = {1, &(Edit){.kind = EDIT_ENTER_QUALIFIERS}, .is_preview = false};
    bool done =
        tournament_create(store, config, (Shard){0}, NULL, id, error) &&
        (!keeps_book || store_set_setting(store, *id, "", SETTING_BOOK_HASH, hash, error)) &&
        store_set_lacks_file(store, *id, true, error) &&
        store_set_play_state(store, *id, state, error) &&
        store_set_finals(store, self->source.id, *id, error) &&
        tournament_apply(store, *id, &enter, &outcome, error);
    edit_outcome_free(&outcome);
    return done;
}

static void note_made(const FinalsFollower *self, const char *name) {
    const Tournament *facts = &self->source.facts;
    const Qualifying *chosen = &self->chosen;
    Buffer names = names_of(facts, &chosen->entries);
    sentences_add(self->notes, has_person(facts, &chosen->entries) ? "finals-wait" : "finals-made",
                  ARG_TEXT("tournament", name), ARG_TEXT("players", names.data));
    buffer_free(&names);
    if (chosen->places < finals_places(self->config))
        sentences_add(self->notes, "finals-are-smaller", ARG_NUMBER("found", chosen->places),
                      ARG_NUMBER("wanted", finals_places(self->config)));
    finals_note_level(facts, chosen, self->notes);
}

static bool make(Store *store, void *content, Error *error) {
    (void)store;
    FinalsFollower *self = content;
    if (!finals_choose(&self->source, finals_places(self->config), &self->chosen, error))
        return false;
    char *name = find_free_name(self, error);
    Config *config = name ? finals_config(self->config, name, error) : NULL;
    bool done = config && store_finals(self, config, error);
    if (done)
        note_made(self, name);
    config_free(config);
    free(name);
    return done;
}

static bool make_or_say_why(FinalsFollower *self, Error *error) {
    Error refusal = {0};
    if (!store_attempt(self->store, make, self, &refusal, error))
        return false;
    if (!refusal.kind) {
        self->finals->state = FINALS_MADE;
        return true;
    }
    bool is_tie = has_person(&self->source.facts, &self->chosen.level);
    *self->finals = (Finals){.state = is_tie ? FINALS_AWAIT_PLAY_OFF : FINALS_NEVER};
    sentences_add(self->notes, "finals-not-made", ARG_SENTENCE("cause", &refusal.sentence));
    return true;
}

/* Once they are there */

static bool note_difference(FinalsFollower *self, const StoredTournament *made, Error *error) {
    FinalsChange change = {0};
    bool done = finals_compare(self->store, made->id, &made->facts, &self->source.facts,
                               &self->chosen.entries, &change, error);
    bool follows = self->source.stages.made_finals && !made->facts.match_count;
    Buffer coming = names_of(&self->source.facts, &change.coming);
    Buffer going = names_of(&made->facts, &change.going);
    if (coming.length)
        sentences_add(self->notes, follows ? "finals-gain" : "finals-lack",
                      ARG_TEXT("tournament", made->name), ARG_TEXT("players", coming.data));
    if (going.length)
        sentences_add(self->notes, follows ? "finals-lose" : "finals-keep",
                      ARG_TEXT("tournament", made->name), ARG_TEXT("players", going.data));
    buffer_free(&coming);
    buffer_free(&going);
    finals_change_free(&change);
    return done;
}

static bool review(FinalsFollower *self, Error *error) {
    StoredTournament made;
    if (!store_load_tournament(self->store, self->source.stages.finals_id, &made, error))
        return false;
    int places = finals_places(self->config);
    Error doubt;
    bool done = true;
    if (finals_choose(&self->source, places ? places : made.facts.rules.qualifiers, &self->chosen,
                      &doubt))
        done = note_difference(self, &made, error);
    else if (self->source.stages.made_finals)
        sentences_add(self->notes, made.facts.match_count ? "finals-go-on" : "finals-cannot-start",
                      ARG_TEXT("tournament", made.name), ARG_SENTENCE("cause", &doubt.sentence));
    stored_tournament_free(&made);
    return done;
}

static bool follow(FinalsFollower *self, Error *error) {
    StoredTournament *source = &self->source;
    const Stages *stages = &self->source.stages;
    Shard shard;
    if (!store_load_shard(self->store, source->id, &shard, error))
        return false;
    if (shard.number || (stages->made_finals && !stages->finals_id)) {
        self->finals->state = FINALS_NEVER;
        return true;
    }
    bool is_open = false;
    if (!stages->finals_id && !store_has_unplayed_match(self->store, source->id, &is_open, error))
        return false;
    if (is_open)
        return true;
    if (!store_load_field(self->store, source->id, &source->facts, error))
        return false;
    if (stages->made_finals)
        *self->finals = (Finals){FINALS_MADE, stages->finals_id};
    if (stages->made_finals || !finals_places(self->config))
        return review(self, error);
    return !format_is_finished(&source->facts) || make_or_say_why(self, error);
}

bool finals_follow(Store *store, TournamentId id, Finals *finals, Sentences *notes, Error *error) {
    FinalsFollower self = {.store = store, .finals = finals, .notes = notes};
    *finals = (Finals){0};
    if (!store_load_rules(store, id, &self.source, error))
        return false;
    const char *folder = self.source.folder ? self.source.folder : "/";
    bool done = true;
    if (self.source.stages.finals_id || settings_finals_places(&self.source.settings))
        done = (self.config = settings_to_config(&self.source.settings, folder, error)) &&
               follow(&self, error);
    qualifying_free(&self.chosen);
    config_free(self.config);
    stored_tournament_free(&self.source);
    return done;
}
