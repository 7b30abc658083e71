#include "shard/merge_check.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/rating/sprt.h"
#include "tournament/config_diff.h"

enum { MAX_DIFFERENCES_LISTED = 10 };

/* More games are harmless to a run that goes on, but make another schedule. */
static bool matters(const SettingChange *difference) {
    return difference->is_news &&
           (difference->policy != CHANGE_HARMLESS || strcmp(difference->key, "games") == 0);
}

static void describe_key(const char *player, const char *key, Sentence *out) {
    if (strcmp(key, SETTING_FILE_HASH) == 0)
        sentence_set(out, "merge-engine-build");
    else if (strcmp(key, SETTING_BOOK_HASH) == 0)
        sentence_set(out, "merge-book-hash");
    else
        sentence_set(out, "as-written", ARG_TEXT("text", key));
    if (*player)
        sentence_set(out, "in", ARG_TEXT("place", player), ARG_SENTENCE("cause", out));
}

static void describe_value(const char *value, Sentence *out) {
    if (value)
        sentence_set(out, "as-written", ARG_TEXT("text", value));
    else
        sentence_set(out, "merge-not-set");
}

static void add_difference(Sentence *lines, const SettingChange *difference) {
    Sentence key, here, there;
    describe_key(difference->player, difference->key, &key);
    describe_value(difference->after, &here);
    describe_value(difference->before, &there);
    sentence_set(lines, "merge-setting-line", ARG_SENTENCE("lines", lines),
                 ARG_SENTENCE("key", &key), ARG_SENTENCE("here", &here),
                 ARG_SENTENCE("there", &there));
}

static bool same_settings(const Settings *reference, const Settings *other, Error *error) {
    SettingChanges changes = config_diff(reference, reference, other);
    Sentence lines = {0};
    int count = 0;
    for (int i = 0; i < changes.count; i++)
        if (matters(&changes.items[i]) && count++ < MAX_DIFFERENCES_LISTED)
            add_difference(&lines, &changes.items[i]);
    free(changes.items);
    if (count > MAX_DIFFERENCES_LISTED)
        sentence_set(&lines, "merge-more-lines", ARG_NUMBER("more", count - MAX_DIFFERENCES_LISTED),
                     ARG_SENTENCE("lines", &lines));
    return !count ||
           error_set(error, ERROR_INPUT, "merge-other-settings", ARG_SENTENCE("lines", &lines));
}

static bool same_entries(const Tournament *reference, const Tournament *other, Error *error) {
    if (reference->entry_count != other->entry_count)
        return error_set(error, ERROR_INPUT, "merge-other-player-count",
                         ARG_NUMBER("here", other->entry_count),
                         ARG_NUMBER("there", reference->entry_count));
    for (int i = 0; i < reference->entry_count; i++) {
        const Entry *there = &reference->entries[i], *here = &other->entries[i];
        if (strcmp(here->name, there->name) != 0)
            return error_set(error, ERROR_INPUT, "merge-other-player", ARG_NUMBER("number", i + 1),
                             ARG_TEXT("here", here->name), ARG_TEXT("there", there->name));
        if (here->status != there->status)
            return error_set(error, ERROR_INPUT, "merge-other-status",
                             ARG_TEXT("player", here->name),
                             ARG_CODE("here", entry_status_codes[here->status]),
                             ARG_CODE("there", entry_status_codes[there->status]));
    }
    return true;
}

/* A test's match is closed by its verdict, which a shard never has. */
static bool same_ending(const Match *a, const Match *b, bool is_test) {
    if (is_test && (a->ending == ENDING_CLOSED || b->ending == ENDING_CLOSED))
        return a->ending == b->ending || a->ending == ENDING_NONE || b->ending == ENDING_NONE;
    return a->ending == b->ending &&
           (a->ending != ENDING_CLOSED || memcmp(&a->score, &b->score, sizeof a->score) == 0);
}

static bool same_match(const Match *a, const Match *b, bool is_test) {
    return a->round == b->round && a->entries[0] == b->entries[0] &&
           a->entries[1] == b->entries[1] && a->rules.best_of == b->rules.best_of &&
           a->rules.games == b->rules.games && a->rules.draws == b->rules.draws &&
           same_ending(a, b, is_test);
}

static bool same_matches(const Tournament *reference, const Tournament *other, Error *error) {
    if (reference->match_count != other->match_count)
        return error_set(error, ERROR_INPUT, "merge-other-match-count",
                         ARG_NUMBER("here", other->match_count),
                         ARG_NUMBER("there", reference->match_count));
    for (int i = 0; i < reference->match_count; i++)
        if (!same_match(&reference->matches[i], &other->matches[i],
                        sprt_is_set(&reference->rules.sprt)))
            return error_set(error, ERROR_INPUT, "merge-other-match", ARG_NUMBER("match", i + 1));
    return true;
}

/* As text, since a number of a sentence holds fewer digits. */
static bool same_seed(uint64_t reference, uint64_t other, Error *error) {
    char here[24], there[24];
    snprintf(here, sizeof here, "%" PRIu64, other);
    snprintf(there, sizeof there, "%" PRIu64, reference);
    return reference == other || error_set(error, ERROR_INPUT, "merge-other-seed",
                                           ARG_TEXT("here", here), ARG_TEXT("there", there));
}

bool merge_check(const StoredTournament *reference, const StoredTournament *other, Error *error) {
    if (strcmp(reference->name, other->name) != 0)
        return error_set(error, ERROR_INPUT, "merge-other-tournament",
                         ARG_TEXT("here", other->name), ARG_TEXT("there", reference->name));
    return same_seed(reference->facts.rules.seed, other->facts.rules.seed, error) &&
           same_settings(&reference->settings, &other->settings, error) &&
           same_entries(&reference->facts, &other->facts, error) &&
           same_matches(&reference->facts, &other->facts, error);
}
