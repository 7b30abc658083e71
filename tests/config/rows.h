/* Stored settings, put through the checks that a new tournament must pass. */
#pragma once

#include <string.h>

#include "arbiter/support/names.h"
#include "config/draft.h"
#include "config/settings.h"

static inline bool rows_pass_as_new(const Settings *rows, const char *folder, Error *error) {
    Draft draft;
    draft_init(&draft, "rows", folder);
    bool passes = true;
    for (const Setting *row = rows->items; passes && row < rows->items + rows->count; row++) {
        if (strcmp(row->key, SETTING_KIND) == 0) {
            SectionKind kind = (SectionKind)names_find(section_names, row->value);
            passes = draft_add_player(&draft, kind, row->player, (Place){0}, error);
        } else {
            Section *section =
                *row->player ? draft_find_player(&draft, row->player) : &draft.tournament;
            passes = section_assign(section, row->key, row->value, (Place){0}, error);
        }
    }
    Config *config = passes ? config_build(&draft, error) : NULL;
    passes = config != NULL;
    config_free(config);
    draft_free(&draft);
    return passes;
}
