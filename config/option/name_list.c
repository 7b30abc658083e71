#include "config/option/name_list.h"

#include <string.h>

#include "arbiter/support/marks.h"
#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "config/spelling.h"

/* Null unless the whole of the list's first name is in quotes. */
static const char *after_quoted_name(const char *text) {
    const char *after = marks_after_quotation(spelling_skip_space(text));
    return after && strchr(",;", *spelling_skip_space(after)) ? spelling_skip_space(after) : NULL;
}

/* Names may have commas in them, so a list with a semicolon in it is cut at those instead. */
char **name_list_split(const char *text) {
    char **names = NULL;
    const char *separator = text && strchr(text, ';') ? ";" : ",";
    while (text && *text) {
        const char *end = after_quoted_name(text);
        end = end ? end : text + strcspn(text, separator);
        texts_add(&names, spelling_unquote(text, (size_t)(end - text)));
        text = end + (*end != '\0');
    }
    return names;
}

static void add_name(Buffer *list, const char *name) {
    const char *quote = strchr(name, '"') ? "'" : "\"";
    if (!strchr(name, ';') && !marks_after_quotation(name))
        quote = "";
    buffer_format(list, "%s%s%s", quote, name, quote);
}

char *name_list_join(char *const *names) {
    bool has_separator = false;
    for (int i = 0; names[i]; i++)
        has_separator |= strpbrk(names[i], ",;") != NULL;
    Buffer list = {0};
    for (int i = 0; names[i]; i++) {
        add_name(&list, names[i]);
        if (names[i + 1])
            buffer_add(&list, has_separator ? "; " : ", ");
        else if (has_separator && i == 0)
            buffer_add(&list, ";");
    }
    return buffer_take(&list);
}

char *name_list_replace(const char *text, const json_t *new_names) {
    char **names = name_list_split(strcmp(text, "none") == 0 ? NULL : text), **kept = NULL;
    for (int i = 0; names && names[i]; i++) {
        const json_t *new_name = json_object_get(new_names, names[i]);
        if (!json_is_null(new_name))
            texts_add(&kept, mem_text(new_name ? json_string_value(new_name) : names[i]));
    }
    char *list = kept ? name_list_join(kept) : mem_text("none");
    texts_free(names);
    texts_free(kept);
    return list;
}
