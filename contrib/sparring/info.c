#include "info.h"

#include "input.h"

#include <stddef.h>

enum { BIT_EXACT = 1, BIT_RENJU = 4, BIT_CARO = 8 };

static Rule rule_from_bits(int64_t bits) {
    if (bits & BIT_RENJU)
        return RULE_RENJU;
    if (bits & BIT_CARO)
        return bits & BIT_EXACT ? RULE_CARO_EXACT : RULE_CARO_OVERLINE;
    return bits & BIT_EXACT ? RULE_STANDARD : RULE_FREESTYLE;
}

static const char *set_rule_bits(Brain *brain, const char *value) {
    int64_t bits;
    if (!input_numbers(value, &bits, 1) || (bits & ~(BIT_EXACT | BIT_RENJU | BIT_CARO)))
        return "the rule must be 0, 1, 4, 8 or 9";
    if (!brain->rule_is_named)
        brain->rule = rule_from_bits(bits);
    return NULL;
}

/* Managers send a negative time_left once it has run out. */
static const char *set_time(int64_t *time_ms, const char *value) {
    int64_t number;
    if (!input_numbers(value, &number, 1))
        return "a time must be a whole number of milliseconds";
    *time_ms = number < 0 ? 0 : number;
    return NULL;
}

static const char *set_match_time(Timing *timing, const char *value) {
    const char *fault = set_time(&timing->match_ms, value);
    if (!fault && (timing->match_ms == 0 || timing->match_ms < timing->left_ms))
        timing_reset(timing);
    return fault;
}

const char *info_apply(Brain *brain, const char *key, const char *value) {
    if (input_is_word(key, "rule"))
        return set_rule_bits(brain, value);
    if (input_is_word(key, "timeout_turn"))
        return set_time(&brain->timing.turn_ms, value);
    if (input_is_word(key, "timeout_match"))
        return set_match_time(&brain->timing, value);
    if (input_is_word(key, "time_left"))
        return set_time(&brain->timing.left_ms, value);
    return *key ? NULL : "INFO needs a key and a value";
}
