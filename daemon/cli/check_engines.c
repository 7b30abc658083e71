#include "cli/check_engines.h"

#include <stdio.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "base/file.h"
#include "base/log.h"
#include "engine/process.h"
#include "play/muster.h"

static void print_rule(const Examination *examination, const char *rule) {
    if (examination->doubt)
        printf("  rule      WARNING: it may not play %s: %s\n", rule, examination->doubt);
    else if (examination->rule_is_tried)
        printf("  rule      plays %s\n", rule);
    else
        puts("  rule      not tried: the board is too small for the positions");
}

static void print_engine(const Engine *engine, const Examination *examination, Rule rule) {
    printf("\nEngine %s\n", engine->name);
    printf("  about     %s\n", examination->about ? examination->about : "(no answer)");
    printf("  swap2     %s\n", swap2_dialect_names[engine->dialect]);
    print_rule(examination, rule_names[rule]);
    printf("  start-up  %lld ms\n", (long long)examination->start_time);
    printf("  memory    %.1f MiB\n", (double)examination->memory / MIB);
}

static bool print_findings(const Contest *contest, const Finding *findings, Error *error) {
    int broken = 0;
    for (int i = 0; i < contest->facts.entry_count; i++) {
        const Contestant *contestant = &contest->contestants[i];
        if (findings[i].failure.kind) {
            broken++;
            fflush(stdout);
            log_line("\n%s:%d: engine %s: %s", contest->config->path, contestant->config->line,
                     contestant->config->name, findings[i].failure.text);
        } else if (contestant->engine) {
            print_engine(contestant->engine, &findings[i].examination, contest->config->game.rule);
        }
    }
    fflush(stdout);
    return !broken ||
           error_input(error, "%d engine%s cannot start.", broken, broken == 1 ? "" : "s");
}

bool check_engines(Contest *contest, const char *database, Error *error) {
    Finding *findings = mem_new((size_t)contest->facts.entry_count, sizeof *findings);
    process_prepare_signals();
    bool valid = muster_findings(contest, database, findings, error) &&
                 print_findings(contest, findings, error);
    for (int i = 0; i < contest->facts.entry_count; i++)
        examination_free(&findings[i].examination);
    free(findings);
    return valid;
}
