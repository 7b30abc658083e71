#include "shard/merge_check.h"

#include <inttypes.h>
#include <string.h>

#include "arbiter/support/buffer.h"
#include "play/revision.h"

static const char *subject_of(const char *key) {
    if (strcmp(key, SETTING_FILE_HASH) == 0)
        return "the engine's build";
    return strcmp(key, SETTING_BOOK_HASH) == 0 ? "the book's hash" : key;
}

/* More games are harmless to a run that goes on, but make another schedule. */
static bool matters(const Difference *difference) {
    return difference->consequence != CHANGE_HARMLESS || strcmp(difference->key, "games") == 0;
}

static bool same_settings(const Settings *held, const Settings *other, Error *error) {
    Revision revision = {0};
    Buffer list = {0};
    revision_compare(&revision, held, other);
    for (int i = 0; i < revision.count; i++) {
        const Difference *it = &revision.differences[i];
        if (matters(it))
            buffer_format(&list, "\n  %s%s%s is %s here, and %s there", it->player,
                          *it->player ? ": " : "", subject_of(it->key),
                          it->after ? it->after : "not set", it->before ? it->before : "not set");
    }
    bool same = !list.length || error_input(error, "it was played differently:%s", list.data);
    buffer_free(&list);
    revision_free(&revision);
    return same;
}

static bool same_entries(const Tournament *held, const Tournament *other, Error *error) {
    if (held->entry_count != other->entry_count)
        return error_input(error, "there are %d players here, and %d there", other->entry_count,
                           held->entry_count);
    for (int i = 0; i < held->entry_count; i++) {
        const Entry *there = &held->entries[i], *here = &other->entries[i];
        if (strcmp(here->name, there->name) != 0)
            return error_input(error, "player %d is %s here, and %s there", i + 1, here->name,
                               there->name);
        if (here->status != there->status)
            return error_input(error, "%s is %s here, and %s there", here->name,
                               entry_status_names[here->status], entry_status_names[there->status]);
    }
    return true;
}

static bool same_match(const Match *a, const Match *b) {
    return a->round == b->round && a->entries[0] == b->entries[0] &&
           a->entries[1] == b->entries[1] && a->rules.best_of == b->rules.best_of &&
           a->rules.games == b->rules.games && a->rules.draws == b->rules.draws &&
           a->ending == b->ending &&
           (a->ending != ENDING_CLOSED || memcmp(&a->score, &b->score, sizeof a->score) == 0);
}

static bool same_matches(const Tournament *held, const Tournament *other, Error *error) {
    if (held->match_count != other->match_count)
        return error_input(error, "there are %d matches here, and %d there", other->match_count,
                           held->match_count);
    for (int i = 0; i < held->match_count; i++)
        if (!same_match(&held->matches[i], &other->matches[i]))
            return error_input(error, "match %d has other players, rules or another ending here",
                               i + 1);
    return true;
}

bool merge_check(const StoredTournament *held, const StoredTournament *other, Error *error) {
    if (strcmp(held->name, other->name) != 0)
        return error_input(error, "the tournament is \"%s\" here, and \"%s\" there", other->name,
                           held->name);
    if (held->facts.rules.seed != other->facts.rules.seed)
        return error_input(error, "the seed is %" PRIu64 " here, and %" PRIu64 " there",
                           other->facts.rules.seed, held->facts.rules.seed);
    return same_settings(&held->settings, &other->settings, error) &&
           same_entries(&held->facts, &other->facts, error) &&
           same_matches(&held->facts, &other->facts, error);
}
