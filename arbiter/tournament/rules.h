/* How a tournament is paired, scored and ranked. A plain value that owns nothing. */
#pragma once

#include "arbiter/tournament/match.h"

typedef enum {
    FORMAT_MATCH,
    FORMAT_ROUND_ROBIN,
    FORMAT_GAUNTLET,
    FORMAT_SWISS,
    FORMAT_KNOCKOUT,
    FORMAT_LADDER,
    FORMAT_IMPORTED, /* games played elsewhere, with no pairing to do */
} Format;
extern const char *const format_names[];
extern const char *const playable_format_names[]; /* the same, without the last */

typedef enum {
    CRITERION_POINTS,
    CRITERION_GAME_POINTS,
    CRITERION_DIRECT,
    CRITERION_BUCHHOLZ,
    CRITERION_BUCHHOLZ_CUT1,
    CRITERION_BUCHHOLZ_MEDIAN,
    CRITERION_BERGER,
    CRITERION_WINS,
    CRITERION_ELO,
    CRITERION_STAGE, /* how far a player came in a knockout */
    CRITERION_BUCHHOLZ_CUTS,
    CRITERION_STAKE,
    CRITERION_BOARD_POINTS, /* these five rank teams */
    CRITERION_BOARD_BERGER,
    CRITERION_BOARD_1,
    CRITERION_BOARD_2,
    CRITERION_BOARD_3,
    CRITERIA,
} Criterion;
extern const char *const criterion_names[];

/* Of FIDE's tie-break rules. They differ in what a Swiss round without a game is worth. */
typedef enum { EDITION_2026, EDITION_2024 } TiebreakEdition;
extern const char *const tiebreak_edition_names[];

typedef enum { SEEDING_RATING, SEEDING_LOT, SEEDING_LIST } Seeding;
extern const char *const seeding_names[];

enum { SHORT_LIST_LENGTH = 16 };

typedef struct {
    int count;
    int items[SHORT_LIST_LENGTH];
} ShortList;

typedef struct {
    double win, draw, loss;
} MatchPoints;

typedef enum { SPRT_NORMALISED, SPRT_LOGISTIC, SPRT_SINGLE_GAMES } SprtModel;
extern const char *const sprt_model_names[];

typedef struct {
    double elo0, elo1; /* both 0 where there is no test */
} SprtBounds;

typedef struct {
    SprtBounds bounds;
    SprtModel model;
    double alpha, beta;
} SprtRules;

typedef struct {
    Format format;
    Seeding seeding;
    MatchRules match;
    ShortList last_best_of; /* the best_of of the last rounds, ending with the very last */
    int cycles;             /* of a round robin or a gauntlet */
    int rounds;             /* of a Swiss */
    int ladder_games;       /* that a ladder wants of each version */
    int boards;             /* of each tie in a team event; 0 for any other */
    bool in_sequence;       /* one match a round, in the order of the entries in every cycle */
    bool third_place;
    int groups;             /* of a round robin or a Swiss; 0 for none */
    bool keeps_clubs_apart; /* in the first round, where that can be done */
    int extra_games;        /* the most that a level knockout match goes on for */
    int qualifiers;      /* if not 0, the entries came from another tournament, in seeding order */
    bool on_paper;       /* new matches between people are played at real boards */
    bool rounds_by_hand; /* a round waits for the organiser to start it */
    bool check_in;       /* whoever has not checked in by the start is left out */
    bool sign_up;        /* people enter themselves until the start */
    MatchPoints points;
    double requested_bye_points;
    int club_scorers;  /* how many of a club's players count for it; 0 ranks no clubs */
    ShortList rank_by; /* of Criterion; empty for the format's own */
    TiebreakEdition tiebreak_edition;
    SprtRules sprt;
    int stake; /* points that each game is played for */
    uint64_t seed;
} TournamentRules;
