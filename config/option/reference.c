/* The option table as the reference in docs/settings.md. */
#include <string.h>

#include "config/option/option.h"
#include "words/words.h"

static const char *const headings[] = {
    [SCOPE_TOURNAMENT] = "`[tournament]`",
    [SCOPE_PLAYER] = "`[engine NAME]`, `[engines]` and `[human NAME]`",
    [SCOPE_ENGINE] = "`[engine NAME]` and `[engines]`",
};

static const char *const consequences[] = {
    [CHANGE_TO_ACCEPT] = "accept",
    [CHANGE_HARMLESS] = "harmless",
    [CHANGE_HARMLESS_IF_MORE] = "harmless if more",
    [CHANGE_IMPOSSIBLE] = "afresh",
};

/* Shorter than a refusal words it: the commonest types are explained once, above the tables. */
static void write_values(const Option *option, Buffer *out) {
    if (option->type == &number_type) {
        buffer_format(out, "%d to %d", option->min, option->max);
    } else if (option->type == &name_type) {
        buffer_add(out, "text");
    } else if (option->type == &duration_type) {
        buffer_add(out, "a time");
    } else {
        Sentence allowed;
        option->type->describe(option, &allowed);
        words_add(out, ENGLISH, &allowed);
    }
    if (option->zero && (!option->fallback || strcmp(option->zero, option->fallback) != 0))
        buffer_format(out, ", or %s", option->zero);
}

static void write_row(const Option *option, Buffer *out) {
    buffer_format(out, "| `%s` | ", option->name);
    write_values(option, out);
    if (option->fallback)
        buffer_format(out, " | `%s`", option->fallback);
    else
        buffer_format(out, " | %s", option->derived ? option->derived : "");
    buffer_format(out, " | %s | %s |\n", consequences[option->change], option->help);
}

void options_write_reference(Buffer *out) {
    buffer_add(
        out,
        "## Reference\n\n`gomokud check --reference` prints these tables.\n"
        "Text has up to 200 characters, and a time is at most 596h. A default of `none` or\n"
        "`auto` may also be written.\n"
        "\"A change\" says [what follows](running.md#changes) if the key differs on resuming.\n");
    for (Scope scope = SCOPE_TOURNAMENT; scope <= SCOPE_ENGINE; scope++) {
        buffer_format(out, "\n### %s\n\n", headings[scope]);
        buffer_add(out, "| key | values | default | a change | meaning |\n|---|---|---|---|---|\n");
        for (const Option *option = options; option->name; option++)
            if (option->scope == scope)
                write_row(option, out);
    }
}
