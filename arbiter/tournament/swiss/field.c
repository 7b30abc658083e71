#include "arbiter/tournament/swiss/field.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"

static void note_match(SwissPlayer *player, const Tournament *tournament, const Match *match,
                       int side) {
    player->score += llround(tournament_match_worth(tournament, match, side) * 1e6);
    if (match_is_bye(match))
        player->had_bye |= match->bye == BYE_ALLOCATED;
    else
        numbers_add(&player->barred, match->entries[1 - side]);
    if (match_is_unplayed(match))
        return;
    player->recent[1] = player->recent[0];
    player->recent[0] = side == 0 ? 1 : -1;
    player->balance += player->recent[0];
}

/* One for each entry. */
static SwissPlayer *histories(const Tournament *tournament) {
    SwissPlayer *players = mem_new((size_t)tournament->entry_count, sizeof *players);
    Numbers seeding = tournament_seeding(tournament);
    for (int seed = 0; seed < seeding.count; seed++) {
        int entry = seeding.items[seed];
        players[entry] = (SwissPlayer){.entry = entry,
                                       .seed = seed,
                                       .barred = numbers_copy(&tournament->entries[entry].avoids)};
    }
    numbers_free(&seeding);
    for (int i = 0; i < tournament->match_count; i++) {
        const Match *match = &tournament->matches[i];
        for (int side = 0; side < SIDES && match->entries[side] != NO_ENTRY; side++)
            note_match(&players[match->entries[side]], tournament, match, side);
    }
    return players;
}

static int compare_players(const void *first, const void *second) {
    const SwissPlayer *a = first;
    const SwissPlayer *b = second;
    return a->score != b->score ? (a->score < b->score) - (a->score > b->score) : a->seed - b->seed;
}

/* With an odd number of players above it, a group gives its best to the one who comes down. */
static void form_groups(SwissField *field) {
    SwissPlayer *players = field->players;
    for (int start = 0, end = 0, group = 0; start < field->count; start = end, group++) {
        while (end < field->count && players[end].score == players[start].score)
            end++;
        for (int place = start; place < end; place++) {
            players[place].group = group;
            players[place].half = (end - start - start % 2) / 2;
            players[place].is_in_top_half = place < start + start % 2 + players[place].half;
        }
    }
}

static void number_clubs(const Tournament *tournament, SwissPlayer *players) {
    const Entry *entries = tournament->entries;
    for (int entry = 0; entry < tournament->entry_count; entry++)
        for (int first = 0; entries[entry].club && !players[entry].club; first++)
            if (entries_are_clubmates(&entries[entry], &entries[first]))
                players[entry].club = first + 1;
}

SwissField swiss_field_new(const Tournament *tournament, int round) {
    SwissField field = {0, histories(tournament)};
    if (round == 1 && tournament->rules.keeps_clubs_apart)
        number_clubs(tournament, field.players);
    for (int entry = 0; entry < tournament->entry_count; entry++) {
        if (entry_can_play(&tournament->entries[entry], round))
            field.players[field.count++] = field.players[entry];
        else
            numbers_free(&field.players[entry].barred);
    }
    qsort(field.players, (size_t)field.count, sizeof *field.players, compare_players);
    form_groups(&field);
    return field;
}

void swiss_field_free(SwissField *field) {
    for (int place = 0; place < field->count; place++)
        numbers_free(&field->players[place].barred);
    free(field->players);
}

void swiss_field_take_out(SwissField *field, int place) {
    SwissPlayer *players = field->players, taken = players[place];
    field->count--;
    memmove(players + place, players + place + 1, (size_t)(field->count - place) * sizeof taken);
    players[field->count] = taken;
    form_groups(field);
}

void swiss_field_put_back(SwissField *field, int place) {
    SwissPlayer *players = field->players, taken = players[field->count];
    memmove(players + place + 1, players + place, (size_t)(field->count - place) * sizeof taken);
    players[place] = taken;
    field->count++;
    form_groups(field);
}

bool swiss_may_meet(const SwissField *field, int upper, int lower) {
    const SwissPlayer *a = &field->players[upper], *b = &field->players[lower];
    return !numbers_contain(&a->barred, b->entry) && !numbers_contain(&b->barred, a->entry);
}
