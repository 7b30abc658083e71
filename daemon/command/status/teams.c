#include "command/status/teams.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/teams/lineup.h"
#include "arbiter/tournament/teams/team.h"
#include "report/formats/json.h"
#include "report/values.h"

/* By round: the names that were handed in, by board. */
static json_t *lineups_value(const Tournament *facts, const Numbers *members) {
    json_t *lineups = json_object();
    for (int i = 0; i < members->count; i++) {
        const Entry *entry = &facts->entries[members->items[i]];
        for (int round = 1; round <= entry->lineup_boards.count; round++) {
            size_t board = (size_t)lineup_board(entry, round);
            if (!board)
                continue;
            char *key = mem_format("%d", round);
            if (!json_object_get(lineups, key))
                json_object_set_new(lineups, key, json_array());
            json_t *names = json_object_get(lineups, key);
            while (json_array_size(names) < board)
                json_array_append_new(names, json_null());
            json_array_set_new(names, board - 1, value_text(entry->name));
            free(key);
        }
    }
    return lineups;
}

json_t *status_teams_value(const Tournament *facts) {
    Teams teams = teams_of(facts);
    json_t *list = json_array();
    for (int team = 0; team < teams.field.entry_count; team++) {
        const Numbers *members = &teams.members[team];
        json_t *players = json_array();
        for (int i = 0; i < members->count; i++)
            json_array_append_new(players, value_text(facts->entries[members->items[i]].name));
        json_array_append_new(list, json_pack("{so so so}", "name",
                                              value_text(teams.field.entries[team].name), "players",
                                              players, "lineups", lineups_value(facts, members)));
    }
    teams_free(&teams);
    return list;
}

json_t *status_bracket_value(const Tournament *facts) {
    if (!facts->rules.boards)
        return report_bracket_value(facts);
    Teams teams = teams_of(facts);
    json_t *value = report_bracket_value(&teams.field);
    teams_free(&teams);
    return value;
}
