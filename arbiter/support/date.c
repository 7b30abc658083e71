#include "arbiter/support/date.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "arbiter/support/names.h"

enum { PARTS = 3, FIRST_YEAR = 1800, LAST_YEAR = 2999, LONGEST_WORD = 15, MOST_DIGITS = 8 };

static const char digits[] = "0123456789", gaps[] = " \t.,/-";
static const char *const months[] = {"january",  "february", "march",  "april",     "may",
                                     "june",     "july",     "august", "september", "october",
                                     "november", "december", NULL};
static const char *const weekdays[] = {"monday", "tuesday",  "wednesday", "thursday",
                                       "friday", "saturday", "sunday",    NULL};
static const char *const english_fillers[] = {"st", "nd", "rd", "th", "of", "the", NULL};
static const char *const vietnamese_fillers[] = {"ngày",  "tháng", "năm", "ngay",
                                                 "thang", "thg",   "nam", NULL};

typedef struct {
    int numbers[PARTS], count;
    int named_month; /* its index among the numbers, or -1 */
    DayOrder order;  /* where its punctuation or words tell */
} Parts;

/* By three letters or more. */
static int find_by_start(const char *const *names, const char *word) {
    size_t length = strlen(word);
    for (int i = 0; length >= 3 && names[i]; i++)
        if (strncasecmp(names[i], word, length) == 0)
            return i;
    return -1;
}

static bool add_word(Parts *parts, const char *text, size_t length) {
    char word[LONGEST_WORD + 1];
    snprintf(word, sizeof word, "%.*s", (int)length, text);
    int month = find_by_start(months, word);
    if (month >= 0 && parts->named_month < 0) {
        parts->named_month = parts->count;
        parts->numbers[parts->count++] = month + 1;
        return true;
    }
    if (names_find(vietnamese_fillers, word) < 0)
        return find_by_start(weekdays, word) >= 0 || names_find(english_fillers, word) >= 0;
    parts->order = DAY_FIRST;
    return true;
}

static bool add_number(Parts *parts, const char *text, size_t length) {
    int number = length <= MOST_DIGITS ? (int)strtol(text, NULL, 10) : 0;
    if (length == MOST_DIGITS && !parts->count)
        *parts = (Parts){{number / 10000, number / 100 % 100, number % 100}, PARTS, -1, 0};
    else
        parts->numbers[parts->count++] = number;
    if (text[length] == '.' && parts->count == 1)
        parts->order = DAY_FIRST;
    return number > 0;
}

static bool is_nothing_or_time(const char *text) {
    text += strspn(text, " \t.,T");
    size_t hour = strspn(text, digits);
    return !*text || (hour >= 1 && hour <= 2 && text[hour] == ':');
}

static bool split(const char *text, Parts *parts) {
    *parts = (Parts){.named_month = -1};
    while (parts->count < PARTS) {
        text += strspn(text, gaps);
        size_t figures = strspn(text, digits), letters = strcspn(text, "0123456789 \t.,/-");
        if (!*text ||
            !(figures ? add_number(parts, text, figures) : add_word(parts, text, letters)))
            return false;
        text += figures + letters;
    }
    return is_nothing_or_time(text);
}

Date date_make(int year, int month, int day) {
    static const int days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    bool is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    bool exists = year >= FIRST_YEAR && year <= LAST_YEAR && month >= 1 && month <= 12 &&
                  day >= 1 && day <= days[month - 1] + (month == 2 && is_leap);
    return exists ? year * 10000 + month * 100 + day : 0;
}

DateReading date_read(const char *text, DayOrder order, Date *date) {
    Parts parts;
    *date = 0;
    if (!split(text, &parts))
        return DATE_INVALID;
    const int *n = parts.numbers;
    if (parts.named_month >= 0)
        order = parts.named_month == 0 ? MONTH_FIRST : DAY_FIRST;
    else if (parts.order)
        order = parts.order;
    Date day_first = order == MONTH_FIRST ? 0 : date_make(n[2], n[1], n[0]);
    Date month_first = order == DAY_FIRST ? 0 : date_make(n[2], n[0], n[1]);
    if (day_first && month_first && day_first != month_first)
        return DATE_AMBIGUOUS;
    *date = day_first ? day_first : month_first ? month_first : date_make(n[0], n[1], n[2]);
    return *date ? DATE_VALID : DATE_INVALID;
}

DayOrder date_order_of(const char *text) {
    Date day_first, month_first;
    date_read(text, DAY_FIRST, &day_first);
    date_read(text, MONTH_FIRST, &month_first);
    return !day_first == !month_first ? DAY_ORDER_UNKNOWN : day_first ? DAY_FIRST : MONTH_FIRST;
}

DateText date_text_with(Date date, char separator) {
    DateText out;
    snprintf(out.text, sizeof out.text, "%04d%c%02d%c%02d", date / 10000, separator,
             date / 100 % 100, separator, date % 100);
    return out;
}

DateText date_text(Date date) {
    DateText out = date_text_with(date, '-');
    if (date % 10000 == 0)
        out.text[date ? strlen("2026") : 0] = '\0';
    return out;
}

/* Years are counted from March here, so that a leap day is the last of its year. */
int date_day(Date date) {
    enum { DAYS_BEFORE_1970 = 719469 };
    int month = (date / 100 % 100 + 9) % 12, year = date / 10000 - month / 10;
    return 365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + date % 100 -
           DAYS_BEFORE_1970;
}

Date date_of_day(int day) {
    int year = 1971 + (int)(day / 365.2425), month = 12;
    while (date_day(year * 10000 + 101) > day)
        year--;
    while (date_day(year * 10000 + month * 100 + 1) > day)
        month--;
    Date first = year * 10000 + month * 100 + 1;
    return first + day - date_day(first);
}
