/* pbrain-sparring: a small engine to try gomokud with. */
#include "input.h"
#include "protocol.h"
#include "usage.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { EXIT_USAGE = 2 };

/* Engines that start in the same instant still differ by their process ids. */
static uint64_t fresh_seed(void) {
    return random_for((uint64_t)time(NULL), getpid(), (int)(timing_now_ms() % 1000), "seed").state;
}

/* Null, or what is wrong. */
static const char *set_option(Engine *engine, const char *name, const char *value) {
    int64_t number = 0;
    bool is_number = input_numbers(value, &number, 1) == 1;
    if (strcmp(name, "--level") == 0) {
        engine->level = (int)number;
        return is_number && number >= LEVEL_MIN && number <= LEVEL_MAX ? NULL : "must be 1 to 5";
    }
    if (strcmp(name, "--seed") == 0) {
        engine->seed = (uint64_t)number;
        return is_number ? NULL : "must be a whole number below 2^63";
    }
    if (strcmp(name, "--rule") == 0) {
        engine->rule_is_named = input_rule(value, &engine->rule);
        return engine->rule_is_named ? NULL : "must name one of the seven rules";
    }
    return "is not an option";
}

int main(int argc, char **argv) {
    static Engine engine;
    engine.level = LEVEL_DEFAULT;
    engine.seed = fresh_seed();
    engine.rule = RULE_FREESTYLE;
    const char *named = getenv("GOMOKUD_RULE");
    engine.rule_is_named = named && input_rule(named, &engine.rule);
    engine.timing = (Timing){.turn_ms = TIMING_UNLIMITED, .left_ms = TIMING_UNLIMITED};
    for (int i = 1; i < argc; i += 2) {
        if (strcmp(argv[i], "--help") == 0) {
            fputs(usage, stdout);
            return 0;
        }
        const char *fault = set_option(&engine, argv[i], i + 1 < argc ? argv[i + 1] : "");
        if (fault) {
            fprintf(stderr, "pbrain-sparring: %s %s\n%s", argv[i], fault, usage);
            return EXIT_USAGE;
        }
    }
    protocol_serve(&engine);
    return 0;
}
