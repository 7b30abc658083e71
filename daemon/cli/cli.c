#include "cli/cli.h"

#include <stdio.h>
#include <string.h>

#include "base/log.h"
#include "base/path.h"

const Subcommand *const subcommands[] = {
    &init_subcommand,
    &run_subcommand,
    &serve_subcommand,
    &check_subcommand,
    &judge_subcommand,
    &list_subcommand,
    &report_subcommand,
    &ratings_subcommand,
    &publish_subcommand,
    &export_subcommand,
    &import_subcommand,
    &evidence_subcommand,
    &merge_subcommand,
    &restore_subcommand,
    &ctl_subcommand,
    &c_gomoku_cli_subcommand,
    NULL,
};

static void print_overview(FILE *out) {
    fputs("usage: gomokud COMMAND [ARGUMENT...]\n\n"
          "Runs gomoku, caro and renju tournaments.\n\n",
          out);
    for (int i = 0; subcommands[i]; i++)
        fprintf(out, "  %-14s%s\n", subcommands[i]->name, subcommands[i]->summary);
    fputs("\n`gomokud COMMAND --help` explains one; `gomokud --version` gives the version.\n", out);
}

static bool asks_for_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0;
}

int cli_main(int argc, char **argv) {
    if (argc > 0 && strcmp(path_name(argv[0]), c_gomoku_cli_subcommand.name) == 0)
        return subcommand_main(&c_gomoku_cli_subcommand, argc - 1, argv + 1);
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_BAD_INPUT;
    }
    if (asks_for_help(argv[1])) {
        print_overview(stdout);
        return 0;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("gomokud " GOMOKUD_VERSION);
        return 0;
    }
    for (int i = 0; subcommands[i]; i++)
        if (strcmp(argv[1], subcommands[i]->name) == 0)
            return subcommand_main(subcommands[i], argc - 2, argv + 2);
    log_say("no-such-subcommand", ARG_TEXT("command", argv[1]));
    return EXIT_BAD_INPUT;
}
