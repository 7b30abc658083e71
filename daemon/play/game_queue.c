#include "play/game_queue.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"

static MatchAgenda *game_queue_of(GameQueue *agenda, int match) {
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

void game_queue_mark_played(GameQueue *agenda, int match, int game) {
    mark(game_queue_of(agenda, match), game - 1);
}

int game_queue_games_waiting(GameQueue *agenda, const Match *match) {
    return match_games_certain(match) - game_queue_of(agenda, match->number)->under_way;
}

static bool wants_game(GameQueue *agenda, const Tournament *facts, const Match *match) {
    return game_queue_games_waiting(agenda, match) > 0 && !match->is_on_paper &&
           tournament_has_started_round(facts, match->round);
}

static const Match *next_among_engines(GameQueue *agenda, const Tournament *facts) {
    for (; agenda->first_open < facts->match_count; agenda->first_open++)
        if (wants_game(agenda, facts, &facts->matches[agenda->first_open]))
            return &facts->matches[agenda->first_open];
    return NULL;
}

static void engage_people(const Tournament *facts, const Match *match, bool *is_engaged) {
    for (int side = 0; side < SIDES; side++)
        is_engaged[match->entries[side]] |= !facts->entries[match->entries[side]].is_engine;
}

static bool has_engine(const Tournament *facts, const Match *match) {
    return facts->entries[match->entries[0]].is_engine ||
           facts->entries[match->entries[1]].is_engine;
}

static const Match *next_among_people(GameQueue *agenda, const Tournament *facts,
                                      bool engines_may_play) {
    bool *is_engaged = mem_new((size_t)facts->entry_count, sizeof *is_engaged);
    for (int i = 0; i < facts->match_count; i++)
        if (game_queue_of(agenda, i + 1)->under_way)
            engage_people(facts, &facts->matches[i], is_engaged);
    const Match *next = NULL;
    for (int i = 0; !next && i < facts->match_count; i++) {
        const Match *match = &facts->matches[i];
        if (match_is_over(match))
            continue;
        if (!is_engaged[match->entries[0]] && !is_engaged[match->entries[1]] &&
            (engines_may_play || !has_engine(facts, match)) && wants_game(agenda, facts, match))
            next = match;
        engage_people(facts, match, is_engaged);
    }
    free(is_engaged);
    return next;
}

bool game_queue_take(GameQueue *agenda, const Tournament *facts, bool engines_may_play, int *match,
                     int *game) {
    const Match *next = NULL;
    if (tournament_has_people(facts))
        next = next_among_people(agenda, facts, engines_may_play);
    else if (engines_may_play)
        next = next_among_engines(agenda, facts);
    if (!next)
        return false;
    MatchAgenda *games = game_queue_of(agenda, next->number);
    *match = next->number;
    *game = games->lowest_free + 1;
    mark(games, games->lowest_free);
    games->under_way++;
    return true;
}

const Match *game_queue_peek(GameQueue *agenda, const Tournament *facts) {
    return tournament_has_people(facts) ? NULL : next_among_engines(agenda, facts);
}

bool game_queue_has_gap_before(GameQueue *agenda, int match, int game) {
    return game_queue_of(agenda, match)->lowest_free + 1 < game;
}

bool game_queue_take_again(GameQueue *agenda, const Tournament *facts, int match, int game,
                           const int entries[SEATS]) {
    if (match > facts->match_count || !wants_game(agenda, facts, &facts->matches[match - 1]))
        return false;
    for (Seat seat = SEAT_OPENER; seat <= SEAT_SECOND; seat++)
        if (facts->matches[match - 1].entries[match_side_at(game, seat)] != entries[seat])
            return false;
    MatchAgenda *games = game_queue_of(agenda, match);
    if (game <= games->room && games->taken[game - 1])
        return false;
    mark(games, game - 1);
    games->under_way++;
    return true;
}

void game_queue_settle(GameQueue *agenda, int match) {
    game_queue_of(agenda, match)->under_way--;
    if (agenda->first_open >= match)
        agenda->first_open = match - 1;
}

void game_queue_give_back(GameQueue *agenda, int match, int game) {
    MatchAgenda *games = game_queue_of(agenda, match);
    games->taken[game - 1] = false;
    if (games->lowest_free >= game)
        games->lowest_free = game - 1;
    game_queue_settle(agenda, match);
}

void game_queue_free(GameQueue *agenda) {
    for (int i = 0; i < agenda->count; i++)
        free(agenda->matches[i].taken);
    free(agenda->matches);
    *agenda = (GameQueue){0};
}
