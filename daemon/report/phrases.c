#include "report/phrases.h"

#include <stdarg.h>

#include "arbiter/tournament/formats/knockout.h"

static const struct {
    const char *heading, *meaning;
} criteria[CRITERIA] = {
    [CRITERION_POINTS] = {"Points", "from matches"},
    [CRITERION_GAME_POINTS] = {"Game points", "1 a win, ½ a draw"},
    [CRITERION_DIRECT] = {"Direct", "points among those who are level"},
    [CRITERION_BUCHHOLZ] = {"Buchholz", "the opponents’ points"},
    [CRITERION_BUCHHOLZ_CUT1] = {"Buchholz cut 1", "the opponents’ points, less the lowest"},
    [CRITERION_BUCHHOLZ_MEDIAN] = {"Median Buchholz",
                                   "the opponents’ points, less the highest and the lowest"},
    [CRITERION_BERGER] = {"Berger", "each opponent’s points times the points taken from them"},
    [CRITERION_WINS] = {"Won", "games"},
    [CRITERION_ELO] = {"Elo", "from these games alone"},
    [CRITERION_STAGE] = {"Stage", "how far each came"},
};

Phrase phrase_format(const char *format, ...) {
    Phrase phrase;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(phrase.text, sizeof phrase.text, format, arguments);
    va_end(arguments);
    return phrase;
}

Phrase phrase_count(int64_t count, const char *noun) {
    return phrase_format("%lld %s%s", (long long)count, noun, count == 1 ? "" : "s");
}

Phrase phrase_summary(const Report *report) {
    const GameRules *game = &report->tournament->game;
    Format format = report->facts->rules.format;
    Phrase opening = phrase_format(", %s opening", opening_names[game->opening]);
    return phrase_format(
        "%s, %s (%s, %s, %dx%d%s)", tournament_state_names[report->tournament->state],
        phrase_count(report->games, "game").text, format_names[format], rule_names[game->rule],
        game->size, game->size, format == FORMAT_IMPORTED ? "" : opening.text);
}

Phrase phrase_round(const Tournament *facts, int round) {
    static const char *const last[] = {"Final", "Semi-final", "Quarter-final"};
    int to_go = facts->rules.format == FORMAT_KNOCKOUT ? knockout_rounds(facts) - round : -1;
    return to_go >= 0 && to_go < 3 ? phrase_format("%s", last[to_go])
                                   : phrase_format("Round %d", round);
}

Phrase phrase_round_of(const Tournament *facts, const Match *match) {
    if (facts->rules.format == FORMAT_KNOCKOUT && knockout_is_for_third_place(facts, match))
        return phrase_format("Third place");
    return phrase_round(facts, match->round);
}

Phrase phrase_stage(const Tournament *facts, double stage) {
    if (stage < 1)
        return (Phrase){""};
    if (stage > knockout_rounds(facts))
        return phrase_format("Winner");
    return stage > (int)stage ? phrase_format("Third place") : phrase_round(facts, (int)stage);
}

const char *phrase_match_note(const Match *match) {
    if (match_is_bye(match))
        return match->bye == BYE_REQUESTED ? "requested bye" : "bye";
    if (match->ending == ENDING_CANCELLED)
        return "cancelled";
    if (match->ending == ENDING_BOTH_DEFAULTED)
        return "both defaulted";
    if (match_has_defaulted(match, 0) || match_has_defaulted(match, 1))
        return "walkover";
    if (!match_is_over(match))
        return "unfinished";
    if (match_winner(match) == NO_SIDE)
        return match_outcome(match, 0) == OUTCOME_DRAWN ? "drawn" : "no result";
    return match->score.wins[0] == match->score.wins[1] ? "higher seed" : "";
}

const char *phrase_criterion(Criterion criterion) {
    return criteria[criterion].heading;
}

void phrase_add_ranking(const Report *report, bool explains, Buffer *out) {
    int count = report->duel ? 0 : report->ranking.count;
    for (int i = 0; i < count; i++) {
        int criterion = report->ranking.items[i];
        buffer_format(out, "%s%s", i ? ", then " : "Ranked by ", criteria[criterion].heading);
        if (explains)
            buffer_format(out, " (%s)", criteria[criterion].meaning);
    }
    buffer_add(out, count ? ".\n" : "");
    if (report->games)
        buffer_add(out, "Elo is BayesElo around a mean of 1600, ± its 95% margin.\n");
}
