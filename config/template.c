#include "config/template.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/buffer.h"
#include "arbiter/support/embedded.h"
#include "config/draft.h"

extern const EmbeddedFile config_templates[];

const char *const template_names[] = {"match", "sprt",        "gomocup", "course",
                                      "caro",  "renju-swiss", NULL};

static const char players_mark[] = "@PLAYERS@\n", match_mark[] = "@MATCH@";

static const char *find_template(const char *name) {
    const EmbeddedFile *file = config_templates;
    size_t length = strlen(name);
    while (strncmp(file->name, name, length) != 0 || file->name[length] != '.')
        file++;
    return file->text;
}

static char *with_engines(const char *text, const Pairs *engines) {
    const char *mark = strstr(text, players_mark);
    Buffer out = {0};
    buffer_add_bytes(&out, text, (size_t)(mark - text));
    for (int i = 0; i < engines->count; i++)
        buffer_format(&out, "%s[engine %s]\n%s\n", i ? "\n" : "", engines->items[i].key,
                      engines->items[i].value);
    if (!engines->count)
        buffer_add(&out, mark + strlen(players_mark));
    return buffer_take(&out);
}

static int count_players(const char *text) {
    int count = 0;
    for (; (text = strstr(text, "\n[")); text++)
        count += strncmp(text, "\n[engine ", 9) == 0 || strncmp(text, "\n[human ", 8) == 0;
    return count;
}

static char *with_format(const char *text) {
    const char *mark = strstr(text, match_mark);
    Buffer out = {0};
    if (mark) {
        buffer_add_bytes(&out, text, (size_t)(mark - text));
        buffer_add(&out,
                   format_names[count_players(text) > SIDES ? FORMAT_ROUND_ROBIN : FORMAT_MATCH]);
        text = mark + strlen(match_mark);
    }
    buffer_add(&out, text);
    return buffer_take(&out);
}

static Config *build(const char *text, const char *path, const char *folder, Error *error) {
    Draft draft;
    draft_init(&draft, path, folder);
    Config *config = draft_read_ini(&draft, text, error) ? config_build(&draft, error) : NULL;
    draft_free(&draft);
    return config;
}

static char *fill(const char *name, const Pairs *engines) {
    char *filled = with_engines(find_template(name), engines);
    char *text = with_format(filled);
    free(filled);
    return text;
}

TemplateTerms template_terms(const char *name) {
    char *text = fill(name, &(Pairs){0});
    Config *config = build(text, name, "/", &(Error){0}); /* each is valid as it stands */
    TemplateTerms terms = {config->game, config->takes_submissions};
    config_free(config);
    free(text);
    return terms;
}

char *template_fill(const char *name, const Pairs *engines, const char *path, const char *folder,
                    Error *error) {
    char *text = fill(name, engines);
    Config *config = build(text, path, folder, error);
    if (!config) {
        free(text);
        return NULL;
    }
    config_free(config);
    return text;
}
