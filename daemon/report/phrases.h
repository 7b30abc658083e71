/* The phrases that the reports for people share, in the report's language. None of them holds a
 * user's text. */
#pragma once

#include "report/contents.h"

/* Halves as ".5" and whole numbers bare, without the exponent that plain %g gives a million. */
#define NUMBER "%.15g"

typedef struct {
    char text[256];
} Phrase;

/* Figures and signs, which are the same in every language. */
Phrase phrase_format(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* The text of a code with its arguments. */
#define phrase_say(language, ...) phrase_say_code(language, CODE_AND_ARGUMENTS(__VA_ARGS__))
Phrase phrase_say_code(const char *language, const char *code, const Argument *arguments);

Phrase phrase_state(const char *language, TournamentState state);
Phrase phrase_tournament_format(const char *language, Format format);
Phrase phrase_rule(const char *language, Rule rule);
Phrase phrase_opening(const char *language, Opening opening);
Phrase phrase_reason(const char *language, Reason reason);
Phrase phrase_status(const char *language, EntryStatus status);
Phrase phrase_criterion(const char *language, Criterion criterion);
/* Such as "1 game" or "12 games". */
Phrase phrase_games(const char *language, int64_t count);

/* Such as "1 forfeit". */
Phrase phrase_forfeits(const char *language, int64_t count);

/* Black or White; or X or O, where the rule is played with those. */
Phrase phrase_colour(const Report *report, Colour colour);
/* The text of a code that names those two. */
Phrase phrase_with_colours(const Report *report, const char *code);
/* Such as "finished, 8 games (match, caro, 19x19, swap2 opening)". */
Phrase phrase_summary(const Report *report);
/* Such as "Round 2", or in a knockout "Semi-final". */
Phrase phrase_round(const Report *report, int round);
Phrase phrase_round_of(const Report *report, const Match *match);
/* How far a player with this value of CRITERION_STAGE came. */
Phrase phrase_stage(const Report *report, double stage);
/* What the score does not tell, such as "bye", "walkover" or "unfinished"; often "". */
Phrase phrase_match_note(const Report *report, const Match *match);

/* Adds a line each for forfeits, for a test that ran out of new games, and for repeated games. */
void phrase_add_warnings(const Report *report, Buffer *out);
/* Adds the sentences under the standings: how they are ranked, what kind of Elo they show, and the
 * warnings. */
void phrase_add_ranking(const Report *report, bool explains, Buffer *out);
/* The heading of a group's standings, or for 0 of everybody's. */
Phrase phrase_group(const char *language, int group);
