#include "import/results/cells.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"
#include "arbiter/support/texts.h"
#include "base/text.h"
#include "config/roster/cell.h"
#include "config/spelling.h"
#include "import/imported_game.h"

enum { LONGEST_RESULT = 40 };

static const char *const headings[HEADINGS] = {
    [HEADING_EVENT] = "event|tournament|eventname|tournamentname|competition|giai|giaiđau|giaidau|"
                      "tengiai|sukien",
    [HEADING_DATE] = "date|day|played|dateplayed|playedon|gamedate|ngay|ngaythiđau|ngayđau",
    [HEADING_ROUND] = "round|rd|rnd|roundno|roundnumber|vong|vongđau|vongdau",
    [HEADING_RULE] = "rule|rules|luat",
    [HEADING_FIRST] = "black|blackplayer|blackname|player[1a]|player|name[1a]|name|p1|first|"
                      "firstplayer|home|đen|den|quanđen|benđen|k[iy]thu[1a]|k[iy]thu|nguoichoi[1a]",
    [HEADING_SECOND] = "white|whiteplayer|whitename|player[2b]|opponent|name[2b]|p2|second|"
                       "secondplayer|away|trang|quantrang|bentrang|k[iy]thu[2b]|đoithu|"
                       "nguoichoi[2b]",
    [HEADING_RESULT] = "result|results|res|score|matchscore|outcome|ketqua|kq|t[iy]so",
    [HEADING_WINNER] = "winner|nguoithang",
    [HEADING_FIRST_SCORE] = "score[1a]|blackscore|player[1a]score|points[1a]|điem[1a]|điemđen",
    [HEADING_SECOND_SCORE] = "score[2b]|whitescore|player[2b]score|points[2b]|điem[2b]|điemtrang",
    [HEADING_WINS] = "wins|win|won|w|blackwins|wins[1a]|thang",
    [HEADING_DRAWS] = "draws|draw|drawn|d|ties|hoa",
    [HEADING_LOSSES] = "losses|loss|lost|l|whitewins|wins[2b]|thua",
    [HEADING_COLOUR] = "colour|color|mau|mauquan",
    [HEADING_FIRST_CLUB] = "blackclub|club[1a]|playerclub|player[1a]club|clbđen|clb[1a]",
    [HEADING_SECOND_CLUB] = "whiteclub|club[2b]|opponentclub|player[2b]club|clbtrang|clb[2b]",
    [HEADING_FIRST_RATING] =
        "blackrating|blackelo|rating[1a]|elo[1a]|playerrating|player[1a]rating|"
        "elođen|hesođen|heso[1a]",
    [HEADING_SECOND_RATING] = "whiterating|whiteelo|rating[2b]|elo[2b]|opponentrating|"
                              "player[2b]rating|elotrang|hesotrang|heso[2b]",
    [HEADING_CLUB] = "club|clb|caulacbo|đonvi",
    [HEADING_RATING] = "rating|rtg|elo|heso",
};

Heading cells_heading(const char *cell) {
    Heading heading = 0;
    while (heading < HEADINGS && !cell_says(cell, headings[heading]))
        heading++;
    return heading;
}

static bool is_written(const char *text, const char *pattern) {
    return fnmatch(pattern, text, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

int cells_round(const char *cell) {
    static const char *const words[] = {"round", "rd", "r", "vong", "v", "#", NULL};
    char *plain = text_fold(cell), *end = NULL;
    const char *at = plain ? plain + texts_prefix_length(words, plain) : "";
    at += strspn(at, ". ");
    long round = strtol(at, &end, 10);
    bool is_number = isdigit((unsigned char)*at) && round <= IMPORT_MAX_ROUND &&
                     (!*end || is_written(end, "@([.,]?(0|00)|st|nd|rd|th)"));
    free(plain);
    return is_number ? (int)round : 0;
}

bool cells_is_bye(const char *cell) {
    static const char *const words[] = {"bye",      "(bye)",    "-bye-",    "*bye*",
                                        "miễn đấu", "mien dau", "MIỄN ĐẤU", NULL};
    return *cell && (cell_is_blank(cell) || names_find(words, cell) >= 0);
}

bool cells_is_white(const char *cell) {
    return cell_says(cell, "w|white|trang");
}

/* Without spaces and the marks by which a cell is kept as text, with one kind of dash and of
 * decimal point, and with "h" for ½. To free(). */
static char *plain_result(const char *cell) {
    static const struct {
        const char *typed, *plain;
    } spellings[] = {{"1⁄2", "h"}, {"1/2", "h"}, {"–", "-"}, {"—", "-"}, {"−", "-"},
                     {"‐", "-"},   {":", "-"},   {",", "."}, {" ", ""},  {"=\"", ""},
                     {"\"", ""},   {"'", ""},    {"(", ""},  {")", ""}};
    char *folded = strlen(cell) <= LONGEST_RESULT ? text_fold(cell) : NULL;
    Buffer plain = {0};
    for (const char *at = folded ? folded : ""; *at;) {
        int i = 0;
        while (i < COUNT_OF(spellings) &&
               strncmp(at, spellings[i].typed, strlen(spellings[i].typed)) != 0)
            i++;
        if (i == COUNT_OF(spellings)) {
            buffer_add_char(&plain, *at++);
        } else {
            buffer_add(&plain, spellings[i].plain);
            at += strlen(spellings[i].typed);
        }
    }
    free(folded);
    return buffer_take(&plain);
}

/* Twice the number at `*at`, such as 4, 4h or 4.5, which it passes; or -1. */
static int take_halves(const char **at) {
    size_t figures = strspn(*at, "0123456789");
    if (figures > 4 || (figures > 1 && **at == '0'))
        return -1;
    int halves = figures ? 2 * (int)strtol(*at, NULL, 10) : 0;
    const char *rest = *at + figures;
    bool has_half = *rest == 'h' || strncmp(rest, ".5", 2) == 0;
    if (*rest == '.')
        rest += 1 + has_half + strspn(rest + 1 + has_half, "0");
    else
        rest += has_half;
    *at = rest;
    return figures || has_half ? halves + has_half : -1;
}

static int halves_in(const char *cell) {
    char *plain = plain_result(cell);
    const char *at = plain;
    int halves = take_halves(&at);
    halves = *at ? -1 : halves;
    free(plain);
    return halves;
}

/* A score does not tell two draws from a win each, so it gets as few draws as it can have. */
static bool take_score(int first, int second, Match *match) {
    if (first < 0 || second < 0 || (first + second) % 2 ||
        first + second > 2 * RESULTS_MAX_MATCH_GAMES)
        return false;
    match->ending = ENDING_CLOSED;
    match->score = (Score){{first / 2, second / 2}, first % 2, first + second == 0};
    return true;
}

static bool take_number(const char *plain, Match *match) {
    int first = take_halves(&plain), second = 2 - first;
    if (*plain == '-') {
        plain++;
        second = take_halves(&plain);
    }
    return !*plain && take_score(first, second, match);
}

static bool take_word(const char *plain, Match *match) {
    static const struct {
        const char *pattern;
        MatchEnding ending;
        Score score;
    } words[] = {
        {"@(=|=-=|d|draw|drawn|tie|hoa)", ENDING_CLOSED, {.draws = 1}},
        {"@(black?(win|wins|won)|b+*|win|won|đen?(thang)|thang)", ENDING_CLOSED, {.wins = {1, 0}}},
        {"@(white?(win|wins|won)|w+*|loss|lost|trang?(thang)|thua)",
         ENDING_CLOSED,
         {.wins = {0, 1}}},
        {"@([+]?([/-])-|[+]|1f-0f|1-0@(f|ff|wo|w/o|forfeit))", .ending = ENDING_SECOND_DEFAULTED},
        {"@(-?([/-])[+]|0f-1f|0-1@(f|ff|wo|w/o|forfeit))", .ending = ENDING_FIRST_DEFAULTED},
        {"@(-[/-]-|0f-0f|0-0@(f|ff|wo|w/o|forfeit))", .ending = ENDING_BOTH_DEFAULTED},
    };
    for (int i = 0; i < COUNT_OF(words); i++) {
        if (is_written(plain, words[i].pattern)) {
            match->ending = words[i].ending;
            match->score = words[i].score;
            return true;
        }
    }
    return false;
}

/* What a spreadsheet makes of 5-3 or 5:3: 2026-05-03, 3-May, 03-05, 46145, 5:03, or 0.2104. */
static bool looks_converted(const char *cell) {
    return is_written(cell, "@(+([0-9])[-/.]+([0-9])[-/.]+([0-9])*|[2-5][0-9][0-9][0-9][0-9])") ||
           is_written(cell, "@(*[-/:]0[0-9]*|0[0-9][-/:]*|+([0-9]):+([0-9]):*|*/20[0-9][0-9])") ||
           is_written(cell, "0[.,][0-9][0-9][0-9]+([0-9])") ||
           is_written(cell, "*@(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|thg)*");
}

static bool refuse(const char *cell, Error *error) {
    bool is_converted =
        strlen(cell) <= LONGEST_RESULT && strpbrk(cell, "0123456789") && looks_converted(cell);
    return error_set(error, ERROR_INPUT,
                     cell_is_blank(cell) ? "results-no-result"
                     : is_converted      ? "results-score-became-date"
                                         : "results-bad-result",
                     ARG_EXCERPT("text", cell));
}

bool cells_read_result(const char *cell, const char *const names[SIDES], Match *match,
                       Error *error) {
    char *plain = plain_result(cell);
    bool is_read = take_number(plain, match);
    for (int side = 0; !is_read && *cell && side < SIDES; side++)
        is_read = spelling_match(cell, names[side]) && take_score(2 * !side, 2 * side, match);
    is_read = is_read || take_word(plain, match);
    free(plain);
    return is_read || refuse(cell, error);
}

bool cells_read_scores(const char *first, const char *second, Match *match, Error *error) {
    if (take_score(halves_in(first), halves_in(second), match))
        return true;
    char *both = *first || *second ? mem_format("%s - %s", first, second) : mem_text("");
    refuse(halves_in(first) < 0 && *first ? first : both, error);
    free(both);
    return false;
}

bool cells_read_counts(const char *wins, const char *draws, const char *losses, Match *match,
                       Error *error) {
    const char *cells[] = {wins, losses, draws};
    int counts[COUNT_OF(cells)];
    for (int i = 0; i < COUNT_OF(cells); i++) {
        int halves = cell_is_blank(cells[i]) ? 0 : halves_in(cells[i]);
        if (halves < 0 || halves % 2 || halves > 2 * RESULTS_MAX_MATCH_GAMES)
            return error_set(error, ERROR_INPUT, "results-bad-count", ARG_EXCERPT("text", cells[i]),
                             ARG_NUMBER("most", RESULTS_MAX_MATCH_GAMES));
        counts[i] = halves / 2;
    }
    match->ending = ENDING_CLOSED;
    match->score = (Score){{counts[0], counts[1]}, counts[2], 0};
    return score_games(&match->score) > 0 || refuse("", error);
}
