#include "report/phrases.h"

#include <stdarg.h>

#include "arbiter/rating/series.h"
#include "arbiter/support/memory.h"
#include "arbiter/tournament/formats/knockout.h"
#include "arbiter/tournament/groups.h"
#include "report/finals.h"
#include "words/words.h"

Phrase phrase_format(const char *format, ...) {
    Phrase phrase;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(phrase.text, sizeof phrase.text, format, arguments);
    va_end(arguments);
    return phrase;
}

Phrase phrase_say_code(const char *language, const char *code, const Argument *arguments) {
    Buffer text = {0};
    words_add_code(&text, language, code, arguments);
    Phrase phrase = phrase_format("%s", buffer_text(&text));
    buffer_free(&text);
    return phrase;
}

Phrase phrase_state(const char *language, TournamentState state) {
    return phrase_say(language,
                      phrase_format("report-state-%s", tournament_state_names[state]).text);
}

Phrase phrase_tournament_format(const char *language, Format format) {
    return phrase_say(language, phrase_format("report-format-%s", format_names[format]).text);
}

Phrase phrase_rule(const char *language, Rule rule) {
    return phrase_say(language, phrase_format("report-rule-%s", rule_names[rule]).text);
}

Phrase phrase_opening(const char *language, Opening opening) {
    return phrase_say(language, phrase_format("report-opening-%s", opening_names[opening]).text);
}

Phrase phrase_reason(const char *language, Reason reason) {
    return phrase_say(language, phrase_format("report-reason-%s", reason_names[reason]).text);
}

Phrase phrase_status(const char *language, EntryStatus status) {
    return phrase_say(language, phrase_format("report-status-%s", entry_status_names[status]).text);
}

Phrase phrase_criterion(const char *language, Criterion criterion) {
    return phrase_say(language,
                      phrase_format("report-criterion-%s", criterion_names[criterion]).text);
}

Phrase phrase_games(const char *language, int64_t count) {
    return phrase_say(language, "report-game-count", ARG_NUMBER("count", count));
}

Phrase phrase_colour(const Report *report, Colour colour) {
    if (rule_uses_marks(report->tournament->game.rule))
        return phrase_format("%s", colour == BLACK ? "X" : "O");
    return phrase_say(report->language, colour == BLACK ? "colour-black" : "colour-white");
}

Phrase phrase_with_colours(const Report *report, const char *code) {
    return phrase_say(report->language, code, ARG_TEXT("black", phrase_colour(report, BLACK).text),
                      ARG_TEXT("white", phrase_colour(report, WHITE).text));
}

Phrase phrase_forfeits(const char *language, int64_t count) {
    return phrase_say(language, "report-forfeit-count", ARG_NUMBER("count", count));
}

Phrase phrase_summary(const Report *report) {
    const char *language = report->language;
    const GameRules *game = &report->tournament->game;
    Format format = report->facts->rules.format;
    return phrase_say(
        language,
        format_traits(format)->is_imported ? "report-summary-without-opening" : "report-summary",
        ARG_TEXT("state", phrase_state(language, report->tournament->state).text),
        ARG_TEXT("games", phrase_games(language, report->games).text),
        ARG_TEXT("format", phrase_tournament_format(language, format).text),
        ARG_TEXT("rule", phrase_rule(language, game->rule).text), ARG_NUMBER("size", game->size),
        ARG_TEXT("opening", phrase_opening(language, game->opening).text));
}

Phrase phrase_group(const char *language, int group) {
    return group ? phrase_say(language, "report-group-named", ARG_TEXT("group", group_name(group)))
                 : phrase_say(language, "report-standings");
}

Phrase phrase_round(const Report *report, int round) {
    static const char *const last[] = {"report-final", "report-semi-final", "report-quarter-final"};
    const Tournament *facts = report->facts;
    int to_go =
        format_traits(facts->rules.format)->has_bracket ? knockout_rounds(facts) - round : -1;
    if (to_go >= 0 && to_go < COUNT_OF(last))
        return phrase_say(report->language, last[to_go]);
    return phrase_say(report->language, "report-round-number", ARG_NUMBER("round", round));
}

Phrase phrase_round_of(const Report *report, const Match *match) {
    const Tournament *facts = report->facts;
    if (format_traits(facts->rules.format)->has_bracket &&
        knockout_is_for_third_place(facts, match))
        return phrase_say(report->language, "report-third-place");
    if (format_traits(facts->rules.format)->is_ladder)
        return phrase_say(report->language, "report-match-number",
                          ARG_NUMBER("match", match->number));
    return phrase_round(report, match->round);
}

Phrase phrase_stage(const Report *report, double stage) {
    if (stage < 1)
        return (Phrase){""};
    if (stage > knockout_rounds(report->facts))
        return phrase_say(report->language, "report-champion");
    return stage > (int)stage ? phrase_say(report->language, "report-came-third")
                              : phrase_round(report, (int)stage);
}

/* Null where the score tells all. */
static const char *match_note_code(const Match *match) {
    if (match_is_bye(match))
        return match->bye == BYE_REQUESTED ? "report-requested-bye" : "report-bye";
    if (match->ending == ENDING_CANCELLED)
        return "report-cancelled";
    if (match->ending == ENDING_BOTH_DEFAULTED)
        return "report-both-defaulted";
    if (match_has_defaulted(match, 0) || match_has_defaulted(match, 1))
        return "report-walkover";
    if (!match_is_over(match))
        return "report-unfinished";
    if (match_winner(match) == NO_SIDE)
        return match_outcome(match, 0) == OUTCOME_DRAWN ? "report-drawn" : "report-no-result";
    return match->score.wins[0] == match->score.wins[1] ? "report-higher-seed" : NULL;
}

Phrase phrase_match_note(const Report *report, const Match *match) {
    const char *code = match_note_code(match);
    return code ? phrase_say(report->language, code) : (Phrase){""};
}

void phrase_add_warnings(const Report *report, Buffer *out) {
    const char *language = report->language;
    if (report->forfeits) {
        words_say(out, language, "report-forfeits-note", ARG_NUMBER("count", report->forfeits));
        buffer_add_char(out, '\n');
    }
    if (report->duel && report->duel->has_run_out) {
        words_say(out, language, "report-test-ran-out", ARG_NUMBER("pairs", SERIES_MOST_REPEATS));
        buffer_add_char(out, '\n');
    }
    if (report->repeated_games) {
        words_say(out, language, "report-repeats-note", ARG_NUMBER("count", report->repeated_games),
                  ARG_NUMBER("games", report->games));
        buffer_add_char(out, '\n');
    }
}

static bool has_estimates(const Report *report) {
    const RatingChange *changes = report->rating_changes;
    for (int i = 0; changes && i < report->facts->entry_count; i++)
        if (changes[i].is_before_estimate || changes[i].is_after_estimate)
            return true;
    return false;
}

void phrase_add_ranking(const Report *report, bool explains, Buffer *out) {
    const char *language = report->language;
    int count = report->duel ? 0 : report->ranking.count;
    for (int i = 0; i < count; i++) {
        Criterion criterion = (Criterion)report->ranking.items[i];
        Phrase meaning = phrase_format("report-meaning-%s", criterion_names[criterion]);
        words_say(out, language, i ? "report-ranked-next-by" : "report-ranked-by",
                  ARG_TEXT("criterion", phrase_criterion(language, criterion).text));
        if (explains)
            buffer_format(out, " (%s)", phrase_say(language, meaning.text).text);
    }
    buffer_add(out, count ? ".\n" : "");
    const TournamentRules *rules = &report->facts->rules;
    if (count && !rules->boards && format_traits(rules->format)->counts_rounds)
        buffer_format(out, "%s\n",
                      phrase_say(language, "report-edition-note",
                                 ARG_TEXT("year", tiebreak_edition_names[rules->tiebreak_edition]))
                          .text);
    if (report->games && report_shows_elo(report))
        buffer_format(out, "%s\n", phrase_say(language, "report-elo-note").text);
    if (report->games && format_traits(rules->format)->is_ladder)
        buffer_format(out, "%s\n", phrase_say(language, "report-ladder-note").text);
    if (report->rating_changes)
        buffer_format(out, "%s\n", phrase_say(language, "report-rating-changes-note").text);
    if (has_estimates(report))
        buffer_format(out, "%s\n", phrase_say(language, "report-rating-estimate-note").text);
    report_say_stages(report, out);
    phrase_add_warnings(report, out);
}
