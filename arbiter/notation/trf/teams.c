#include "arbiter/notation/trf/teams.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/notation/trf/note.h"
#include "arbiter/tournament/teams/team.h"

enum { NAME_WIDTH = 32, FIELD_WIDTH = 1 + TRF_NUMBER_WIDTH };

/* Columns count from 0. */
static const struct {
    const char *code;
    int name_column, players_column;
} layouts[] = {{"013", 4, 36}, {"310", 8, 73}};

static bool is_number(const char *field) {
    size_t spaces = strspn(field, " ");
    return spaces < TRF_NUMBER_WIDTH &&
           spaces + strspn(field + spaces, "0123456789") == TRF_NUMBER_WIDTH;
}

/* From the end of the line, since programs pad a name by its bytes or by its characters. */
static const char *find_players(const char *text, int column) {
    size_t start = strlen(text) + 1;
    while (start >= (size_t)column + FIELD_WIDTH && is_number(text + start - FIELD_WIDTH))
        start -= FIELD_WIDTH;
    return text + (start > strlen(text) ? start - 1 : start);
}

static char *read_name(const char *name, const char *players) {
    name += strspn(name, " ");
    const char *gap = strstr(name, "  "), *end = gap && gap < players ? gap : players;
    int width = 0;
    for (const char *at = name; at < end && width < NAME_WIDTH; at += trf_character_length(at))
        width++;
    return trf_read_text(name, width);
}

bool trf_team_read(const char *text, TrfTeam *team) {
    int kind = strncmp(text, layouts[1].code, strlen(layouts[1].code)) == 0;
    if (strncmp(text, layouts[kind].code, strlen(layouts[kind].code)) != 0)
        return false;
    const char *players = find_players(text, layouts[kind].players_column);
    team->name = read_name(trf_skip(text, layouts[kind].name_column), players);
    for (char *end; *players; players = end) {
        int number = (int)strtol(players, &end, 10);
        if (number)
            numbers_add(&team->players, number);
    }
    return true;
}

void trf_team_free(TrfTeam *team) {
    free(team->name);
    numbers_free(&team->players);
}

void trf_teams_write(const Tournament *tournament, const int *numbers, Buffer *out) {
    if (!tournament->rules.boards)
        return;
    Teams teams = teams_of(tournament);
    buffer_format(out, "082 %d\r\n", teams.field.entry_count);
    for (int team = 0; team < teams.field.entry_count; team++) {
        buffer_add(out, "013 ");
        int width = trf_add_text(out, teams.field.entries[team].name, NAME_WIDTH);
        buffer_format(out, "%*s", NAME_WIDTH - width, "");
        for (int i = 0; i < teams.members[team].count; i++)
            buffer_format(out, i ? " %4d" : "%4d", numbers[teams.members[team].items[i]]);
        buffer_add(out, "\r\n");
    }
    buffer_format(out, TRF_NOTE "boards %d\r\n", tournament->rules.boards);
    teams_free(&teams);
}
