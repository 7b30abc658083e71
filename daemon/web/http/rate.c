#include "web/http/rate.h"

#include "arbiter/support/random.h"

enum { MICROS_PER_SECOND = 1000 * MICROS_PER_MILLI };

typedef struct {
    int per_second, at_once;
} Rate;

static const Rate rate_of_a_token = {500, 5000};
static const Rate rate_of_entries = {1, 300}; /* a hall may scan one code all at once */
static const Rate rate_of_an_address = {2000, 10000};
static const Rate rate_of_all_addresses = {5000, 25000};

int rate_group_of(const char *caller) {
    Random hash = random_for(0, 0, 0, caller);
    return random_below(&hash, CALLER_GROUPS);
}

static bool take(Micros *full_at, Rate rate, Micros now) {
    Micros cost = MICROS_PER_SECOND / rate.per_second;
    Micros later = (*full_at > now ? *full_at : now) + cost;
    if (later - now > cost * rate.at_once)
        return false;
    *full_at = later;
    return true;
}

bool rate_allows_token(Rates *rates, int group, Micros now) {
    return take(&rates->tokens[group], rate_of_a_token, now);
}

bool rate_allows_entry(Rates *rates, int group, Micros now) {
    return take(&rates->entries[group], rate_of_entries, now);
}

bool rate_allows_address(Rates *rates, int group, Micros now) {
    return take(&rates->addresses[group], rate_of_an_address, now) &&
           take(&rates->all_addresses, rate_of_all_addresses, now);
}
