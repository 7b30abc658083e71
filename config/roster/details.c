#include "config/roster/details.h"

#include <stdlib.h>

#include "config/option/option.h"
#include "config/spelling.h"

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

void roster_settle_details(RosterLayout *layout) {
    choose_club(layout);
    for (int row = layout->first_row; row < layout->sheet.count && !layout->day_order; row++)
        layout->day_order = date_order_of(cell_of(layout, row, COLUMN_BORN));
}

static bool is_ambiguous(const char *cell) {
    return date_read(cell, DAY_ORDER_UNKNOWN, &(Date){0}) == DATE_AMBIGUOUS;
}

char *roster_read_detail(const RosterLayout *layout, const SheetRow *row, DetailKind kind) {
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
        char *value = roster_read_detail(layout, &layout->sheet.rows[row], kind);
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

void roster_note_details(Draft *draft, const RosterLayout *layout, Place header) {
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
