/* The layout of a TRF player line, and what its cells mean. */
#pragma once

#include "arbiter/support/buffer.h"
#include "arbiter/support/error.h"
#include "arbiter/tournament/details.h"
#include "arbiter/tournament/tournament.h"

/* Columns count characters, from 0. */
enum {
    TRF_NUMBER_COLUMN = 4,
    TRF_NAME_COLUMN = 14,
    TRF_NAME_WIDTH = 33,
    TRF_RATING_COLUMN = 48,
    TRF_CELLS_COLUMN = 91,
    TRF_CELL_WIDTH = 10,
    TRF_NUMBER_WIDTH = 4,
    TRF_MAX_NUMBER = 9999,
    TRF_MAX_CELLS = 5000000,
    TRF_MAX_ROUNDS = 100000,
    TRF_MAX_LINE_BYTES = 4 << 20,
};

typedef struct {
    int opponent; /* his number, or 0 */
    char colour;  /* w, b or - */
    char result;  /* 1 = 0 if played, + - if not, U F H Z for a bye, a space while under way */
} TrfCell;

char trf_result_of(const Tournament *tournament, const Match *match, int side);
/* What a result is worth. */
double trf_result_points(char result, const MatchPoints *points);
/* Gives a new match, or bye, the results in its cells. False if they cannot go together. */
bool trf_set_results(Match *match, const char results[SIDES], const MatchPoints *points);
bool trf_check_size(int players, int rounds, Error *error);

/* Whether the `length` bytes are a number from 0 to `most`, with a decimal point or comma. */
bool trf_read_decimal(const char *text, size_t length, double most, double *number);
/* The length in bytes of the character that starts here. */
int trf_character_length(const char *text);
bool trf_is_control(const char *text);
/* At most `width` characters, with a space for each control character. Returns how many. */
int trf_add_text(Buffer *out, const char *text, int width);
/* Past that many characters, or at the end. */
const char *trf_skip(const char *text, int characters);
/* A field without the spaces around it, to free(); null if it is blank. */
char *trf_read_text(const char *text, int width);

/* The columns of a TRF player line for his sex, federation, id and date of birth. */

/* Whether a column would give the value back as it is. */
bool trf_detail_fits(DetailKind kind, const char *value);
/* "m", "w" or a space. */
char trf_sex_letter(char *const details[DETAIL_KINDS]);
/* All that stands between the rating and the points. What does not fit is left blank. */
void trf_write_player_details(char *const details[DETAIL_KINDS], Buffer *out);
/* `rating` is where that field of the line starts. The texts are the caller's to free. */
void trf_read_player_details(const char *line, const char *rating, char *details[DETAIL_KINDS]);
