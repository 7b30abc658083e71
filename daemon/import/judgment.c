#include "import/judgment.h"

#include "arbiter/notation/actions.h"
#include "arbiter/support/memory.h"
#include "import/verdict.h"

/* For games that name none, in the order of trying. */
static const Rule likely_rules[] = {RULE_FREESTYLE, RULE_STANDARD, RULE_CARO, RULE_RENJU};

/* The first under which the game ends as recorded, with its last stone. */
static Rule infer_rule(const Arrival *arrival, Verdict *verdict) {
    for (int i = 0; i < COUNT_OF(likely_rules); i++) {
        verdict_reach(arrival, likely_rules[i], verdict);
        if (!verdict->is_contradicted && !verdict->dropped)
            return likely_rules[i];
    }
    return likely_rules[0];
}

static Rule rule_for(const RuleChoice *choice, const Arrival *arrival, Verdict *scratch) {
    if (choice->has_forced)
        return choice->forced;
    if (arrival->sheet.has_rule)
        return arrival->sheet.rules.rule;
    return choice->has_usual ? choice->usual : infer_rule(arrival, scratch);
}

static char *describe_finding(const Verdict *verdict, const Scoresheet *sheet) {
    const char *rule = rule_names[verdict->game.rules.rule];
    if (verdict->result == RESULT_OPEN)
        return mem_text("the game has no result, and its stones show none");
    if (verdict->is_contradicted)
        return mem_format("%s - %s: the stones contradict the recorded result, %s, which is kept; "
                          "under %s they show %s (%s at move %d)",
                          sheet->black, sheet->white, result_names[verdict->result], rule,
                          result_names[verdict->shown], reason_names[verdict->shown_reason],
                          verdict->ply);
    if (verdict->dropped)
        return mem_format(
            "under %s the game ends at move %d (%s); the last %d of its %d moves cannot be kept",
            rule, verdict->ply, reason_names[verdict->shown_reason], verdict->dropped,
            sheet->move_count);
    return NULL;
}

void judgment_make(const RuleChoice *choice, Arrival *arrival) {
    const Scoresheet *sheet = &arrival->sheet;
    if (arrival->judgment.is_made)
        return;
    Verdict verdict;
    verdict_reach(arrival, rule_for(choice, arrival, &verdict), &verdict);
    arrival->judgment = (Judgment){
        .is_made = true,
        .is_rule_assumed = !choice->has_forced && !sheet->has_rule && sheet->move_count > 0,
        .rules = verdict.game.rules,
        .black = arrival->white_opened ? SEAT_SECOND : SEAT_OPENER,
        .result = verdict.result,
        .reason = verdict.reason,
        .finding = describe_finding(&verdict, sheet),
    };
    if (!sheet->move_count && !arrival->opening_actions)
        return;
    Buffer actions = {0};
    actions_pack(&verdict.game, &actions);
    arrival->judgment.actions = buffer_take(&actions);
    arrival->judgment.black = verdict.game.black;
}
