#include "cli/check_engines.h"

#include <stdio.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "base/file.h"
#include "base/log.h"
#include "engine/process.h"
#include "play/preflight.h"
#include "words/words.h"

static void print_rule(const Examination *examination, const char *rule) {
    if (examination->doubt)
        printf("  rule      WARNING: it may not play %s: %s\n", rule,
               words_english(examination->doubt).text);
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

static bool print_findings(const Event *event, const PreflightResult *findings, Error *error) {
    int broken = 0;
    for (int i = 0; i < event->facts.entry_count; i++) {
        const Entrant *entrant = &event->entrants[i];
        if (findings[i].failure.kind) {
            broken++;
            fflush(stdout);
            log_line("\n%s:%d: engine %s: %s", event->config->path, entrant->config->line,
                     entrant->config->name, words_english(&findings[i].failure.sentence).text);
        } else if (entrant->engine) {
            print_engine(entrant->engine, &findings[i].examination, event->config->game.rule);
        }
    }
    fflush(stdout);
    return !broken ||
           error_input(error, "%d engine%s cannot start.", broken, broken == 1 ? "" : "s");
}

bool check_engines(Event *event, const char *database, Error *error) {
    PreflightResult *findings = mem_new((size_t)event->facts.entry_count, sizeof *findings);
    process_prepare_signals();
    bool valid = preflight_findings(event, database, findings, error) &&
                 print_findings(event, findings, error);
    for (int i = 0; i < event->facts.entry_count; i++)
        examination_free(&findings[i].examination);
    free(findings);
    return valid;
}
