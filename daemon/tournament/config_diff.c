#include "tournament/config_diff.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"

typedef struct {
    SettingIndex last_read, in_force, proposed;
    SettingChanges changes;
} Comparison;

Settings config_diff_rows(const Config *config) {
    Settings rows = settings_of(config);
    if (config->book.count)
        settings_add(&rows, "", SETTING_BOOK_HASH, hash_book(&config->book).hex);
    return rows;
}

static bool same(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool is_default(const Setting *row) {
    const Option *option =
        option_find(*row->player ? SECTION_ENGINE : SECTION_TOURNAMENT, row->key);
    return option && same(row->value, option->fallback);
}

Hash config_diff_hash(const Settings *rows) {
    SettingIndex index = setting_index_of(rows);
    Buffer text = {0};
    for (const Setting *row = index.sorted; row < index.sorted + index.count; row++)
        if (!is_default(row) && !same(row->key, SETTING_FILE_HASH) &&
            !same(row->key, SETTING_SWAP2_FOUND))
            buffer_format(&text, "%s\n%s\n%s\n", row->player, row->key, row->value);
    Hash hash = hash_text(buffer_text(&text));
    buffer_free(&text);
    setting_index_free(&index);
    return hash;
}

bool config_diff_is_clock(const char *key) {
    return same(key, "move_time") || same(key, "game_time") || same(key, "increment");
}

static bool is_more(const char *before, const char *after) {
    long count = before ? strtol(before, NULL, 10) : 0;
    return count > 0 && after && strtol(after, NULL, 10) > count;
}

static const Option *option_of(const SettingChange *change) {
    return option_find(*change->player ? SECTION_ENGINE : SECTION_TOURNAMENT, change->key);
}

static ChangePolicy policy_of(const SettingChange *change) {
    const Option *option = option_of(change);
    if (!option)
        return same(change->key, SETTING_KIND) ? CHANGE_IMPOSSIBLE : CHANGE_TO_ACCEPT;
    if (option->change != CHANGE_HARMLESS_IF_MORE)
        return option->change;
    return is_more(change->before, change->after) ? CHANGE_HARMLESS : CHANGE_TO_ACCEPT;
}

/* The first three only say how the field was filled. */
ChangePolicy config_diff_policy_of_set(const Option *option, bool has_results) {
    if (same(option->name, "roster") || same(option->name, "entries_from") ||
        same(option->name, "qualifiers"))
        return CHANGE_IMPOSSIBLE;
    return !has_results || same(option->name, "name") || same(option->name, "rounds")
               ? CHANGE_HARMLESS
               : option->change;
}

static bool follows_tournament(const Comparison *comparison, const SettingChange *change) {
    return (!change->before ||
            same(change->before, setting_index_find(&comparison->in_force, "", change->key))) &&
           same(change->in_file, setting_index_find(&comparison->proposed, "", change->key));
}

/* The seed is stored whether or not a row gives it, so its row says nothing. An option that is
 * newer than the tournament was at its default all along, and an engine that was missing until now
 * has played no game as another build. */
static bool is_news(const Comparison *comparison, const SettingChange *change) {
    const Option *option = option_of(change);
    if (same(change->before, change->after) || same(change->key, "seed"))
        return false;
    if (!change->before &&
        (same(change->key, SETTING_FILE_HASH) || (option && same(change->after, option->fallback))))
        return false;
    return !*change->player ||
           (setting_index_find(&comparison->in_force, change->player, SETTING_KIND) &&
            !follows_tournament(comparison, change));
}

static bool is_tournaments(const SettingIndex *rows, const Setting *row) {
    const char *own = setting_index_find(rows, row->player, row->key);
    return !own || same(own, setting_index_find(rows, "", row->key));
}

/* A player's value that the file leaves unsaid must not take the place of one that a command gave,
 * to him or to the tournament. */
static const char *value_meant(const Comparison *comparison, const Setting *row,
                               const char *value) {
    const char *in_force = setting_index_find(&comparison->in_force, row->player, row->key);
    if (!*row->player || !value)
        return value;
    if (!config_diff_is_clock(row->key)) {
        bool is_new = !setting_index_find(&comparison->last_read, row->player, SETTING_KIND);
        return is_new && in_force && is_default(row) ? in_force : value;
    }
    if (!is_tournaments(&comparison->proposed, row) || !is_tournaments(&comparison->last_read, row))
        return value;
    if (!is_tournaments(&comparison->in_force, row))
        return in_force;
    return same(value, setting_index_find(&comparison->last_read, "", row->key))
               ? setting_index_find(&comparison->in_force, "", row->key)
               : value;
}

static void add_change(Comparison *comparison, const Setting *row, const char *after) {
    SettingChange change = {.player = row->player,
                            .key = row->key,
                            .before =
                                setting_index_find(&comparison->in_force, row->player, row->key),
                            .after = value_meant(comparison, row, after),
                            .in_file = after};
    change.is_news = is_news(comparison, &change);
    change.policy = change.is_news ? policy_of(&change) : CHANGE_HARMLESS;
    SettingChanges *changes = &comparison->changes;
    changes->items = mem_append(changes->items, changes->count, sizeof change);
    changes->items[changes->count++] = change;
}

static bool is_unset(const Comparison *comparison, const Setting *row) {
    return !setting_index_find(&comparison->proposed, row->player, row->key) &&
           !same(row->key, SETTING_FILE_HASH) && !same(row->key, SETTING_SWAP2_FOUND) &&
           (!*row->player || setting_index_find(&comparison->proposed, row->player, SETTING_KIND));
}

static bool is_overridden(const Comparison *comparison, const char *player, const char *key) {
    const char *in_file = setting_index_find(&comparison->proposed, player, key);
    return same(in_file, setting_index_find(&comparison->last_read, player, key)) &&
           !same(in_file, setting_index_find(&comparison->in_force, player, key));
}

/* The hash of a program that a command has replaced says nothing. */
static bool is_changed(const Comparison *comparison, const Setting *row) {
    return !same(row->value, setting_index_find(&comparison->last_read, row->player, row->key)) &&
           !(same(row->key, SETTING_FILE_HASH) &&
             is_overridden(comparison, row->player, "command"));
}

SettingChanges config_diff(const Settings *last_read, const Settings *in_force,
                           const Settings *proposed) {
    Comparison comparison = {.last_read = setting_index_of(last_read),
                             .in_force = setting_index_of(in_force),
                             .proposed = setting_index_of(proposed)};
    for (int i = 0; i < proposed->count; i++) {
        const Setting *row = &proposed->items[i];
        if (is_changed(&comparison, row))
            add_change(&comparison, row, row->value);
    }
    for (int i = 0; i < last_read->count; i++)
        if (is_unset(&comparison, &last_read->items[i]))
            add_change(&comparison, &last_read->items[i], NULL);
    setting_index_free(&comparison.last_read);
    setting_index_free(&comparison.in_force);
    setting_index_free(&comparison.proposed);
    return comparison.changes;
}

static Argument value_argument(const char *name, const char *value) {
    return value ? (Argument)ARG_TEXT(name, value) : (Argument)ARG_CODE(name, "value-not-set");
}

static Argument key_argument(const char *key) {
    if (same(key, SETTING_FILE_HASH))
        return (Argument)ARG_CODE("key", "key-file-hash");
    return same(key, SETTING_BOOK_HASH) ? (Argument)ARG_CODE("key", "key-book-hash")
                                        : (Argument)ARG_TEXT("key", key);
}

void config_diff_describe(const SettingChange *change, Sentence *sentence) {
    sentence_set(sentence, "setting-changed", key_argument(change->key),
                 value_argument("before", change->before), value_argument("after", change->after));
    if (*change->player)
        sentence_set(sentence, "in", ARG_TEXT("place", change->player),
                     ARG_SENTENCE("cause", sentence));
}
