/* The types of option for a date, and for a date with a time of day. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#include "arbiter/support/memory.h"
#include "config/option/option.h"
#include "config/spelling.h"

static bool parse_date(Slot slot, const char *text, Error *error) {
    DateReading reading = date_read(text, DAY_ORDER_UNKNOWN, slot.field);
    if (reading != DATE_AMBIGUOUS)
        return reading == DATE_VALID || option_refuse_value(slot, text, error);
    Date one, other;
    date_read(text, DAY_FIRST, &one);
    date_read(text, MONTH_FIRST, &other);
    return error_set(error, ERROR_INPUT, "date-ambiguous", ARG_TEXT("key", slot.option->name),
                     ARG_TEXT("one", date_text(one).text),
                     ARG_TEXT("other", date_text(other).text));
}

static void write_date(Slot slot, Buffer *out) {
    buffer_add(out, date_text(*(Date *)slot.field).text);
}

static void describe_date(const Option *option, Sentence *allowed) {
    (void)option;
    sentence_set(allowed, "allowed-date");
}

const OptionType date_type = {sizeof(Date), parse_date, write_date, describe_date, NULL};

/* Reads "23:59", "23:59:30" or "11:59 pm". Returns what follows it, or null. */
static const char *read_time(const char *text, struct tm *time) {
    static const char *const forms[] = {"%I:%M:%S %p", "%I:%M %p", "%H:%M:%S", "%H:%M"};
    for (int i = 0; i < COUNT_OF(forms); i++) {
        *time = (struct tm){.tm_isdst = -1};
        const char *rest = strptime(text, forms[i], time);
        if (rest)
            return spelling_skip_space(rest);
    }
    return NULL;
}

/* In the machine's time zone, unless `zone` is one such as "Z", "UTC", "+07:00" or "GMT+07". */
static bool read_zone(const char *zone, struct tm time, time_t *seconds) {
    if (!*zone) {
        *seconds = mktime(&time);
        return true;
    }
    if (strncasecmp(zone, "UTC", 3) == 0 || strncasecmp(zone, "GMT", 3) == 0)
        zone += 3;
    struct tm offset = {0};
    const char *rest = *zone ? strptime(zone, "%z", &offset) : zone;
    *seconds = timegm(&time) - offset.tm_gmtoff;
    return rest && !*rest;
}

static bool parse_moment(Slot slot, const char *text, Error *error) {
    const char *clock = strchr(text, ':');
    while (clock && clock > text && isdigit((unsigned char)clock[-1]))
        clock--;
    struct tm time;
    const char *zone = clock && clock > text ? read_time(clock, &time) : NULL;
    if (!zone)
        return option_refuse_value(slot, text, error);
    Date date = 0;
    char *day = spelling_trim(text, (size_t)(clock - text) - (clock[-1] == 'T'));
    bool is_read = date_type.parse((Slot){.option = slot.option, .field = &date}, day, error);
    free(day);
    if (!is_read)
        return false;
    time.tm_year = date / 10000 - 1900;
    time.tm_mon = date / 100 % 100 - 1;
    time.tm_mday = date % 100;
    time_t seconds = 0;
    if (!read_zone(zone, time, &seconds) || seconds <= 0)
        return option_refuse_value(slot, text, error);
    *(int64_t *)slot.field = (int64_t)seconds * 1000;
    return true;
}

/* With its zone, so that it stays the same moment on another machine. */
static void write_moment(Slot slot, Buffer *out) {
    time_t seconds = *(int64_t *)slot.field / 1000;
    char text[48];
    strftime(text, sizeof text, "%Y-%m-%d %H:%M:%S %z", localtime_r(&seconds, &(struct tm){0}));
    buffer_add(out, text);
}

static void describe_moment(const Option *option, Sentence *allowed) {
    (void)option;
    sentence_set(allowed, "allowed-moment");
}

const OptionType moment_type = {sizeof(int64_t), parse_moment, write_moment, describe_moment, NULL};
