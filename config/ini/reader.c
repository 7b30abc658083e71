/* Feeds inih one line at a time. inih tells keys from comments and from mistakes; but it cuts long
 * lines and section names, hides empty sections, joins indented lines and ignores quotes. So it
 * sees only the unindented start of a line, and headers and values are read from the whole one. */
#include <ini.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "config/draft.h"
#include "config/ini/syntax.h"
#include "config/ini/title.h"
#include "config/option/option.h"
#include "config/spelling.h"

enum { LINE_MAX_BYTES = 32 << 10, KEY_MAX_BYTES = 128 };

typedef struct {
    Draft *draft;
    const char *rest;
    char *line; /* the whole of the line that inih is looking at */
    Place place;
    int title_lines;
    Section *section;
    bool failed;
    Error *error;
} Reader;

static bool open_common_section(Reader *reader, Section *section, const char *name) {
    const char *kind = section_names[section->kind];
    if (*name)
        return error_input(reader->error, "[%s] takes no name; %s", kind,
                           section->kind == SECTION_ENGINES ? "one engine is [engine NAME]"
                                                            : "write name = NAME below it");
    if (section->place.line)
        return error_input(reader->error, "[%s] is already on line %d; put all its keys there",
                           kind, section->place.line);
    section->place = reader->place;
    reader->section = section;
    return true;
}

static bool open_section(Reader *reader, SectionKind kind, const char *name) {
    if (kind == SECTION_TOURNAMENT)
        return open_common_section(reader, &reader->draft->tournament, name);
    if (kind == SECTION_ENGINES)
        return open_common_section(reader, &reader->draft->engines, name);
    if (!*name)
        return error_input(reader->error, "this player has no name; write [%s NAME]",
                           section_names[kind]);
    reader->section = draft_add_player(reader->draft, kind, name, reader->place, reader->error);
    return reader->section != NULL;
}

static bool read_header(Reader *reader) {
    SectionKind kind;
    char *name = NULL;
    bool opened = ini_syntax_header(reader->line, &kind, &name, reader->error) &&
                  open_section(reader, kind, name);
    free(name);
    return opened;
}

static bool advance(Reader *reader) {
    size_t length = strcspn(reader->rest, "\n");
    reader->place.line++;
    if (length > LINE_MAX_BYTES)
        return error_input(reader->error, "this line has %zu bytes; the limit is %d", length,
                           LINE_MAX_BYTES);
    char line[LINE_MAX_BYTES + 1];
    memcpy(line, reader->rest, length);
    line[length] = '\0';
    free(reader->line);
    reader->line = spelling_trim(line, length);
    if (reader->place.line <= reader->title_lines && !strchr(";#", reader->line[0])) {
        draft_note(reader->draft, reader->place, "taken-for-title");
        reader->line[0] = '\0';
    }
    reader->rest += length + (reader->rest[length] == '\n');
    return reader->line[0] != '[' || read_header(reader);
}

static char *give_line(char *out, int room, void *context) {
    Reader *reader = context;
    if (reader->failed || !*reader->rest)
        return NULL;
    reader->failed = !advance(reader);
    if (reader->failed)
        return NULL;
    snprintf(out, (size_t)room, "%.*s\n", KEY_MAX_BYTES + 1,
             reader->line[0] == '[' ? "" : reader->line);
    return out;
}

static int take_assignment(void *context, const char *section, const char *name,
                           const char *start) {
    (void)section;
    Reader *reader = context;
    if (!start) /* some builds of inih report a line that has no value */
        return false;
    char *key = ini_syntax_unquoted(name, name + strlen(name));
    const Option *option = option_find(reader->section->kind, key);
    char *value =
        ini_syntax_value(strpbrk(reader->line, "=:") + 1, option && option->type == &command_type);
    reader->failed = !section_assign(reader->section, key, value, reader->place, reader->error);
    free(value);
    free(key);
    return true;
}

bool draft_read_ini(Draft *draft, const char *text, Error *error) {
    Reader reader = {.draft = draft,
                     .rest = text,
                     .title_lines = ini_title_lines(text),
                     .section = &draft->tournament,
                     .error = error};
    int bad_line = ini_parse_stream(give_line, &reader, take_assignment, &reader);
    free(reader.line);
    if (bad_line < 0)
        return error_system(error, "%s: out of memory", draft->path);
    if (bad_line == 0)
        return !reader.failed || draft_blame(draft, reader.place, error);
    error_input(error,
                "this line is not KEY = VALUE (with a key of up to %d bytes), a [section], or a "
                "comment, which starts with ; or #",
                KEY_MAX_BYTES);
    return draft_blame(draft, (Place){.line = bad_line}, error);
}
