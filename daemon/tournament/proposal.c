#include "tournament/proposal.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "config/finals.h"
#include "config/spelling.h"
#include "store/field.h"
#include "tournament/config_diff.h"

typedef struct {
    const SetRequest *request;
    Settings stored;
    Tournament field;
    char *folder;
} ProposalInput;

static bool is(const char *text, const char *other) {
    return text && strcmp(text, other) == 0;
}

/* A family's members are told apart by their exact names. */
static const Setting *find_key(const SetRequest *request, const char *key) {
    for (const Setting *row = request->keys.items; row < request->keys.items + request->keys.count;
         row++)
        if (strchr(finals_own_key(key), '.') ? is(row->key, key) : spelling_match(row->key, key))
            return row;
    return NULL;
}

/* A key takes the place of its own row, and of one that would hold over it. */
static bool is_replaced(const SetRequest *request, const Setting *row) {
    if (!is(row->player, request->player ? request->player : ""))
        return false;
    const Setting *places = find_key(request, FINALS_PREFIX "qualifiers");
    if (places && !places->value && finals_own_key(row->key) != row->key)
        return true;
    const Setting *book = find_key(request, "book");
    return find_key(request, row->key) || (is(row->key, "games") && find_key(request, "best_of")) ||
           (is(row->key, "opening") && book &&
            is(row->value, "book") == (!book->value || spelling_match(book->value, "none")));
}

/* What is only the tournament's clock goes on following that. */
static bool is_own(const SettingIndex *rows, const Setting *row) {
    return !*row->player || !config_diff_is_clock(row->key) ||
           !is(setting_index_find(rows, "", row->key), row->value);
}

static bool means_something(const Section *section, const char *key, const Config *config) {
    const Option *option = option_find(section->kind, key);
    return option && (!config || (option_suits(option, config->rules.format) &&
                                  (!option->in_force || option->in_force(config))));
}

static Section *section_of(Draft *draft, const char *player) {
    return player && *player ? draft_find_player(draft, player) : &draft->tournament;
}

/* With `changed`, it leaves out the rows that mean nothing there. */
static void add_stored(Draft *draft, const ProposalInput *sources, bool replaces,
                       const Config *changed) {
    SettingIndex rows = setting_index_of(&sources->stored);
    for (int i = 0; i < sources->field.entry_count; i++) {
        const Entry *entry = &sources->field.entries[i];
        draft_append_player(draft, entry->is_engine ? SECTION_ENGINE : SECTION_HUMAN, entry->name,
                            (Place){0});
    }
    for (int i = 0; i < sources->stored.count; i++) {
        const Setting *row = &sources->stored.items[i];
        Section *section = section_of(draft, row->player);
        if (section && means_something(section, row->key, changed) && is_own(&rows, row) &&
            !(replaces && is_replaced(sources->request, row)))
            section_append(section, row->key, row->value, (Place){0});
    }
    setting_index_free(&rows);
}

static void add_byes(Buffer *text, const Entry *entry) {
    for (int i = 0; i < entry->bye_rounds.count && i < SHORT_LIST_LENGTH; i++)
        buffer_format(text, "%s%d", i ? ", " : "", entry->bye_rounds.items[i]);
}

/* Other commands change an entry and leave its settings alone, so a key is compared with that. */
static void add_from_entry(Section *section, const SetRequest *request, const Entry *entry) {
    Buffer byes = {0};
    add_byes(&byes, entry);
    char *rating = entry->rating ? mem_format("%d", entry->rating) : NULL;
    const char *const values[][2] = {
        {"rating", rating},
        {"club", entry->club},
        {"byes", byes.data},
        {"withdrawn", entry->status == ENTRY_WITHDRAWN ? "yes" : "no"},
        {"disqualified", entry->status == ENTRY_DISQUALIFIED ? "yes" : "no"},
    };
    for (int i = 0; i < COUNT_OF(values); i++)
        if (find_key(request, values[i][0]))
            section_append(section, values[i][0], values[i][1] ? values[i][1] : "none", (Place){0});
    for (int kind = 0; kind < DETAIL_KINDS; kind++)
        if (find_key(request, detail_names[kind]))
            section_append(section, detail_names[kind],
                           entry->details[kind] ? entry->details[kind] : "none", (Place){0});
    free(rating);
    buffer_free(&byes);
}

static bool refuse_key(SectionKind section, const char *key, Error *error) {
    if (option_find(SECTION_ENGINE, key))
        return error_set(error, ERROR_INPUT,
                         section == SECTION_HUMAN ? "key-needs-engine" : "key-needs-player",
                         ARG_EXCERPT("key", key));
    if (option_find(SECTION_TOURNAMENT, key))
        return error_set(error, ERROR_INPUT, "key-takes-no-player", ARG_EXCERPT("key", key));
    return option_refuse_key(section, key, error);
}

static bool add_keys(Section *section, const SetRequest *request, Error *error) {
    for (const Setting *row = request->keys.items; row < request->keys.items + request->keys.count;
         row++) {
        if (!option_find(section->kind, row->key))
            return refuse_key(section->kind, row->key, error);
        if (!row->value && spelling_match(row->key, "name"))
            return error_set(error, ERROR_INPUT, "name-empty");
        if (row->value && !section_assign(section, row->key, row->value, (Place){0}, error))
            return false;
    }
    return true;
}

static Config *build_in_force(const ProposalInput *sources, Error *error) {
    const char *player = sources->request->player;
    Draft draft;
    draft_init(&draft, "settings", sources->folder);
    draft.is_stored = true;
    add_stored(&draft, sources, false, NULL);
    if (player)
        add_from_entry(section_of(&draft, player), sources->request,
                       &sources->field.entries[tournament_find_entry(&sources->field, player)]);
    Config *config = config_build(&draft, error);
    draft_free(&draft);
    return config;
}

/* It is checked only when `unchecked` has shown which rows the new keys leave a meaning. */
static Config *build_changed(const ProposalInput *sources, const Config *unchecked, Error *error) {
    Draft draft;
    draft_init(&draft, "settings", sources->folder);
    draft.is_stored = !unchecked;
    draft.may_lack_players = true;
    add_stored(&draft, sources, true, unchecked);
    Config *config = add_keys(section_of(&draft, sources->request->player), sources->request, error)
                         ? config_build(&draft, error)
                         : NULL;
    draft_free(&draft);
    return config;
}

static bool read_sources(Store *store, ProposalInput *sources, Error *error) {
    const SetRequest *request = sources->request;
    StoredTournament stored;
    if (!store_load_rules(store, request->id, &stored, error))
        return false;
    sources->folder = mem_text(stored.folder ? stored.folder : "/");
    stored_tournament_free(&stored);
    return store_load_settings(store, request->id, &sources->stored, error) &&
           store_load_entries(store, request->id, &sources->field, error) &&
           (!request->player ||
            tournament_find_entry(&sources->field, request->player) != NO_ENTRY ||
            error_set(error, ERROR_NOT_FOUND, "no-such-player",
                      ARG_TEXT("player", request->player)));
}

static void add_stored_row(Settings *rows, const ProposalInput *sources, const char *player,
                           const char *key) {
    const char *value = settings_find(&sources->stored, player, key);
    if (value)
        settings_add(rows, player, key, value);
}

bool proposal_of_set(Store *store, const SetRequest *request, Proposal *proposal, Error *error) {
    ProposalInput sources = {.request = request};
    Config *in_force = NULL, *unchecked = NULL;
    bool done = read_sources(store, &sources, error) &&
                (in_force = build_in_force(&sources, error)) &&
                (unchecked = build_changed(&sources, NULL, error)) &&
                (proposal->config = build_changed(&sources, unchecked, error));
    if (done) {
        bool names_book = find_key(request, "book");
        proposal->base = settings_of(in_force);
        proposal->rows =
            names_book ? config_diff_rows(proposal->config) : settings_of(proposal->config);
        if (names_book)
            add_stored_row(&proposal->base, &sources, "", SETTING_BOOK_HASH);
        if (request->player)
            add_stored_row(&proposal->base, &sources, request->player, SETTING_FILE_HASH);
    }
    config_free(in_force);
    config_free(unchecked);
    settings_free(&sources.stored);
    tournament_free(&sources.field);
    free(sources.folder);
    return done;
}

void proposal_free(Proposal *proposal) {
    config_free((Config *)proposal->config);
    settings_free(&proposal->rows);
    settings_free(&proposal->base);
    *proposal = (Proposal){0};
}
