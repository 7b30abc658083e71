#include "play/agenda.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"

static MatchAgenda *agenda_of(Agenda *agenda, int match) {
    for (; agenda->count < match; agenda->count++)
        agenda->matches = mem_append(agenda->matches, agenda->count, sizeof *agenda->matches);
    return &agenda->matches[match - 1];
}

static void mark(MatchAgenda *match, int index) {
    if (index >= match->room) {
        int room = 2 * index + 16;
        match->taken = mem_resize(match->taken, (size_t)room, sizeof *match->taken);
        memset(match->taken + match->room, 0, (size_t)(room - match->room) * sizeof *match->taken);
        match->room = room;
    }
    match->taken[index] = true;
    while (match->lowest_free < match->room && match->taken[match->lowest_free])
        match->lowest_free++;
}

void agenda_mark_played(Agenda *agenda, int match, int game) {
    mark(agenda_of(agenda, match), game - 1);
}

bool agenda_take(Agenda *agenda, const Tournament *facts, int *match, int *game) {
    for (; agenda->first_open < facts->match_count; agenda->first_open++) {
        const Match *open = &facts->matches[agenda->first_open];
        MatchAgenda *games = agenda_of(agenda, open->number);
        if (games->under_way >= match_games_certain(open))
            continue;
        *match = open->number;
        *game = games->lowest_free + 1;
        mark(games, games->lowest_free);
        games->under_way++;
        return true;
    }
    return false;
}

void agenda_settle(Agenda *agenda, int match) {
    agenda_of(agenda, match)->under_way--;
    if (agenda->first_open >= match)
        agenda->first_open = match - 1;
}

void agenda_give_back(Agenda *agenda, int match, int game) {
    MatchAgenda *games = agenda_of(agenda, match);
    games->taken[game - 1] = false;
    if (games->lowest_free >= game)
        games->lowest_free = game - 1;
    agenda_settle(agenda, match);
}

void agenda_free(Agenda *agenda) {
    for (int i = 0; i < agenda->count; i++)
        free(agenda->matches[i].taken);
    free(agenda->matches);
    *agenda = (Agenda){0};
}
