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

static void seat_entries(Contest *contest, const Settings *stored, bool *is_entered) {
    const Config *config = contest->config;
    Listing *listings = list_players(config);
    for (int entry = 0; entry < contest->facts.entry_count; entry++) {
        Listing wanted = {.name = contest->facts.entries[entry].name};
        const Listing *found =
            bsearch(&wanted, listings, (size_t)config->player_count, sizeof wanted, by_name);
        if (found) {
            contest->contestants[entry].config = &config->players[found->player];
            is_entered[found->player] = true;
        } else if (settings_find(stored, wanted.name,
                                 SETTING_KIND)) { /* else the organiser entered them */
            revision_add_obstacle(
                &contest->revision,
                mem_format("%s was removed or renamed; `withdrawn = yes` lets a player go",
                           wanted.name));
        }
    }
    free(listings);
}

static void receive_newcomer(Contest *contest, const PlayerConfig *player) {
    Tournament *facts = &contest->facts;
    if (!attendance_takes_late_entry(facts)) {
        revision_add_obstacle(&contest->revision,
                              mem_format("%s is new, and this %s takes no late entry", player->name,
                                         format_names[facts->rules.format]));
        return;
    }
    contest->contestants[facts->entry_count].config = player;
    tournament_add_entry(facts, player->name);
    revision_add(&contest->revision, player->name, "entry", NULL, "late", CHANGE_HARMLESS);
}

static bool describes_entry(const char *key) {
    static const char *const keys[] = {"entry", "rating", "club",      "first_round",  "last_round",
                                       "byes",  "avoid",  "withdrawn", "disqualified", NULL};
    return names_find(keys, key) >= 0;
}

/* Only what has changed in the file is applied, so that it does not undo the organiser's commands.
 */
static void apply_changes(Contest *contest, const Revision *revision) {
    for (int i = 0; i < revision->count; i++) {
        const Difference *change = &revision->differences[i];
        int entry = describes_entry(change->key)
                        ? tournament_find_entry(&contest->facts, change->player)
                        : NO_ENTRY;
        if (entry == NO_ENTRY || !contest->contestants[entry].config)
            continue;
        field_describe(&contest->facts, entry, contest->contestants[entry].config);
        if (contest->facts.entries[entry].status == ENTRY_DISQUALIFIED &&
            !format_depends_on_results(contest->facts.rules.format))
            numbers_add(&contest->voided, entry);
    }
}

static void update_entries(Contest *contest, const Settings *stored) {
    Settings now = settings_of(contest->config);
    Revision changes = {0};
    revision_compare(&changes, stored, &now);
    apply_changes(contest, &contest->revision);
    apply_changes(contest, &changes);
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
static void check_order(Contest *contest) {
    if (contest->facts.rules.format != FORMAT_MATCH || contest->facts.entry_count != SIDES)
        return;
    const PlayerConfig *first = contest->contestants[0].config;
    const PlayerConfig *second = contest->contestants[1].config;
    if (first && second && first > second)
        revision_add_obstacle(
            &contest->revision,
            mem_format("the players were reordered: %s came before %s", first->name, second->name));
}

void lineup_match(Contest *contest, const Settings *stored) {
    const Config *config = contest->config;
    size_t room = (size_t)contest->facts.entry_count + (size_t)config->player_count;
    free(contest->contestants);
    contest->contestants = mem_new(room, sizeof *contest->contestants);
    bool *is_entered = mem_new((size_t)config->player_count, sizeof *is_entered);
    seat_entries(contest, stored, is_entered);
    for (int i = 0; i < config->player_count; i++)
        if (!is_entered[i])
            receive_newcomer(contest, &config->players[i]);
    check_order(contest);
    update_entries(contest, stored);
    readmit_excluded(&contest->facts);
    free(is_entered);
}

bool lineup_replay(Contest *contest, const char *name, Error *error) {
    Tournament *facts = &contest->facts;
    char *composed = text_compose(name);
    int entry = composed ? tournament_find_entry(facts, composed) : NO_ENTRY;
    free(composed);
    if (entry == NO_ENTRY)
        return error_input(error, "--replay: \"%s\" has no player \"%s\"", contest->config->name,
                           name);
    if (format_depends_on_results(facts->rules.format))
        return error_input(error, "--replay: later rounds of a %s rest on the earlier results",
                           format_names[facts->rules.format]);
    attendance_replay(facts, entry);
    numbers_add(&contest->voided, entry);
    return true;
}
