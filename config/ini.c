/* A tournament file. inih tells keys from comments, blank lines and mistakes, and is fed only the
 * unindented start of each line. Headers and values are taken from the whole line, because however
 * it is set, inih hides empty sections, cuts a name at 49 bytes or its first `]`, finds comments
 * inside quotes, and drops the space that tells `a = #1` from `a =#1`. */
#include <ctype.h>
#include <ini.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/marks.h"
#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"
#include "config/finals.h"
#include "config/option/command.h"
#include "config/option/option.h"
#include "config/spelling.h"

enum { LINE_MAX_BYTES = 32 << 10, KEY_MAX_BYTES = 128, MAX_TITLE_LINES = 3, LONGEST_TITLE = 1000 };

typedef struct {
    Draft *draft;
    const char *rest;
    char *line; /* the whole of the line that inih is looking at */
    Place place;
    int titles_left;
    Section *section;
    bool is_in_finals;
    bool failed;
    Error *error;
} IniReader;

static bool is_blank_or_comment(const char *text) {
    return strchr(";#", *spelling_skip_space(text)) != NULL;
}

/* A quote inside a word, as in "An's cup", is only a letter. */
static const char *skip_text_piece(const char *at, const char *start) {
    bool inside_word = at > start && (isalnum((unsigned char)at[-1]) || at[-1] & 0x80);
    const char *after = inside_word ? NULL : marks_after_quotation(at);
    return after ? after : at + 1;
}

/* Without its comment, to free(). A command keeps its quotes, which are a shell's; one that is
 * never closed takes the rest of the line. */
static char *value_of(const char *text, bool is_command) {
    const char *at = text;
    while (*at) {
        const char *word = spelling_skip_space(at);
        if (word > at && is_blank_or_comment(word))
            break;
        if (!is_command)
            at = skip_text_piece(word, text);
        else if (!(at = command_skip_piece(word)))
            return mem_text(text);
    }
    size_t length = (size_t)(at - text);
    return is_command ? mem_format("%.*s", (int)length, text) : spelling_unquote(text, length);
}

/* The header ends at the first `]` that only a comment follows. A name may hold brackets, so one
 * that closes a `[` of the name, as in [human [VN] #1], counts only if there is no other. */
static const char *header_end(const char *name) {
    const char *after = marks_after_quotation(name), *found = NULL;
    int open = 0;
    for (const char *at = after ? after : name; *at; at++) {
        bool may_end = *at == ']' && is_blank_or_comment(at + 1);
        if (may_end && !open)
            return at;
        found = may_end && !found ? at : found;
        open += (*at == '[') - (*at == ']' && open > 0);
    }
    return found;
}

/* Moves `at` on to the name. Returns a SectionKind, or -1. */
static int read_kind(const char **at, Error *error) {
    const char *start = spelling_skip_space(*at), *end = start;
    while (*end && *end != ']' && !marks_quote_length(end) && spelling_skip_space(end) == end)
        end++;
    char *word = spelling_trim(start, (size_t)(end - start));
    int kind = names_find(section_names, word);
    if (kind < 0) {
        Sentence hint = spelling_suggestion(word, section_names);
        error_set(error, ERROR_INPUT, "unknown-section", ARG_EXCERPT("section", word),
                  ARG_SENTENCE("hint", &hint));
    }
    free(word);
    *at = spelling_skip_space(end);
    return kind;
}

static Section *open_section(Draft *draft, SectionKind kind, const char *name, Place place,
                             Error *error) {
    bool is_player = kind == SECTION_ENGINE || kind == SECTION_HUMAN;
    if (is_player && *name)
        return draft_add_player(draft, kind, name, place, error);
    Section *section = kind == SECTION_ENGINES ? &draft->engines : &draft->tournament;
    Place *header = kind == SECTION_FINALS ? &draft->finals : &section->place;
    if (is_player) {
        error_set(error, ERROR_INPUT, "section-needs-name", ARG_TEXT("kind", section_names[kind]));
    } else if (*name) {
        error_set(error, ERROR_INPUT,
                  kind == SECTION_ENGINES  ? "engines-takes-no-name"
                  : kind == SECTION_FINALS ? "finals-take-no-name"
                                           : "tournament-takes-no-name");
    } else if (header->line) {
        error_set(error, ERROR_INPUT, "section-repeated", ARG_TEXT("kind", section_names[kind]),
                  ARG_NUMBER("line", header->line));
    } else {
        *header = place;
        return section;
    }
    return NULL;
}

static bool read_header(IniReader *reader) {
    const char *at = reader->line + 1;
    int kind = read_kind(&at, reader->error);
    if (kind < 0)
        return false;
    const char *end = header_end(at);
    if (!end)
        return error_set(reader->error, ERROR_INPUT, "section-not-closed");
    char *name = spelling_unquote(at, (size_t)(end - at));
    reader->is_in_finals = kind == SECTION_FINALS;
    reader->section =
        open_section(reader->draft, (SectionKind)kind, name, reader->place, reader->error);
    free(name);
    return reader->section != NULL;
}

static bool is_key(const char *word, bool may_be_misspelt) {
    for (const Option *option = options; may_be_misspelt && option->name; option++)
        if (abs((int)strlen(word) - (int)strlen(option->name)) <= 1 &&
            spelling_nearest(word, (const char *const[]){option->name, NULL}))
            return true;
    return option_find(SECTION_TOURNAMENT, word) || option_find(SECTION_ENGINE, word);
}

/* Passing over "best of 9" or "rlue: caro" would change the tournament. */
static bool may_be_title(const char *line) {
    bool may = *line != '[' && strlen(line) <= LONGEST_TITLE && !strchr(line, '=') &&
               (!strchr(line, ']') || strchr(line, '['));
    for (size_t length = 1; may && line[length - 1]; length++) {
        char *start = strchr(" \t:", line[length]) ? spelling_trim(line, length) : NULL;
        may = !start || !is_key(start, line[length] == ':');
        free(start);
    }
    return may;
}

/* Leaves inih nothing of a title or a header. */
static bool advance(IniReader *reader) {
    size_t length = strcspn(reader->rest, "\n");
    reader->place.line++;
    if (length > LINE_MAX_BYTES)
        return error_set(reader->error, ERROR_INPUT, "ini-line-too-long",
                         ARG_NUMBER("count", length), ARG_NUMBER("limit", LINE_MAX_BYTES));
    free(reader->line);
    reader->line = spelling_trim(reader->rest, length);
    reader->rest += length + (reader->rest[length] == '\n');
    if (is_blank_or_comment(reader->line))
        return true;
    bool is_title = reader->titles_left && may_be_title(reader->line);
    reader->titles_left = is_title ? reader->titles_left - 1 : 0;
    if (is_title)
        draft_note(reader->draft, reader->place, "taken-for-title");
    else if (reader->line[0] != '[')
        return true;
    else if (!read_header(reader))
        return false;
    reader->line[0] = '\0';
    return true;
}

static char *give_line(char *out, int room, void *context) {
    IniReader *reader = context;
    if (reader->failed || !*reader->rest)
        return NULL;
    reader->failed = !advance(reader);
    if (reader->failed)
        return NULL;
    snprintf(out, (size_t)room, "%.*s\n", KEY_MAX_BYTES + 1, reader->line);
    return out;
}

static int take_assignment(void *context, const char *section, const char *name,
                           const char *start) {
    (void)section;
    IniReader *reader = context;
    if (!start) /* some builds of inih report a line that has no value */
        return false;
    char *own = spelling_unquote(name, strlen(name));
    char *key = mem_format("%s%s", reader->is_in_finals ? FINALS_PREFIX : "", own);
    const Option *option = option_find(reader->section->kind, finals_own_key(key));
    free(own);
    char *value =
        value_of(strpbrk(reader->line, "=:") + 1, option && option->type == &command_type);
    reader->failed = !section_assign(reader->section, key, value, reader->place, reader->error);
    free(value);
    free(key);
    return true;
}

bool draft_read_ini(Draft *draft, const char *text, Error *error) {
    IniReader reader = {.draft = draft,
                        .rest = text,
                        .titles_left = MAX_TITLE_LINES,
                        .section = &draft->tournament,
                        .error = error};
    draft->has_file = true;
    int bad_line = ini_parse_stream(give_line, &reader, take_assignment, &reader);
    free(reader.line);
    if (bad_line < 0) /* out of memory, as in memory.h */
        abort();
    if (bad_line == 0)
        return !reader.failed || draft_blame(draft, reader.place, error);
    error_set(error, ERROR_INPUT, "ini-line-unreadable", ARG_NUMBER("limit", KEY_MAX_BYTES));
    return draft_blame(draft, (Place){.line = bad_line}, error);
}

/* Writing. */

/* There are no escapes, so the quotes are of a kind that the text lacks. */
void ini_write_text(Buffer *out, const char *text) {
    const char *form = !strpbrk(text, ";#[]\"'") ? "%s"
                       : !strchr(text, '"')      ? "\"%s\""
                       : !strchr(text, '\'')     ? "'%s'"
                                                 : "‘%s’";
    buffer_format(out, form, text);
}

static void write_keys(Buffer *out, const Section *section) {
    for (int i = 0; i < section->count; i++) {
        const KeyValue *assignment = &section->assignments[i];
        buffer_format(out, "%s = ", assignment->key);
        if (strcmp(assignment->key, "command") == 0)
            buffer_add(out, assignment->value);
        else
            ini_write_text(out, assignment->value);
        buffer_add_char(out, '\n');
    }
}

void draft_write_ini(const Draft *draft, Buffer *out) {
    buffer_add(out, "[tournament]\n");
    write_keys(out, &draft->tournament);
    buffer_add(out, "\n[engines]\n");
    write_keys(out, &draft->engines);
    for (int i = 0; i < draft->player_count; i++) {
        buffer_add(out, "\n[engine ");
        ini_write_text(out, draft->players[i].name);
        buffer_add(out, "]\n");
        write_keys(out, &draft->players[i]);
    }
}
