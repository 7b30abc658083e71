/* The option table as the reference in docs/settings.md. */
#include "config/option.h"

static const char *const headings[] = {
    [SCOPE_TOURNAMENT] = "`[tournament]`",
    [SCOPE_PLAYER] = "`[engine NAME]`, `[engines]` and `[human NAME]`",
    [SCOPE_ENGINE] = "`[engine NAME]` and `[engines]`",
};

static void write_row(const Option *option, Buffer *out) {
    buffer_format(out, "| `%s` | ", option->name);
    option_describe(option, out);
    if (option->fallback)
        buffer_format(out, " | `%s`", option->fallback);
    else
        buffer_format(out, " | %s", option->derived ? option->derived : "");
    buffer_format(out, " | %s |\n", option->help);
}

void options_write_reference(Buffer *out) {
    buffer_add(out, "## Reference\n\n`gomokud check --reference` prints these tables.\n");
    for (Scope scope = SCOPE_TOURNAMENT; scope <= SCOPE_ENGINE; scope++) {
        buffer_format(out, "\n### %s\n\n", headings[scope]);
        buffer_add(out, "| key | values | default | meaning |\n|---|---|---|---|\n");
        for (const Option *option = options; option->name; option++)
            if (option->scope == scope)
                write_row(option, out);
    }
}
