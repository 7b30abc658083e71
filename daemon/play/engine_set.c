#include "play/engine_set.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "base/log.h"

enum { FIRST_RETRY_MS = 1000, MOST_DOUBLINGS = 6, LASTING_RETRIES = 2 };

typedef struct {
    Engine *engine;
    Error *trouble;
    bool has_been_tried;
    Hash hash; /* the version that was tried */
} EngineSlot;

struct EngineSet {
    Event *event;
    Requests *requests;
    const char *database;
    EngineSetListener listener;
    int count;
    EngineSlot *slots; /* by entry */
    bool is_wanted;    /* from engine_set_prepare() to engine_set_stop_trying() */
    int retries;
    Alarm retry;

    /* The try that is under way. */
    Preflight *preflight;
    Request *step;
    Edits edits;
    bool is_outdated; /* the settings have changed since it began */
};

static void tell_queue(const EngineSet *set, int entry) {
    const EngineSlot *slot = &set->slots[entry];
    Event *event = set->event;
    bool is_out = slot->trouble || !event_has_program(event, entry);
    Availability availability = slot->engine ? ENGINE_AVAILABLE
                                : is_out     ? ENGINE_UNAVAILABLE
                                             : ENGINE_BEING_TRIED;
    if (event->facts.entries[entry].is_engine)
        game_queue_set_availability(event->queue, entry, availability);
}

static void clear(EngineSlot *slot) {
    engine_free(slot->engine);
    free(slot->trouble);
    *slot = (EngineSlot){0};
}

static bool is_replaced(const EngineSet *set, int entry, const Hash *hash) {
    return event_is_author(set->event, entry) &&
           strcmp(hash->hex, set->event->entrants[entry].version.hash.hex) != 0;
}

void engine_set_follow(EngineSet *set, bool renews) {
    if (set->count > set->event->facts.entry_count) {
        for (int entry = set->event->facts.entry_count; entry < set->count; entry++)
            clear(&set->slots[entry]);
        set->count = set->event->facts.entry_count;
    }
    for (; set->count < set->event->facts.entry_count; set->count++)
        set->slots = mem_append(set->slots, set->count, sizeof *set->slots);
    set->is_outdated |= renews;
    for (int entry = 0; entry < set->count; entry++) {
        if (renews || is_replaced(set, entry, &set->slots[entry].hash))
            clear(&set->slots[entry]);
        tell_queue(set, entry);
    }
}

static void take_result(EngineSet *set, PreflightResult *result) {
    EngineSlot *slot = &set->slots[result->entry];
    if (is_replaced(set, result->entry, &result->version.hash))
        return;
    clear(slot);
    slot->has_been_tried = true;
    slot->hash = result->version.hash;
    if (result->failure) {
        slot->trouble = mem_copy(result->failure, sizeof(Error));
    } else {
        slot->engine = engine_share(result->engine);
        set->event->entrants[result->entry].version = result->version;
    }
    tell_queue(set, result->entry);
}

void engine_set_adopt(EngineSet *set, Preflight *preflight) {
    event_offer_book(set->event, preflight->with_book);
    for (int i = 0; i < preflight->count; i++)
        if (preflight->results[i].is_wanted)
            take_result(set, &preflight->results[i]);
}

static bool has_trouble(const EngineSet *set) {
    for (int entry = 0; entry < set->count; entry++)
        if (engine_set_trouble(set, entry))
            return true;
    return false;
}

static void plan_retry(EngineSet *set) {
    if (!has_trouble(set))
        set->retries = 0;
    else if (set->is_wanted && !set->retry.is_set)
        alarm_set_after(&set->retry,
                        FIRST_RETRY_MS
                            << (set->retries < MOST_DOUBLINGS ? set->retries : MOST_DOUBLINGS));
}

static void log_changes(const EngineSet *set, const PreflightResult *result) {
    bool had_trouble = set->slots[result->entry].trouble != NULL;
    const char *tournament = set->event->config->name;
    Sentence cause;
    if (result->failure && !had_trouble) {
        preflight_describe(set->preflight, result, &cause);
        bool is_out = set->event->facts.entries[result->entry].status == ENTRY_EXCLUDED;
        log_say(is_out ? "engine-is-excluded" : "engine-games-wait",
                ARG_TEXT("tournament", tournament), ARG_SENTENCE("cause", &cause));
    } else if (!result->failure && had_trouble) {
        log_say("engine-is-back", ARG_TEXT("tournament", tournament),
                ARG_TEXT("engine", result->player->name));
    }
    Sentences warnings = {0};
    preflight_warn(set->preflight, result, &warnings);
    for (int i = 0; i < warnings.count; i++)
        log_say("in", ARG_TEXT("place", tournament), ARG_SENTENCE("cause", &warnings.items[i]));
    sentences_free(&warnings);
}

static void end_try(void *context, const Error *failure) {
    EngineSet *set = context;
    Requests *requests = set->requests;
    Request *step = set->step, *outer = requests_enter(requests, step);
    Preflight *preflight = set->preflight;
    bool counts = !set->is_outdated;
    for (int i = 0; counts && !failure && i < preflight->count; i++)
        if (preflight->results[i].is_wanted)
            log_changes(set, &preflight->results[i]);
    if (counts && !failure)
        engine_set_adopt(set, preflight);
    free((Edit *)set->edits.items);
    set->edits = (Edits){0};
    set->preflight = NULL;
    preflight_free(preflight);
    set->listener.changed(set->listener.context, counts && set->is_wanted ? failure : NULL);
    if (set->is_wanted && !(counts && failure))
        engine_set_prepare(set, false);
    requests_end_step(requests, step, outer);
}

/* `broken` says what follows if an engine cannot start when a daemon first needs it. */
static bool needs_edit(const EngineSet *set, const PreflightResult *result) {
    const Event *event = set->event;
    const EngineVersion *known = &event->entrants[result->entry].version;
    if (result->player->is_author)
        return false;
    if (result->failure)
        return event->config->broken == BROKEN_EXCLUDE && !event->shard.number &&
               !set->slots[result->entry].has_been_tried && !result->is_unconfined &&
               result->failure->kind == ERROR_INPUT;
    return event->facts.entries[result->entry].status == ENTRY_EXCLUDED || !known->hash.hex[0] ||
           known->dialect != result->version.dialect;
}

/* An engine plays only once its version is stored. */
static void on_tried(void *context, const Error *failure) {
    EngineSet *set = context;
    const Preflight *preflight = set->preflight;
    Edit *edits = mem_new((size_t)preflight->count, sizeof *edits);
    set->edits.items = edits;
    for (int i = 0; !failure && !set->is_outdated && i < preflight->count; i++)
        if (preflight->results[i].is_wanted && needs_edit(set, &preflight->results[i]))
            edits[set->edits.count++] = preflight_edit(&preflight->results[i]);
    if (set->edits.count)
        set->listener.edit(set->listener.context, &set->edits, (Callback){end_try, set});
    else
        end_try(set, failure);
}

static bool is_to_try(const EngineSet *set, int entry, bool failed_too) {
    const EngineSlot *slot = &set->slots[entry];
    return set->event->facts.entries[entry].is_engine && !slot->engine &&
           (!slot->has_been_tried || (failed_too && engine_set_trouble(set, entry))) &&
           event_wants_engine(set->event, entry);
}

/* NOLINTNEXTLINE(misc-no-recursion): the try ends on a later turn of the loop */
void engine_set_prepare(EngineSet *set, bool failed_too) {
    set->is_wanted = true;
    if (set->preflight)
        return;
    bool has_work = event_lacks_book(set->event) && !event_is_finished(set->event);
    for (int entry = 0; !has_work && entry < set->count; entry++)
        has_work = is_to_try(set, entry, failed_too);
    if (!has_work) {
        plan_retry(set);
        return;
    }
    Preflight *preflight = set->preflight = preflight_new(set->event, set->database);
    for (int i = 0; i < preflight->count; i++)
        preflight->results[i].is_wanted = is_to_try(set, preflight->results[i].entry, failed_too);
    set->is_outdated = false;
    set->step = requests_begin_step(set->requests);
    const Ports *ports = set->requests->ports;
    ports->preflight(ports->context, preflight, (Callback){on_tried, set});
}

static void retry(void *context) {
    EngineSet *set = context;
    set->retries++;
    engine_set_prepare(set, true);
}

void engine_set_stop_trying(EngineSet *set) {
    set->is_wanted = false;
    alarm_cancel(&set->retry);
}

void engine_set_lose(EngineSet *set, const Engine *engine, int entry, const Error *cause) {
    EngineSlot *slot = &set->slots[entry];
    if (slot->engine != engine)
        return;
    clear(slot);
    *slot = (EngineSlot){.trouble = mem_copy(cause, sizeof *cause),
                         .has_been_tried = true,
                         .hash = set->event->entrants[entry].version.hash};
    Error named = *cause;
    error_wrap(&named, "in-engine", ARG_TEXT("engine", set->event->facts.entries[entry].name));
    log_say("engine-games-wait", ARG_TEXT("tournament", set->event->config->name),
            ARG_SENTENCE("cause", &named.sentence));
    tell_queue(set, entry);
    plan_retry(set);
}

Engine *engine_set_engine(const EngineSet *set, int entry) {
    return set->slots[entry].engine;
}

const Error *engine_set_trouble(const EngineSet *set, int entry) {
    bool has_games =
        set->event->facts.entries[entry].status == ENTRY_ACTIVE && !event_is_finished(set->event);
    return has_games ? set->slots[entry].trouble : NULL;
}

const Error *engine_set_lasting_trouble(const EngineSet *set) {
    for (int entry = 0; set->retries >= LASTING_RETRIES && entry < set->count; entry++)
        if (engine_set_trouble(set, entry))
            return set->slots[entry].trouble;
    return NULL;
}

EngineSet *engine_set_new(Event *event, Requests *requests, const char *database,
                          EngineSetListener listener) {
    EngineSet *set = mem_new(1, sizeof *set);
    *set = (EngineSet){event, requests, database, .listener = listener};
    set->retry = alarm_new(requests->ports->timeline, retry, set);
    engine_set_follow(set, false);
    return set;
}

void engine_set_free(EngineSet *set) {
    alarm_cancel(&set->retry);
    for (int entry = 0; entry < set->count; entry++)
        clear(&set->slots[entry]);
    free(set->slots);
    free(set);
}
