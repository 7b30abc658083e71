#include "arbiter/notation/trf/cell.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/teams/tie.h"

static char bye_result(const Match *match, const MatchPoints *points) {
    if (match->bye_points <= 0 && (match->bye != BYE_ALLOCATED || points->win > 0))
        return 'Z';
    if (match->bye == BYE_ALLOCATED)
        return 'U';
    return match->bye_points >= points->win ? 'F' : 'H';
}

char trf_result_of(const Tournament *tournament, const Match *match, int side) {
    Outcome outcome = match_outcome(match, side);
    if (match_is_bye(match) && tournament->rules.boards) {
        Match bye = {.bye = match->bye,
                     .bye_points = tie_bye_points(&tournament->rules, match->bye)};
        return bye_result(&bye, &tie_points);
    }
    if (match_is_bye(match))
        return bye_result(match, &tournament->rules.points);
    if (!match_is_over(match))
        return ' ';
    if (match_is_unplayed(match))
        return outcome == OUTCOME_WON ? '+' : '-';
    if (outcome == OUTCOME_DRAWN)
        return '=';
    return outcome == OUTCOME_WON ? '1' : '0';
}

double trf_result_points(char result, const MatchPoints *points) {
    if (strchr("1+UF", result))
        return points->win;
    if (strchr("=H", result))
        return points->draw;
    return result == '0' ? points->loss : 0;
}

static const struct {
    char results[SIDES + 1];
    MatchEnding ending;
    Score score;
} meanings[] = {
    {"10", ENDING_CLOSED, {.wins = {1, 0}}},       {"01", ENDING_CLOSED, {.wins = {0, 1}}},
    {"==", ENDING_CLOSED, {.draws = 1}},           {"00", ENDING_CLOSED, {.double_forfeits = 1}},
    {"+-", ENDING_SECOND_DEFAULTED, {.draws = 0}}, {"-+", ENDING_FIRST_DEFAULTED, {.draws = 0}},
    {"--", ENDING_BOTH_DEFAULTED, {.draws = 0}},   {"  ", ENDING_NONE, {.draws = 0}},
};

bool trf_set_results(Match *match, const char results[SIDES], const MatchPoints *points) {
    if (match_is_bye(match)) {
        match->bye = strchr("U+", results[0]) ? BYE_ALLOCATED : BYE_REQUESTED;
        match->bye_points = trf_result_points(results[0], points);
        return true;
    }
    for (int i = 0; i < COUNT_OF(meanings); i++) {
        if (memcmp(meanings[i].results, results, SIDES) == 0) {
            match->ending = meanings[i].ending;
            match->score = meanings[i].score;
            return true;
        }
    }
    return false;
}

bool trf_check_size(int players, int rounds, Error *error) {
    if (players > TRF_MAX_NUMBER)
        return error_set(error, ERROR_INPUT, "trf-too-many-players",
                         ARG_NUMBER("most", TRF_MAX_NUMBER), ARG_NUMBER("players", players));
    return (int64_t)players * rounds <= TRF_MAX_CELLS ||
           error_set(error, ERROR_INPUT, "trf-too-many-results", ARG_NUMBER("players", players),
                     ARG_NUMBER("rounds", rounds), ARG_NUMBER("most", TRF_MAX_CELLS));
}

bool trf_read_decimal(const char *text, size_t length, double most, double *number) {
    char copy[40] = {0};
    if (!length || length >= sizeof copy)
        return false;
    char *comma = strchr(memcpy(copy, text, length), ','), *end;
    if (comma)
        *comma = '.';
    *number = strtod(copy, &end);
    return !*end && *number >= 0 && *number <= most;
}

int trf_character_length(const char *text) {
    int length = 1;
    while ((text[length] & 0xC0) == 0x80)
        length++;
    return length;
}

bool trf_is_control(const char *text) {
    const unsigned char *bytes = (const unsigned char *)text;
    return bytes[0] < ' ' || bytes[0] == 0x7F || (bytes[0] == 0xC2 && (bytes[1] & 0xE0) == 0x80);
}

int trf_add_text(Buffer *out, const char *text, int width) {
    int count = 0;
    for (; *text && count < width; text += trf_character_length(text), count++) {
        if (trf_is_control(text))
            buffer_add_char(out, ' ');
        else
            buffer_add_bytes(out, text, (size_t)trf_character_length(text));
    }
    return count;
}

const char *trf_skip(const char *text, int characters) {
    for (; *text && characters > 0; characters--)
        text += trf_character_length(text);
    return text;
}

char *trf_read_text(const char *text, int width) {
    Buffer field = {0};
    trf_add_text(&field, text, width);
    while (field.length && field.data[field.length - 1] == ' ')
        field.data[--field.length] = '\0';
    char *copy = field.length ? mem_text(field.data + strspn(field.data, " ")) : NULL;
    buffer_free(&field);
    return copy;
}

enum { SEX_COLUMN = 9, YEAR_DIGITS = 4 };

/* Counted from the rating, since a long name may have moved that. */
static const struct {
    int start, width;
} columns[DETAIL_KINDS] = {
    [DETAIL_COUNTRY] = {5, 3}, [DETAIL_ID] = {9, 11}, [DETAIL_BORN] = {21, 10}};

/* Swiss-Manager writes 0 for a player without an id. */
static bool is_zero(const char *text) {
    return !text[strspn(text, "0")];
}

/* A decimal mark could be taken for that of the points, by which the columns are found. */
bool trf_detail_fits(DetailKind kind, const char *value) {
    for (const char *at = value; at && *at; at++)
        if (*at <= ' ' || *at > '~' || strchr(".,", *at))
            return false;
    return value && !is_zero(value) && strlen(value) <= (size_t)columns[kind].width;
}

char trf_sex_letter(char *const details[DETAIL_KINDS]) {
    const char *sex = details[DETAIL_SEX];
    return (char)(!sex ? ' ' : *sex == 'F' ? 'w' : 'm');
}

/* Only the year is taken from one such as 2014/00/00, or 03/04/2014. */
static Date birth_in(const char *text) {
    Date date;
    if (date_read(text, DAY_ORDER_UNKNOWN, &date) == DATE_VALID)
        return date;
    for (; *text; text++)
        if (strspn(text, "0123456789") == YEAR_DIGITS)
            return date_make((int)strtol(text, NULL, 10), 1, 1) / 10000 * 10000;
    return 0;
}

static const char *if_it_fits(DetailKind kind, char *const details[DETAIL_KINDS]) {
    return trf_detail_fits(kind, details[kind]) ? details[kind] : "";
}

void trf_write_player_details(char *const details[DETAIL_KINDS], Buffer *out) {
    Date born = details[DETAIL_BORN] ? birth_in(details[DETAIL_BORN]) : 0;
    DateText text = date_text_with(born, '/');
    buffer_format(out, " %-*s %*s %-*s ", columns[DETAIL_COUNTRY].width,
                  if_it_fits(DETAIL_COUNTRY, details), columns[DETAIL_ID].width,
                  if_it_fits(DETAIL_ID, details), columns[DETAIL_BORN].width,
                  born ? text.text : "");
}

/* Null if it is blank or zero. */
static char *read_column(const char *rating, DetailKind kind) {
    char *text = trf_read_text(trf_skip(rating, columns[kind].start), columns[kind].width);
    if (!text || !is_zero(text))
        return text;
    free(text);
    return NULL;
}

void trf_read_player_details(const char *line, const char *rating, char *details[DETAIL_KINDS]) {
    int sex = tolower((unsigned char)*trf_skip(line, SEX_COLUMN));
    details[DETAIL_SEX] = mem_text(sex == 'm' ? "M" : sex == 'w' || sex == 'f' ? "F" : NULL);
    details[DETAIL_COUNTRY] = read_column(rating, DETAIL_COUNTRY);
    details[DETAIL_ID] = read_column(rating, DETAIL_ID);
    char *text = read_column(rating, DETAIL_BORN);
    Date born = text ? birth_in(text) : 0;
    details[DETAIL_BORN] = born ? mem_text(date_text(born).text) : NULL;
    free(text);
}
