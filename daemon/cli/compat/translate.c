#include "cli/compat/translate.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "base/path.h"
#include "config/option/command.h"
#include "config/spelling.h"
#include "engine/trial.h"

typedef struct {
    const CompatFlags *flags;
    Draft *draft;
    Section *section;
    Error *error; /* the first failure stays in it */
} Translation;

static void set(Translation *self, const char *key, const char *value) {
    if (!self->error->kind)
        section_assign(self->section, key, value, (Place){0}, self->error);
}

/* Takes the value over. */
static void set_made(Translation *self, const char *key, char *value) {
    set(self, key, value);
    free(value);
}

static void set_number(Translation *self, const char *key, int64_t number) {
    set_made(self, key, mem_format("%" PRId64, number));
}

static void set_time(Translation *self, const char *key, Millis time) {
    set_made(self, key, time ? mem_format("%" PRId64 "ms", time) : mem_text("none"));
}

static void set_switch(Translation *self, const char *key, bool is_on) {
    if (is_on)
        set(self, key, "yes");
}

/* Two engines play one match, unless each round would break the turn of colours. */
static void set_schedule(Translation *self) {
    const CompatFlags *flags = self->flags;
    bool keeps_turn = flags->rounds == 1 || flags->games % 2 == 0;
    bool is_one_match = flags->engine_count == SIDES && (keeps_turn || flags->is_test);
    set(self, "format", is_one_match ? "match" : flags->gauntlet ? "gauntlet" : "round-robin");
    set_number(self, "games", flags->games * (is_one_match ? flags->rounds : 1));
    if (!is_one_match)
        set_number(self, "cycles", flags->rounds);
    set(self, "in_sequence", "yes");
    set_number(self, "concurrency", flags->concurrency);
}

static void set_openings(Translation *self) {
    const CompatFlags *flags = self->flags;
    if (!flags->book || !*flags->book) {
        set(self, "opening", "standard");
        return;
    }
    set_made(self, "book", path_join(self->draft->folder, flags->book));
    set(self, "book_repeat", flags->repeat ? "yes" : "no");
    set(self, "first_move", "after-book");
    set_switch(self, "book_symmetries", flags->transform);
    if (flags->is_shuffled)
        set(self, "book_order", "random");
    if (flags->seed)
        set_made(self, "seed", mem_format("%" PRIu64, (uint64_t)flags->seed));
}

static void set_endings(Translation *self) {
    const CompatFlags *flags = self->flags;
    if (flags->draw_after && flags->draw_after < flags->size * flags->size)
        set_number(self, "move_limit", flags->draw_after);
    if (flags->resign.moves) {
        set_number(self, "resign_moves", flags->resign.moves);
        set_number(self, "resign_score", flags->resign.score);
        set(self, "resign_agreed", "no");
    }
    if (flags->draw.moves) {
        set_number(self, "draw_moves", flags->draw.moves);
        set_number(self, "draw_score", flags->draw.score);
    }
}

static void set_test(Translation *self) {
    const CompatFlags *flags = self->flags;
    set_made(self, "sprt", mem_format("%.9g, %.9g", flags->elo0, flags->elo1));
    set(self, "sprt_model", "single-games");
    set_made(self, "sprt_alpha", mem_format("%.9f", flags->alpha));
    set_made(self, "sprt_beta", mem_format("%.9f", flags->beta));
}

static void set_tournament(Translation *self) {
    const CompatFlags *flags = self->flags;
    self->section = &self->draft->tournament;
    set(self, "name", "c-gomoku-cli");
    set(self, "rule", rule_names[flags->rule]);
    set_number(self, "size", flags->size);
    set(self, "increment_first", "yes");
    set_schedule(self);
    set_openings(self);
    set_endings(self);
    if (flags->is_test)
        set_test(self);
    self->section = &self->draft->engines;
    set(self, "reuse", "yes");
    set(self, "next_game", "start");
    set(self, "send_board", flags->send_by_board ? "always" : "first");
    set(self, "hang_time", "1h");
    set_switch(self, "all_messages", flags->messages || flags->debug);
    set_switch(self, "log", flags->log);
}

/* Not as a shell would: only a backslash, and double quotes around a whole word, are special. */
static char **split_command(const char *text) {
    char **words = NULL;
    while (*(text += strspn(text, " "))) {
        char end = *text == '"' ? *text++ : ' ';
        Buffer word = {0};
        for (; *text && *text != end; text++) {
            text += *text == '\\' && text[1];
            buffer_add_char(&word, *text);
        }
        text += *text != '\0';
        texts_add(&words, buffer_take(&word));
    }
    return words;
}

/* A program that is named with its folder runs there, and one from PATH runs here. */
static void set_command(Translation *self, const char *text) {
    char **words = text ? split_command(text) : NULL;
    if (!words)
        return;
    bool has_folder = strchr(words[0], '/') != NULL;
    if (has_folder) {
        char *written = words[0];
        words[0] = path_join(self->draft->folder, written);
        free(written);
    }
    Buffer command = {0};
    command_write(&command, words);
    set_made(self, "command", buffer_take(&command));
    set_made(self, "directory", has_folder ? path_folder(words[0]) : mem_text(self->draft->folder));
    texts_free(words);
}

static void set_info(Translation *self, const char *option) {
    int length = (int)strcspn(option, "=");
    char *key = mem_format("info.%.*s", length, option);
    set(self, key, option + length + 1);
    free(key);
}

/* Of an engine's options for one key, the last holds. */
static bool is_given_later(char *const *options, const char *option) {
    for (; options && *options; options++)
        if (strncmp(*options, option, strcspn(option, "=") + 1) == 0)
            return true;
    return false;
}

static void add_engine(Translation *self, const CompatEngine *engine, const char *name) {
    if (self->error->kind || !(self->section = draft_add_player(self->draft, SECTION_ENGINE, name,
                                                                (Place){0}, self->error)))
        return;
    set_command(self, engine->command);
    set_time(self, "move_time", engine->time.move_time);
    set_time(self, "game_time", engine->time.game_time);
    if (engine->time.game_time && engine->time.increment)
        set_time(self, "increment", engine->time.increment);
    set_time(self, "tolerance", engine->tolerance);
    if (engine->nodes)
        set_number(self, "nodes", engine->nodes);
    if (engine->depth)
        set_number(self, "depth", engine->depth);
    if (!is_given_later(engine->options, "max_memory="))
        set_number(self, "info.max_memory", engine->memory);
    if (engine->threads && !is_given_later(engine->options, "thread_num="))
        set_number(self, "info.thread_num", engine->threads);
    for (char **option = engine->options; option && *option; option++)
        if (!is_given_later(option + 1, *option))
            set_info(self, *option);
}

/* The name, or for one that is taken "name (2)" and so on. To free(). */
static char *unused_name(const Draft *draft, const char *name) {
    char *unused = spelling_single_spaces(name);
    for (int nth = 2; draft_find_player(draft, unused); nth++) {
        free(unused);
        unused = mem_format("%s (%d)", name, nth);
    }
    return unused;
}

static bool fill(const CompatFlags *flags, char *const *names, Draft *draft, Error *error) {
    Translation self = {flags, draft, .error = error};
    set_tournament(&self);
    for (int i = 0; i < flags->engine_count; i++) {
        char *name = unused_name(draft, names[i]);
        add_engine(&self, &flags->engines[i], name);
        free(name);
    }
    return !error->kind;
}

/* The value of `name` in such as name="Rapfi", version="0.43"; or null. To free(). */
static char *name_in_about(const char *about) {
    static const char separators[] = " ,=";
    for (bool is_next = false; *(about += strspn(about, separators));) {
        bool is_quoted = *about == '"';
        about += is_quoted;
        int length = (int)strcspn(about, is_quoted ? "\"" : separators);
        if (is_next && length)
            return mem_format("%.*s", length, about);
        is_next = length == (int)strlen("name") && strncmp(about, "name", (size_t)length) == 0;
        about += length + (is_quoted && about[length]);
    }
    return NULL;
}

/* Null if it gives none. If it cannot start, the run will say so. */
static char *ask_name(const Config *config, const PlayerConfig *player) {
    Error ignored;
    Loop *loop = loop_new(&ignored);
    Engine *engine = loop ? engine_new(config, player, &ignored) : NULL;
    TrialMove trial = {0};
    bool has_told =
        engine && trial_move(loop, engine, &config->game, true, &trial, &ignored) && engine->about;
    char *name = has_told ? name_in_about(engine->about) : NULL;
    trial_move_free(&trial);
    engine_free(engine);
    loop_free(loop);
    return name;
}

static bool is_named(const CompatEngine *engine) {
    return engine->name && *engine->name;
}

static bool ask_names(const CompatFlags *flags, const char *folder, char **names, Error *error) {
    Draft draft;
    draft_init(&draft, "c-gomoku-cli", folder);
    Config *config = fill(flags, names, &draft, error) ? config_build(&draft, error) : NULL;
    for (int i = 0; config && i < flags->engine_count; i++) {
        if (is_named(&flags->engines[i]))
            continue;
        char *told = ask_name(config, &config->players[i]);
        free(names[i]);
        names[i] = told ? told : mem_text(flags->engines[i].command);
    }
    config_free(config);
    draft_free(&draft);
    return !error->kind;
}

bool compat_translate(const CompatFlags *flags, Draft *draft, char ***names, Error *error) {
    char *folder = getcwd(NULL, 0);
    if (!folder)
        error_set(error, ERROR_INPUT, "folder-not-found", ARG_TEXT("path", "."),
                  ARG_TEXT("why", strerror(errno)));
    draft_init(draft, "c-gomoku-cli", folder);
    bool lacks_name = false;
    for (int i = 0; i < flags->engine_count; i++) {
        const CompatEngine *engine = &flags->engines[i];
        texts_add(names, is_named(engine) ? mem_text(engine->name) : mem_format("%d", i + 1));
        lacks_name |= !is_named(engine);
    }
    if (flags->is_test && flags->rounds > 1 && flags->games % 2)
        log_say("compat-colours-alternate");
    bool done = folder && (!lacks_name || ask_names(flags, folder, *names, error)) &&
                fill(flags, *names, draft, error);
    free(folder);
    return done;
}
