/* The phrases that the reports for people share. None of them holds a user's text. */
#pragma once

#include "report/contents.h"

/* Halves as ".5" and whole numbers bare, without the exponent that plain %g gives a million. */
#define NUMBER "%.15g"

typedef struct {
    char text[96];
} Phrase;

Phrase phrase_format(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Such as "1 game" or "12 games". */
Phrase phrase_count(int64_t count, const char *noun);

/* Such as "finished, 8 games (match, caro, 19x19, swap2 opening)". */
Phrase phrase_summary(const Report *report);
/* Such as "Round 2", or in a knockout "Semi-final". */
Phrase phrase_round(const Tournament *facts, int round);
Phrase phrase_round_of(const Tournament *facts, const Match *match);
/* How far a player with this value of CRITERION_STAGE came. */
Phrase phrase_stage(const Tournament *facts, double stage);
/* What the score does not tell, such as "bye", "walkover" or "unfinished"; often "". */
const char *phrase_match_note(const Match *match);

const char *phrase_criterion(Criterion criterion);
/* Adds the sentences under the standings: how they are ranked, and what kind of Elo they show. */
void phrase_add_ranking(const Report *report, bool explains, Buffer *out);
