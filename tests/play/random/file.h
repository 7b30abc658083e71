/* The file of a simulated tournament of people and engines, and its organiser's changes to it. */
#pragma once

#include "rows.h"
#include "tournament/edit/edit.h"
#include "world.h"

extern const char *const player_names[MOST_ENTRIES];

typedef struct {
    bool is_engine, is_withdrawn, is_disqualified;
    int rating, club, byes; /* as in EntryRow */
} FilePlayer;

typedef struct {
    Format format;
    int seed, groups, rounds, extra_games, length, move_limit, move_time, ready_time, concurrency;
    const char *opening;
    bool has_fixed_games, replays_draws, has_third_place;
    bool on_paper, rounds_by_hand, check_in, excludes_broken;
    int player_count;
    FilePlayer players[MOST_ENTRIES];
} TournamentFile;

typedef struct {
    Proposal proposal; /* first, so that an Edit leads to the file */
    TournamentFile file;
} FileProposal;

TournamentFile random_file(World *world);
void random_file_change(TournamentFile *file, World *world);
Config *random_file_read(const TournamentFile *file);
