#include "tournament/edit/settings/former_names.h"

#include <stdlib.h>
#include <string.h>

#include "config/option/name_list.h"
#include "store/names.h"

/* If the file lists the new name too, the old one is somebody else's now. */
static bool is_still_meant(const SettingIndex *file, const json_t *new_names, const char *name) {
    const char *new_name = json_string_value(json_object_get(new_names, name));
    return setting_index_find(file, name, SETTING_KIND) &&
           (!new_name || !setting_index_find(file, new_name, SETTING_KIND) ||
            json_object_get(new_names, new_name));
}

static bool forget_unused(Editor *editor, const Settings *rows, json_t *new_names, Error *error) {
    SettingIndex file = setting_index_of(rows);
    bool done = true;
    for (size_t before = 0; done && before != json_object_size(new_names);) {
        before = json_object_size(new_names);
        const char *name;
        json_t *new_name;
        void *next;
        json_object_foreach_safe(new_names, next, name, new_name) {
            if (is_still_meant(&file, new_names, name))
                continue;
            done = done && store_forget_former_entry(editor->store, editor->id, name, error);
            json_object_del(new_names, name);
        }
    }
    setting_index_free(&file);
    return done;
}

static void add_row(Settings *rows, const Setting *row, const json_t *new_names) {
    const json_t *new_name = json_object_get(new_names, row->player);
    char *list = strcmp(row->key, "avoid") == 0 ? name_list_replace(row->value, new_names) : NULL;
    if (!json_is_null(new_name))
        settings_add(rows, new_name ? json_string_value(new_name) : row->player, row->key,
                     list ? list : row->value);
    free(list);
}

bool former_names_replace(Editor *editor, const Proposal *file, Proposal *meant, Error *error) {
    json_t *new_names = json_object();
    bool done =
        store_load_former_entries(editor->store, editor->id, new_names, error) &&
        (!json_object_size(new_names) || forget_unused(editor, &file->rows, new_names, error));
    if (done && json_object_size(new_names)) {
        for (int i = 0; i < file->rows.count; i++)
            add_row(&meant->rows, &file->rows.items[i], new_names);
        done = (meant->config = settings_to_config(&meant->rows, file->config->folder, error));
    }
    json_decref(new_names);
    return done;
}
