/* The `season` command. What it is not given stays as it is. */
#include "report/season.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "command/handlers.h"
#include "config/spelling.h"
#include "report/values.h"

enum { MAX_BONUS = 1000000 };

typedef struct {
    SeasonScoring scoring;
    int stage_count;
} SeasonChange;

/* Commas part the places, so a fraction has a point. */
static bool read_bonus(const char *text, SeasonScoring *scoring, Error *error) {
    static const char gaps[] = " \t,;";
    scoring->bonus_count = 0;
    if (spelling_match(text, "none"))
        return true;
    for (const char *at = text + strspn(text, gaps); *at; at += strspn(at, gaps)) {
        char *end;
        double points = strtod(at, &end);
        if (end != at + strspn(at, "0123456789.") || end == at || !strchr(gaps, *end) ||
            points > (double)MAX_BONUS || scoring->bonus_count == SEASON_MAX_BONUSES)
            return error_set(error, ERROR_INPUT, "season-bad-bonus", ARG_EXCERPT("text", text),
                             ARG_NUMBER("places", SEASON_MAX_BONUSES),
                             ARG_NUMBER("most", MAX_BONUS));
        scoring->bonus[scoring->bonus_count++] = points;
        at = end;
    }
    while (scoring->bonus_count && scoring->bonus[scoring->bonus_count - 1] == 0)
        scoring->bonus_count--;
    return true;
}

static void count_stage(void *context, const SeasonStage *stage) {
    (void)stage;
    ((SeasonChange *)context)->stage_count++;
}

static bool set_scoring(Store *store, void *content, Error *error) {
    const Call *call = content;
    const CommandArgs *args = &call->args;
    SeasonChange *change = call->content;
    if (!store_load_season_scoring(store, args->name, &change->scoring, error) ||
        (args->bonus && !read_bonus(args->bonus, &change->scoring, error)))
        return false;
    if (command_args_has(args, "best"))
        change->scoring.best = args->best;
    return store_each_season_stage(store, args->name, count_stage, change, error) &&
           (args->dry_run || store_save_season_scoring(store, args->name, &change->scoring, error));
}

static bool rises(const SeasonScoring *scoring) {
    for (int i = 1; i < scoring->bonus_count; i++)
        if (scoring->bonus[i] > scoring->bonus[i - 1])
            return true;
    return false;
}

static void on_set(void *sender, void *content, const Error *failure) {
    const SeasonChange *change = sender;
    Call *call = content;
    if (failure) {
        call_fail(call, failure);
        return;
    }
    if (!change->stage_count)
        sentences_add(&call->notes, "season-has-no-tournament",
                      ARG_TEXT("season", call->args.name));
    if (rises(&change->scoring))
        sentences_add(&call->notes, "season-bonus-rises");
    Sentence message = season_describe_scoring(&change->scoring);
    sentence_set(&message, "in", ARG_TEXT("place", call->args.name),
                 ARG_SENTENCE("cause", &message));
    call_tell_with(call, &(Sentences){1, &message},
                   json_pack("{so}", "season", value_text(call->args.name)));
}

void handle_season(Call *call) {
    if (spelling_match(call->args.name, "none")) { /* which the key `season` takes for no season */
        call_refuse(call, ERROR_INPUT, "season-called-none");
        return;
    }
    if (call->args.bonus && !read_bonus(call->args.bonus, &(SeasonScoring){0}, &call->error)) {
        call_fail(call, &call->error);
        return;
    }
    call->content = mem_new(1, sizeof(SeasonChange));
    call->free_content = free;
    event_set_write(call->daemon->event_set, (WriteJob){set_scoring, on_set, call->content, call});
}
