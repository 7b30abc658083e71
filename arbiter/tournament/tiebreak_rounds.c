#include "arbiter/tournament/tiebreak_rounds.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"

typedef struct {
    int matches;
    int last_available; /* the last round that he played or was ready to play */
    double points;      /* as his opponents count them */
} Attendance;

static int sides_of(const Match *match) {
    return match_is_bye(match) ? 1 : SIDES;
}

static bool is_voluntary(const Match *match, int side) {
    if (match_is_bye(match))
        return match->bye == BYE_REQUESTED;
    return match_is_unplayed(match) && match_has_defaulted(match, side);
}

static void note_attendance(const Tournament *tournament, Attendance *players) {
    for (int i = 0; i < tournament->match_count; i++) {
        const Match *match = &tournament->matches[i];
        for (int side = 0; side < sides_of(match); side++) {
            Attendance *player = &players[match->entries[side]];
            player->matches++;
            if (!is_voluntary(match, side) && match->round > player->last_available)
                player->last_available = match->round;
        }
    }
}

/* Once a player has left for good, his byes and missed rounds count as draws, so that those who met
 * him do not suffer for it. A match that he defaulted stays a loss. */
static void count_absences_as_draws(const Tournament *tournament, int rounds, Attendance *players) {
    double draw = tournament->rules.points.draw;
    for (int entry = 0; entry < tournament->entry_count; entry++)
        players[entry].points += draw * (rounds - players[entry].last_available);
    for (int i = 0; i < tournament->match_count; i++) {
        const Match *match = &tournament->matches[i];
        for (int side = 0; side < sides_of(match); side++) {
            Attendance *player = &players[match->entries[side]];
            if (match->round > player->last_available)
                player->points -= match_is_bye(match) ? match->bye_points : draw;
        }
    }
}

static void add_term(Terms *terms, Term term) {
    terms->items = mem_append(terms->items, terms->count, sizeof term);
    terms->items[terms->count++] = term;
}

static void add_match(Terms *terms, const Tournament *tournament, const Match *match,
                      const Standing *rows, const Attendance *players) {
    for (int side = 0; side < sides_of(match); side++) {
        int own = match->entries[side];
        double worth = tournament_match_worth(tournament, match, side);
        bool is_walkover = !match_is_bye(match) && match->ending != ENDING_CANCELLED;
        if (tournament->rules.format == FORMAT_SWISS && match_is_unplayed(match))
            add_term(terms, (Term){own, rows[own].points, worth, is_voluntary(match, side)});
        else if (!match_is_unplayed(match) || is_walkover)
            add_term(terms, (Term){own, players[match->entries[1 - side]].points, worth, false});
    }
}

Terms tiebreak_terms(const Tournament *tournament, const Standing *rows) {
    Terms terms = {0};
    Attendance *players = mem_new((size_t)tournament->entry_count, sizeof *players);
    for (int entry = 0; entry < tournament->entry_count; entry++)
        players[entry].points = rows[entry].points;
    if (tournament->rules.format == FORMAT_SWISS) {
        int rounds = tournament_last_round(tournament);
        note_attendance(tournament, players);
        count_absences_as_draws(tournament, rounds, players);
        for (int entry = 0; entry < tournament->entry_count; entry++)
            for (int missed = players[entry].matches; missed < rounds; missed++)
                add_term(&terms, (Term){entry, rows[entry].points, 0, true});
    }
    for (int i = 0; i < tournament->match_count; i++)
        add_match(&terms, tournament, &tournament->matches[i], rows, players);
    free(players);
    return terms;
}
