#include "config/option/quantity.h"

#include <ctype.h>

#include "arbiter/support/names.h"
#include "config/spelling.h"

enum { SECOND = 1000, MINUTE = 60 * SECOND, HOUR = 60 * MINUTE };

/* As many as will fit, so that any size can be read back from its number of bytes. */
#define LARGEST_DIGITS (INT64_MAX / 10 - 1)

/* A list of these goes from the largest down to one of length 1. */
typedef struct {
    int64_t length;
    const char *names[7];
} Unit;

static const Unit time_units[] = {
    {HOUR, {"h", "hr", "hour", "hours"}},
    {MINUTE, {"m", "min", "mins", "minute", "minutes"}},
    {SECOND, {"s", "sec", "secs", "second", "seconds", ""}},
    {1, {"ms", "msec", "millisecond", "milliseconds"}},
};

/* Engine authors mean powers of two, however they spell them. */
static const Unit size_units[] = {
    {1 << 30, {"GiB", "GB", "G"}},
    {1 << 20, {"MiB", "MB", "M"}},
    {1 << 10, {"KiB", "KB", "K"}},
    {1, {"B", "bytes"}},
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

static int64_t find_unit(const Unit *unit, const char *name) {
    for (; names_find(unit->names, name) < 0; unit++)
        if (unit->length == 1)
            return 0;
    return unit->length;
}

/* As in 1,500s and 1.000ms. */
static bool may_mark_thousands(Decimal number, int64_t unit) {
    return number.scale == 1000 && number.digits >= 1000 && (number.mark == ',' || unit == 1);
}

static bool parse_quantity(const Unit *units, const char *text, int64_t *quantity) {
    Decimal number;
    if (!read_decimal(&text, &number))
        return false;
    int64_t unit = find_unit(units, spelling_skip_space(text)), product;
    if (!unit || may_mark_thousands(number, unit) ||
        __builtin_mul_overflow(number.digits, unit, &product) || product % number.scale != 0)
        return false;
    *quantity = product / number.scale;
    return true;
}

static void write_quantity(Buffer *out, const Unit *unit, int64_t quantity) {
    while (quantity % unit->length != 0)
        unit++;
    buffer_format(out, "%lld%s", (long long)(quantity / unit->length), unit->names[0]);
}

bool duration_parse(const char *text, Millis *duration) {
    return parse_quantity(time_units, text, duration) && *duration <= DURATION_MAX;
}

void duration_write(Buffer *out, Millis duration) {
    if (duration == 0 || (duration > SECOND && duration % SECOND != 0))
        buffer_format(out, "%.10gs", (double)duration / (double)SECOND);
    else
        write_quantity(out, time_units, duration);
}

bool size_parse(const char *text, int64_t *bytes) {
    return parse_quantity(size_units, text, bytes);
}

void size_write(Buffer *out, int64_t bytes) {
    write_quantity(out, size_units, bytes);
}
