#include "arbiter/tournament/tournament.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"

Entry *tournament_add_entry(Tournament *tournament, const char *name) {
    tournament->entries = mem_append(tournament->entries, tournament->entry_count, sizeof(Entry));
    Entry *entry = &tournament->entries[tournament->entry_count++];
    entry->name = mem_text(name);
    return entry;
}

Match *tournament_add_match(Tournament *tournament, int round, int first, int second) {
    tournament->matches = mem_append(tournament->matches, tournament->match_count, sizeof(Match));
    Match *match = &tournament->matches[tournament->match_count++];
    *match = (Match){.number = tournament->match_count,
                     .round = round,
                     .entries = {first, second},
                     .rules = tournament->rules.match};
    return match;
}

int tournament_find_entry(const Tournament *tournament, const char *name) {
    for (int entry = 0; entry < tournament->entry_count; entry++)
        if (strcmp(tournament->entries[entry].name, name) == 0)
            return entry;
    return NO_ENTRY;
}

void tournament_free(Tournament *tournament) {
    for (int entry = 0; entry < tournament->entry_count; entry++)
        free(tournament->entries[entry].name);
    free(tournament->entries);
    free(tournament->matches);
    *tournament = (Tournament){0};
}
