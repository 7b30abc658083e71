#include "config/roster/roster.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"
#include "arbiter/support/texts.h"
#include "base/decoder.h"
#include "base/file.h"
#include "base/text.h"
#include "config/option/option.h"
#include "config/roster/filler.h"
#include "config/roster/rating.h"
#include "config/spelling.h"

#define HEADER_HINT "without a header such as Club,Name, the columns are name, rating and club"

static char *name_in(const Layout *layout, const SheetRow *row, Error *error) {
    Buffer joined = {0};
    buffer_add(&joined, sheet_cell(row, layout->columns[COLUMN_FULL_NAME]));
    bool is_whole = joined.length > 0;
    for (int kind = 0; kind < COLUMN_FULL_NAME && !is_whole; kind++) {
        const char *part = sheet_cell(row, layout->columns[kind]);
        if (*part)
            buffer_format(&joined, "%s%s", joined.length ? " " : "", part);
    }
    char *name = joined.length ? spelling_to_name(joined.data, error) : NULL;
    if (!joined.length)
        error_input(error, "this row has no name; add one, or remove the row");
    buffer_free(&joined);
    return name;
}

static Section *move_to_end(Draft *draft, Section *section) {
    Section moved = *section, *last = &draft->players[draft->player_count - 1];
    memmove(section, section + 1, (size_t)(last - section) * sizeof *section);
    *last = moved;
    return last;
}

static Section *enter(Draft *draft, const char *name, Place place, Error *error) {
    Section *known = draft_find_player(draft, name);
    if (!known || known->place.file == place.file)
        return draft_add_player(draft, SECTION_HUMAN, name, place, error);
    if (known->kind == SECTION_ENGINE) {
        error_input(error, "\"%s\" is already the name of an engine; each player needs its own",
                    name);
        return NULL;
    }
    known->place = place;
    return move_to_end(draft, known);
}

static bool offer(Section *person, const char *key, const char *value, Error *error) {
    return section_find(person, key) || section_assign(person, key, value, person->place, error);
}

static bool add_rating(Section *person, const Layout *layout, const SheetRow *row, Error *error) {
    const char *cell = sheet_cell(row, layout->columns[COLUMN_RATING]);
    int rating = 0;
    char *plain = text_fold(cell); /* for the wide digits of East Asian keyboards */
    bool is_rating = plain && roster_read_rating(plain, &rating);
    free(plain);
    if (!is_rating)
        return error_input(
            error, "\"%.*s\" is no rating; write a number from 1 to 9999, or nothing%s",
            spelling_excerpt(cell), cell, layout->has_header ? "" : "; " HEADER_HINT);
    char *number = mem_format("%d", rating);
    bool added = !rating || offer(person, "rating", number, error);
    free(number);
    return added;
}

static bool add_club(Section *person, const char *cell, Error *error) {
    if (roster_cell_is_blank(cell))
        return true;
    char *club = spelling_to_name(cell, error);
    bool added = club ? offer(person, "club", club, error) : error_prefix(error, "the club: ");
    free(club);
    return added;
}

static bool add_row(Draft *draft, const Layout *layout, const SheetRow *row, Place place,
                    Error *error) {
    if (roster_row_is_empty(layout, row))
        return true;
    const char *filler = roster_filler_kind(layout, row);
    if (filler) {
        draft_note(draft, place, filler);
        return true;
    }
    if (row->count > layout->width)
        return error_input(
            error, "this row has %d cells, but %s", row->count,
            layout->has_header
                ? "the header has fewer; put quotes round a cell that has the separator in it"
                : HEADER_HINT);
    char *name = name_in(layout, row, error);
    Section *person = name ? enter(draft, name, place, error) : NULL;
    free(name);
    return person && add_rating(person, layout, row, error) &&
           add_club(person, sheet_cell(row, layout->columns[COLUMN_CLUB]), error);
}

static bool is_read(const Layout *layout, int column) {
    for (int kind = 0; kind < COLUMN_KINDS; kind++)
        if (layout->columns[kind] == column)
            return true;
    return false;
}

static void note_unread_columns(Draft *draft, const Layout *layout, Place place) {
    const SheetRow *header = &layout->sheet.rows[layout->first_row - 1];
    Buffer list = {0};
    for (int i = 0; i < header->count; i++) {
        const char *cell = sheet_cell(header, i);
        if (*cell && !is_read(layout, i))
            buffer_format(&list, "%s\"%.*s\"", list.length ? ", " : "", spelling_excerpt(cell),
                          cell);
    }
    place.line = header->line;
    if (list.length)
        draft_note(draft, place, "columns-not-read", ARG_TEXT("columns", list.data));
    buffer_free(&list);
}

static void note_head(Draft *draft, const Layout *layout, Place place) {
    for (int i = 0; i < layout->first_row - layout->has_header; i++) {
        place.line = layout->sheet.rows[i].line;
        draft_note(draft, place, "taken-for-title");
    }
    if (layout->has_header)
        note_unread_columns(draft, layout, place);
}

bool roster_read(Draft *draft, const char *source, const char *text, Error *error) {
    char *file = mem_text(source);
    texts_add(&draft->sources, file);
    Place place = {.file = file};
    Layout layout;
    bool read = layout_find(text, &layout, &place.line, error);
    if (read)
        note_head(draft, &layout, place);
    for (int i = layout.first_row; read && i < layout.sheet.count; i++) {
        place.line = layout.sheet.rows[i].line;
        read = add_row(draft, &layout, &layout.sheet.rows[i], place, error);
    }
    sheet_free(&layout.sheet);
    return read || draft_blame(draft, place, error);
}

static bool is_workbook(const char *path) {
    static const char *const endings[] = {".xlsx", ".xls", ".ods", ".numbers", NULL};
    const char *ending = strrchr(path, '.');
    return ending && names_find(endings, ending) >= 0;
}

static bool read_file(Draft *draft, const char *path, Place named_at, Error *error) {
    const KeyValue *named = section_find(&draft->tournament, "encoding");
    const char *encoding = named && !spelling_match(named->value, "auto") ? named->value : NULL;
    if (encoding && !decoder_check_encoding(encoding, error))
        return draft_blame(draft, named->place, error);
    char *text = file_read_text(path, encoding, ROSTER_MAX_BYTES, error);
    if (!text && is_workbook(path))
        error_input(error, "a roster cannot be a workbook; save its sheet as CSV (in Excel: Save "
                           "As, CSV UTF-8; in Google Sheets: Download, CSV)");
    bool read = text ? roster_read(draft, path, text, error) : draft_blame(draft, named_at, error);
    free(text);
    return read;
}

bool roster_load(Draft *draft, Error *error) {
    const KeyValue *given = section_find(&draft->tournament, "roster");
    if (!given)
        return true;
    Config config = {0};
    Slot slot = option_slot(option_find(SECTION_TOURNAMENT, "roster"), &config, draft->folder);
    if (!option_set(slot, given->value, error))
        return draft_blame(draft, given->place, error);
    bool read = !config.roster_path || read_file(draft, config.roster_path, given->place, error);
    free(config.roster_path);
    return read;
}
