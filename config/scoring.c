#include "config/scoring.h"

#include "arbiter/support/buffer.h"
#include "arbiter/tournament/format.h"

static void add_row(Settings *settings, const char *key, Buffer *value) {
    if (value->length)
        settings_add(settings, "", key, buffer_text(value));
    buffer_free(value);
}

Settings scoring_settings(const TournamentRules *rules) {
    Settings settings = {0};
    Buffer value = {0};
    buffer_add_number(&value, rules->stake);
    add_row(&settings, "stake", &value);
    buffer_format(&value, "%g, %g, %g", rules->points.win, rules->points.draw, rules->points.loss);
    add_row(&settings, "match_points", &value);
    for (int i = 0; i < rules->rank_by.count; i++)
        buffer_format(&value, "%s%s", i ? ", " : "", criterion_names[rules->rank_by.items[i]]);
    add_row(&settings, "rank_by", &value);
    if (format_traits(rules->format)->counts_rounds)
        buffer_add(&value, tiebreak_edition_names[rules->tiebreak_edition]);
    add_row(&settings, "tiebreak_edition", &value);
    if (format_traits(rules->format)->counts_rounds && rules->rounds)
        buffer_add_number(&value, rules->rounds);
    add_row(&settings, "rounds", &value);
    if (rules->club_scorers)
        buffer_add_number(&value, rules->club_scorers);
    add_row(&settings, "club_scorers", &value);
    if (rules->groups)
        buffer_add_number(&value, rules->groups);
    add_row(&settings, "groups", &value);
    if (rules->boards)
        buffer_add_number(&value, rules->boards);
    add_row(&settings, "boards", &value);
    if (rules->boards && format_traits(rules->format)->counts_rounds)
        buffer_format(&value, "%g", rules->requested_bye_points);
    add_row(&settings, "bye_points", &value);
    return settings;
}
