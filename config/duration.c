#include "config/duration.h"

#include <ctype.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"
#include "config/words.h"

enum { SECOND = 1000, MINUTE = 60 * SECOND, HOUR = 60 * MINUTE };

/* Keeps the digits, times any unit, within 64 bits. */
#define LARGEST_DIGITS ((int64_t)1000 * 1000 * 1000 * 1000)

static const struct {
    Millis length;
    const char *names[7];
} units[] = {
    {HOUR, {"h", "hr", "hour", "hours"}},
    {MINUTE, {"m", "min", "mins", "minute", "minutes"}},
    {SECOND, {"s", "sec", "secs", "second", "seconds", ""}},
    {1, {"ms", "msec", "millisecond", "milliseconds"}},
};

/* digits / scale */
typedef struct {
    int64_t digits, scale;
    char mark; /* the decimal point or comma, if any */
} Decimal;

static bool read_decimal(const char **text, Decimal *number) {
    *number = (Decimal){.scale = 1};
    const char *at = *text;
    for (; isdigit((unsigned char)*at) || (!number->mark && (*at == '.' || *at == ',')); at++) {
        if (!isdigit((unsigned char)*at)) {
            number->mark = *at;
            continue;
        }
        number->digits = number->digits * 10 + (*at - '0');
        number->scale *= number->mark ? 10 : 1;
        if (number->digits > LARGEST_DIGITS || number->scale > LARGEST_DIGITS)
            return false;
    }
    bool ends_with_digit = at > *text && isdigit((unsigned char)at[-1]);
    *text = at;
    return ends_with_digit;
}

static Millis find_unit(const char *name) {
    for (int i = 0; i < COUNT_OF(units); i++)
        if (names_find(units[i].names, name) >= 0)
            return units[i].length;
    return 0;
}

/* As in 1,500s and 1.000ms. */
static bool may_mark_thousands(Decimal number, Millis unit) {
    return number.scale == 1000 && number.digits >= 1000 && (number.mark == ',' || unit == 1);
}

bool duration_parse(const char *text, Millis *duration) {
    Decimal number;
    if (!read_decimal(&text, &number))
        return false;
    Millis unit = find_unit(words_skip_space(text));
    if (!unit || may_mark_thousands(number, unit) || number.digits * unit % number.scale != 0)
        return false;
    *duration = number.digits * unit / number.scale;
    return *duration <= DURATION_MAX;
}

void duration_write(Buffer *out, Millis duration) {
    if (duration == 0 || (duration > SECOND && duration % SECOND != 0)) {
        buffer_format(out, "%.10gs", (double)duration / SECOND);
        return;
    }
    int unit = 0;
    while (duration % units[unit].length != 0)
        unit++;
    buffer_format(out, "%lld%s", (long long)(duration / units[unit].length), units[unit].names[0]);
}
