#include "cli/compat/flags.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"
#include "arbiter/support/texts.h"
#include "base/log.h"

enum { USUAL_MEMORY = 350 << 20, USUAL_TOLERANCE_MS = 3000 };
static const double largest_number = 9e18;

typedef struct {
    CompatFlags *flags;
    const char *const *rest;
    const char *flag, *word; /* the last of each that was taken */
    CompatEngine each;
    bool has_each;
    Error *error;
} FlagReader;

static bool refuse(const FlagReader *reader, const char *allowed) {
    return error_set(reader->error, ERROR_INPUT, "compat-word-unfit",
                     ARG_TEXT("flag", reader->flag), ARG_TEXT("word", reader->word),
                     ARG_TEXT("allowed", allowed));
}

static bool take_text(FlagReader *reader, const char **text) {
    if (!*reader->rest) {
        error_set(reader->error, ERROR_INPUT, "compat-value-missing",
                  ARG_TEXT("flag", reader->flag));
        return false;
    }
    *text = reader->word = *reader->rest++;
    return true;
}

/* Takes the next KEY=VALUE of a flag, if it has one more. */
static bool take_option(FlagReader *reader) {
    return *reader->rest && **reader->rest != '-' && take_text(reader, &reader->word);
}

static bool has_key(const FlagReader *reader, const char *prefix, const char **value) {
    bool is_it = strncmp(reader->word, prefix, strlen(prefix)) == 0;
    if (is_it)
        *value = reader->word + strlen(prefix);
    return is_it;
}

/* Moves the text on past the number. */
static bool scan_number(const char **text, double *number) {
    char *end;
    *number = strtod(*text, &end);
    bool is_number = end > *text && fabs(*number) < largest_number;
    *text = end;
    return is_number;
}

static bool read_fraction(const FlagReader *reader, const char *text, double *number) {
    return (scan_number(&text, number) && !*text) ||
           error_set(reader->error, ERROR_INPUT, "compat-needs-number",
                     ARG_TEXT("flag", reader->flag), ARG_TEXT("word", reader->word));
}

/* A double would round a long seed. */
static bool read_whole(const FlagReader *reader, const char *text, int64_t *number) {
    char *end;
    *number = strtoll(text, &end, 10);
    if (end > text && !*end)
        return true;
    double fraction;
    if (!read_fraction(reader, text, &fraction))
        return false;
    *number = (int64_t)fraction;
    return true;
}

static bool take_whole(FlagReader *reader, int64_t *number) {
    return take_text(reader, &reader->word) && read_whole(reader, reader->word, number);
}

static bool read_choice(const FlagReader *reader, const char *text, const char *const *names,
                        const char *allowed, int *choice) {
    *choice = names_find(names, text);
    return *choice >= 0 || refuse(reader, allowed);
}

static bool scan_seconds(const char **text, Millis *time) {
    double seconds;
    bool is_time = scan_number(text, &seconds) && seconds >= 0 && seconds < largest_number / 1000;
    *time = is_time ? (Millis)(seconds * 1000) : 0;
    return is_time;
}

static bool scan_seconds_after(char mark, const char **text, Millis *time) {
    if (**text != mark)
        return true;
    ++*text;
    return scan_seconds(text, time);
}

static bool read_clock(const FlagReader *reader, const char *text, TimeControl *time) {
    *time = (TimeControl){0};
    bool is_read = scan_seconds(&text, &time->game_time);
    time->move_time = time->game_time;
    return (is_read && scan_seconds_after('/', &text, &time->move_time) &&
            scan_seconds_after('+', &text, &time->increment) && !*text) ||
           refuse(reader, "tc=GAME[/MOVE][+INCREMENT]");
}

static bool read_engine_option(const FlagReader *reader, CompatEngine *engine) {
    const char *value;
    if (has_key(reader, "cmd=", &engine->command) || has_key(reader, "name=", &engine->name))
        return true;
    if (has_key(reader, "tc=", &value))
        return read_clock(reader, value, &engine->time);
    if (has_key(reader, "depth=", &value))
        return read_whole(reader, value, &engine->depth);
    if (has_key(reader, "nodes=", &value))
        return read_whole(reader, value, &engine->nodes);
    if (has_key(reader, "maxmemory=", &value))
        return read_whole(reader, value, &engine->memory);
    if (has_key(reader, "thread=", &value))
        return read_whole(reader, value, &engine->threads);
    if (has_key(reader, "tolerance=", &value))
        return (scan_seconds(&value, &engine->tolerance) && !*value) ||
               refuse(reader, "tolerance=SECONDS");
    if (!has_key(reader, "option.", &value) || !strchr(value, '='))
        return refuse(reader, "cmd=, name=, tc=, depth=, nodes=, maxmemory=, thread=, "
                              "tolerance=, option.KEY=VALUE");
    texts_add(&engine->options, mem_text(value));
    return true;
}

static bool read_engine_options(FlagReader *reader, CompatEngine *engine) {
    while (take_option(reader))
        if (!read_engine_option(reader, engine))
            return false;
    return true;
}

static const CompatEngine usual_engine = {.memory = USUAL_MEMORY, .tolerance = USUAL_TOLERANCE_MS};

static bool read_engine(FlagReader *reader) {
    CompatFlags *flags = reader->flags;
    flags->engines = mem_append(flags->engines, flags->engine_count, sizeof *flags->engines);
    CompatEngine *engine = &flags->engines[flags->engine_count++];
    *engine = usual_engine;
    return read_engine_options(reader, engine);
}

static bool read_each(FlagReader *reader) {
    reader->has_each = true;
    return read_engine_options(reader, &reader->each);
}

/* A book's lines say for themselves which type they are. */
static bool read_book_option(const FlagReader *reader) {
    static const char *const types[] = {"offset", "pos", NULL};
    static const char *const orders[] = {"sequential", "random", NULL};
    CompatFlags *flags = reader->flags;
    const char *value;
    int choice;
    if (has_key(reader, "type=", &value))
        return read_choice(reader, value, types, "type=offset, type=pos", &choice);
    if (has_key(reader, "srand=", &value))
        return read_whole(reader, value, &flags->seed);
    if (!has_key(reader, "order=", &value))
        return has_key(reader, "file=", &flags->book) ||
               refuse(reader, "file=, type=, order=, srand=");
    bool is_read = read_choice(reader, value, orders, "order=sequential, order=random", &choice);
    flags->is_shuffled |= choice == 1;
    return is_read;
}

static bool read_book(FlagReader *reader) {
    while (take_option(reader))
        if (!read_book_option(reader))
            return false;
    return true;
}

static bool read_test(FlagReader *reader) {
    CompatFlags *flags = reader->flags;
    flags->is_test = true;
    while (take_option(reader)) {
        const char *value;
        double *number = has_key(reader, "elo0=", &value)    ? &flags->elo0
                         : has_key(reader, "elo1=", &value)  ? &flags->elo1
                         : has_key(reader, "alpha=", &value) ? &flags->alpha
                         : has_key(reader, "beta=", &value)  ? &flags->beta
                                                             : NULL;
        if (!number)
            return refuse(reader, "elo0=, elo1=, alpha=, beta=");
        if (!read_fraction(reader, value, number))
            return false;
    }
    return true;
}

static const struct {
    const char *name, *usual_path;
    SampleLayout layout;
    bool is_compressed;
} sample_formats[] = {
    {"csv", "sample.csv", SAMPLES_CSV, false},
    {"bin", "sample.bin", SAMPLES_BIN, false},
    {"bin_lz4", "sample.bin.lz4", SAMPLES_BIN, true},
    {"binpack", "sample.binpack", SAMPLES_BINPACK, false},
    {"binpack_lz4", "sample.binpack.lz4", SAMPLES_BINPACK, true},
};

static bool read_sample_option(const FlagReader *reader, int *format) {
    CompatSamples *samples = &reader->flags->samples;
    const char *value;
    if (has_key(reader, "freq=", &value))
        return read_fraction(reader, value, &samples->share);
    if (!has_key(reader, "format=", &value))
        return has_key(reader, "file=", &samples->path) || refuse(reader, "freq=, file=, format=");
    for (*format = 0; *format < COUNT_OF(sample_formats); ++*format)
        if (strcmp(sample_formats[*format].name, value) == 0)
            return true;
    return refuse(reader, "format=csv, bin, bin_lz4, binpack, binpack_lz4");
}

static bool read_samples(FlagReader *reader) {
    CompatSamples *samples = &reader->flags->samples;
    int format = 0;
    while (take_option(reader))
        if (!read_sample_option(reader, &format))
            return false;
    samples->layout = sample_formats[format].layout;
    samples->is_compressed = sample_formats[format].is_compressed;
    if (!samples->path || !*samples->path)
        samples->path = sample_formats[format].usual_path;
    return true;
}

static bool read_rule(FlagReader *reader) {
    CompatFlags *flags = reader->flags;
    if (!take_whole(reader, &flags->rule_number))
        return false;
    int64_t number = flags->rule_number;
    flags->rule = number == 4 ? RULE_RENJU : number == 1 ? RULE_STANDARD : RULE_FREESTYLE;
    return number == 0 || number == 1 || number == 4 || refuse(reader, "0, 1, 4");
}

static bool read_flag(FlagReader *reader) {
    CompatFlags *flags = reader->flags;
    const struct {
        const char *name;
        bool *is_on;
        int64_t *number, *second_number;
        const char **path;
        bool (*read)(FlagReader *reader);
    } known[] = {
        {"-engine", .read = read_engine},
        {"-each", .read = read_each},
        {"-rule", .read = read_rule},
        {"-openings", .read = read_book},
        {"-sprt", .read = read_test},
        {"-sample", .read = read_samples},
        {"-concurrency", .number = &flags->concurrency},
        {"-games", .number = &flags->games},
        {"-rounds", .number = &flags->rounds},
        {"-boardsize", .number = &flags->size},
        {"-drawafter", .number = &flags->draw_after},
        {"-resign", .number = &flags->resign.moves, &flags->resign.score},
        {"-draw", .number = &flags->draw.moves, &flags->draw.score},
        {"-pgn", .path = &flags->pgn},
        {"-sgf", .path = &flags->sgf},
        {"-msg", .path = &flags->messages},
        {"-db", .path = &flags->database},
        {"-gauntlet", .is_on = &flags->gauntlet},
        {"-loseonly", .is_on = &flags->lose_only},
        {"-repeat", .is_on = &flags->repeat},
        {"-transform", .is_on = &flags->transform},
        {"-sendbyboard", .is_on = &flags->send_by_board},
        {"-fatalerror", .is_on = &flags->fatal_error},
        {"-log", .is_on = &flags->log},
        {"-debug", .is_on = &flags->debug},
        {"-ini", .is_on = &flags->prints_ini},
    };
    reader->flag = *reader->rest++;
    for (int i = 0; i < COUNT_OF(known); i++) {
        if (strcmp(known[i].name, reader->flag) != 0)
            continue;
        if (known[i].is_on)
            *known[i].is_on = true;
        return (!known[i].read || known[i].read(reader)) &&
               (!known[i].path || take_text(reader, known[i].path)) &&
               (!known[i].number || take_whole(reader, known[i].number)) &&
               (!known[i].second_number || take_whole(reader, known[i].second_number));
    }
    return error_set(reader->error, ERROR_INPUT, "no-such-flag", ARG_TEXT("flag", reader->flag));
}

static void override(int64_t *own, int64_t shared) {
    *own = shared ? shared : *own;
}

/* Even the defaults of -each win, which is seldom what was meant. */
static void warn_of_defaults(const CompatEngine *each, const CompatEngine *own, int number) {
    if (each->memory == usual_engine.memory && own->memory != each->memory)
        log_say("compat-each-wins", ARG_TEXT("option", "maxmemory"), ARG_NUMBER("engine", number));
    if (each->tolerance == usual_engine.tolerance && own->tolerance != each->tolerance)
        log_say("compat-each-wins", ARG_TEXT("option", "tolerance"), ARG_NUMBER("engine", number));
}

static void apply_each(const CompatEngine *each, CompatEngine *own) {
    own->command = each->command && *each->command ? each->command : own->command;
    own->name = each->name && *each->name ? each->name : own->name;
    override(&own->time.game_time, each->time.game_time);
    override(&own->time.move_time, each->time.move_time);
    override(&own->time.increment, each->time.increment);
    override(&own->nodes, each->nodes);
    override(&own->depth, each->depth);
    override(&own->threads, each->threads);
    override(&own->memory, each->memory);
    override(&own->tolerance, each->tolerance);
    if (each->options)
        texts_add_copies(&own->options, (const char *const *)each->options);
}

static bool check(const CompatFlags *flags, Error *error) {
    if (flags->engine_count < 2)
        return error_set(error, ERROR_INPUT, "compat-needs-engines");
    if (flags->engine_count > 2 && flags->is_test)
        return error_set(error, ERROR_INPUT, "compat-test-of-two");
    if (flags->games < 1 || flags->rounds < 1 || flags->games > INT32_MAX / flags->rounds)
        return error_set(error, ERROR_INPUT, "compat-games-unfit");
    return true;
}

bool compat_flags_read(CompatFlags *flags, const char *const *words, Error *error) {
    *flags = (CompatFlags){.concurrency = 1,
                           .games = 1,
                           .rounds = 1,
                           .size = 15,
                           .rule = RULE_FREESTYLE,
                           .alpha = 0.05,
                           .beta = 0.05,
                           .samples.share = 1};
    FlagReader reader = {flags, words, .each = usual_engine, .error = error};
    bool is_read = true;
    while (is_read && *reader.rest)
        is_read = read_flag(&reader);
    for (int i = 0; is_read && reader.has_each && i < flags->engine_count; i++) {
        warn_of_defaults(&reader.each, &flags->engines[i], i + 1);
        apply_each(&reader.each, &flags->engines[i]);
    }
    texts_free(reader.each.options);
    flags->log |= flags->debug;
    return is_read && check(flags, error);
}

void compat_flags_free(CompatFlags *flags) {
    for (int i = 0; i < flags->engine_count; i++)
        texts_free(flags->engines[i].options);
    free(flags->engines);
}
