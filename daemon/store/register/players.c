#include "store/register/players.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"
#include "base/text.h"
#include "store/register/versions.h"
#include "store/sql.h"

/* What programs call a player whose name they were not told, as text_fold() spells it. */
static const char *const default_names[] = {
    "?",       "-",       "black",    "white",    "black player", "white player", "player",
    "player1", "player2", "player 1", "player 2", "unknown",      "anonymous",    NULL};

enum { MAX_NAMES_NOTED = 20 };

static const char *const note_codes[MATCHED_KINDS] = {
    [MATCHED_MEMBER] = "returning-members",
    [MATCHED_NAMESAKE] = "namesakes-of-members",
    [MATCHED_NOBODY] = "default-names",
};

/* Owns its texts. */
typedef struct {
    TournamentId tournament;
    int position; /* 0 if there is no such entry */
    int64_t player;
    char *name, *kind, *club, *member_id;
    int64_t number; /* of the member whom its name calls by that, as "An #7" does; or 0 */
} EntryRow;

/* The members who fit an entry in one way. */
typedef struct {
    int count;
    int64_t last;
} Candidates;

#define SELECT_ENTRY                                                                     \
    "SELECT tournament_id, position, player_id, name, kind, nullif(club, ''), member_id" \
    " FROM entry"

static bool read_entry(Query query, EntryRow *entry) {
    *entry = (EntryRow){0};
    if (query_next(&query)) {
        entry->tournament = query_number(&query);
        entry->position = query_int(&query);
        entry->player = query_number(&query);
        entry->name = mem_text(query_text(&query));
        entry->kind = mem_text(query_text(&query));
        entry->club = mem_text(query_text(&query));
        entry->member_id = mem_text(query_text(&query));
    }
    return query_end(&query);
}

static void entry_row_free(EntryRow *entry) {
    free(entry->name);
    free(entry->kind);
    free(entry->club);
    free(entry->member_id);
}

static bool is_default_name(const char *name) {
    char *folded = text_fold(name);
    bool is_default = folded && names_find(default_names, folded) >= 0;
    free(folded);
    return is_default;
}

static bool is_spelled_alike(const char *a, const char *b) {
    char *folded_a = text_fold(a), *folded_b = text_fold(b);
    bool is_same = folded_a && folded_b ? strcmp(folded_a, folded_b) == 0 : strcmp(a, b) == 0;
    free(folded_a);
    free(folded_b);
    return is_same;
}

bool club_is_same(const char *a, const char *b) {
    return a && b ? is_spelled_alike(a, b) : a == b;
}

/* The one member of the entry's name and club; failing that, the one of its name where either club
 * is not given. Sets *player to 0 if there is none, or several. `except` is not considered. A
 * former name counts while nobody has it. Two who both have an id are two people. */
static bool find_by_name(Store *store, const EntryRow *entry, int64_t except, int64_t *player,
                         MatchedAs *matched, Error *error) {
    Query query = sql_query(store,
                            "SELECT id, club, member_id IS NOT NULL FROM player p"
                            " WHERE (name = ?1 OR id IN (SELECT player_id"
                            " FROM former_name WHERE name = ?1 AND NOT EXISTS"
                            " (SELECT 1 FROM player WHERE name = ?1))) AND kind = ? AND id <> ?"
                            " AND NOT EXISTS (SELECT 1 FROM entry INDEXED BY entry_player"
                            " WHERE player_id = p.id AND tournament_id = ? AND position <> ?)",
                            VALUES(sql_text(entry->name), sql_text(entry->kind), sql_number(except),
                                   sql_number(entry->tournament), sql_number(entry->position)),
                            error);
    Candidates same = {0}, not_given = {0};
    int namesakes = 0;
    for (; query_next(&query); namesakes++) {
        int64_t id = query_number(&query);
        const char *club = query_text(&query);
        if ((query_int(&query) && entry->member_id) || (entry->number && entry->number != id))
            continue;
        if (entry->number || club_is_same(club, entry->club))
            same = (Candidates){same.count + 1, id};
        else if (!club || !entry->club)
            not_given = (Candidates){not_given.count + 1, id};
    }
    Candidates best = same.count ? same : not_given;
    *player = best.count == 1 ? best.last : 0;
    *matched = *player ? MATCHED_MEMBER : namesakes ? MATCHED_NAMESAKE : MATCHED_NEWCOMER;
    return query_end(&query);
}

/* Sets *player to 0 if nobody has the entry's id. It refuses one known under another name. */
static bool find_by_id(Store *store, const EntryRow *entry, int64_t *player, Error *error) {
    Query query =
        sql_query(store,
                  "SELECT id, EXISTS (SELECT 1 FROM entry INDEXED BY entry_player"
                  " WHERE player_id = p.id AND tournament_id = ?3 AND position <> ?4),"
                  " EXISTS (SELECT 1 FROM former_name WHERE name = ?2 AND player_id = id),"
                  " name FROM player p WHERE member_id = ?1",
                  VALUES(sql_text(entry->member_id), sql_text(entry->name),
                         sql_number(entry->tournament), sql_number(entry->position)),
                  error);
    bool fits = true;
    *player = query_next(&query) ? query_number(&query) : 0;
    if (*player) {
        bool is_entered = query_int(&query);
        bool had_name = query_int(&query);
        const char *name = query_text(&query);
        fits =
            (!is_entered && (had_name || is_spelled_alike(name, entry->name))) ||
            error_set(error, ERROR_REFUSED, "id-of-other-member", ARG_TEXT("id", entry->member_id),
                      ARG_TEXT("player", entry->name), ARG_TEXT("other", name));
    }
    return query_end(&query) && fits;
}

/* Cuts a last " #7" off the name, if that is the number of a member whose name it begins with. */
static bool take_number(Store *store, EntryRow *entry, Error *error) {
    char *mark = strrchr(entry->name, '#');
    if (!mark || mark == entry->name || mark[-1] != ' ' || mark[1 + strspn(mark + 1, "0123456789")])
        return true;
    bool done = sql_get(store,
                        "SELECT id FROM player WHERE id = ?1 AND ?2 IN"
                        " (name || ' #' || id, name || ' (' || club || ') #' || id)",
                        VALUES(sql_number(strtoll(mark + 1, NULL, 10)), sql_text(entry->name)),
                        &entry->number, error);
    if (entry->number)
        mark[-1] = '\0';
    return done;
}

/* Cuts a last " (10A1)" off the name, if that is the entry's club or a namesake's. */
static bool take_club(Store *store, EntryRow *entry, Error *error) {
    size_t length = strlen(entry->name);
    if (entry->name[length - 1] != ')')
        return true;
    Query query = sql_query(store,
                            "WITH known (club) AS (SELECT ?2 UNION ALL SELECT club FROM player"
                            " WHERE name BETWEEN substr(?1, 1, instr(?1, ' (') - 1) AND ?1"
                            " AND name || ' (' || club || ')' = ?1)"
                            " SELECT club FROM known WHERE length(?1) > length(club) + 3"
                            " AND substr(?1, -length(club) - 3) = ' (' || club || ')'"
                            " AND NOT EXISTS (SELECT 1 FROM player WHERE name = ?1)",
                            VALUES(sql_text(entry->name), sql_text(entry->club)), error);
    char *club = query_next(&query) ? mem_text(query_text(&query)) : NULL;
    bool done = query_end(&query);
    if (club)
        entry->name[length - strlen(club) - strlen(" ()")] = '\0';
    if (entry->club)
        free(club);
    else
        entry->club = club;
    return done;
}

/* An entry may be named as the register shows a member. This leaves it with his own name. */
static bool find_member(Store *store, EntryRow *entry, int64_t except, int64_t *player,
                        MatchedAs *matched, Error *error) {
    *matched = MATCHED_MEMBER;
    *player = 0;
    return take_number(store, entry, error) && take_club(store, entry, error) &&
           (!entry->member_id || find_by_id(store, entry, player, error)) &&
           (*player || find_by_name(store, entry, except, player, matched, error));
}

/* `player` is 0 for a new one. A member without a club or an id takes the entry's. */
static bool give_player(Store *store, const EntryRow *entry, int64_t player, Error *error) {
    bool done =
        player
            ? sql_run(
                  store,
                  "UPDATE player SET club = coalesce(club, ?), member_id = coalesce(member_id, ?)"
                  " WHERE id = ?",
                  VALUES(sql_text(entry->club), sql_text(entry->member_id), sql_number(player)),
                  error)
            : sql_run(store, "INSERT INTO player (kind, name, club, member_id) VALUES (?, ?, ?, ?)",
                      VALUES(sql_text(entry->kind), sql_text(entry->name), sql_text(entry->club),
                             sql_text(entry->member_id)),
                      error);
    return done &&
           sql_run(store, "UPDATE entry SET player_id = ? WHERE tournament_id = ? AND position = ?",
                   VALUES(sql_number(player ? player : sqlite3_last_insert_rowid(store->db)),
                          sql_number(entry->tournament), sql_number(entry->position)),
                   error) &&
           (strcmp(entry->kind, "engine") != 0 ||
            store_number_versions(store, entry->tournament, entry->position - 1, error));
}

static bool match_entry(Store *store, EntryRow *entry, MatchedAs *matched, Error *error) {
    int64_t player = 0;
    *matched = MATCHED_NOBODY;
    return is_default_name(entry->name) || (find_member(store, entry, 0, &player, matched, error) &&
                                            give_player(store, entry, player, error));
}

/* One query for each, since matching an entry takes it out of the index that is being read. */
static bool next_unmatched(Store *store, TournamentId id, int first, int last, EntryRow *entry,
                           Error *error) {
    return read_entry(sql_query(store,
                                SELECT_ENTRY " INDEXED BY entry_player WHERE player_id IS NULL"
                                             " AND tournament_id = ? AND position > ?"
                                             " AND position <= ? + 1 ORDER BY position LIMIT 1",
                                VALUES(sql_number(id), sql_number(first), sql_number(last)), error),
                      entry);
}

void matched_names_add(MatchedNames *names, MatchedAs matched, const char *name) {
    if (!note_codes[matched])
        return;
    if (!names->sets[matched])
        names->sets[matched] = json_object();
    json_object_set_new(names->sets[matched], name, json_null());
}

bool store_match_entries(Store *store, TournamentId id, int first, int last, MatchedNames *names,
                         Error *error) {
    bool done = true;
    for (bool is_found = true; done && is_found && first <= last;) {
        EntryRow entry;
        MatchedAs matched = MATCHED_NOBODY;
        done = next_unmatched(store, id, first, last, &entry, error);
        is_found = entry.position != 0;
        done = done && (!is_found || match_entry(store, &entry, &matched, error));
        if (done && is_found)
            matched_names_add(names, matched, entry.name);
        first = entry.position;
        entry_row_free(&entry);
    }
    return done;
}

static void add_note(Sentences *notes, const char *code, json_t *names) {
    int count = (int)json_object_size(names), listed = 0;
    Buffer text = {0};
    for (void *name = json_object_iter(names); name && listed < MAX_NAMES_NOTED;
         name = json_object_iter_next(names, name))
        buffer_format(&text, "%s%s", listed++ ? ", " : "", json_object_iter_key(name));
    Sentence list;
    if (count > listed)
        sentence_set(&list, "names-and-more", ARG_NUMBER("more", count - listed),
                     ARG_TEXT("names", buffer_text(&text)));
    else
        sentence_set(&list, "as-written", ARG_TEXT("text", buffer_text(&text)));
    sentences_add(notes, code, ARG_NUMBER("count", count), ARG_SENTENCE("names", &list));
    buffer_free(&text);
}

void matched_names_tell(MatchedNames *names, Sentences *notes) {
    for (int i = 0; i < MATCHED_KINDS; i++) {
        if (notes && json_object_size(names->sets[i]))
            add_note(notes, note_codes[i], names->sets[i]);
        json_decref(names->sets[i]);
    }
    *names = (MatchedNames){0};
}

bool store_match_all_entries(Store *store, Sentences *notes, Error *error) {
    MatchedNames names = {0};
    Query query = sql_query(store, "SELECT id FROM tournament ORDER BY id", NO_VALUES, error);
    while (query_next(&query))
        query.failed = !store_match_entries(store, query_number(&query), 0, INT_MAX, &names, error);
    matched_names_tell(&names, notes);
    return query_end(&query);
}

#define OTHER_ENTRIES "FROM entry WHERE player_id = ?1 AND tournament_id <> ?2"

/* The player's club and id may have come from this entry, so they are taken from his others again.
 * One who has no other keeps his id, unless he turns out to be a member. */
static bool rematch(Store *store, EntryRow *entry, Error *error) {
    const Value *whose = VALUES(sql_number(entry->player), sql_number(entry->tournament));
    bool has_others = false;
    int64_t player = 0;
    MatchedAs matched;
    if (!sql_get_bool(store, "SELECT 1 " OTHER_ENTRIES, whose, &has_others, error) ||
        !sql_run(store,
                 "UPDATE player SET club = (SELECT club " OTHER_ENTRIES " AND club <> ''"
                 " ORDER BY tournament_id), member_id = (SELECT member_id " OTHER_ENTRIES
                 " AND member_id = player.member_id) WHERE id = ?1",
                 whose, error))
        return false;
    int64_t own = has_others ? 0 : entry->player;
    return find_member(store, entry, own, &player, &matched, error) &&
           give_player(store, entry, player ? player : own, error);
}

bool store_rematch_entry(Store *store, TournamentId id, int entry, Error *error) {
    EntryRow row;
    bool done =
        read_entry(sql_query(store, SELECT_ENTRY " WHERE tournament_id = ? AND position = ?",
                             VALUES(sql_number(id), sql_number(entry + 1)), error),
                   &row) &&
        (!row.player || rematch(store, &row, error));
    entry_row_free(&row);
    return done;
}

bool store_each_player_entry(Store *store, PlayerEntryVisitor *visit, void *context, Error *error) {
    Query query = sql_query(store,
                            "WITH shown AS MATERIALIZED (SELECT * FROM players)"
                            " SELECT p.id, p.name, p.member_id, p.club, p.kind = 'engine', t.name"
                            " FROM shown p CROSS JOIN entry e ON e.player_id = p.id"
                            " CROSS JOIN tournament t ON t.id = e.tournament_id"
                            " ORDER BY p.name, p.id, t.id",
                            NO_VALUES, error);
    while (query_next(&query)) {
        PlayerEntry entry;
        entry.id = query_number(&query);
        entry.name = query_text(&query);
        entry.member_id = query_text(&query);
        entry.club = query_text(&query);
        entry.is_engine = query_int(&query);
        entry.tournament = query_text(&query);
        visit(context, &entry);
    }
    return query_end(&query);
}

bool store_each_player(Store *store, PlayerVisitor *visit, void *context, Error *error) {
    Query query = sql_query(store, "SELECT id, name, club FROM players", NO_VALUES, error);
    while (query_next(&query)) {
        int64_t id = query_number(&query);
        const char *name = query_text(&query);
        visit(context, id, name, query_text(&query));
    }
    return query_end(&query);
}
