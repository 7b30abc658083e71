#include "store/register/members.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "base/text.h"
#include "store/register/players.h"
#include "store/register/versions.h"
#include "store/sql.h"

/* Of those with one name and club, the view numbers all but the first. */
#define ENTRY_NAME                                                             \
    "s.name || iif(p.id = (SELECT iif(count(*) > 1, min(id), 0) FROM player o" \
    " WHERE o.name = p.name AND o.club IS p.club), ' #' || p.id, '')"

#define SELECT_MEMBER                                                              \
    "SELECT p.id, s.name, " ENTRY_NAME ", p.club, p.kind = 'engine', p.link_salt," \
    " e.rating, e.tournament_id, p.member_id, e.country, e.sex, e.born"            \
    " FROM player p CROSS JOIN players s ON s.id = p.id"                           \
    " LEFT JOIN entry e ON e.player_id = p.id"                                     \
    " AND e.tournament_id = (SELECT max(tournament_id) FROM entry WHERE player_id = p.id)"

void member_free(Member *member) {
    free(member->name);
    free(member->entry_name);
    free(member->club);
    details_free(member->details);
    *member = (Member){0};
}

bool store_load_member(Store *store, int64_t id, Member *member, Error *error) {
    Query query = sql_query(store, SELECT_MEMBER " WHERE p.id = ?", VALUES(sql_number(id)), error);
    *member = (Member){0};
    if (query_next(&query)) {
        member->id = member->link.id = query_number(&query);
        member->name = mem_text(query_text(&query));
        member->entry_name = mem_text(query_text(&query));
        member->club = mem_text(query_text(&query));
        member->is_engine = query_int(&query);
        member->link.salt = query_int(&query);
        member->rating = query_int(&query);
        member->latest = query_number(&query);
        for (int kind = DETAIL_ID; kind <= DETAIL_BORN; kind++)
            member->details[kind] = mem_text(query_text(&query));
    }
    return query_end(&query);
}

/* A shown name begins with the player's own, so the index finds the few that it may be. */
static bool find_shown(Store *store, const char *name, int64_t *id, Error *error) {
    return sql_get(store,
                   "WITH RECURSIVE start (length) AS (SELECT length(?1) UNION ALL"
                   " SELECT length - 1 FROM start WHERE length > 1)"
                   " SELECT p.id FROM start CROSS JOIN player p ON p.name = substr(?1, 1, length)"
                   " CROSS JOIN players s ON s.id = p.id WHERE ?1 IN (s.name, " ENTRY_NAME ")"
                   " ORDER BY p.id",
                   VALUES(sql_text(name)), id, error);
}

bool store_find_member(Store *store, const char *name, Member *member, Error *error) {
    int64_t id = 0, namesake = 0;
    *member = (Member){0};
    if (!find_shown(store, name, &id, error))
        return false;
    if (id)
        return store_load_member(store, id, member, error);
    if (!sql_get(store, "SELECT id FROM player WHERE name = ?", VALUES(sql_text(name)), &namesake,
                 error) ||
        !store_load_member(store, namesake, member, error))
        return false;
    if (namesake)
        error_set(error, ERROR_REFUSED, "several-members", ARG_TEXT("player", name),
                  ARG_TEXT("example", member->name));
    else
        error_set(error, ERROR_NOT_FOUND, "no-such-player", ARG_TEXT("player", name));
    member_free(member);
    return false;
}

bool store_load_member_of_link(Store *store, LinkCode link, Member *member, Error *error) {
    int64_t id = 0;
    return sql_get(store,
                   "SELECT id FROM player WHERE id = ?1 AND link_salt = ?2 UNION ALL"
                   " SELECT player_id FROM merged_link WHERE former_id = ?1 AND link_salt = ?2",
                   VALUES(sql_number(link.id), sql_number(link.salt)), &id, error) &&
           store_load_member(store, id, member, error);
}

bool store_load_member_of_entry(Store *store, TournamentId id, int entry, Member *member,
                                Error *error) {
    int64_t player = 0;
    return sql_get(store, "SELECT player_id FROM entry WHERE tournament_id = ? AND position = ?",
                   VALUES(sql_number(id), sql_number(entry + 1)), &player, error) &&
           store_load_member(store, player, member, error);
}

bool store_find_entry_of_member(Store *store, TournamentId id, int64_t member, int *entry,
                                Error *error) {
    return sql_get_index(store,
                         "SELECT position FROM entry INDEXED BY entry_player"
                         " WHERE player_id = ? AND tournament_id = ?",
                         VALUES(sql_number(member), sql_number(id)), entry, error);
}

#define HIS_ENTRIES \
    " FROM entry e CROSS JOIN tournament t ON t.id = e.tournament_id WHERE e.player_id = ?1"

bool store_load_member_entries(Store *store, int64_t member, MemberEntries *entries, Error *error) {
    Query query = sql_query(store,
                            "SELECT t.id, e.name, state = 'finished'" HIS_ENTRIES
                            " AND (state <> 'finished' OR t.id = (SELECT max(t.id)" HIS_ENTRIES
                            " AND state = 'finished' AND NOT imported)) ORDER BY t.id",
                            VALUES(sql_number(member)), error);
    while (query_next(&query)) {
        entries->items = mem_append(entries->items, entries->count, sizeof(MemberEntry));
        MemberEntry *entry = &entries->items[entries->count++];
        entry->tournament = query_number(&query);
        entry->name = mem_text(query_text(&query));
        entry->is_finished = query_int(&query);
    }
    return query_end(&query);
}

void member_entries_free(MemberEntries *entries) {
    for (int i = 0; i < entries->count; i++)
        free(entries->items[i].name);
    free(entries->items);
    *entries = (MemberEntries){0};
}

bool store_load_last_challenge(Store *store, int64_t member, ChallengeMatch *match, Error *error) {
    Query query = sql_query(store,
                            "SELECT t.id, state = 'finished', (SELECT player_id FROM entry"
                            " WHERE tournament_id = t.id AND position <> e.position)" HIS_ENTRIES
                            " AND EXISTS (SELECT 1 FROM challenges c WHERE c.tournament_id = t.id)"
                            " ORDER BY e.tournament_id DESC LIMIT 1",
                            VALUES(sql_number(member)), error);
    *match = (ChallengeMatch){0};
    if (query_next(&query)) {
        match->id = query_number(&query);
        match->is_finished = query_int(&query);
        match->opponent = query_number(&query);
    }
    return query_end(&query);
}

bool store_is_in_ladder(Store *store, int64_t player, bool *is_in, Error *error) {
    return sql_get_bool(store,
                        "SELECT 1 FROM entry JOIN tournament t ON t.id = tournament_id"
                        " WHERE player_id = ? AND format = 'ladder' AND NOT imported",
                        VALUES(sql_number(player)), is_in, error);
}

bool store_list_people(Store *store, json_t *names, Error *error) {
    Query query = sql_query(store, "SELECT name FROM players WHERE kind = 'human' ORDER BY name",
                            NO_VALUES, error);
    while (query_next(&query))
        json_array_append_new(names, json_string(query_text(&query)));
    return query_end(&query);
}

bool store_list_returning(Store *store, TournamentId id, Numbers *entries, Error *error) {
    return sql_list(store,
                    "SELECT position - 1 FROM entry e WHERE tournament_id = ?1 AND EXISTS"
                    " (SELECT 1 FROM entry WHERE player_id = e.player_id"
                    " AND tournament_id <> ?1) ORDER BY position",
                    VALUES(sql_number(id)), entries, error);
}

static bool is_same_but_for_case(const char *name, const char *lower) {
    char *own = text_lower(name);
    bool is_same = own && strcmp(own, lower) == 0;
    free(own);
    return is_same;
}

static bool find_lookalike(Store *store, const char *name, const char *club, bool *is_found,
                           Error *error) {
    char *lower = text_lower(name);
    Query query = sql_query(store, "SELECT name, club FROM player WHERE length(name) = length(?)",
                            VALUES(sql_text(name)), error);
    while (!*is_found && query_next(&query)) {
        bool has_name = is_same_but_for_case(query_text(&query), lower);
        const char *own = query_text(&query);
        *is_found = has_name && (!club || !own || club_is_same(club, own));
    }
    free(lower);
    return query_end(&query);
}

static bool add_person(Store *store, const char *name, const char *club, Error *error) {
    return sql_run(store, "INSERT INTO player (kind, name, club) VALUES ('human', ?, ?)",
                   VALUES(sql_text(name), sql_text(club)), error);
}

bool store_add_newcomer(Store *store, const char *name, const char *club, Member *member,
                        Error *error) {
    int64_t shown = 0;
    bool plain = false;
    if (!find_shown(store, name, &shown, error) ||
        !sql_get_bool(store, "SELECT 1 FROM player WHERE id = ? AND name = ?",
                      VALUES(sql_number(shown), sql_text(name)), &plain, error))
        return false;
    bool is_taken = shown && !plain;
    if (!find_lookalike(store, name, club, &is_taken, error))
        return false;
    if (is_taken)
        return error_set(error, ERROR_REFUSED, "member-exists", ARG_TEXT("player", name));
    return add_person(store, name, club, error) &&
           store_load_member(store, sqlite3_last_insert_rowid(store->db), member, error);
}

bool store_give_entry(Store *store, TournamentId id, int entry, int64_t member, Error *error) {
    return sql_run(store,
                   "UPDATE entry SET player_id = ?3"
                   " WHERE tournament_id = ?1 AND position = ?2 AND player_id IS NOT ?3",
                   VALUES(sql_number(id), sql_number(entry + 1), sql_number(member)), error) &&
           store_number_versions(store, id, entry, error);
}

static bool check_never_together(Store *store, const Member *member, const Member *other,
                                 Error *error) {
    Query query = sql_query(store,
                            "SELECT t.name" HIS_ENTRIES " AND t.id IN"
                            " (SELECT tournament_id FROM entry WHERE player_id = ?2)",
                            VALUES(sql_number(member->id), sql_number(other->id)), error);
    bool were_together = query_next(&query);
    if (were_together)
        error_set(error, ERROR_REFUSED, "played-together", ARG_TEXT("player", member->name),
                  ARG_TEXT("other", other->name), ARG_TEXT("tournament", query_text(&query)));
    return query_end(&query) && !were_together;
}

static bool hand_over_names_and_links(Store *store, const Value *both, Error *error) {
    return sql_run(store,
                   "INSERT OR IGNORE INTO former_name SELECT name, ?2 FROM player WHERE id = ?1"
                   " UNION SELECT name, ?2 FROM former_name WHERE player_id = ?1"
                   " UNION SELECT name, ?2 FROM entry WHERE player_id = ?1",
                   both, error) &&
           sql_run(store, "UPDATE merged_link SET player_id = ?2 WHERE player_id = ?1", both,
                   error) &&
           sql_run(store,
                   "INSERT INTO merged_link SELECT id, link_salt, ?2 FROM player WHERE id = ?1",
                   both, error);
}

/* He leaves the register with his last entry, and only then is his id free for the other. */
bool store_merge_members(Store *store, const Member *member, const Member *into,
                         Numbers *tournaments, Error *error) {
    Numbers entries = {0};
    Query query = sql_query(store, "SELECT t.id, position - 1" HIS_ENTRIES " ORDER BY t.id",
                            VALUES(sql_number(member->id)), error);
    while (query_next(&query)) {
        numbers_add(tournaments, query_int(&query));
        numbers_add(&entries, query_int(&query));
    }
    bool done = query_end(&query) && check_never_together(store, member, into, error) &&
                hand_over_names_and_links(
                    store, VALUES(sql_number(member->id), sql_number(into->id)), error);
    for (int i = 0; done && i < entries.count; i++)
        done = store_give_entry(store, tournaments->items[i], entries.items[i], into->id, error);
    numbers_free(&entries);
    return done &&
           sql_run(store,
                   "UPDATE player SET club = coalesce(club, ?), member_id = coalesce(member_id, ?)"
                   " WHERE id = ?",
                   VALUES(sql_text(member->club), sql_text(member->details[DETAIL_ID]),
                          sql_number(into->id)),
                   error);
}

bool store_split_entry(Store *store, TournamentId id, int entry, const char *name, Error *error) {
    return sql_run(store,
                   "INSERT INTO player (kind, name, club) SELECT kind, ?, nullif(club, '')"
                   " FROM entry WHERE tournament_id = ? AND position = ?",
                   VALUES(sql_text(name), sql_number(id), sql_number(entry + 1)), error) &&
           store_give_entry(store, id, entry, sqlite3_last_insert_rowid(store->db), error);
}

bool store_settle_split_id(Store *store, TournamentId id, int entry, int64_t former, Error *error) {
    return sql_run(store,
                   "UPDATE player SET member_id = NULL WHERE id = ? AND NOT EXISTS (SELECT 1"
                   " FROM entry WHERE player_id = player.id AND member_id = player.member_id)",
                   VALUES(sql_number(former)), error) &&
           sql_run(store,
                   "UPDATE OR IGNORE player SET member_id = e.member_id FROM entry e"
                   " WHERE tournament_id = ? AND position = ? AND player.id = e.player_id"
                   " AND player.member_id IS NULL",
                   VALUES(sql_number(id), sql_number(entry + 1)), error);
}

bool store_drop_merged_links(Store *store, int64_t member, bool *had_any, Error *error) {
    bool done = sql_run(store, "DELETE FROM merged_link WHERE player_id = ?",
                        VALUES(sql_number(member)), error);
    *had_any = done && sqlite3_changes(store->db) > 0;
    return done;
}

bool store_renew_member_link(Store *store, int64_t member, Error *error) {
    return store_drop_merged_links(store, member, &(bool){false}, error) &&
           sql_run(store, "UPDATE player SET link_salt = random() & 0x7fffffff WHERE id = ?",
                   VALUES(sql_number(member)), error);
}
