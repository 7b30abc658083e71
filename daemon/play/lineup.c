#include "play/lineup.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"
#include "arbiter/tournament/attendance.h"
#include "arbiter/tournament/format.h"
#include "base/text.h"
#include "config/field.h"

typedef struct {
    const char *name;
    int player; /* its index in the file */
} Listing;

static int by_name(const void *a, const void *b) {
    return strcmp(((const Listing *)a)->name, ((const Listing *)b)->name);
}

static Listing *list_players(const Config *config) {
    Listing *listings = mem_new((size_t)config->player_count, sizeof *listings);
    for (int i = 0; i < config->player_count; i++)
        listings[i] = (Listing){config->players[i].name, i};
    qsort(listings, (size_t)config->player_count, sizeof *listings, by_name);
    return listings;
}

static void seat_entries(Event *event, const Settings *stored, bool *is_entered) {
    const Config *config = event->config;
    Listing *listings = list_players(config);
    for (int entry = 0; entry < event->facts.entry_count; entry++) {
        Listing wanted = {.name = event->facts.entries[entry].name};
        const Listing *found =
            bsearch(&wanted, listings, (size_t)config->player_count, sizeof wanted, by_name);
        if (found) {
            event->entrants[entry].config = &config->players[found->player];
            is_entered[found->player] = true;
        } else if (settings_find(stored, wanted.name,
                                 SETTING_KIND)) { /* else the organiser entered them */
            revision_add_obstacle(
                &event->revision,
                mem_format("%s was removed or renamed; `withdrawn = yes` lets a player go",
                           wanted.name));
        }
    }
    free(listings);
}

static void receive_newcomer(Event *event, const PlayerConfig *player) {
    Tournament *facts = &event->facts;
    if (!attendance_takes_late_entry(facts)) {
        revision_add_obstacle(&event->revision,
                              mem_format("%s is new, and this %s takes no late entry", player->name,
                                         format_names[facts->rules.format]));
        return;
    }
    event->entrants[facts->entry_count].config = player;
    tournament_add_entry(facts, player->name);
    revision_add(&event->revision, player->name, "entry", NULL, "late", CHANGE_HARMLESS);
}

static bool describes_entry(const char *key) {
    static const char *const keys[] = {"entry", "rating", "club",      "first_round",  "last_round",
                                       "byes",  "avoid",  "withdrawn", "disqualified", NULL};
    return names_find(keys, key) >= 0;
}

/* Only what has changed in the file is applied, so that it does not undo the organiser's commands.
 */
static void apply_changes(Event *event, const Revision *revision) {
    for (int i = 0; i < revision->count; i++) {
        const Difference *change = &revision->differences[i];
        int entry = describes_entry(change->key)
                        ? tournament_find_entry(&event->facts, change->player)
                        : NO_ENTRY;
        if (entry == NO_ENTRY || !event->entrants[entry].config)
            continue;
        field_describe(&event->facts, entry, event->entrants[entry].config);
        if (event->facts.entries[entry].status == ENTRY_DISQUALIFIED &&
            !format_traits(event->facts.rules.format)->depends_on_results)
            numbers_add(&event->voided, entry);
    }
}

static void update_entries(Event *event, const Settings *stored) {
    Settings now = settings_of(event->config);
    Revision changes = {0};
    revision_compare(&changes, stored, &now);
    apply_changes(event, &event->revision);
    apply_changes(event, &changes);
    revision_free(&changes);
    settings_free(&now);
}

/* The muster excludes them again if they still cannot start. */
static void readmit_excluded(Tournament *facts) {
    for (int entry = 0; entry < facts->entry_count; entry++)
        if (facts->entries[entry].status == ENTRY_EXCLUDED && attendance_takes_late_entry(facts))
            attendance_set_status(facts, entry, ENTRY_ACTIVE);
}

/* In a match the order says who opens which game. */
static void check_order(Event *event) {
    if (event->facts.rules.format != FORMAT_MATCH || event->facts.entry_count != SIDES)
        return;
    const PlayerConfig *first = event->entrants[0].config;
    const PlayerConfig *second = event->entrants[1].config;
    if (first && second && first > second)
        revision_add_obstacle(
            &event->revision,
            mem_format("the players were reordered: %s came before %s", first->name, second->name));
}

void lineup_match(Event *event, const Settings *stored) {
    const Config *config = event->config;
    size_t room = (size_t)event->facts.entry_count + (size_t)config->player_count;
    free(event->entrants);
    event->entrants = mem_new(room, sizeof *event->entrants);
    bool *is_entered = mem_new((size_t)config->player_count, sizeof *is_entered);
    seat_entries(event, stored, is_entered);
    for (int i = 0; i < config->player_count; i++)
        if (!is_entered[i])
            receive_newcomer(event, &config->players[i]);
    check_order(event);
    update_entries(event, stored);
    readmit_excluded(&event->facts);
    free(is_entered);
}

bool lineup_replay(Event *event, const char *name, Error *error) {
    Tournament *facts = &event->facts;
    char *composed = text_compose(name);
    int entry = composed ? tournament_find_entry(facts, composed) : NO_ENTRY;
    free(composed);
    if (entry == NO_ENTRY)
        return error_input(error, "--replay: \"%s\" has no player \"%s\"", event->config->name,
                           name);
    if (format_traits(facts->rules.format)->depends_on_results)
        return error_input(error, "--replay: later rounds of a %s rest on the earlier results",
                           format_names[facts->rules.format]);
    attendance_replay(facts, entry);
    numbers_add(&event->voided, entry);
    return true;
}
