#include "swiss_event.h"

#include <stdio.h>
#include <stdlib.h>

#include "arbiter/support/buffer.h"
#include "arbiter/support/memory.h"

Tournament event_of(int players, int rounds) {
    Tournament tournament = {.rules = {.format = FORMAT_SWISS,
                                       .match = {.best_of = 1},
                                       .cycles = 1,
                                       .rounds = rounds,
                                       .points = {1, 0.5, 0},
                                       .requested_bye_points = 0.5}};
    for (int i = 0; i < players; i++) {
        char name[16];
        snprintf(name, sizeof name, "p%d", i);
        tournament_add_entry(&tournament, name);
    }
    return tournament;
}

Tournament event_with_troubles(Random *random, int players, int rounds) {
    Tournament tournament = event_of(players, rounds);
    for (int i = 0; i < players; i++) {
        Entry *entry = &tournament.entries[i];
        int trouble = i < 2 ? -1 : random_below(random, 12);
        int round = 1 + random_below(random, rounds);
        entry->rating = 100 * random_below(random, 20);
        if (trouble == 0)
            entry->first_round = round;
        else if (trouble == 1)
            entry->last_round = round;
        else if (trouble == 2)
            numbers_add(&entry->bye_rounds, round);
        else if (trouble == 3 || trouble == 4)
            numbers_add(&entry->avoids, random_below(random, i));
    }
    return tournament;
}

void event_play(Tournament *tournament, Random *random) {
    static const Result results[] = {RESULT_BLACK_WINS, RESULT_WHITE_WINS, RESULT_DRAW};
    for (int i = 0; i < tournament->match_count; i++) {
        Match *match = &tournament->matches[i];
        while (!match_is_over(match)) {
            int lot = random_below(random, 32);
            if (lot < SIDES)
                match_default(match, lot);
            else
                score_add(&match->score, lot == 2 ? RESULT_BOTH_LOSE : results[lot % 3], 0);
        }
    }
}

char *event_data(const char *name) {
    const char *folder = getenv("GOMOKUD_TEST_DATA");
    char *path = mem_format("%s/swiss/%s", folder ? folder : "../shared/data", name);
    FILE *file = fopen(path, "rb");
    free(path);
    if (!file) {
        skip();
        return NULL;
    }
    Buffer text = {0};
    for (int c; (c = fgetc(file)) != EOF;)
        buffer_add_char(&text, (char)c);
    fclose(file);
    return buffer_take(&text);
}
