#include "commands.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "counts.h"
#include "unit.h"

static bool is(const char *word, const char *other) {
    return strcmp(word, other) == 0;
}

/* Players */

static EntryRow *entry_named(const Change *change, const char *name) {
    int entry = model_find_entry(change->model, name);
    return entry == NO_ENTRY ? NULL : &change->model->rows.entries[entry];
}

static int index_of(const Change *change, const EntryRow *entry) {
    return (int)(entry - change->model->rows.entries);
}

static void set_status(const Change *change, const EntryRow *entry, EntryStatus status) {
    model_set_status(change->model, index_of(change, entry), status);
}

static EntryRow *add_entry(const Change *change, const char *name) {
    Rows *rows = &change->model->rows;
    EntryRow *entry = &rows->entries[rows->totals.entry_count++];
    *entry = (EntryRow){.player = (int)strtol(name + 1, NULL, 10)};
    return entry;
}

static Expectation enter(const Change *change) {
    const Edit *edit = change->edit;
    const Model *model = change->model;
    Format format = model->file.format;
    EntryRow *entry = entry_named(change, edit->player);
    bool is_closed =
        format == FORMAT_MATCH ||
        (format == FORMAT_KNOCKOUT && model_last_round(model) && !model_round_waits(model, 1));
    if (entry ? entry->status != ENTRY_WITHDRAWN : is_closed)
        return MUST_BE_REFUSED;
    entry = entry ? entry : add_entry(change, edit->player);
    entry->is_checked_in = true;
    entry->rating = edit->rating ? *edit->rating : entry->rating;
    entry->club = edit->club ? (int)strtol(edit->club, NULL, 10) : entry->club;
    set_status(change, entry, ENTRY_ACTIVE);
    return model_pairs_by_round(model) ? MAY_BE_MADE : MUST_BE_MADE;
}

/* A single match is paired before its player leaves it. */
static Expectation leave(const Change *change, EntryRow *entry, EntryStatus status) {
    if (!entry || entry->status == (int)status || entry->status == ENTRY_DISQUALIFIED)
        return MUST_BE_REFUSED;
    if (change->model->file.format == FORMAT_MATCH)
        model_take_pairings(change->model, change->found);
    set_status(change, entry, status);
    return MUST_BE_MADE;
}

static Expectation withdraw(const Change *change) {
    return leave(change, entry_named(change, change->edit->player), ENTRY_WITHDRAWN);
}

static Expectation disqualify(const Change *change) {
    return leave(change, entry_named(change, change->edit->player), ENTRY_DISQUALIFIED);
}

static Expectation check_in(const Change *change) {
    EntryRow *entry = entry_named(change, change->edit->player);
    if (!entry || entry->is_engine || (entry->status != ENTRY_ACTIVE && !change->edit->undo))
        return MUST_BE_REFUSED;
    entry->is_checked_in = !change->edit->undo;
    return MUST_BE_MADE;
}

static Expectation close_check_in(const Change *change) {
    Rows *rows = &change->model->rows;
    int present = 0;
    for (EntryRow *entry = rows->entries; entry < rows->entries + rows->totals.entry_count;
         entry++) {
        if (entry->status == ENTRY_ACTIVE && !entry->is_engine && !entry->is_checked_in &&
            !(entry->byes >> 1 & 1))
            set_status(change, entry, ENTRY_WITHDRAWN);
        present += entry->status == ENTRY_ACTIVE;
    }
    return present >= SIDES ? MUST_BE_MADE : MUST_BE_REFUSED;
}

static Expectation renew(const Change *change) {
    EntryRow *entry = entry_named(change, change->edit->player);
    if (!entry || entry->is_engine)
        return MUST_BE_REFUSED;
    entry->link_generation++;
    return MUST_BE_MADE;
}

static Expectation replay(const Change *change) {
    Model *model = change->model;
    int entry = model_find_entry(model, change->edit->player);
    if (entry == NO_ENTRY || model_pairs_by_round(model))
        return MUST_BE_REFUSED;
    for (int number = 1; number <= model->rows.totals.match_count; number++) {
        const int *entries = model->rows.matches[number].entries;
        if (entries[1] == NO_ENTRY || (entries[0] != entry && entries[1] != entry))
            continue;
        model->rulings[number] = (Rulings){0};
        model_annul_match(model, number);
        model_recount(model, number);
    }
    return MUST_BE_MADE;
}

static Expectation admit_engine(const Change *change) {
    EntryRow *entry = entry_named(change, change->edit->player);
    if (entry->status == ENTRY_EXCLUDED)
        set_status(change, entry, ENTRY_ACTIVE);
    change->model->rows.totals.settings_length = change->found->totals.settings_length;
    return MUST_BE_MADE;
}

static Expectation exclude_engine(const Change *change) {
    EntryRow *entry = entry_named(change, change->edit->player);
    assert_true(change->model->file.excludes_broken);
    if (entry->status == ENTRY_ACTIVE)
        set_status(change, entry, ENTRY_EXCLUDED);
    return MUST_BE_MADE;
}

/* Rounds */

static bool is_touched(const Change *change, int round) {
    return model_round_is_touched(change->model, round, change->begun);
}

/* The first with an open match, or else the last. */
static int current_round(const Model *model) {
    for (int number = 1; number <= model->rows.totals.match_count; number++)
        if (!model_is_over(&model->rows.matches[number]))
            return model->rows.matches[number].round;
    return model_last_round(model);
}

static int round_meant(const Change *change) {
    return change->edit->round ? change->edit->round : current_round(change->model);
}

static Expectation set_bye(const Change *change, EntryRow *entry, int round, bool undo) {
    Model *model = change->model;
    if (!entry || model->file.format != FORMAT_SWISS || (entry->byes >> round & 1) != undo ||
        round < model_last_round(model) || is_touched(change, round) ||
        model_round_was_started(model, round))
        return MUST_BE_REFUSED;
    entry->byes ^= 1 << round;
    if (round == model_last_round(model))
        model_retire_last_round(model);
    return MAY_BE_MADE;
}

static Expectation bye(const Change *change) {
    const Edit *edit = change->edit;
    return set_bye(change, entry_named(change, edit->player), edit->round, edit->undo);
}

static Expectation start_round(const Change *change) {
    Model *model = change->model;
    int *started = &model->rows.totals.started_round, current = current_round(model);
    int next = current > *started ? current : *started + 1, asked = change->edit->round;
    if (!model->file.rounds_by_hand || next > model_last_round(model) ||
        (asked ? asked != next : next != current))
        return MUST_BE_REFUSED;
    *started = next;
    return model_is_over(&model->rows.matches[model->rows.totals.match_count]) ? MAY_BE_MADE
                                                                               : MUST_BE_MADE;
}

/* A forfeit stays with the player who has it, on whichever side that is now. */
static void exchange_in(const Change *change, int number, int a, int b) {
    Model *model = change->model;
    MatchRow *match = &model->rows.matches[number];
    const MatchRow *found = &change->found->matches[number];
    Rulings *rulings = &model->rulings[number];
    model_retire_match(model, number);
    for (int side = 0; side < SIDES; side++) {
        int entry = match->entries[side];
        match->entries[side] = entry == a ? b : entry == b ? a : entry;
        rulings->has_left[side] &= entry != a && entry != b;
    }
    if (match->entries[1] == NO_ENTRY)
        return;
    if (model->file.format == FORMAT_KNOCKOUT && found->entries[0] == match->entries[1]) {
        *rulings = (Rulings){.has_left = {rulings->has_left[1], rulings->has_left[0]}};
        match->entries[1] = match->entries[0];
        match->entries[0] = found->entries[0];
    }
    match->is_on_paper = found->is_on_paper;
    model_recount(model, number);
}

static int match_of(const Model *model, int round, int entry) {
    for (int number = 1; number <= model->rows.totals.match_count; number++) {
        const MatchRow *match = &model->rows.matches[number];
        if (match->round == round && (match->entries[0] == entry || match->entries[1] == entry))
            return number;
    }
    return 0;
}

static Expectation swap(const Change *change) {
    Model *model = change->model;
    int a = model_find_entry(model, change->edit->player);
    int b = model_find_entry(model, change->edit->other), round = round_meant(change);
    if (a == NO_ENTRY || b == NO_ENTRY || a == b || is_touched(change, round))
        return MUST_BE_REFUSED;
    int of_a = match_of(model, round, a), of_b = match_of(model, round, b);
    bool is_knockout = model->file.format == FORMAT_KNOCKOUT;
    if (!of_a || !of_b ||
        (of_a == of_b ? is_knockout && !change->edit->force
                      : !model_pairs_by_round(model) || (is_knockout && round > 1)))
        return MUST_BE_REFUSED;
    exchange_in(change, of_a, a, b);
    if (of_b != of_a)
        exchange_in(change, of_b, a, b);
    return MAY_BE_MADE;
}

static Expectation repair(const Change *change) {
    int round = model_last_round(change->model);
    if (!model_pairs_by_round(change->model) || !round || is_touched(change, round))
        return MUST_BE_REFUSED;
    model_retire_last_round(change->model);
    return MUST_BE_MADE;
}

static Expectation paper(const Change *change) {
    Rows *rows = &change->model->rows;
    const Edit *edit = change->edit;
    int round = round_meant(change), moved = 0;
    for (int number = 1; number <= rows->totals.match_count; number++) {
        MatchRow *match = &rows->matches[number];
        if ((edit->match ? number != edit->match : match->round != round) || model_is_over(match) ||
            rows->entries[match->entries[0]].is_engine ||
            rows->entries[match->entries[1]].is_engine)
            continue;
        match->is_on_paper = !edit->undo;
        moved++;
    }
    return moved && !(edit->match && edit->round) ? MUST_BE_MADE : MUST_BE_REFUSED;
}

/* Results */

/* Null for one that is not there, a bye, or cancelled. */
static MatchRow *match_named(const Change *change) {
    Rows *rows = &change->model->rows;
    MatchRow *match = &rows->matches[change->edit->match];
    bool is_there = change->edit->match <= rows->totals.match_count;
    return is_there && match->entries[1] != NO_ENTRY && match->ending != ENDING_CANCELLED ? match
                                                                                          : NULL;
}

static int side_named(const Change *change, const MatchRow *match, const char *word) {
    int entry = model_find_entry(change->model, word);
    if (is(word, "first") || entry == match->entries[0])
        return 0;
    return is(word, "second") || entry == match->entries[1] ? 1 : NO_SIDE;
}

/* RESULT_OPEN if the word means nothing. */
static Result result_named(const Change *change, const MatchRow *match, int black_side) {
    const char *winner = change->edit->winner;
    int side = side_named(change, match, winner);
    if (side != NO_SIDE)
        return side == black_side ? RESULT_BLACK_WINS : RESULT_WHITE_WINS;
    if (is(winner, "draw"))
        return RESULT_DRAW;
    return is(winner, "none") ? RESULT_BOTH_LOSE : RESULT_OPEN;
}

/* Only a match that has one of the two players changes, and only if it has not begun. */
static Expectation follow_bracket(const Change *change, const MatchRow *match) {
    Model *model = change->model;
    int round = model_last_round(model);
    bool was_touched = is_touched(change, round);
    if (change->found->totals.match_count < model->rows.totals.match_count) {
        model_retire_last_round(model);
        return was_touched ? MUST_BE_REFUSED : MUST_BE_MADE;
    }
    for (int number = 1; number <= model->rows.totals.match_count; number++) {
        const MatchRow *was = &model->rows.matches[number], *now = &change->found->matches[number];
        if (was->round != round || memcmp(was->entries, now->entries, sizeof was->entries) == 0)
            continue;
        if (model_match_is_touched(model, number, change->begun))
            return MUST_BE_REFUSED;
        model_retire_match(model, number);
        model_take_pairing(model, number, now);
        counts[SEEN_BRACKET_FOLLOWS]++;
    }
    int winner = model_who_advances(match);
    bool has_followed = winner == NO_SIDE || match_of(model, round, match->entries[winner]);
    assert_true(has_followed || !change->outcome->matches_in_all);
    return was_touched ? MAY_BE_MADE : MUST_BE_MADE;
}

static Expectation follow_result(const Change *change, const MatchRow *match, MatchRow before) {
    Model *model = change->model;
    model_recount(model, change->edit->match);
    if (model->file.format == FORMAT_KNOCKOUT && model_is_over(match) &&
        model_last_round(model) == match->round + 1 &&
        model_who_advances(match) != model_who_advances(&before))
        return follow_bracket(change, match);
    return model_review_rounds(model, match, before, change->begun, change->edit->keep_pairings)
               ? MUST_BE_MADE
               : MUST_BE_REFUSED;
}

/* `unfinished` is the id of the game that has the number now, or 0. */
static int lowest_free_number(const Change *change, int *unfinished) {
    for (int number = 1;; number++) {
        *unfinished = model_find_game(change->model, change->edit->match, number);
        if (!*unfinished || change->model->rows.games[*unfinished].result == RESULT_OPEN)
            return number;
    }
}

static Expectation game(const Change *change) {
    const Edit *edit = change->edit;
    Model *model = change->model;
    MatchRow *match = match_named(change);
    if (!match || model_is_over(match))
        return MUST_BE_REFUSED;
    int unfinished, number = lowest_free_number(change, &unfinished);
    int black_side = edit->black ? side_named(change, match, edit->black) : 1 - number % 2;
    Result result = result_named(change, match, black_side);
    if ((edit->game && edit->game != number) || black_side == NO_SIDE || result == RESULT_OPEN ||
        (edit->moves && is(edit->moves, "e5 e5")))
        return MUST_BE_REFUSED;
    if (unfinished)
        model_annul(model, unfinished);
    int id = model_add_game(model, edit->match, number);
    GameRow *row = &model->rows.games[id];
    row->black_side = black_side;
    row->result = (int)result;
    row->reason = REASON_RECORDED;
    row->actions_length = edit->moves ? change->found->games[id].actions_length : 0;
    return follow_result(change, match, *match);
}

/* The game at its table may just have ended, and its colours are the table's to say. */
static Expectation forfeit_game(const Change *change) {
    Model *model = change->model;
    MatchRow *match = match_named(change);
    if (!match || model_is_over(match))
        return MUST_BE_REFUSED;
    int loser = side_named(change, match, change->edit->player);
    if (loser == NO_SIDE && !is(change->edit->player, "both"))
        return MUST_BE_REFUSED;
    int unfinished, number = lowest_free_number(change, &unfinished);
    int id = unfinished ? unfinished : model_add_game(model, change->edit->match, number);
    GameRow *row = &model->rows.games[id];
    row->black_side = change->found->games[id].black_side;
    row->actions_length = change->found->games[id].actions_length;
    row->result = loser == row->black_side ? RESULT_WHITE_WINS : RESULT_BLACK_WINS;
    row->result = loser == NO_SIDE ? RESULT_BOTH_LOSE : row->result;
    row->reason = REASON_ORGANISER;
    Expectation expectation = follow_result(change, match, *match);
    return unfinished && expectation == MUST_BE_MADE ? MAY_BE_MADE : expectation;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static bool can_come_to(const MatchRow *match, Score score) {
    int *parts[] = {&score.wins[0], &score.wins[1], &score.draws};
    for (int i = 0; i < COUNT_OF(parts); i++) {
        if (!*parts[i])
            continue;
        --*parts[i];
        if (!model_is_decided(match, score) && can_come_to(match, score))
            return true;
        ++*parts[i];
    }
    return !score.wins[0] && !score.wins[1] && !score.draws;
}

static Expectation score(const Change *change) {
    MatchRow *match = match_named(change);
    Score entered = change->edit->score;
    if (!match || !model_is_decided(match, entered) || !can_come_to(match, entered))
        return MUST_BE_REFUSED;
    MatchRow before = *match;
    change->model->rows.totals.void_scores += match->has_entered_score;
    change->model->rulings[change->edit->match] = (Rulings){0};
    match->has_entered_score = true;
    match->score = entered;
    return follow_result(change, match, before);
}

/* The id of the edit's game, if that is finished and has a say in its match; or 0. */
static int finished_game(const Change *change, const MatchRow *match) {
    int id = model_find_game(change->model, change->edit->match, change->edit->game);
    bool is_finished = id && change->model->rows.games[id].result != RESULT_OPEN;
    return match && !match->has_entered_score && is_finished ? id : 0;
}

static Expectation correct(const Change *change) {
    MatchRow *match = match_named(change);
    int id = finished_game(change, match);
    GameRow *row = &change->model->rows.games[id];
    Result result = id ? result_named(change, match, row->black_side) : RESULT_OPEN;
    if (result == RESULT_OPEN || (int)result == row->result)
        return MUST_BE_REFUSED;
    row->result = (int)result;
    row->reason = REASON_ORGANISER;
    change->model->rows.totals.corrections++;
    return follow_result(change, match, *match);
}

static Expectation annul(const Change *change) {
    MatchRow *match = match_named(change);
    int id = finished_game(change, match);
    if (!id || match->ending != ENDING_NONE)
        return MUST_BE_REFUSED;
    model_annul(change->model, id);
    change->model->rows.totals.corrections++;
    return follow_result(change, match, *match);
}

static bool has_lost(const Rulings *rulings, int side) {
    return rulings->has_forfeited[side] || rulings->has_left[side];
}

static Expectation forfeit(const Change *change) {
    MatchRow *match = match_named(change);
    Rulings *rulings = &change->model->rulings[change->edit->match];
    const char *player = change->edit->player;
    bool is_news = false;
    for (int side = 0; match && side < SIDES; side++) {
        if (!is(player, "both") && side_named(change, match, player) != side)
            continue;
        is_news |= !has_lost(rulings, side);
        rulings->has_forfeited[side] = true;
    }
    change->model->rows.totals.corrections++;
    return is_news ? follow_result(change, match, *match) : MUST_BE_REFUSED;
}

/* The id of the last of the match's games that were lost as absent; or 0. */
static int absent_game(const Model *model, int match) {
    const GameRow *games = model->rows.games;
    int last = 0;
    for (int id = 1; id <= model->rows.totals.game_count; id++)
        if (games[id].match == match && !games[id].is_void && games[id].reason == REASON_ABSENT &&
            games[id].number > games[last].number)
            last = id;
    return last;
}

static Expectation reopen(const Change *change) {
    Model *model = change->model;
    MatchRow *match = match_named(change);
    Rulings *rulings = &model->rulings[change->edit->match];
    int absence =
        match && match->ending != ENDING_CLOSED ? absent_game(model, change->edit->match) : 0;
    if (!match || (!absence && match->ending == ENDING_NONE))
        return MUST_BE_REFUSED;
    for (int side = 0; side < SIDES; side++)
        if (has_lost(rulings, side) &&
            model->rows.entries[match->entries[side]].status != ENTRY_ACTIVE)
            return MUST_BE_REFUSED;
    MatchRow before = *match;
    *rulings = (Rulings){0};
    model->rows.totals.void_scores += match->has_entered_score;
    model->rows.totals.corrections++;
    match->has_entered_score = false;
    if (absence)
        model_annul(model, absence);
    return follow_result(change, match, before);
}

/* Files */

static bool has_passed_over(const Change *change) {
    const Sentences *notes = &change->outcome->notes;
    for (int i = 0; i < notes->count; i++)
        if (is(sentence_code(&notes->items[i]), "key-passed-over"))
            return true;
    return false;
}

static void follow_withdrawn(const Change *change, EntryRow *entry, bool is_withdrawn) {
    bool stays_out = has_passed_over(change) &&
                     change->found->entries[index_of(change, entry)].status == ENTRY_WITHDRAWN;
    if (is_withdrawn)
        leave(change, entry, ENTRY_WITHDRAWN);
    else if (entry->status == ENTRY_WITHDRAWN && !stays_out)
        set_status(change, entry, ENTRY_ACTIVE);
}

/* Only a key that the file has changed has any effect. */
static void follow_player(const Change *change, EntryRow *entry, FilePlayer was, FilePlayer now) {
    entry->rating = now.rating != was.rating ? now.rating : entry->rating;
    entry->club = now.club != was.club ? now.club : entry->club;
    for (int undo = 1; undo >= 0; undo--)
        for (int round = 1; (was.byes | now.byes) >> round; round++)
            if ((was.byes >> round & 1) == undo && (now.byes >> round & 1) != undo)
                set_bye(change, entry, round, undo);
    if (now.is_withdrawn != was.is_withdrawn)
        follow_withdrawn(change, entry, now.is_withdrawn);
    if (now.is_disqualified && !was.is_disqualified)
        leave(change, entry, ENTRY_DISQUALIFIED);
    if (was.is_disqualified && !now.is_disqualified && entry->status == ENTRY_DISQUALIFIED) {
        set_status(change, entry, ENTRY_ACTIVE);
        follow_withdrawn(change, entry, now.is_withdrawn);
    }
}

static void follow_length(Model *model, int before, int now) {
    for (int number = 1; before != now && number <= model->rows.totals.match_count; number++) {
        MatchRow *match = &model->rows.matches[number];
        int *length = match->games ? &match->games : &match->best_of;
        if (*length != before || match->entries[1] == NO_ENTRY ||
            (model_pairs_by_round(model) && match->round < model_last_round(model)))
            continue;
        *length = now;
        model_recount(model, number);
    }
}

static void annul_unstarted_games(Model *model) {
    for (int id = 1; id <= model->rows.totals.game_count; id++) {
        const GameRow *row = &model->rows.games[id];
        if (!row->is_void && row->result == RESULT_OPEN && !row->has_started)
            model_annul(model, id);
    }
}

static Expectation settings(const Change *change) {
    Model *model = change->model;
    TournamentFile was = model->file, now = ((const FileProposal *)change->edit->proposal)->file;
    bool needs_force = now.move_time != was.move_time ||
                       (now.has_fixed_games ? now.length < was.length : now.length != was.length);
    if (now.player_count < was.player_count || (needs_force && !change->edit->force))
        return MUST_BE_REFUSED;
    for (int i = 0; i < was.player_count; i++)
        if (now.players[i].is_engine != was.players[i].is_engine)
            return MUST_BE_REFUSED;
    model->file = now;
    model->rows.totals.settings_length = change->found->totals.settings_length;
    for (int i = was.player_count; i < now.player_count; i++)
        if (!entry_named(change, player_names[i]))
            add_entry(change, player_names[i])->is_engine = now.players[i].is_engine;
    follow_length(model, was.length, now.length);
    for (int i = 0; i < now.player_count; i++)
        follow_player(change, entry_named(change, player_names[i]), was.players[i], now.players[i]);
    if (now.move_time != was.move_time)
        annul_unstarted_games(model);
    bool may_lack_room = now.player_count > was.player_count || now.length != was.length;
    return may_lack_room || now.rounds < was.rounds ? MAY_BE_MADE : MUST_BE_MADE;
}

static Expectation undo(const Change *change) {
    if (!change->model->undo_depth)
        return MUST_BE_REFUSED;
    if (change->outcome->event)
        model_take_step_back(change->model, change->found);
    return MAY_BE_MADE;
}

EditCommand edit_commands[] = {
    {EDIT_ENTER, "enter", 8, WITH_NEWCOMER, .expect = enter},
    {EDIT_WITHDRAW, "withdraw", 5, WITH_PLAYER, .expect = withdraw},
    {EDIT_DISQUALIFY, "disqualify", 2, WITH_PLAYER, .expect = disqualify},
    {EDIT_CHECK_IN, "check-in", 3, WITH_PLAYER | MAY_UNDO, .expect = check_in},
    {EDIT_RENEW_LINK, "renew", 1, WITH_PLAYER, .expect = renew},
    {EDIT_BYE, "bye", 6, WITH_PLAYER | WITH_ROUND | MAY_UNDO, .expect = bye},
    {EDIT_START_ROUND, "start-round", 3, MAY_HAVE_ROUND, .expect = start_round},
    {EDIT_SWAP, "swap", 8, WITH_PLAYER | WITH_OTHER | MAY_HAVE_ROUND | MAY_FORCE, .expect = swap},
    {EDIT_REPAIR, "repair", 3, 0, .expect = repair},
    {EDIT_PAPER, "paper", 4, MAY_HAVE_MATCH_OR_ROUND | MAY_UNDO, .expect = paper},
    {EDIT_GAME, "game", 14, WITH_OPEN_MATCH | WITH_WINNER | MAY_HAVE_DETAILS, .expect = game},
    {EDIT_SCORE, "score", 6, WITH_MATCH | WITH_SCORE, .expect = score},
    {EDIT_CORRECT, "correct", 18, WITH_GAME | WITH_WINNER | MAY_KEEP_PAIRINGS, .expect = correct},
    {EDIT_ANNUL, "annul", 6, WITH_GAME, .expect = annul},
    {EDIT_FORFEIT, "forfeit", 5, WITH_MATCH | WITH_PLAYER, .expect = forfeit},
    {EDIT_FORFEIT_GAME, "forfeit a game", 4, WITH_OPEN_MATCH | WITH_PLAYER, .expect = forfeit_game},
    {EDIT_REOPEN, "reopen", 7, WITH_MATCH, .expect = reopen},
    {EDIT_UNDO, "undo", 10, 0, .expect = undo},
    {EDIT_SETTINGS, "a changed file", 8, WITH_FILE | MAY_FORCE, .expect = settings},
    {EDIT_REPLAY, "--replay", 2, WITH_PLAYER | ONLY_WHEN_IDLE, .expect = replay},
    {EDIT_CLOSE_CHECK_IN, "close the check-in", 0, 0, .expect = close_check_in},
    {EDIT_ADMIT_ENGINE, "admit an engine", 0, 0, .expect = admit_engine},
    {EDIT_EXCLUDE_ENGINE, "exclude an engine", 0, 0, .expect = exclude_engine},
};
const int edit_command_count = COUNT_OF(edit_commands);

EditCommand *edit_command_of(EditKind kind) {
    int row = 0;
    while (edit_commands[row].kind != kind)
        assert_true(++row < edit_command_count);
    return &edit_commands[row];
}

static bool fits_round(const Model *model, int round, int entry) {
    int number = match_of(model, round, entry);
    if (!number || model->rows.entries[entry].status != ENTRY_ACTIVE)
        return !number && model->rows.entries[entry].status != ENTRY_ACTIVE;
    return !model->rulings[number].has_left[model->rows.matches[number].entries[1] == entry];
}

/* It must follow whoever has just come or gone, and may follow one who did so earlier. */
static void follow_field(const Change *change, const Rows *before) {
    Model *model = change->model;
    int round = model_last_round(model);
    if (!model_pairs_by_round(model) || !model_round_waits(model, round) ||
        is_touched(change, round) || (model->file.format == FORMAT_KNOCKOUT && round > 1) ||
        model->rows.totals.match_count < change->matches_before || change->edit->kind == EDIT_UNDO)
        return;
    bool follows = false;
    for (int entry = 0; entry < model->rows.totals.entry_count; entry++)
        follows |= !fits_round(model, round, entry) &&
                   (entry >= before->totals.entry_count || change->outcome->round_paired_again ||
                    model->rows.entries[entry].status != before->entries[entry].status);
    counts[SEEN_WAITING_ROUND_FOLLOWS] += follows;
    if (follows)
        model_retire_last_round(model);
}

Expectation edit_command_expect(const Change *change) {
    static Rows before;
    before.totals = change->model->rows.totals;
    memcpy(before.entries, change->model->rows.entries, sizeof before.entries);
    Expectation expectation = edit_command_of(change->edit->kind)->expect(change);
    follow_field(change, &before);
    return expectation;
}
