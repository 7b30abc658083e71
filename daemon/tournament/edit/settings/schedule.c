#include "tournament/edit/settings/schedule.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/names.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/round.h"
#include "arbiter/tournament/swiss/swiss.h"
#include "store/register/ratings.h"
#include "tournament/edit/pair_again.h"

bool schedule_clear_for_set(Editor *editor, const Edit *edit, const SettingChanges *changes,
                            Error *error) {
    static const char *const of_shape[] = {"format", "cycles", "boards", "groups", "group", NULL};
    static const char *const of_pairing[] = {
        "seed",        "rating",       "pairing_program", "last_best_of", "extra_games",
        "third_place", "match_points", "bye_points",      "seeding",      "clubmates_apart",
        NULL};
    const TournamentRules *rules = &editor->facts.rules;
    bool is_started = rules->rounds_by_hand && editor->facts.started_round, clears = false;
    for (const SettingChange *change = changes->items; change < changes->items + changes->count;
         change++) {
        bool may_be_on_boards = is_started || (*change->player && !rules->rounds_by_hand);
        clears |=
            change->is_news && (names_find(of_shape, change->key) >= 0 ||
                                (!may_be_on_boards && names_find(of_pairing, change->key) >= 0));
        bool is_other_list = rules->seeding == SEEDING_LIST && strcmp(change->key, "rule") == 0;
        clears |= change->is_news && is_other_list && !may_be_on_boards;
    }
    if (clears && !store_forget_list_ratings(editor->store, editor->id, error))
        return false;
    return !clears || editor->facts.is_ended || round_pair_all_again(editor, edit, error);
}

static bool follow_rounds(Editor *editor, const Edit *edit, Error *error) {
    Tournament whole = {0};
    bool done = editor_whole(editor, &whole, error);
    int rounds = swiss_rounds(&whole);
    tournament_free(&whole);
    while (done && editor->last_round > rounds) {
        int round = editor->last_round;
        if (!round_waits(&editor->facts, round))
            return error_set(error, ERROR_REFUSED, "rounds-below-played",
                             ARG_NUMBER("round", round));
        editor_warn(editor, "round-taken-away", ARG_NUMBER("round", round));
        done = round_check_untouched(editor, round, error) && round_take_last(editor, edit, error);
    }
    return done;
}

static bool follow_paper(Editor *editor, const Matches *matches, Error *error) {
    const Entry *entries = editor->facts.entries;
    for (Match *match = matches->items; match < matches->items + matches->count; match++) {
        if (match_is_over(match) || numbers_contain(&editor->edits->begun, match->number) ||
            entries[match->entries[0]].is_engine || entries[match->entries[1]].is_engine)
            continue;
        match->is_on_paper = editor->facts.rules.on_paper;
        if (!editor_save_match(editor, match, error))
            return false;
    }
    return true;
}

/* The rounds in which people have played do not begin to wait. */
static bool keep_rounds_started(Editor *editor, const Matches *matches, Error *error) {
    int round = editor->facts.started_round;
    for (const Match *match = matches->items; match < matches->items + matches->count; match++)
        if (match->round > round && (round_match_has_result(match) ||
                                     numbers_contain(&editor->edits->begun, match->number)))
            round = match->round;
    return editor_set_started_round(editor, round, error);
}

bool schedule_follow_set(Editor *editor, const Edit *edit, const TournamentRules *before,
                         Error *error) {
    const TournamentRules *now = &editor->facts.rules;
    bool moves = now->on_paper != before->on_paper;
    bool waits = now->rounds_by_hand && !before->rounds_by_hand;
    Matches matches = {0};
    bool done = (!(moves || waits) || editor_matches_after(editor, 0, &matches, error)) &&
                (!moves || follow_paper(editor, &matches, error)) &&
                (!waits || keep_rounds_started(editor, &matches, error)) &&
                (!format_traits(now->format)->counts_rounds || now->rounds == before->rounds ||
                 follow_rounds(editor, edit, error));
    free(matches.items);
    return done;
}
