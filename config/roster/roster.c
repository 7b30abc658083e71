#include "config/roster/roster.h"

#include <stdlib.h>
#include <strings.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "base/decoder.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "config/draft.h"
#include "config/option/option.h"
#include "config/roster/file.h"
#include "config/roster/layout.h"
#include "config/spelling.h"

enum { MAX_TOTAL_ROWS = 4, MAX_MARKUP_LINES = 20 };

/* The columns of a roster that give a person's id, country, sex, birth and category, and those that
 * stand in for a club. People fill these in freely, so a cell that cannot be read is no error. */

static const char *cell_of(const RosterLayout *layout, int row, RosterColumnKind kind) {
    return sheet_cell(&layout->sheet.rows[row], layout->columns[kind]);
}

static const char *heading_of(const RosterLayout *layout, RosterColumnKind kind) {
    return cell_of(layout, layout->first_row - 1, kind);
}

static bool varies(const RosterLayout *layout, RosterColumnKind kind) {
    const char *first = NULL;
    for (int row = layout->first_row; row < layout->sheet.count; row++) {
        const char *cell = cell_of(layout, row, kind);
        if (*cell && first && !spelling_match(first, cell))
            return true;
        first = *cell ? cell : first;
    }
    return false;
}

/* Between schools it is the school, and within one the class. */
static void choose_club(RosterLayout *layout) {
    int *columns = layout->columns;
    bool is_class = columns[COLUMN_CLASS] >= 0 && !varies(layout, COLUMN_SCHOOL);
    if (columns[COLUMN_CLUB] < 0)
        columns[COLUMN_CLUB] = columns[is_class ? COLUMN_CLASS : COLUMN_SCHOOL];
    for (int kind = COLUMN_SCHOOL; kind <= COLUMN_CLASS; kind++)
        if (columns[kind] != columns[COLUMN_CLUB])
            columns[kind] = -1;
}

/* Once the header is read: which column is the club, and how the dates of birth are written. */
static void settle_details(RosterLayout *layout) {
    choose_club(layout);
    for (int row = layout->first_row; row < layout->sheet.count && !layout->day_order; row++)
        layout->day_order = date_order_of(cell_of(layout, row, COLUMN_BORN));
}

static bool is_ambiguous(const char *cell) {
    return date_read(cell, DAY_ORDER_UNKNOWN, &(Date){0}) == DATE_AMBIGUOUS;
}

/* The value of that key, to free(); null if the cell is blank or cannot be read. */
static char *read_detail(const RosterLayout *layout, const SheetRow *row, DetailKind kind) {
    const char *cell = sheet_cell(row, layout->columns[COLUMN_ID + (int)kind]);
    if (cell_is_blank(cell))
        return NULL;
    Date date = 0;
    if (kind == DETAIL_BORN && is_ambiguous(cell))
        date_read(cell, layout->day_order ? layout->day_order : DAY_FIRST, &date);
    DateText settled = date_text(date);
    PlayerConfig player = {0};
    Error unread;
    option_set(option_slot(option_find(SECTION_HUMAN, detail_names[kind]), &player, ""),
               date ? settled.text : cell, &unread);
    return player.details[kind];
}

static void note_unread_cells(Draft *draft, const RosterLayout *layout, DetailKind kind,
                              Place place) {
    RosterColumnKind column = (RosterColumnKind)(COLUMN_ID + (int)kind);
    const char *heading = heading_of(layout, column);
    int count = 0;
    for (int row = layout->first_row; *heading && row < layout->sheet.count; row++) {
        const char *cell = cell_of(layout, row, column);
        char *value = read_detail(layout, &layout->sheet.rows[row], kind);
        if (!value && !cell_is_blank(cell) && !spelling_match(cell, heading) && !count++)
            place.line = layout->sheet.rows[row].line;
        free(value);
    }
    if (!count)
        return;
    Sentence allowed = option_describe(option_find(SECTION_HUMAN, detail_names[kind]));
    draft_note(draft, place, "cells-not-read", ARG_NUMBER("count", count),
               ARG_EXCERPT("column", heading), ARG_SENTENCE("allowed", &allowed));
}

static bool has_guessed_dates(const RosterLayout *layout) {
    for (int row = layout->first_row; row < layout->sheet.count && !layout->day_order; row++)
        if (is_ambiguous(cell_of(layout, row, COLUMN_BORN)))
            return true;
    return false;
}

/* Says what was guessed, and what cannot be read. It quotes no cell, since notes are logged. */
static void note_details(Draft *draft, const RosterLayout *layout, Place header) {
    for (int kind = COLUMN_SCHOOL; kind <= COLUMN_CLASS; kind++)
        if (layout->columns[kind] >= 0)
            draft_note(draft, header, "column-taken-for-club",
                       ARG_EXCERPT("column", heading_of(layout, (RosterColumnKind)kind)));
    if (has_guessed_dates(layout))
        draft_note(draft, header, "dates-read-day-first",
                   ARG_EXCERPT("column", heading_of(layout, COLUMN_BORN)));
    for (int kind = 0; kind < DETAIL_KINDS; kind++)
        note_unread_cells(draft, layout, (DetailKind)kind, header);
}

/* The rows. */

static char *name_in(const RosterLayout *layout, const SheetRow *row, Error *error) {
    const char *whole = sheet_cell(row, layout->columns[COLUMN_FULL_NAME]);
    Buffer joined = {0};
    buffer_add(&joined, whole);
    for (int kind = 0; kind < COLUMN_FULL_NAME && !*whole; kind++) {
        const char *part = sheet_cell(row, layout->columns[kind]);
        buffer_format(&joined, "%s%s", joined.length && *part ? " " : "", part);
    }
    char *name = joined.length ? spelling_to_name(joined.data, error) : NULL;
    if (!joined.length)
        error_set(error, ERROR_INPUT, "row-lacks-name");
    buffer_free(&joined);
    return name;
}

static Section *enter(Draft *draft, const char *name, Place place, Error *error) {
    Section *known = draft_find_player(draft, name);
    SectionKind kind = draft->roster_lists_engines ? SECTION_ENGINE : SECTION_HUMAN;
    if (!known || known->place.file == place.file)
        return draft_add_player(draft, kind, name, place, error);
    if (known->kind != kind) {
        error_set(error, ERROR_INPUT, kind == SECTION_HUMAN ? "name-of-engine" : "name-of-person",
                  ARG_TEXT("player", name));
        return NULL;
    }
    Section moved = *known, *last = &draft->players[draft->player_count - 1];
    memmove(known, known + 1, (size_t)(last - known) * sizeof *known);
    *last = moved;
    last->place = place;
    return last;
}

/* What the person's own section says wins. Frees the value. */
static void offer(Draft *draft, Section *person, const char *key, char *value) {
    const KeyValue *own = section_find(person, key);
    if (!own)
        section_append(person, key, value, person->place);
    else if (strcmp(own->value, value) != 0)
        draft_note(draft, person->place, "cell-overruled", ARG_TEXT("key", key),
                   ARG_TEXT("player", person->name));
    free(value);
}

static const char *rating_cell(const RosterLayout *layout, const SheetRow *row) {
    const char *cell = sheet_cell(row, layout->columns[COLUMN_RATING]);
    for (int kind = COLUMN_INTERNATIONAL_RATING; kind <= COLUMN_NATIONAL_RATING; kind++)
        if (layout->columns[kind] >= 0 && !cell_rating(cell))
            cell = sheet_cell(row, layout->columns[kind]);
    return cell;
}

static bool add_details(Draft *draft, Section *person, const RosterLayout *layout,
                        const SheetRow *row, Error *error) {
    const char *cell = rating_cell(layout, row);
    int rating = cell_rating(cell);
    if (rating < 0)
        return error_set(error, ERROR_INPUT, layout->headings ? "no-rating" : "no-rating-unheaded",
                         ARG_EXCERPT("cell", cell));
    if (rating)
        offer(draft, person, "rating", mem_format("%d", rating));
    cell = sheet_cell(row, layout->columns[COLUMN_GROUP]);
    if (!cell_is_blank(cell))
        offer(draft, person, "group", mem_text(cell));
    for (int kind = 0; kind < DETAIL_KINDS; kind++) {
        char *value = read_detail(layout, row, (DetailKind)kind);
        if (value)
            offer(draft, person, detail_names[kind], value);
    }
    cell = sheet_cell(row, layout->columns[COLUMN_CLUB]);
    bool is_contact = !layout->headings && cell_is_contact(cell);
    if (is_contact)
        draft_note(draft, person->place, "contact-not-read");
    if (is_contact || cell_is_blank(cell))
        return true;
    char *club = spelling_to_name(cell, error);
    if (club)
        offer(draft, person, "club", club);
    return club || error_wrap(error, "in-the-club");
}

/* A second An of another club is entered as "An (10A2)". Frees the name. */
static char *tell_from_namesake(Draft *draft, const RosterLayout *layout, const SheetRow *row,
                                char *name, Place place) {
    const Section *namesake = draft_find_player(draft, name);
    const KeyValue *theirs = namesake ? section_find(namesake, "club") : NULL;
    char *club = theirs && namesake->place.file == place.file
                     ? spelling_to_name(sheet_cell(row, layout->columns[COLUMN_CLUB]), &(Error){0})
                     : NULL;
    if (club && !cell_is_blank(club) && !cell_is_contact(club) &&
        !spelling_match(club, theirs->value)) {
        char *longer = mem_format("%s (%s)", name, club);
        draft_note(draft, place, "namesake-told-apart", ARG_TEXT("player", name),
                   ARG_TEXT("name", longer));
        free(name);
        name = longer;
    }
    free(club);
    return name;
}

static bool add_person(Draft *draft, const RosterLayout *layout, const SheetRow *row, Place place,
                       Error *error) {
    if (row->count > layout->width)
        return error_set(error, ERROR_INPUT,
                         layout->headings ? "row-too-wide" : "row-too-wide-unheaded",
                         ARG_NUMBER("count", row->count));
    char *name = name_in(layout, row, error);
    name = name ? tell_from_namesake(draft, layout, row, name, place) : NULL;
    Section *person = name ? enter(draft, name, place, error) : NULL;
    free(name);
    return person && add_details(draft, person, layout, row, error);
}

static bool has_only(const SheetRow *row, const char *characters) {
    for (int i = 0; i < row->count; i++)
        if (sheet_cell(row, i)[strspn(sheet_cell(row, i), characters)])
            return false;
    return true;
}

/* The code of the note for a row that is nobody, or null. */
static const char *why_skipped(const RosterLayout *layout, const SheetRow *row) {
    const SheetRow *header = layout->headings ? &layout->sheet.rows[layout->first_row - 1] : NULL;
    bool is_unfilled = true, is_header = header != NULL;
    for (int kind = 0; kind < COLUMN_KINDS; kind++) {
        int column = layout->columns[kind];
        is_unfilled &= kind >= COLUMN_ID || !*sheet_cell(row, column);
        is_header =
            is_header && spelling_match(sheet_cell(row, column), sheet_cell(header, column));
    }
    if ((is_unfilled && has_only(row, "0123456789.")) || has_only(row, "-:"))
        return "taken-for-empty";
    return is_header ? "taken-for-repeated-header" : NULL;
}

/* Only the foot has totals: further up, Total is somebody's nickname. */
static int find_foot(const RosterLayout *layout) {
    const SheetRow *rows = layout->sheet.rows;
    int end = layout->sheet.count, foot = end;
    while (foot > layout->first_row && end - foot < MAX_TOTAL_ROWS &&
           cell_is_total(sheet_cell(&rows[foot - 1], rows[foot - 1].first)))
        foot--;
    while (foot < end && cell_is_lookalike(sheet_cell(&rows[foot], rows[foot].first)))
        foot++;
    return foot;
}

/* Accents tell Giai Nhân from a title, but nothing tells Giai Nhan, or Trung Bình from a mean. */
static bool is_guess(const RosterLayout *layout, int index, int foot) {
    const SheetRow *row = &layout->sheet.rows[index];
    const char *cell = sheet_cell(row, row->first);
    bool is_top = index == layout->first_row && !layout->headings && text_is_ascii(cell);
    return (is_top || (index == foot - 1 && cell_is_total(cell))) && cell_is_lookalike(cell);
}

/* A pasted list shows no line numbers, so there the note quotes the line. Of a person's it quotes
 * only the start, since notes are logged. */
static void note_row(Draft *draft, Place place, const SheetRow *row, const char *code,
                     bool is_person) {
    if (section_find(&draft->tournament, "roster")) {
        draft_note(draft, place, code);
        return;
    }
    Buffer text = {0};
    for (int column = 0; column < row->count && text.length < KIB; column++)
        if (*sheet_cell(row, column) && !(is_person && text.length))
            buffer_format(&text, "%s%s", text.length ? ", " : "", sheet_cell(row, column));
    draft_note(draft, place, "note-on-line", ARG_CODE("note", code),
               ARG_EXCERPT("text", buffer_text(&text)));
    buffer_free(&text);
}

static bool add_rows(Draft *draft, const RosterLayout *layout, Place *place, Error *error) {
    for (int i = layout->first_row, foot = find_foot(layout); i < layout->sheet.count; i++) {
        const SheetRow *row = &layout->sheet.rows[i];
        const char *skipped = i >= foot ? "taken-for-total" : why_skipped(layout, row);
        place->line = row->line;
        if (skipped || is_guess(layout, i, foot))
            note_row(draft, *place, row, skipped ? skipped : "taken-for-player", !skipped);
        if (!skipped && !add_person(draft, layout, row, *place, error))
            return false;
    }
    return true;
}

static void note_unread_columns(Draft *draft, const RosterLayout *layout, Place place) {
    const SheetRow *header = &layout->sheet.rows[layout->first_row - 1];
    Buffer list = {0};
    for (int column = 0; column < layout->width && column < SHEET_MAX_COLUMNS; column++) {
        bool is_read = false, has_text = false;
        for (int kind = 0; kind < COLUMN_KINDS; kind++)
            is_read |= layout->columns[kind] == column;
        for (int i = layout->first_row; i < layout->sheet.count; i++)
            has_text |= *sheet_cell(&layout->sheet.rows[i], column) != '\0';
        const char *cell = sheet_cell(header, column);
        if (!is_read && *cell)
            buffer_format(&list, "%s\"%.*s\"", list.length ? ", " : "", spelling_excerpt(cell),
                          cell);
        else if (!is_read && has_text)
            draft_note(draft, place, "column-unheaded", ARG_NUMBER("column", column + 1));
        if (list.length > KIB || (list.length && column == header->count - 1)) {
            draft_note(draft, place, "columns-not-read", ARG_TEXT("columns", list.data));
            buffer_clear(&list);
        }
    }
    buffer_free(&list);
}

static void note_rating_columns(Draft *draft, const RosterLayout *layout, Place place) {
    const SheetRow *header = &layout->sheet.rows[layout->first_row - 1];
    const char *first = sheet_cell(header, layout->columns[COLUMN_INTERNATIONAL_RATING]);
    const char *second = sheet_cell(header, layout->columns[COLUMN_NATIONAL_RATING]);
    if (*first && *second)
        draft_note(draft, place, "two-rating-columns", ARG_EXCERPT("first", first),
                   ARG_EXCERPT("second", second));
}

/* "No Name" may be a heading or a nickname. */
static void note_head(Draft *draft, const RosterLayout *layout, Place place) {
    for (int i = 0; i < layout->first_row + layout->was_numbered; i++) {
        const SheetRow *row = &layout->sheet.rows[i];
        bool is_header = layout->headings && i == layout->first_row - 1, is_loose;
        cell_heading(sheet_cell(row, row->first), &is_loose);
        place.line = row->line;
        if (!is_header)
            note_row(draft, place, row,
                     i < layout->first_row ? "taken-for-title" : "numbering-dropped",
                     i >= layout->first_row);
        else if (is_loose && layout->headings == 1)
            note_row(draft, place, row, "taken-for-header", false);
        if (is_header) {
            note_rating_columns(draft, layout, place);
            note_unread_columns(draft, layout, place);
            note_details(draft, layout, place);
        }
    }
}

/* Blanks the code fences of a chat, and a first line such as "sep=;", which names the separator. */
static void blank_markup(Draft *draft, char *text, Place place, char *separators) {
    const char *hint = text + (*text == '"');
    bool has_hint = strncasecmp(hint, "sep=", 4) == 0 && hint[4] && strchr(separators, hint[4]);
    if (has_hint)
        memcpy(separators, (char[]){hint[4], '\0'}, 2);
    int count = 0;
    for (char *at = text; *at && count < MAX_MARKUP_LINES; at += *at == '\n') {
        size_t length = strcspn(at, "\n");
        place.line++;
        if ((has_hint && at == text) || strncmp(at, "```", 3) == 0) {
            draft_note(draft, place, "taken-for-markup");
            memset(at, ' ', length);
            count++;
        }
        at += length;
    }
}

/* Frees the text. Names, clubs and numbers hold commas more often than semicolons, and those more
 * often than tabs, so the rarer separator is tried first. */
static bool add_text(Draft *draft, const char *source, char *text, Error *error) {
    char *file = mem_text(source), separators[] = "\t;,|";
    texts_add(&draft->sources, file);
    Place place = {.file = file};
    blank_markup(draft, text, place, separators);
    RosterLayout layout;
    bool is_read = layout_find(text, separators, &layout, &place.line, error);
    if (is_read) {
        const KeyValue *groups = section_find(&draft->tournament, "groups");
        if (!groups || spelling_match(groups->value, "none"))
            layout.columns[COLUMN_GROUP] = -1;
        settle_details(&layout);
        note_head(draft, &layout, place);
    }
    is_read = is_read && add_rows(draft, &layout, &place, error);
    sheet_free(&layout.sheet);
    free(text);
    return is_read || draft_blame(draft, place, error);
}

bool roster_read(Draft *draft, const char *source, const char *text, Error *error) {
    char *tidy = file_decode(source, "UTF-8", text, strlen(text), error);
    return tidy && add_text(draft, source, tidy, error);
}

/* The keys are read ahead of config_build(), which needs the players. */
static bool read_key(const Draft *draft, const char *key, Config *config, Error *error) {
    const KeyValue *given = section_find(&draft->tournament, key);
    Slot slot = option_slot(option_find(SECTION_TOURNAMENT, key), config, draft->folder);
    return !given ||
           (option_set(slot, given->value, error) &&
            decoder_check_encoding(config->encoding, error)) ||
           draft_blame(draft, given->place, error);
}

static bool add_file(Draft *draft, const Config *keys, Error *error) {
    const char *path = keys->roster_path;
    Place key = section_find(&draft->tournament, "roster")->place;
    Buffer bytes = {0};
    Sentences notes = {0};
    char *text = file_read_bytes(path, ROSTER_MAX_BYTES, &bytes, error)
                     ? roster_file_text(path, keys->encoding, buffer_text(&bytes), bytes.length,
                                        &notes, error)
                     : NULL;
    for (int i = 0; i < notes.count; i++)
        draft_note(draft, key, "in", ARG_TEXT("place", path_name(path)),
                   ARG_SENTENCE("cause", &notes.items[i]));
    sentences_free(&notes);
    buffer_free(&bytes);
    return text ? add_text(draft, path, text, error) : draft_blame(draft, key, error);
}

bool roster_load(Draft *draft, Error *error) {
    Config keys = {0};
    bool is_read = read_key(draft, "roster", &keys, error) &&
                   read_key(draft, "encoding", &keys, error) &&
                   read_key(draft, "submissions", &keys, error);
    draft->roster_lists_engines = keys.takes_submissions;
    is_read = is_read && (!keys.roster_path || add_file(draft, &keys, error));
    options_release(SECTION_TOURNAMENT, &keys);
    return is_read;
}
