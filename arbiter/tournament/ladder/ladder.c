#include "arbiter/tournament/ladder/ladder.h"

#include <math.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/random.h"
#include "arbiter/tournament/formats/pairing.h"

/* An opponent this much further away is as good a choice as one that was met once more. */
static const double elo_per_meeting = 60;
/* After n games, the next moves an estimate by up to this over n, as it would an exact rating. */
static const double elo_step = 700;
static const double prior_games = 4;

/* The exact list is renewed once the games have grown by this part. */
enum { RENEWAL_PART = 50 };

/* The active version of an entry. */
typedef struct {
    int games; /* played, or certain to be */
    int played;
    double estimate;
    Numbers opponents; /* active versions, once for each match */
} ActiveVersion;

struct Ladder {
    int count;
    ActiveVersion *versions; /* by entry */
    int games, games_in_list;
    bool has_list;
};

bool ladder_side_is_current(const Tournament *tournament, const Match *match, int side) {
    return match->versions[side] == tournament->entries[match->entries[side]].version;
}

static int games_of(const Match *match) {
    return score_games(&match->score) + match_games_certain(match);
}

static void index_match(Ladder *ladder, const Tournament *tournament, const Match *match) {
    int games = games_of(match);
    ladder->games += score_games(&match->score);
    for (int side = 0; games && side < SIDES; side++) {
        if (!ladder_side_is_current(tournament, match, side))
            continue;
        ActiveVersion *version = &ladder->versions[match->entries[side]];
        version->games += games;
        version->played += score_games(&match->score);
        if (ladder_side_is_current(tournament, match, 1 - side))
            numbers_add(&version->opponents, match->entries[1 - side]);
    }
}

Ladder *ladder_new(const Tournament *tournament) {
    Ladder *ladder = mem_new(1, sizeof *ladder);
    ladder->count = tournament->entry_count;
    ladder->versions = mem_new((size_t)ladder->count, sizeof *ladder->versions);
    for (int entry = 0; entry < ladder->count; entry++)
        ladder->versions[entry].estimate = ELO_MEAN;
    for (int i = 0; i < tournament->match_count; i++)
        index_match(ladder, tournament, &tournament->matches[i]);
    return ladder;
}

void ladder_free(Ladder *ladder) {
    if (!ladder)
        return;
    for (int entry = 0; entry < ladder->count; entry++)
        numbers_free(&ladder->versions[entry].opponents);
    free(ladder->versions);
    free(ladder);
}

/* When it rests */

int ladder_goal(const Tournament *tournament) {
    int games = tournament->rules.ladder_games;
    return tournament->is_frozen && games > LADDER_GAMES_AFTER_FREEZE ? LADDER_GAMES_AFTER_FREEZE
                                                                      : games;
}

/* An engine of the organiser's has no version until it has been tried, and is waited for. */
static bool is_in_play(const Tournament *tournament, int index) {
    const Entry *entry = &tournament->entries[index];
    return entry->status == ENTRY_ACTIVE && (entry->version || !tournament->takes_submissions);
}

int64_t ladder_games_unpaired(const Ladder *ladder, const Tournament *tournament) {
    int64_t in_play = 0, lacking = 0;
    for (int entry = 0; entry < ladder->count; entry++) {
        if (!is_in_play(tournament, entry))
            continue;
        int own = ladder_goal(tournament) - ladder->versions[entry].games;
        in_play++;
        lacking += own > 0 ? own : 0;
    }
    return in_play < SIDES ? 0 : (lacking + 1) / SIDES;
}

bool ladder_is_measured(const Ladder *ladder, const Tournament *tournament) {
    return ladder_games_unpaired(ladder, tournament) == 0;
}

bool ladder_is_all_paired(const Ladder *ladder, const Tournament *tournament) {
    return tournament->is_ended || ((tournament->is_frozen || !tournament->takes_submissions) &&
                                    ladder_is_measured(ladder, tournament));
}

static bool all_paired(const Tournament *tournament) {
    Ladder *ladder = ladder_new(tournament);
    bool is_all_paired = ladder_is_all_paired(ladder, tournament);
    ladder_free(ladder);
    return is_all_paired;
}

const Pairing ladder_pairing = {.all_paired = all_paired, .ranking = {1, {CRITERION_ELO}}};

/* Estimates */

bool ladder_wants_list(const Ladder *ladder) {
    int fresh = ladder->games - ladder->games_in_list;
    return ladder->has_list ? fresh >= ladder->count && fresh >= ladder->games / RENEWAL_PART
                            : ladder->games > 0;
}

/* An entry's last item counts, so a version without games begins where the one before it stood. */
void ladder_take_list(Ladder *ladder, const LadderList *list) {
    for (int i = 0; i < list->count; i++)
        ladder->versions[list->items[i].entry].estimate = list->items[i].rating.elo;
    ladder->has_list = true;
    ladder->games_in_list = ladder->games;
}

void ladder_count_game(Ladder *ladder, const Tournament *tournament, const Match *before) {
    const Match *match = &tournament->matches[before->number - 1];
    ActiveVersion *versions[SIDES] = {&ladder->versions[match->entries[0]],
                                      &ladder->versions[match->entries[1]]};
    int lead = match->score.wins[0] - before->score.wins[0] -
               (match->score.wins[1] - before->score.wins[1]);
    double expected = 1 / (1 + pow(10, (versions[1]->estimate - versions[0]->estimate) / 400));
    double surprise = (lead + 1) / 2.0 - expected;
    ladder->games++;
    for (int side = 0; side < SIDES; side++) {
        ActiveVersion *version = versions[side];
        version->games += games_of(match) - games_of(before);
        version->estimate +=
            (side ? -surprise : surprise) * elo_step / (prior_games + version->played++);
    }
}

/* Choosing */

typedef struct {
    const Ladder *ladder;
    const Tournament *tournament;
    LadderPresence presence;
    int start; /* of each search, drawn by lot, so that no entry is always preferred on a tie */
} MatchChoice;

static bool can_play(const MatchChoice *choice, int entry) {
    const LadderPresence *presence = &choice->presence;
    return is_in_play(choice->tournament, entry) &&
           (!presence->can_play || presence->can_play(presence->context, entry));
}

static int find_neediest(const MatchChoice *choice) {
    const Ladder *ladder = choice->ladder;
    int neediest = NO_ENTRY, fewest = ladder_goal(choice->tournament);
    for (int i = 0; i < ladder->count; i++) {
        int entry = (choice->start + i) % ladder->count;
        if (ladder->versions[entry].games < fewest && can_play(choice, entry)) {
            neediest = entry;
            fewest = ladder->versions[entry].games;
        }
    }
    return neediest;
}

/* Of two that are as good, the one that has more use for the games is taken. */
static int find_opponent(const MatchChoice *choice, int entry) {
    const Ladder *ladder = choice->ladder;
    const ActiveVersion *own = &ladder->versions[entry];
    int *meetings = mem_new((size_t)ladder->count, sizeof *meetings), best = NO_ENTRY;
    for (int i = 0; i < own->opponents.count; i++)
        meetings[own->opponents.items[i]]++;
    double least = INFINITY;
    for (int i = 0; i < ladder->count; i++) {
        int other = (choice->start + i) % ladder->count;
        const ActiveVersion *version = &ladder->versions[other];
        double cost = meetings[other] + fabs(version->estimate - own->estimate) / elo_per_meeting +
                      1 - (own->games + 1.0) / (version->games + 1);
        if (other != entry && cost < least && can_play(choice, other)) {
            best = other;
            least = cost;
        }
    }
    free(meetings);
    return best;
}

/* Who opens is drawn too, for matches of an odd number of games. */
bool ladder_choose(const Ladder *ladder, const Tournament *tournament, LadderPresence presence,
                   Match *match) {
    if (tournament->is_ended || ladder->count < SIDES)
        return false;
    int number = tournament->match_count + 1;
    Random lot = random_for(tournament->rules.seed, number, 0, "ladder");
    MatchChoice choice = {ladder, tournament, presence, random_below(&lot, ladder->count)};
    int entry = find_neediest(&choice);
    int opponent = entry == NO_ENTRY ? NO_ENTRY : find_opponent(&choice, entry);
    if (opponent == NO_ENTRY)
        return false;
    *match = (Match){.number = number,
                     .round = tournament->match_count / LADDER_ROUND_MATCHES + 1,
                     .rules = tournament->rules.match};
    int own_side = random_below(&lot, SIDES);
    for (int side = 0; side < SIDES; side++) {
        match->entries[side] = side == own_side ? entry : opponent;
        match->versions[side] = tournament->entries[match->entries[side]].version;
    }
    return true;
}

void ladder_add_match(Ladder *ladder, Tournament *tournament, const Match *match) {
    *tournament_add_match(tournament, match->round, match->entries[0], match->entries[1]) = *match;
    index_match(ladder, tournament, match);
}
