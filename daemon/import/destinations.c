#include "import/destinations.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "config/spelling.h"
#include "import/staging.h"

Destination *destinations_open(Destinations *all, const char *name, Error *error) {
    int known = lookup_get(&all->indexes, name);
    if (known)
        return all->items[known - 1];
    const ImportRequest *request = all->request;
    if (request->database && !staging_fetch(all->store, request->database, name, error))
        return NULL;
    ImportTarget *target = target_open(all->store, name, error);
    if (!target)
        return NULL;
    Destination *destination = mem_new(1, sizeof *destination);
    *destination = (Destination){
        .target = target,
        .events = {.target = target, .sources = &request->sources},
        .choice = {.has_forced = request->given.has_rule, .forced = request->given.rule},
        .outcome.name = mem_text(name)};
    destination->choice.has_usual = target_usual_rule(target, &destination->choice.usual);
    all->items = (Destination **)mem_append((void *)all->items, all->count, sizeof(Destination *));
    all->items[all->count++] = destination;
    lookup_set(&all->indexes, name, all->count);
    return destination;
}

/* An event that came in before stays where it is, even if that was under --name. */
static bool find_holder(Destinations *all, const char *event, Destination **holder, Error *error) {
    Store *database = all->request->database ? all->request->database : all->store;
    char *name = NULL;
    bool done = store_find_import_of_event(database, event, &name, error) &&
                (!name || (*holder = destinations_open(all, name, error)));
    free(name);
    return done;
}

static bool is_named(const char *event) {
    return event && *spelling_skip_space(event);
}

static Destination *open_named(Destinations *all, const char *text, Error *error) {
    char *trimmed = spelling_trim(text, strlen(text)), *name = spelling_to_name(trimmed, error);
    Destination *destination = NULL;
    if (name && (lookup_get(&all->indexes, name) || find_holder(all, name, &destination, error)) &&
        !destination)
        destination = destinations_open(all, name, error);
    free(name);
    free(trimmed);
    return destination;
}

Destination *destinations_for_event(Destinations *all, const char *event, const char *fallback,
                                    Error *error) {
    if (all->request->name)
        return destinations_open(all, all->request->name, error);
    if (is_named(event) || fallback)
        return open_named(all, is_named(event) ? event : fallback, error);
    error_set(error, ERROR_INPUT, "import-needs-name");
    return NULL;
}

static bool has_room_for(const Destination *destination, const ImportedField *table) {
    return !table->first_day || target_count_events(destination->target) == 0 ||
           target_event_of_table(destination->target, table);
}

Destination *destinations_for_table(Destinations *all, const ImportedField *table,
                                    const char *fallback, Error *error) {
    Destination *found = NULL;
    const char *name = is_named(table->name) ? table->name : fallback;
    if (!all->request->name && is_named(table->name) &&
        !find_holder(all, table->event, &found, error))
        return NULL;
    if (found || !(found = destinations_for_event(all, table->name, fallback, error)) ||
        all->request->name || has_room_for(found, table))
        return found;
    char *dated = mem_format("%s %s", name, date_text(table->first_day).text);
    found = open_named(all, dated, error);
    if (found && target_is_empty(found->target))
        log_say("import-named-by-date", ARG_TEXT("event", name), ARG_TEXT("tournament", dated));
    free(dated);
    return found;
}

void destinations_free(Destinations *all) {
    for (int i = 0; i < all->count; i++) {
        Destination *destination = all->items[i];
        target_free(destination->target);
        events_free(&destination->events);
        free(destination->outcome.name);
        sentences_free(&destination->outcome.notes);
        free(destination);
    }
    free((void *)all->items);
    lookup_free(&all->indexes);
}
