#include "play/revision.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "base/log.h"

typedef struct {
    Revision *revision;
    SettingIndex before, after;
} Comparison;

void revision_add(Revision *revision, const char *player, const char *key, const char *before,
                  const char *after, ChangePolicy consequence) {
    revision->differences =
        mem_append(revision->differences, revision->count, sizeof *revision->differences);
    revision->differences[revision->count++] = (Difference){
        mem_text(player), mem_text(key), mem_text(before), mem_text(after), consequence};
}

void revision_add_obstacle(Revision *revision, char *sentence) {
    texts_add(&revision->obstacles, sentence);
}

static bool same(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool is_more(const char *before, const char *after) {
    long count = before ? strtol(before, NULL, 10) : 0;
    return count > 0 && after && strtol(after, NULL, 10) > count;
}

static ChangePolicy consequence_of(const char *player, const char *key, const char *before,
                                   const char *after) {
    if (same(key, SETTING_KIND))
        return CHANGE_IMPOSSIBLE;
    const Option *option = option_find(*player ? SECTION_ENGINE : SECTION_TOURNAMENT, key);
    if (!option)
        return CHANGE_TO_ACCEPT;
    /* An option that is newer than the tournament was at its default all along. */
    if (!before && same(after, option->fallback))
        return CHANGE_HARMLESS;
    if (option->change == CHANGE_HARMLESS_IF_MORE)
        return is_more(before, after) ? CHANGE_HARMLESS : CHANGE_TO_ACCEPT;
    return option->change;
}

static bool is_in_both(const Comparison *comparison, const char *player) {
    return setting_index_find(&comparison->before, player, SETTING_KIND) &&
           setting_index_find(&comparison->after, player, SETTING_KIND);
}

/* A player's clock that only follows the tournament's is no news of its own. */
static bool is_inherited(const Comparison *comparison, const char *key, const char *before,
                         const char *after) {
    return same(before, setting_index_find(&comparison->before, "", key)) &&
           same(after, setting_index_find(&comparison->after, "", key));
}

static void compare_row(const Comparison *comparison, const Setting *row, const char *before,
                        const char *after) {
    if (same(before, after) || same(row->key, "seed") || same(row->key, SETTING_SWAP2_FOUND))
        return;
    if (*row->player &&
        (!is_in_both(comparison, row->player) || is_inherited(comparison, row->key, before, after)))
        return;
    /* An engine that was missing until now has played no game as another build. */
    if (!before && same(row->key, SETTING_FILE_HASH))
        return;
    revision_add(comparison->revision, row->player, row->key, before, after,
                 consequence_of(row->player, row->key, before, after));
}

void revision_compare(Revision *revision, const Settings *before, const Settings *after) {
    Comparison comparison = {revision, setting_index_of(before), setting_index_of(after)};
    for (int i = 0; i < after->count; i++) {
        const Setting *row = &after->items[i];
        compare_row(&comparison, row, setting_index_find(&comparison.before, row->player, row->key),
                    row->value);
    }
    for (int i = 0; i < before->count; i++) {
        const Setting *row = &before->items[i];
        if (!setting_index_find(&comparison.after, row->player, row->key))
            compare_row(&comparison, row, row->value, NULL);
    }
    setting_index_free(&comparison.before);
    setting_index_free(&comparison.after);
}

static const char *title_of(const char *key) {
    if (same(key, SETTING_FILE_HASH))
        return "the engine was rebuilt or replaced: its file's hash";
    return same(key, SETTING_BOOK_HASH) ? "the book has other openings: their hash" : key;
}

static int log_differences(const Revision *revision, ChangePolicy consequence, const char *path,
                           const char *remark) {
    int count = 0;
    for (int i = 0; i < revision->count; i++) {
        const Difference *difference = &revision->differences[i];
        if (difference->consequence != consequence)
            continue;
        log_line("%s: %s%s%s was %s, and is now %s%s", path, difference->player,
                 *difference->player ? ": " : "", title_of(difference->key),
                 difference->before ? difference->before : "not set",
                 difference->after ? difference->after : "not set", remark);
        count++;
    }
    return count;
}

static int log_obstacles(const Revision *revision, const char *path) {
    int count = 0;
    for (; revision->obstacles && revision->obstacles[count]; count++)
        log_line("%s: %s", path, revision->obstacles[count]);
    return count + log_differences(revision, CHANGE_IMPOSSIBLE, path, "; that cannot be accepted");
}

bool revision_judge(const Revision *revision, const Config *config, bool accepts_changes,
                    Error *error) {
    int to_accept = log_differences(revision, CHANGE_TO_ACCEPT, config->path, "");
    if (log_obstacles(revision, config->path) > 0)
        return error_input(error,
                           "\"%s\" cannot go on like this: its stored games would lose their "
                           "meaning.\nUndo that, or start afresh with --set name=NEW.",
                           config->name);
    if (to_accept > 0 && !accepts_changes)
        return error_input(error,
                           "\"%s\" has changed since it began, so nothing was played.\nGo on with "
                           "--accept-changes, which records each change, or start afresh with "
                           "--set name=NEW.",
                           config->name);
    log_differences(revision, CHANGE_HARMLESS, config->path, "; that is harmless");
    return true;
}

void revision_free(Revision *revision) {
    for (int i = 0; i < revision->count; i++) {
        free(revision->differences[i].player);
        free(revision->differences[i].key);
        free(revision->differences[i].before);
        free(revision->differences[i].after);
    }
    free(revision->differences);
    texts_free(revision->obstacles);
    *revision = (Revision){0};
}
