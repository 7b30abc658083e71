#include "tournament/edit/settings/players.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"
#include "arbiter/support/texts.h"
#include "arbiter/tournament/attendance.h"
#include "arbiter/tournament/format.h"
#include "config/field.h"
#include "config/option/name_list.h"
#include "config/spelling.h"
#include "register/register.h"
#include "store/names.h"

/* A file goes on naming the players whom a command has renamed or removed */

/* If the file lists the new name too, the old one is somebody else's now. */
static bool is_still_meant(const SettingIndex *file, const json_t *new_names, const char *name) {
    const char *new_name = json_string_value(json_object_get(new_names, name));
    return setting_index_find(file, name, SETTING_KIND) &&
           (!new_name || !setting_index_find(file, new_name, SETTING_KIND) ||
            json_object_get(new_names, new_name));
}

static bool forget_unused(Editor *editor, const Settings *rows, json_t *new_names, Error *error) {
    SettingIndex file = setting_index_of(rows);
    bool done = true;
    for (size_t before = 0; done && before != json_object_size(new_names);) {
        before = json_object_size(new_names);
        const char *name;
        json_t *new_name;
        void *next;
        json_object_foreach_safe(new_names, next, name, new_name) {
            if (is_still_meant(&file, new_names, name))
                continue;
            done = done && store_forget_former_entry(editor->store, editor->id, name, error);
            json_object_del(new_names, name);
        }
    }
    setting_index_free(&file);
    return done;
}

static void add_row(Settings *rows, const Setting *row, const json_t *new_names) {
    const json_t *new_name = json_object_get(new_names, row->player);
    char *list = strcmp(row->key, "avoid") == 0 ? name_list_replace(row->value, new_names) : NULL;
    if (!json_is_null(new_name))
        settings_add(rows, new_name ? json_string_value(new_name) : row->player, row->key,
                     list ? list : row->value);
    free(list);
}

bool player_settings_translate(Editor *editor, const Proposal *file, Proposal *meant,
                               Error *error) {
    json_t *new_names = json_object();
    bool done =
        store_load_former_entries(editor->store, editor->id, new_names, error) &&
        (!json_object_size(new_names) || forget_unused(editor, &file->rows, new_names, error));
    if (done && json_object_size(new_names)) {
        for (int i = 0; i < file->rows.count; i++)
            add_row(&meant->rows, &file->rows.items[i], new_names);
        done = (meant->config = settings_to_config(&meant->rows, file->config->folder, error));
    }
    json_decref(new_names);
    return done;
}

/* Who is listed */

static bool is_newly_listed(const SettingChange *change) {
    return !change->before && change->after && strcmp(change->key, SETTING_KIND) == 0;
}

static bool lists_engine(const SettingChange *change) {
    return strcmp(change->after, section_names[SECTION_ENGINE]) == 0;
}

static void check_none_is_gone(const Settings *last_read, const Settings *proposed,
                               Sentences *obstacles) {
    SettingIndex rows = setting_index_of(proposed);
    for (int i = 0; i < last_read->count; i++) {
        const Setting *row = &last_read->items[i];
        if (strcmp(row->key, SETTING_KIND) == 0 &&
            !setting_index_find(&rows, row->player, row->key))
            sentences_add(obstacles, "player-removed", ARG_TEXT("player", row->player));
    }
    setting_index_free(&rows);
}

/* In a single match the order says who opens which game. */
static bool check_order(Editor *editor, const Config *config, Sentences *obstacles, Error *error) {
    if (!format_traits(editor->facts.rules.format)->is_one_match || config->player_count != SIDES ||
        editor->facts.entry_count != SIDES)
        return true;
    const Entry *first = editor_entry(editor, 0, error);
    const Entry *second = first ? editor_entry(editor, 1, error) : NULL;
    if (second && strcmp(first->name, config->players[1].name) == 0 &&
        strcmp(second->name, config->players[0].name) == 0)
        sentences_add(obstacles, "players-reordered", ARG_TEXT("first", first->name),
                      ARG_TEXT("second", second->name));
    return second != NULL;
}

static const char *find_alike(const Tournament *whole, const char *name) {
    for (int i = 0; i < whole->entry_count; i++)
        if (spelling_is_same_name(whole->entries[i].name, name))
            return whole->entries[i].name;
    return NULL;
}

/* The organiser may have entered the player by command already. */
static void check_newcomer(const Editor *editor, Tournament *whole, const SettingChange *change,
                           Sentences *obstacles) {
    int entry = tournament_find_entry(whole, change->player);
    const char *alike = entry == NO_ENTRY ? find_alike(whole, change->player) : NULL;
    Error full;
    if (entry != NO_ENTRY) {
        if (whole->entries[entry].is_engine != lists_engine(change))
            sentences_add(obstacles, "player-is-other-kind", ARG_TEXT("player", change->player));
    } else if (alike) {
        sentences_add(obstacles, "name-differs-by-space", ARG_TEXT("player", change->player),
                      ARG_TEXT("other", alike));
    } else if (editor->shard.number) {
        sentences_add(obstacles, "entry-moves-share", ARG_TEXT("player", change->player));
    } else if (!attendance_takes_late_entry(whole) || whole->entry_count >= DRAFT_MAX_PLAYERS) {
        sentences_add(obstacles, "no-late-entry", ARG_TEXT("player", change->player),
                      ARG_TEXT("format", format_names[whole->rules.format]));
    } else if (!format_check_size(&whole->rules, whole->entry_count + 1, &full)) {
        sentences_add(obstacles, "in", ARG_TEXT("place", change->player),
                      ARG_SENTENCE("cause", &full.sentence));
    } else {
        tournament_add_entry(whole, change->player);
    }
}

bool player_settings_check(Editor *editor, const Proposal *proposal, const Settings *last_read,
                           const SettingChanges *changes, Sentences *obstacles, Error *error) {
    check_none_is_gone(last_read, &proposal->rows, obstacles);
    Tournament whole = {0};
    bool done = check_order(editor, proposal->config, obstacles, error);
    for (int i = 0; done && i < changes->count; i++) {
        if (!is_newly_listed(&changes->items[i]))
            continue;
        done = whole.entry_count || editor_whole(editor, &whole, error);
        whole.rules.rounds = proposal->config->rules.rounds;
        check_newcomer(editor, &whole, &changes->items[i], obstacles);
    }
    tournament_free(&whole);
    return done;
}

/* Changes come in the config's order, so the search goes on from the last player found. */
static const PlayerConfig *find_player(const Config *config, const char *name, int *last) {
    while (strcmp(config->players[*last].name, name) != 0)
        *last = (*last + 1) % config->player_count;
    return &config->players[*last];
}

/* Its club decides who it is, and its byes are no reason to pair a round again. */
static bool enter(Editor *editor, const PlayerConfig *player, Error *error) {
    int index = NO_ENTRY;
    if (!store_find_entry(editor->store, editor->id, player->name, &index, error))
        return false;
    if (index != NO_ENTRY)
        return true;
    Entry *entry = editor_add_entry(editor, player->name);
    field_describe(entry, player);
    editor_say(editor, "player-entered", ARG_TEXT("player", entry->name));
    return editor_save_entry(editor, entry, error);
}

bool player_settings_enter(Editor *editor, const Config *config, const SettingChanges *changes,
                           Error *error) {
    int entries = editor->facts.entry_count;
    for (int i = 0, last = 0; i < changes->count; i++)
        if (is_newly_listed(&changes->items[i]) &&
            !enter(editor, find_player(config, changes->items[i].player, &last), error))
            return false;
    return editor->facts.entry_count == entries ||
           register_match_entries(editor->store, editor->id, &editor->outcome->notes, error);
}

/* Their keys */

typedef struct {
    Editor *editor;
    bool is_from_file;
    const SettingChange *change;
    const PlayerConfig *player;
    Entry *entry;
} EntryChange;

static bool attempt(const EntryChange *self, EditFunction *function, Edit edit, Error *error) {
    edit.player = self->entry->name;
    edit.is_from_file = self->is_from_file;
    if (function(self->editor, &edit, error))
        return true;
    if (error->kind != ERROR_REFUSED || !self->is_from_file)
        return false;
    sentences_add(&self->editor->outcome->notes, "key-passed-over", ARG_TEXT("player", edit.player),
                  ARG_TEXT("key", self->change->key), ARG_SENTENCE("cause", &error->sentence));
    return true;
}

static bool set_rating(const EntryChange *self, Error *error) {
    self->entry->rating = self->player->rating;
    return editor_save_entry(self->editor, self->entry, error);
}

static bool set_club(const EntryChange *self, Error *error) {
    Editor *editor = self->editor;
    free(self->entry->club);
    self->entry->club = mem_text(self->player->club);
    return editor_save_entry(editor, self->entry, error) &&
           register_follow_club(editor->store, editor->id, editor_index_of(editor, self->entry),
                                error);
}

static bool set_detail(const EntryChange *self, Error *error) {
    Editor *editor = self->editor;
    int kind = names_find(detail_names, self->change->key);
    free(self->entry->details[kind]);
    self->entry->details[kind] = mem_text(self->player->details[kind]);
    return editor_save_entry(editor, self->entry, error) &&
           (kind != DETAIL_ID || register_follow_club(editor->store, editor->id,
                                                      editor_index_of(editor, self->entry), error));
}

static bool set_group(const EntryChange *self, Error *error) {
    self->entry->group = self->player->group;
    return editor_save_entry(self->editor, self->entry, error);
}

static bool set_rounds(const EntryChange *self, Error *error) {
    self->entry->first_round = self->player->first_round;
    self->entry->last_round = self->player->last_round;
    return editor_save_entry(self->editor, self->entry, error);
}

static bool set_avoid(const EntryChange *self, Error *error) {
    char **names = name_list_split(self->player->avoid);
    numbers_free(&self->entry->avoids);
    bool done = true;
    for (int i = 0; done && names && names[i]; i++) {
        int other = NO_ENTRY;
        done = store_find_entry(self->editor->store, self->editor->id, names[i], &other, error);
        if (other != NO_ENTRY && !numbers_contain(&self->entry->avoids, other))
            numbers_add(&self->entry->avoids, other);
    }
    texts_free(names);
    return done && editor_save_entry(self->editor, self->entry, error);
}

static Numbers rounds_in(const char *list) {
    Numbers rounds = {0};
    char **words = name_list_split(list);
    for (int i = 0; words && words[i]; i++) {
        int round = (int)strtol(words[i], NULL, 10);
        if (round)
            numbers_add(&rounds, round);
    }
    texts_free(words);
    return rounds;
}

/* For the rounds that are in `these` and not in `others`. */
static bool ask_for_byes(const EntryChange *self, const Numbers *these, const Numbers *others,
                         bool undo, Error *error) {
    for (int i = 0; i < these->count; i++) {
        int round = these->items[i];
        if (!numbers_contain(others, round) &&
            numbers_contain(&self->entry->bye_rounds, round) == undo &&
            !attempt(self, edit_bye, (Edit){.round = round, .undo = undo}, error))
            return false;
    }
    return true;
}

static bool set_byes(const EntryChange *self, Error *error) {
    Numbers before = rounds_in(self->change->before), after = rounds_in(self->change->after);
    bool done = ask_for_byes(self, &before, &after, true, error) &&
                ask_for_byes(self, &after, &before, false, error);
    numbers_free(&before);
    numbers_free(&after);
    return done;
}

static bool set_withdrawn(const EntryChange *self, Error *error) {
    bool leaves = self->player->has_withdrawn;
    return self->entry->status == (leaves ? ENTRY_WITHDRAWN : ENTRY_ACTIVE) ||
           attempt(self, leaves ? edit_withdraw : edit_enter, (Edit){0}, error);
}

static bool set_disqualified(const EntryChange *self, Error *error) {
    bool undo = !self->player->is_disqualified;
    if ((self->entry->status == ENTRY_DISQUALIFIED) != undo)
        return true;
    return attempt(self, edit_disqualify, (Edit){.undo = undo}, error) &&
           (!undo || set_withdrawn(self, error));
}

static const struct {
    const char *key;
    bool (*set)(const EntryChange *self, Error *error);
} setters[] = {
    {"rating", set_rating},     {"club", set_club},           {"first_round", set_rounds},
    {"last_round", set_rounds}, {"avoid", set_avoid},         {"group", set_group},
    {"byes", set_byes},         {"withdrawn", set_withdrawn}, {"disqualified", set_disqualified},
    {"id", set_detail},         {"country", set_detail},      {"sex", set_detail},
    {"born", set_detail},       {"category", set_detail},
};

/* A player who is listed for the first time proposes only what the file gives. */
static bool apply(EntryChange *self, Error *error) {
    const SettingChange *change = self->change;
    for (int i = 0; i < COUNT_OF(setters); i++) {
        if (strcmp(change->key, setters[i].key) != 0 || !change->after ||
            (!change->before &&
             strcmp(change->after, option_find(SECTION_ENGINE, change->key)->fallback) == 0))
            continue;
        self->entry = editor_find_entry(self->editor, change->player, error);
        return self->entry && setters[i].set(self, error);
    }
    return true;
}

bool player_settings_apply(Editor *editor, const Edit *edit, const Config *config,
                           const SettingChanges *changes, Error *error) {
    for (int i = 0, last = 0; i < changes->count; i++) {
        const SettingChange *change = &changes->items[i];
        if (*change->player && change->after && strcmp(change->after, change->in_file) == 0 &&
            !apply(&(EntryChange){editor, edit->is_from_file, change,
                                  .player = find_player(config, change->player, &last)},
                   error))
            return false;
    }
    return true;
}
