#include "championship.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/groups.h"
#include "counts.h"
#include "store/field.h"
#include "store/sql.h"
#include "tournament/proposal.h"
#include "tournament/tournament.h"
#include "unit.h"

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's name */
bool __real_tournament_apply(Store *store, TournamentId id, const Edits *edits,
                             EditOutcome *outcome, Error *error);
/* NOLINTEND(bugprone-reserved-identifier) */

typedef struct {
    Store *store;
    TournamentId id;
    World *world;
    int places;
    StoredTournament source;
} Championship;

static bool apply(const Championship *self, TournamentId id, Edit edit) {
    EditOutcome outcome = {0};
    Error error;
    bool is_made =
        __real_tournament_apply(self->store, id, &(Edits){1, .items = &edit}, &outcome, &error);
    must(is_made || error.kind != ERROR_SYSTEM, &error);
    counts[SEEN_FINALS_FOLLOW] += edit.kind == EDIT_ENTER_QUALIFIERS && outcome.moves_entries;
    edit_outcome_free(&outcome);
    return is_made;
}

static void load(const Championship *self, TournamentId id, StoredTournament *stored) {
    Error error;
    stored_tournament_free(stored);
    must(store_load_tournament(self->store, id, stored, &error), &error);
}

/* As the daemon does, it then has the finals follow. */
static bool change(Championship *self, Edit edit) {
    bool is_made = apply(self, self->id, edit);
    load(self, self->id, &self->source);
    if (self->source.stages.finals_id)
        assert_true(
            apply(self, self->source.stages.finals_id, (Edit){.kind = EDIT_ENTER_QUALIFIERS}));
    return is_made;
}

static bool ask_for_finals(Championship *self) {
    SetRequest request = {.id = self->id};
    Proposal proposal = {0};
    Error error;
    settings_add(&request.keys, "", "finals.qualifiers", (char[]){(char)('0' + self->places), 0});
    bool is_set = proposal_of_set(self->store, &request, &proposal, &error) &&
                  change(self, (Edit){EDIT_SETTINGS, .proposal = &proposal});
    proposal_free(&proposal);
    settings_free(&request.keys);
    return is_set;
}

static void change_anything(Championship *self) {
    static const EditKind kinds[] = {EDIT_CORRECT, EDIT_CORRECT, EDIT_WITHDRAW, EDIT_UNDO};
    const Tournament *facts = &self->source.facts;
    World *world = self->world;
    EditKind kind = kinds[world_between(world, 0, COUNT_OF(kinds) - 1)];
    if (kind == EDIT_UNDO && !change(self, (Edit){EDIT_WITHDRAW, .player = facts->entries[0].name}))
        return;
    change(self, (Edit){kind, .match = world_between(world, 1, facts->match_count + 1), .game = 1,
                        .player = player_names[world_between(world, 0, MOST_ENTRIES - 1)],
                        .winner = world_chance(world, 500) ? "first" : "second", .reason = "slip",
                        .keep_pairings = true});
}

/* Each play-off parts some, so as many as there are players are enough. */
static void hold_play_offs(Championship *self) {
    for (int held = 0; format_is_finished(&self->source.facts); held++) {
        Qualifying now = qualifying_of(&self->source.facts, self->places);
        json_t *names = json_array();
        for (int i = now.level.count - 1; i >= 0; i--)
            json_array_append_new(names,
                                  json_string(self->source.facts.entries[now.level.items[i]].name));
        bool is_level = now.level.count;
        assert_true(held < MOST_ENTRIES);
        assert_true(!is_level || change(self, (Edit){EDIT_PLAY_OFF, .ranked = names}));
        counts[SEEN_PLAY_OFF] += is_level;
        json_decref(names);
        qualifying_free(&now);
        if (!is_level)
            return;
    }
}

/* Nobody is out who stands above a qualifier of his group, or whose group has sent two fewer. */
static void check_qualifiers(const Championship *self, const Tournament *finals) {
    const Tournament *source = &self->source.facts;
    Standing *rows = standings_compute(source);
    int sent[MAX_GROUPS + 1] = {0}, most = 0, active = 0;
    bool has_one_out[MAX_GROUPS + 1] = {0};
    for (const Standing *row = rows; row < rows + source->entry_count; row++) {
        const Entry *entry = &source->entries[row->entry];
        int there = tournament_find_entry(finals, entry->name);
        bool is_active = entry->status == ENTRY_ACTIVE;
        active += is_active;
        has_one_out[row->group] |= is_active && there == NO_ENTRY;
        if (there == NO_ENTRY)
            continue;
        assert_true(is_active && !has_one_out[row->group]);
        assert_int_equal(finals->entries[there].from_group, row->group);
        assert_int_equal(finals->entries[there].is_engine, entry->is_engine);
        most = ++sent[row->group] > most ? sent[row->group] : most;
    }
    for (int group = 0; group <= source->rules.groups; group++)
        assert_true(!has_one_out[group] || sent[group] >= most - 1);
    assert_int_equal(finals->entry_count, active < self->places ? active : self->places);
    free(rows);
}

static void check_same_players(const Championship *self) {
    int64_t strangers = 0;
    Error error;
    must(
        sql_get(self->store,
                "SELECT count(*) FROM entry WHERE tournament_id <> ?1 AND NOT EXISTS (SELECT 1 FROM"
                " entry was WHERE was.tournament_id = ?1 AND was.player_id = entry.player_id)",
                VALUES(sql_number(self->id)), &strangers, &error),
        &error);
    assert_int_equal(strangers, 0);
}

static void play_finals(const Championship *self, TournamentId id, StoredTournament *finals) {
    Error error;
    while (!format_is_finished(&finals->facts)) {
        must(format_pair(&finals->facts, &error) &&
                 store_save_field(self->store, id, &finals->facts, &error),
             &error);
        for (int i = 0; i < finals->facts.match_count; i++)
            if (!match_is_over(&finals->facts.matches[i]))
                assert_true(
                    apply(self, id, (Edit){EDIT_FORFEIT, .match = i + 1, .player = "second"}));
        load(self, id, finals);
    }
    counts[SEEN_FINALS]++;
}

static void check_finals(Championship *self) {
    TournamentId id = self->source.stages.finals_id;
    int active = 0;
    for (int i = 0; i < self->source.facts.entry_count; i++)
        active += self->source.facts.entries[i].status == ENTRY_ACTIVE;
    bool are_due = active >= SIDES && format_is_finished(&self->source.facts);
    assert_int_equal(id && apply(self, id, (Edit){.kind = EDIT_CONFIRM_QUALIFIERS}), are_due);
    if (!are_due)
        return;
    StoredTournament finals = {0};
    load(self, id, &finals);
    check_qualifiers(self, &finals.facts);
    check_same_players(self);
    play_finals(self, id, &finals);
    stored_tournament_free(&finals);
}

static void check_groups(const Tournament *facts) {
    Numbers groups = groups_of(facts);
    for (const Match *match = facts->matches; match < facts->matches + facts->match_count; match++)
        for (int side = 0; side < SIDES && match->entries[side] != NO_ENTRY; side++) {
            assert_int_equal(match->group, groups.items[match->entries[side]]);
            assert_int_equal(!match->group, !facts->rules.groups);
        }
    counts[SEEN_GROUPS] += facts->rules.groups > 0;
    numbers_free(&groups);
}

void championship_check(const CheckedStore *checked, World *world) {
    Championship self = {checked->store, checked->id, world, .places = world_between(world, 2, 4)};
    Error error;
    load(&self, self.id, &self.source);
    check_groups(&self.source.facts);
    must(sql_run(self.store, "SAVEPOINT finals", NO_VALUES, &error), &error);
    if (ask_for_finals(&self)) {
        hold_play_offs(&self);
        for (int changes = world_between(world, 0, 3); changes > 0; changes--)
            change_anything(&self);
        hold_play_offs(&self);
        check_finals(&self);
    }
    must(sql_script(self.store, "ROLLBACK TO finals; RELEASE finals", &error), &error);
    stored_tournament_free(&self.source);
}
