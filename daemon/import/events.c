#include "import/events.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "base/path.h"
#include "base/text.h"
#include "config/spelling.h"

/* To free(). */
static char *one_spelling(const char *name) {
    char *composed = name && !text_is_ascii(name) ? text_compose(name) : mem_text(name);
    char *trimmed = composed ? spelling_trim(composed, strlen(composed)) : mem_text("");
    free(composed);
    return trimmed;
}

static char *key_of(const char *path, const char *name) {
    Buffer key = {0};
    buffer_add(&key, path);
    buffer_add_char(&key, '\n');
    buffer_add(&key, name);
    return buffer_take(&key);
}

static bool has_event(const EventFinder *finder, const char *event) {
    return match_index_has_event(target_matches(finder->target), event);
}

static bool has_game(const EventFinder *finder, const Scoresheet *sheet, const char *event,
                     bool *found, Error *error) {
    GameFingerprint fingerprint = fingerprint_of(sheet, event);
    return target_has_game(finder->target, &fingerprint, found, error);
}

/* Older versions of gomokud stored no event. Once a game is found so, the rest of its event joins
 * it. */
static bool is_unnamed(EventFinder *finder, const Scoresheet *sheet, const char *name, bool *answer,
                       Error *error) {
    *answer = false;
    bool is_named = false;
    if (!sheet || !*name || !has_event(finder, ""))
        return true;
    if (!has_game(finder, sheet, name, &is_named, error) ||
        (!is_named && !has_game(finder, sheet, "", answer, error)))
        return false;
    if (*answer)
        lookup_set(&finder->unnamed, name, 1);
    *answer = !is_named && lookup_get(&finder->unnamed, name);
    return true;
}

static const char *name_event(EventFinder *finder, const char *name, int namesakes) {
    buffer_clear(&finder->event);
    buffer_add(&finder->event, name);
    if (namesakes)
        buffer_format(&finder->event, " #%d", namesakes + 1);
    return buffer_text(&finder->event);
}

/* Another result alone may be a correction, unless a further event of the name is known. */
static bool is_other_event(EventFinder *finder, const char *name, int namesakes, Fit fit) {
    if (fit != FIT_OTHER_RESULT)
        return fit == FIT_OTHER_EVENT;
    bool has_next = has_event(finder, name_event(finder, name, namesakes + 1));
    name_event(finder, name, namesakes);
    return has_next;
}

static void tell_of_namesake(const EventFinder *finder, const char *name, FileLine place) {
    if (!has_event(finder, buffer_text(&finder->event)))
        log_say("import-event-namesake", ARG_TEXT("path", place.path),
                ARG_NUMBER("line", place.line), ARG_EXCERPT("event", name));
}

/* What one game shows holds for the rest of its file. */
static bool find_namesake(EventFinder *finder, const char *name, const ImportedGame *imported,
                          FileLine place, Fit *fit, Error *error) {
    char *key = key_of(place.path, name);
    int known = lookup_get(&finder->namesakes, key), namesakes = known;
    bool done;
    while ((done = target_fit_game(finder->target, name_event(finder, name, namesakes), imported,
                                   fit, error)) &&
           is_other_event(finder, name, namesakes, *fit))
        namesakes++;
    if (namesakes > known) {
        lookup_set(&finder->namesakes, key, namesakes);
        tell_of_namesake(finder, name, place);
    }
    free(key);
    return done;
}

static bool find_event(EventFinder *finder, const ImportedGame *imported, FileLine place, Fit *fit,
                       Error *error) {
    const Scoresheet *sheet = &imported->sheet;
    char *name = one_spelling(sheet->event);
    bool is_joined = false;
    bool done = is_unnamed(finder, sheet, name, &is_joined, error);
    name_event(finder, is_joined ? "" : name, 0);
    *fit = FIT_GOOD;
    done = done &&
           (is_joined || !sheet->match || find_namesake(finder, name, imported, place, fit, error));
    free(name);
    return done;
}

/* Two evenings of a club may begin with the same pairings and results, and differ only later. */
typedef struct {
    EventFinder *finder;
    Lookup numbers; /* of the games that were met */
    Error *error;
    bool has_failed;
} Preview;

/* Where numbers repeat, files were joined, and what follows says nothing of what came before. */
static bool preview_game(void *context, ImportedGame *imported, FileLine place) {
    Preview *preview = context;
    const Scoresheet *sheet = &imported->sheet;
    char *key = mem_format("%d %d %s", sheet->match, sheet->game, sheet->event ? sheet->event : "");
    bool is_repeat = lookup_get(&preview->numbers, key);
    lookup_set(&preview->numbers, key, 1);
    free(key);
    preview->has_failed =
        !is_repeat && !find_event(preview->finder, imported, place, &(Fit){0}, preview->error);
    return !is_repeat && !preview->has_failed;
}

static bool ignore_table(void *context, ImportedField *table, FileLine place) {
    (void)context, (void)table, (void)place;
    return false;
}

static void ignore_fault(void *context, const Error *fault) {
    (void)context, (void)fault;
}

static void ignore_note(void *context, const Sentence *note) {
    (void)context, (void)note;
}

/* Reads the file ahead, again and again until all its games agree on their event. */
static bool preview_file(EventFinder *finder, const char *path, const char *key, Error *error) {
    Sources file = *finder->sources;
    file.paths = (const char *const[]){path, NULL};
    Preview preview = {.finder = finder, .error = error};
    SourceVisitor visitor = {preview_game, ignore_table, ignore_fault, ignore_note,
                             .context = &preview};
    for (int before = -1; !preview.has_failed && before != lookup_get(&finder->namesakes, key);) {
        before = lookup_get(&finder->namesakes, key);
        source_read_all(&file, &visitor);
        lookup_free(&preview.numbers);
    }
    return !preview.has_failed;
}

/* At a file's first game of an event whose name is taken. A pipe cannot be read twice. */
static bool preview_if_needed(EventFinder *finder, const Scoresheet *sheet, const char *path,
                              Error *error) {
    char *name = one_spelling(sheet->event), *key = key_of(path, name);
    bool is_first = !lookup_get(&finder->begun, key);
    if (is_first)
        lookup_set(&finder->begun, key, 1);
    bool done = !is_first || !has_event(finder, name) || !path_is_file(path) ||
                preview_file(finder, path, key, error);
    free(key);
    free(name);
    return done;
}

bool events_find_for_game(EventFinder *finder, const ImportedGame *imported, FileLine place,
                          Fit *fit, Error *error) {
    bool may_be_followed = imported->sheet.game && !imported->is_whole_file;
    return (!may_be_followed || preview_if_needed(finder, &imported->sheet, place.path, error)) &&
           find_event(finder, imported, place, fit, error);
}

static Fit fit_table(const EventFinder *finder, const char *event, const Tournament *facts) {
    Fit worst = FIT_GOOD;
    for (int i = 0; i < facts->match_count && worst != FIT_OTHER_EVENT; i++) {
        Fit fit = target_fit_match(finder->target, event, facts, &facts->matches[i]);
        worst = fit > worst ? fit : worst;
    }
    return worst;
}

bool events_find_for_table(EventFinder *finder, const ImportedField *table, const Scoresheet *first,
                           FileLine place, Error *error) {
    char *name = one_spelling(table->event);
    bool is_joined = false;
    bool done = is_unnamed(finder, first, name, &is_joined, error);
    int namesakes = 0;
    name_event(finder, "", 0);
    while (!is_joined &&
           is_other_event(finder, name, namesakes,
                          fit_table(finder, name_event(finder, name, namesakes), &table->facts)))
        namesakes++;
    if (namesakes)
        tell_of_namesake(finder, name, place);
    free(name);
    return done;
}

void events_free(EventFinder *finder) {
    lookup_free(&finder->begun);
    lookup_free(&finder->unnamed);
    lookup_free(&finder->namesakes);
    buffer_free(&finder->event);
}
