/* Edits between a tournament and its finals: a play-off in the one, and the qualifiers' entries in
 * the other. */
#include "tournament/finals.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/format.h"
#include "config/finals.h"
#include "register/register.h"
#include "store/finals.h"
#include "store/names.h"
#include "store/undo.h"
#include "tournament/config_diff.h"
#include "tournament/edit/teams/teams.h"

/* The play-off */

static bool add_to_order(const Tournament *whole, int entry, const char *name, Numbers *order,
                         Error *error) {
    if (numbers_contain(order, entry))
        return error_set(error, ERROR_INPUT, "play-off-names-twice", ARG_TEXT("player", name));
    numbers_add(order, entry);
    bool has_more = !format_is_all_paired(whole);
    for (int i = 0; i < whole->match_count; i++)
        has_more |= !match_is_over(&whole->matches[i]) &&
                    match_side_of(&whole->matches[i], entry) != NO_SIDE;
    return !has_more ||
           error_set(error, ERROR_REFUSED, "play-off-too-early", ARG_TEXT("player", name));
}

/* In a team event it is a team's name, and gives its first player. */
static int find_named(Editor *editor, const Tournament *whole, const char *name, Error *error) {
    if (!whole->rules.boards) {
        const Entry *entry = editor_find_entry(editor, name, error);
        return entry ? editor_index_of(editor, entry) : NO_ENTRY;
    }
    TeamEvent event = {.teams = teams_of(whole)};
    int team, first = NO_ENTRY;
    if (teams_find(&event, name, &team, error))
        first = event.teams.members[team].items[0];
    teams_free(&event.teams);
    return first;
}

static bool read_order(Editor *editor, const Tournament *whole, const json_t *names, Numbers *order,
                       Buffer *said, Error *error) {
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        int entry = find_named(editor, whole, name, error);
        if (entry == NO_ENTRY || !add_to_order(whole, entry, name, order, error))
            return false;
        buffer_format(said, "%s%s", i ? ", " : "", name);
    }
    return order->count ||
           error_set(error, ERROR_INPUT, "missing-parameter", ARG_TEXT("command", "play-off"),
                     ARG_TEXT("parameter", "players"));
}

static bool save_ranks(Editor *editor, const Tournament *whole, const Numbers *changed,
                       Error *error) {
    for (int i = 0; i < changed->count; i++) {
        Entry *entry = editor_entry(editor, changed->items[i], error);
        if (!entry)
            return false;
        entry->play_off_rank = whole->entries[changed->items[i]].play_off_rank;
        entry->play_off_group_rank = whole->entries[changed->items[i]].play_off_group_rank;
        if (!editor_save_entry(editor, entry, error))
            return false;
    }
    return true;
}

bool edit_play_off(Editor *editor, const Edit *edit, Error *error) {
    Tournament whole = {0};
    Numbers order = {0}, changed = {0};
    Buffer names = {0};
    bool done =
        editor_whole(editor, &whole, error) &&
        read_order(editor, &whole, edit->ranked, &order, &names, error) &&
        play_off_order(&whole, &order, &changed, error) &&
        save_ranks(editor, &whole, &changed, error) &&
        editor_record(editor, (Correction){.field = "play-off", .new_value = names.data}, error);
    if (done)
        editor_say(editor, "play-off-recorded", ARG_TEXT("players", names.data));
    buffer_free(&names);
    numbers_free(&order);
    numbers_free(&changed);
    tournament_free(&whole);
    return done;
}

/* finals_follow() comes after each edit, and makes them. */
bool edit_make_finals(Editor *editor, const Edit *edit, Error *error) {
    (void)edit;
    StoredTournament source;
    if (!store_load_tournament(editor->store, editor->id, &source, error))
        return false;
    int places = settings_finals_places(&source.settings);
    const Stages stages = source.stages;
    Qualifying chosen = {0};
    bool done =
        (places || error_set(error, ERROR_REFUSED, "finals-need-qualifiers")) &&
        (!stages.made_finals || !stages.finals ||
         error_set(error, ERROR_REFUSED, "finals-exist", ARG_TEXT("tournament", stages.finals))) &&
        finals_choose(&source, places, &chosen, error) &&
        store_set_finals(editor->store, editor->id, 0, error);
    editor_say(editor, "finals-asked-for", ARG_TEXT("tournament", source.name));
    qualifying_free(&chosen);
    stored_tournament_free(&source);
    return done;
}

/* The qualifiers' entries */

typedef struct {
    Editor *editor;
    StoredTournament source;
    Qualifying chosen;
} QualifierEntries;

/* A team goes whole. */
static bool take_out(Editor *editor, const Entry *entry, Error *error) {
    Edit removal = {EDIT_REMOVE, .player = entry->name,
                    .team = editor->facts.rules.boards ? entry->club : NULL};
    return edit_remove(editor, &removal, error) &&
           store_forget_former_entry(editor->store, editor->id, entry->name, error);
}

static bool enter(const QualifierEntries *self, const Entry *was, bool with_clocks, Error *error) {
    Editor *editor = self->editor;
    Entry *entry = editor_add_entry(editor, was->name);
    entry->club = mem_text(was->club);
    entry->rating = was->rating;
    entry->is_engine = was->is_engine;
    entry->status = was->status; /* a team may bring a player who has left */
    for (int kind = 0; kind < DETAIL_KINDS; kind++)
        entry->details[kind] = mem_text(was->details[kind]);
    int index = editor_index_of(editor, entry);
    const char *build =
        was->is_engine ? settings_find(&self->source.settings, was->name, SETTING_FILE_HASH) : NULL;
    editor_say(editor, "player-entered", ARG_TEXT("player", was->name));
    return editor_save_entry(editor, entry, error) &&
           store_carry_entry(editor->store, editor->id, index, with_clocks, error) &&
           (!build || register_set_version(editor->store, editor->id, index, build, error));
}

static bool change_entries(const QualifierEntries *self, const Tournament *entered,
                           const FinalsChange *change, Error *error) {
    Editor *editor = self->editor;
    if (!change->going.count && !change->coming.count)
        return true;
    Config *source = settings_to_config(&self->source.settings, "/", error);
    bool done = source != NULL;
    for (int i = 0; done && i < change->going.count; i++)
        done = take_out(editor, &entered->entries[change->going.items[i]], error);
    for (int i = 0; done && i < change->coming.count; i++)
        done = enter(self, &self->source.facts.entries[change->coming.items[i]],
                     !finals_set_clocks(source), error);
    config_free(source);
    editor->outcome->needs_loading = editor->outcome->changes_engines = true;
    return done && store_forget_undo_steps(editor->store, editor->id, error);
}

static bool give_seed(const QualifierEntries *self, int place, Error *error) {
    Editor *editor = self->editor;
    const Qualifying *chosen = &self->chosen;
    Entry *entry = editor_find_entry(
        editor, self->source.facts.entries[chosen->entries.items[place]].name, error);
    if (!entry)
        return error->kind == ERROR_NOT_FOUND; /* the organiser has removed him */
    if (entry->qualified_as == place + 1 && entry->from_group == chosen->groups.items[place])
        return true;
    entry->qualified_as = place + 1;
    entry->from_group = chosen->groups.items[place];
    return editor_save_entry(editor, entry, error);
}

static bool enter_chosen(const QualifierEntries *self, Error *error) {
    Editor *editor = self->editor;
    Tournament entered = {0};
    FinalsChange change = {0};
    bool done = editor_whole(editor, &entered, error) &&
                finals_compare(editor->store, editor->id, &entered, &self->source.facts,
                               &self->chosen.entries, &change, error) &&
                change_entries(self, &entered, &change, error);
    for (int place = 0; done && place < self->chosen.entries.count; place++)
        done = give_seed(self, place, error);
    finals_change_free(&change);
    tournament_free(&entered);
    return done;
}

/* A change of `finals.qualifiers` holds for them until they start. */
static bool follow_places(Editor *editor, int places, Error *error) {
    if (places == editor->facts.rules.qualifiers)
        return true;
    char *value = mem_format("%d", places);
    bool done = store_set_setting(editor->store, editor->id, "", "qualifiers", value, error);
    free(value);
    editor->outcome->needs_loading = true;
    return done;
}

static bool enter_from(Editor *editor, TournamentId qualifier, bool may_refuse, Error *error) {
    QualifierEntries self = {.editor = editor};
    if (!store_load_tournament(editor->store, qualifier, &self.source, error))
        return false;
    int places = settings_finals_places(&self.source.settings);
    places = places ? places : editor->facts.rules.qualifiers;
    bool done = finals_choose(&self.source, places, &self.chosen, error)
                    ? follow_places(editor, places, error) && enter_chosen(&self, error)
                    : !may_refuse;
    qualifying_free(&self.chosen);
    stored_tournament_free(&self.source);
    return done;
}

bool edit_enter_qualifiers(Editor *editor, const Edit *edit, Error *error) {
    Stages stages;
    bool done =
        store_load_stages(editor->store, editor->id, &stages, error) &&
        (!stages.follows_qualifier || editor->match_count || editor->facts.is_ended ||
         enter_from(editor, stages.qualifier_id, edit->kind == EDIT_CONFIRM_QUALIFIERS, error));
    stages_free(&stages);
    return done;
}
