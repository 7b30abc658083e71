#include "config/qualifiers.h"

#include <string.h>

#include "arbiter/support/names.h"
#include "arbiter/support/texts.h"
#include "config/option/option.h"

static bool is_set_for_all_engines(const Draft *draft, const Option *option) {
    for (int i = 0; i < draft->engines.count; i++)
        if (option_find(SECTION_ENGINES, draft->engines.assignments[i].key) == option)
            return option->type != &family_type;
    return false;
}

static bool travels(const Draft *draft, SectionKind kind, const char *key) {
    const Option *option = option_find(kind, key);
    if (option && option->scope == SCOPE_ENGINE)
        return !is_set_for_all_engines(draft, option);
    return strcmp(key, "rating") == 0 || strcmp(key, "club") == 0 ||
           names_find(detail_names, key) >= 0;
}

static bool bring_along(Draft *draft, const char *name, const Settings *settings, Error *error) {
    const char *kind_name = settings_find(settings, name, SETTING_KIND);
    SectionKind kind =
        kind_name ? (SectionKind)names_find(section_names, kind_name) : SECTION_HUMAN;
    Place place = draft->tournament.place;
    Section *section = draft_add_player(draft, kind, name, place, error);
    bool done = section != NULL;
    for (int i = 0; done && i < settings->count; i++) {
        const Setting *row = &settings->items[i];
        if (strcmp(row->player, name) == 0 && travels(draft, kind, row->key))
            done = section_assign(section, row->key, row->value, place, error);
    }
    return done;
}

static void move_to(Draft *draft, Section *section, int index) {
    Section moved = *section;
    *section = draft->players[index];
    draft->players[index] = moved;
}

static void leave_out_others(Draft *draft, int count, bool says_so) {
    Buffer names = {0};
    for (int i = count; i < draft->player_count; i++) {
        buffer_format(&names, "%s%s", i > count ? ", " : "", draft->players[i].name);
        section_free(&draft->players[i]);
    }
    if (names.length && says_so)
        sentences_add(&draft->notes, "not-qualified", ARG_TEXT("players", names.data));
    draft->player_count = count;
    buffer_free(&names);
}

void qualifiers_free(Qualifiers *qualifiers) {
    texts_free(qualifiers->names);
    settings_free(&qualifiers->settings);
    settings_free(&qualifiers->hashes);
    sentences_free(&qualifiers->notes);
}

static void warn_if_unset(Draft *draft, const char *key, const Sentence *warning) {
    if (warning->length && !section_find(&draft->tournament, key))
        *sentences_append(&draft->notes) = *warning;
}

bool qualifiers_enter(Draft *draft, const Qualifiers *qualifiers, Error *error) {
    warn_if_unset(draft, "rule", &qualifiers->other_rule);
    warn_if_unset(draft, "size", &qualifiers->other_size);
    int count = texts_count(qualifiers->names);
    for (int i = 0; i < count; i++) {
        const char *name = qualifiers->names[i];
        if (!draft_find_player(draft, name) &&
            !bring_along(draft, name, &qualifiers->settings, error))
            return draft_blame(draft, draft->tournament.place, error);
        move_to(draft, draft_find_player(draft, name), i);
    }
    leave_out_others(draft, count, !qualifiers->are_known);
    return true;
}
