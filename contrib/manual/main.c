/* The man pages and docs/cli.md, from the tables of subcommands, commands and options. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../sparring/usage.h"
#include "arbiter/support/memory.h"
#include "cli/cli.h"
#include "command/table.h"
#include "config/option/option.h"
#include "page.h"
#include "words/words.h"

/* Flags that mean the same to many subcommands. docs/cli.md explains them once, at its top. */
static const char *const common_flags[] = {"db", "encoding", "lang", "flip", NULL};

static bool is_common(const Flag *flag) {
    for (int i = 0; common_flags[i]; i++)
        if (strcmp(flag->name, common_flags[i]) == 0)
            return true;
    return false;
}

static const Flag *first_flag_called(const char *name) {
    for (int i = 0; subcommands[i]; i++)
        for (int j = 0; j < SUBCOMMAND_MAX_FLAGS && subcommands[i]->flags[j].name; j++)
            if (strcmp(subcommands[i]->flags[j].name, name) == 0)
                return &subcommands[i]->flags[j];
    return NULL;
}

static void list_flag(Markup markup, const Flag *flag) {
    char *term = flag->value ? mem_format("--%s %s", flag->name, flag->value)
                             : mem_format("--%s", flag->name);
    page_item(markup, term, flag->help);
    free(term);
}

static bool is_explained_above(const Subcommand *subcommand, const Flag *flag) {
    return is_common(flag) && strstr(subcommand->usage, flag->name) &&
           strcmp(flag->help, first_flag_called(flag->name)->help) == 0;
}

static void list_flags(Markup markup, const Subcommand *subcommand) {
    int listed = 0;
    for (int i = 0; i < SUBCOMMAND_MAX_FLAGS && subcommand->flags[i].name; i++) {
        const Flag *flag = &subcommand->flags[i];
        if (markup == MARKUP_MARKDOWN && is_explained_above(subcommand, flag))
            continue;
        if (listed++ == 0)
            page_list(markup, "option");
        list_flag(markup, flag);
    }
}

static void list_ctl_commands(Markup markup) {
    if (markup == MARKUP_MARKDOWN) {
        page_text(markup, "[The organiser's commands](commands.md) lists them all.");
        return;
    }
    for (const Command *command = commands; command->name; command++) {
        Buffer term = {0};
        command_add_usage(command, &term);
        page_item(markup, term.data, command->help);
        buffer_free(&term);
    }
}

static void describe_subcommand(Markup markup, const Subcommand *subcommand) {
    char *synopsis = mem_format("gomokud %s %s", subcommand->name, subcommand->usage);
    char *text = mem_format("%s.\n\n%s", subcommand->summary,
                            subcommand->details ? subcommand->details : "");
    page_subheading(markup, subcommand->name);
    page_synopsis(markup, synopsis);
    page_text(markup, text);
    list_flags(markup, subcommand);
    if (subcommand == &ctl_subcommand)
        list_ctl_commands(markup);
    free(synopsis);
    free(text);
}

static void describe_subcommands(Markup markup) {
    page_text(
        markup,
        "`gomokud COMMAND --help` explains a command; `gomokud --version` gives the version.\n"
        "An option's value follows a space or `=`, and `--` ends the options.\n"
        "The exit status is 0 for success, 1 if the system failed, 2 for bad input, and 3 for a "
        "verdict\n"
        "that `run --expect` did not expect.\n\n"
        "Errors, notes and progress are in Vietnamese if the first of `LC_ALL`, `LC_MESSAGES` and\n"
        "`LANG` that is set starts with `vi`, as in `LANG=vi_VN.UTF-8`; that locale need not be\n"
        "installed. Otherwise they are in English, as `--help` and output for programs always "
        "are.");
    if (markup == MARKUP_MARKDOWN) {
        page_list(markup, "common option");
        for (int i = 0; common_flags[i]; i++)
            list_flag(markup, first_flag_called(common_flags[i]));
    }
    for (int i = 0; subcommands[i]; i++)
        describe_subcommand(markup, subcommands[i]);
}

static void write_reference(void) {
    puts("# The command line\n\n"
         "<!-- Made from the tables in daemon/cli: build/manual cli.md > docs/cli.md -->");
    describe_subcommands(MARKUP_MARKDOWN);
}

static void see_also(const char *pages) {
    page_heading(MARKUP_ROFF, "SEE ALSO");
    page_text(MARKUP_ROFF, pages);
    page_text(MARKUP_ROFF, "The manual and examples are in `share/doc/gomokud`, under `/usr` or "
                           "wherever gomokud is installed.");
}

static void write_program_page(const char *date) {
    page_title("gomokud", 1, date, "run gomoku, caro and renju tournaments");
    page_heading(MARKUP_ROFF, "SYNOPSIS");
    page_synopsis(MARKUP_ROFF, "gomokud COMMAND [ARGUMENT...]");
    page_heading(MARKUP_ROFF, "DESCRIPTION");
    page_text(MARKUP_ROFF,
              "gomokud reads a tournament from an INI file, runs the engines, serves pages for\n"
              "people, arbitrates openings and clocks, and keeps every game in SQLite.\n"
              "  gomokud init match\n  gomokud run match.ini\n"
              "  gomokud report --format html > results.html");
    page_heading(MARKUP_ROFF, "COMMANDS");
    describe_subcommands(MARKUP_ROFF);
    see_also("`gomokud.ini`(5), `pbrain-sparring`(1)");
}

static void describe_option(const Option *option) {
    Buffer text = {0};
    buffer_format(&text, "%s It is ", option->help);
    Sentence allowed = option_describe(option);
    words_add(&text, ENGLISH, &allowed);
    if (option->fallback)
        buffer_format(&text, ". Default: `%s`", option->fallback);
    else if (option->derived)
        buffer_format(&text, ". Default: %s", option->derived);
    buffer_add_char(&text, '.');
    page_item(MARKUP_ROFF, option->name, text.data);
    buffer_free(&text);
}

static void list_options(const char *heading, Scope scope) {
    page_subheading(MARKUP_ROFF, heading);
    for (const Option *option = options; option->name; option++)
        if (option->scope == scope)
            describe_option(option);
}

static void write_file_page(const char *date) {
    page_title("gomokud.ini", 5, date, "a tournament file for gomokud");
    page_heading(MARKUP_ROFF, "DESCRIPTION");
    page_text(MARKUP_ROFF,
              "A tournament is one INI file, in UTF-8, UTF-16 or the encoding that `--encoding`\n"
              "names. `gomokud init` writes one to\n"
              "start from, and `gomokud check` shows what it means.\n"
              "  [tournament]\n  move_time = 5s    ; a comment\n"
              "  [engine alpha]\n  command = ./pbrain-alpha --level 2\n  [human An]\n"
              "`[engines]` holds keys for every engine that does not set them itself. Relative\n"
              "paths start at the file's folder. A time is `500ms`, `1.5s`, `3m` or `1h`.");
    page_heading(MARKUP_ROFF, "KEYS");
    list_options("[tournament]", SCOPE_TOURNAMENT);
    list_options("[engine NAME], [engines] and [human NAME]", SCOPE_PLAYER);
    list_options("[engine NAME] and [engines]", SCOPE_ENGINE);
    see_also("`gomokud`(1)");
}

static void write_sparring_page(const char *date) {
    const char *call = usage + strlen("Usage: "), *rest = strchr(usage, '\n');
    char *synopsis = mem_format("%.*s", (int)(rest - call), call);
    page_title("pbrain-sparring", 1, date, "a small engine to try gomokud with");
    page_heading(MARKUP_ROFF, "SYNOPSIS");
    page_synopsis(MARKUP_ROFF, synopsis);
    page_heading(MARKUP_ROFF, "DESCRIPTION");
    page_text(MARKUP_ROFF, rest + 1);
    see_also("`gomokud`(1)");
    free(synopsis);
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "cli.md") == 0) {
        write_reference();
    } else if (argc == 3 && strcmp(argv[1], "gomokud.1") == 0) {
        write_program_page(argv[2]);
    } else if (argc == 3 && strcmp(argv[1], "gomokud.ini.5") == 0) {
        write_file_page(argv[2]);
    } else if (argc == 3 && strcmp(argv[1], "pbrain-sparring.1") == 0) {
        write_sparring_page(argv[2]);
    } else {
        fputs(
            "usage: manual cli.md | gomokud.1 DATE | gomokud.ini.5 DATE | pbrain-sparring.1 DATE\n",
            stderr);
        return EXIT_BAD_INPUT;
    }
    return fflush(stdout) == 0 && !ferror(stdout) ? 0 : EXIT_MACHINE_FAILED;
}
