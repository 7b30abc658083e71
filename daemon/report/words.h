/* The phrases that the reports for people share. None of them holds a user's text. */
#pragma once

#include "report/contents.h"

/* Halves as ".5" and whole numbers bare, without the exponent that plain %g gives a million. */
#define NUMBER "%.15g"

typedef struct {
    char text[96];
} Phrase;

Phrase words_format(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Such as "1 game" or "12 games". */
Phrase words_count(int64_t count, const char *noun);

/* Such as "finished, 8 games (match, caro, 19x19, swap2 opening)". */
Phrase words_summary(const Report *report);
/* Such as "Round 2", or in a knockout "Semi-final". */
Phrase words_round(const Tournament *facts, int round);
Phrase words_round_of(const Tournament *facts, const Match *match);
/* How far a player with this value of CRITERION_STAGE came. */
Phrase words_stage(const Tournament *facts, double stage);
/* What the score does not tell, such as "bye", "walkover" or "unfinished"; often "". */
const char *words_match_note(const Match *match);

const char *words_criterion(Criterion criterion);
/* Adds the sentences under the standings: how they are ranked, and what kind of Elo they show. */
void words_add_ranking(const Report *report, bool explains, Buffer *out);
