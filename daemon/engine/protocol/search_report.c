#include "engine/protocol/search_report.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

enum {
    LARGEST_UNPROVEN = SCORE_WIN - SCORE_LONGEST_WIN - 1,
    SPARRING_WIN = 100000,
    FAR_TOO_LARGE = 10 * SPARRING_WIN,
};

static const char separators[] = " \t|:=,";

typedef struct {
    const char *text;
    size_t length;
} Word;

static Word next_word(Word word) {
    const char *text = word.text + word.length;
    text += strspn(text, separators);
    return (Word){text, strcspn(text, separators)};
}

static bool is_word(Word word, const char *expected) {
    return word.length == strlen(expected) && strncasecmp(word.text, expected, word.length) == 0;
}

static bool read_digits(const char **at, int *number) {
    const char *start = *at;
    for (*number = 0; isdigit((unsigned char)**at); ++*at)
        if (*number < FAR_TOO_LARGE)
            *number = 10 * *number + (**at - '0');
    return *at > start;
}

static int at_most(int number, int most) {
    return number < most ? number : most;
}

static int win_in(int moves) {
    return SCORE_WIN - at_most(moves, SCORE_LONGEST_WIN);
}

static int score_of_number(int number) {
    bool is_win = number <= SPARRING_WIN && number >= SPARRING_WIN - SCORE_LONGEST_WIN;
    return is_win ? win_in(SPARRING_WIN - number) : at_most(number, LARGEST_UNPROVEN);
}

/* They come in tenths, so 0.0 and 100.0 are taken for half a tenth short of certain. */
static int score_of_percentage(double percentage) {
    double chance = fmin(fmax(percentage, 0.05), 99.95) / 100;
    return (int)lround((double)SCORE_PER_LOGIT * log(chance / (1 - chance)));
}

/* What follows the sign: M12 or W12, L12, D12, a number, or AlphaGomoku's percentage. */
static bool read_unsigned(const char *at, const char *end, bool may_be_percentage, int *score) {
    char letter = *at && strchr("MWLD", *at) ? *at++ : '\0';
    int number, tenths;
    bool has_number = read_digits(&at, &number);
    if (letter) {
        at += *at == '*'; /* a win from Rapfi's database, of unknown length */
        int win = win_in(has_number ? number : SCORE_LONGEST_WIN);
        *score = letter == 'D' ? 0 : letter == 'L' ? -win : win;
        return at == end;
    }
    *score = score_of_number(number);
    if (!may_be_percentage || *at != '.')
        return has_number && at == end;
    const char *fraction = ++at;
    if (!has_number || !read_digits(&at, &tenths) || at != fraction + 1 || number > 100)
        return false;
    *score = score_of_percentage(number + tenths / 10.0);
    return at == end;
}

static void read_score(Word word, bool may_be_percentage, Evaluation *said) {
    bool is_negative = *word.text == '-', has_sign = is_negative || *word.text == '+';
    int score;
    if (read_unsigned(word.text + has_sign, word.text + word.length, may_be_percentage && !has_sign,
                      &score)) {
        said->is_given = true;
        said->score = (int16_t)(is_negative ? -score : score);
    }
}

/* Of "7-8", Rapfi has searched all to 7. AlphaGomoku always starts with 1, and means the other. */
static void read_depth(Word word, bool takes_second, Evaluation *said) {
    const char *at = word.text;
    int depth;
    if (read_digits(&at, &depth) && takes_second && *at++ == '-')
        read_digits(&at, &depth);
    said->depth = (uint8_t)at_most(depth, EVALUATION_MAX_DEPTH);
}

Evaluation search_report_read(const char *text) {
    Evaluation said = {0};
    Word word = next_word((Word){text, 0});
    if (is_word(word, "(1)"))
        read_score(next_word(word), false, &said);
    for (Word value; word.length; word = value) {
        value = next_word(word);
        if (is_word(word, "[Pondering]") || (is_word(word, "multipv") && !is_word(value, "1")))
            return (Evaluation){0};
        if (is_word(word, "depth"))
            read_depth(value, strstr(text, " n/s ") != NULL, &said);
        else if (is_word(word, "ev") || is_word(word, "eval") || is_word(word, "score"))
            read_score(value, is_word(word, "ev"), &said);
    }
    return said.is_given ? said : (Evaluation){0};
}
