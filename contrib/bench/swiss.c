/* Pairs a simulated Swiss and prints the time of its slowest round: bench-swiss [PLAYERS [ROUNDS]]
 */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "arbiter/support/random.h"
#include "arbiter/tournament/format.h"
#include "words/words.h"

static double seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* A tenth are drawn, and the better seed wins two in three of the rest. */
static void play(Match *match) {
    Random random = random_for(1, match->number, 1, "result");
    int better = match->entries[1] < match->entries[0], lot = random_below(&random, 10);
    if (lot == 0)
        match->score.draws++;
    else
        match->score.wins[lot <= 6 ? better : 1 - better]++;
}

static bool measure(Tournament *tournament, Error *error) {
    double slowest = 0;
    int slowest_round = 0;
    for (int round = 1; !format_is_finished(tournament); round++) {
        int known = tournament->match_count;
        double start = seconds();
        if (!format_pair(tournament, error))
            return false;
        double taken = seconds() - start;
        if (taken > slowest)
            slowest = taken, slowest_round = round;
        for (int i = known; i < tournament->match_count; i++)
            if (!match_is_bye(&tournament->matches[i]))
                play(&tournament->matches[i]);
    }
    printf("%d players, %d rounds: the slowest was round %d, at %.3f s of processor time\n",
           tournament->entry_count, tournament_last_round(tournament), slowest_round, slowest);
    return true;
}

int main(int count, char **words) {
    long players = count > 1 ? strtol(words[1], NULL, 10) : 500;
    long rounds = count > 2 ? strtol(words[2], NULL, 10) : 0;
    if (count > 3 || players < 2 || players > 10000 || rounds < 0 || rounds > 99) {
        fputs("usage: bench-swiss [PLAYERS (2 to 10000) [ROUNDS (up to 99)]]\n", stderr);
        return EXIT_BAD_INPUT;
    }
    Tournament tournament = {.rules = {.format = FORMAT_SWISS,
                                       .match.games = 1,
                                       .rounds = (int)rounds,
                                       .points = {1, 0.5, 0}}};
    for (int i = 0; i < players; i++)
        tournament_add_entry(&tournament, "a player");
    Error error = {0};
    if (!measure(&tournament, &error))
        fprintf(stderr, "%s\n", words_english(&error.sentence).text);
    tournament_free(&tournament);
    return error_exit_status(&error);
}
