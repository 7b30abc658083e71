#include "import/results/results.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"
#include "config/roster/cell.h"
#include "config/roster/sheet.h"
#include "config/spelling.h"
#include "config/workbook/workbook.h"
#include "import/lookup.h"
#include "import/results/cells.h"
#include "import/results/rows.h"

enum { NO_COLUMN = -1, HEAD_BYTES = 64 << 10, LONGEST_DATE = 100 };

typedef struct {
    char separator;
    int line, width;
    int columns[HEADINGS];
    int repeated; /* a column that is headed as an earlier one is, or NO_COLUMN */
} Header;

/* The first of the Headings, which a row may leave to the one above, as under merged cells. */
enum { CARRIED_COLUMNS = HEADING_RULE + 1 };

typedef struct {
    const SourceVisitor *visitor;
    const char *path;
    int count;
    ResultRow *rows;
    Lookup events;
    int event_count;
    int carried_rows, scored_matches;

    /* Of the sheet that is being read. */
    Header header;
    char *above[CARRIED_COLUMNS];
} ResultsReader;

/* Finding the header. */

static bool has_column(const Header *header, Heading heading) {
    return header->columns[heading] != NO_COLUMN;
}

/* Two columns headed "Name" are the two players, and two headed "Score" their scores. */
static void take_heading(Header *header, Heading heading, int column) {
    int *columns = header->columns;
    if (!has_column(header, heading)) {
        columns[heading] = column;
    } else if (heading == HEADING_FIRST && !has_column(header, HEADING_SECOND)) {
        columns[HEADING_SECOND] = column;
    } else if (heading == HEADING_RESULT && !has_column(header, HEADING_FIRST_SCORE)) {
        columns[HEADING_FIRST_SCORE] = columns[HEADING_RESULT];
        columns[HEADING_SECOND_SCORE] = column;
        columns[HEADING_RESULT] = NO_COLUMN;
    } else {
        header->repeated = column;
    }
}

/* Two columns headed "Club" are in the order of the players' own. One alone may be anybody's. */
static void take_pair(const SheetRow *row, Header *header, Heading shared, Heading first) {
    int found[SIDES] = {0}, count = 0, *columns = header->columns;
    for (int i = 0; i < row->count; i++)
        if (cells_heading(sheet_cell(row, i)) == shared)
            found[count++ % SIDES] = i;
    if (count != SIDES || has_column(header, first) || has_column(header, first + 1))
        return;
    bool is_turned = columns[HEADING_SECOND] < columns[HEADING_FIRST];
    columns[first] = found[is_turned];
    columns[first + 1] = found[!is_turned];
}

static bool read_header(const SheetRow *row, Header *header) {
    int winner = NO_COLUMN;
    header->line = row->line;
    header->width = row->width;
    header->repeated = NO_COLUMN;
    for (int i = 0; i < HEADINGS; i++)
        header->columns[i] = NO_COLUMN;
    for (int i = 0; row->count > SIDES && i < row->count; i++) {
        Heading heading = cells_heading(sheet_cell(row, i));
        if (heading == HEADING_WINNER)
            winner = i;
        else if (heading < HEADING_CLUB)
            take_heading(header, heading, i);
    }
    take_pair(row, header, HEADING_CLUB, HEADING_FIRST_CLUB);
    take_pair(row, header, HEADING_RATING, HEADING_FIRST_RATING);
    bool has_result =
        has_column(header, HEADING_RESULT) ||
        (has_column(header, HEADING_FIRST_SCORE) && has_column(header, HEADING_SECOND_SCORE)) ||
        (has_column(header, HEADING_WINS) && has_column(header, HEADING_LOSSES));
    if (!has_result)
        header->columns[HEADING_RESULT] = winner;
    return has_column(header, HEADING_FIRST) && has_column(header, HEADING_SECOND) &&
           (has_result || winner != NO_COLUMN);
}

static bool find_header(const char *text, Header *header) {
    char *head = mem_format("%.*s", HEAD_BYTES, text);
    bool is_found = false;
    for (const char *separator = ",;\t|"; !is_found && *separator; separator++) {
        SheetReader sheet = {head, 1, .separator = *separator};
        header->separator = *separator;
        for (int i = 0; !is_found && *sheet.at && i < SHEET_HEAD_ROWS;) {
            SheetRow row;
            is_found = sheet_read_row(&sheet, &row, &(Error){0}) && read_header(&row, header);
            i += row.count > 0;
            sheet_row_free(&row);
        }
    }
    free(head);
    return is_found;
}

bool results_is_start(const char *text) {
    return find_header(text, &(Header){0});
}

/* One row. */

static const char *cell_under(const ResultsReader *reader, const SheetRow *row, Heading heading) {
    return sheet_cell(row, reader->header.columns[heading]);
}

static void reject(const ResultsReader *reader, const char *place, Error *fault) {
    error_wrap(fault, "in", ARG_TEXT("place", place));
    reader->visitor->bad(reader->visitor->context, fault);
}

#define tell(reader, place, ...) tell_code(reader, place, CODE_AND_ARGUMENTS(__VA_ARGS__))
static void tell_code(const ResultsReader *reader, const char *place, const char *code,
                      const Argument *arguments) {
    Sentence note;
    sentence_pack(&note, code, arguments);
    sentence_set(&note, "in", ARG_TEXT("place", place), ARG_SENTENCE("cause", &note));
    reader->visitor->note(reader->visitor->context, &note);
}

/* A new event takes nothing from the one above. */
static void carry_down(ResultsReader *reader, const SheetRow *row) {
    const char *event = cell_under(reader, row, HEADING_EVENT);
    const char *before = reader->above[HEADING_EVENT];
    bool is_new = *event && (!before || strcmp(event, before) != 0), is_carried = false;
    for (Heading heading = 0; (int)heading < CARRIED_COLUMNS; heading++) {
        const char *cell = cell_under(reader, row, heading);
        if (!has_column(&reader->header, heading))
            continue;
        if (*cell || is_new) {
            free(reader->above[heading]);
            reader->above[heading] = *cell ? mem_text(cell) : NULL;
        }
        is_carried |= !*cell && reader->above[heading];
    }
    reader->carried_rows += is_carried;
}

static bool read_outcome(const ResultsReader *reader, const SheetRow *row, Match *match,
                         Error *error) {
    const char *names[SIDES] = {cell_under(reader, row, HEADING_FIRST),
                                cell_under(reader, row, HEADING_SECOND)};
    const Header *header = &reader->header;
    if (has_column(header, HEADING_WINS) && has_column(header, HEADING_LOSSES))
        return cells_read_counts(cell_under(reader, row, HEADING_WINS),
                                 cell_under(reader, row, HEADING_DRAWS),
                                 cell_under(reader, row, HEADING_LOSSES), match, error);
    if (has_column(header, HEADING_RESULT))
        return cells_read_result(cell_under(reader, row, HEADING_RESULT), names, match, error);
    return cells_read_scores(cell_under(reader, row, HEADING_FIRST_SCORE),
                             cell_under(reader, row, HEADING_SECOND_SCORE), match, error);
}

static void swap_sides(ResultRow *result) {
    char *first = result->names[0];
    result->names[0] = result->names[1];
    result->names[1] = first;
    char *club = result->clubs[0];
    result->clubs[0] = result->clubs[1];
    result->clubs[1] = club;
    int rating = result->ratings[0];
    result->ratings[0] = result->ratings[1];
    result->ratings[1] = rating;
    Match *match = &result->match;
    match->score = (Score){{match->score.wins[1], match->score.wins[0]},
                           match->score.draws,
                           match->score.double_forfeits};
    match->ending = match->ending == ENDING_FIRST_DEFAULTED    ? ENDING_SECOND_DEFAULTED
                    : match->ending == ENDING_SECOND_DEFAULTED ? ENDING_FIRST_DEFAULTED
                                                               : match->ending;
}

/* It is worth what its result says, and a whole point where that is blank. */
static void make_bye(ResultRow *result) {
    const Match *match = &result->match;
    const Score *score = &match->score;
    bool is_won = match->ending == ENDING_NONE || match->ending == ENDING_SECOND_DEFAULTED ||
                  score->wins[0] > score->wins[1];
    result->match = (Match){.bye = is_won ? BYE_ALLOCATED : BYE_REQUESTED,
                            .bye_points = is_won         ? 1
                                          : score->draws ? 0.5
                                                         : 0};
    free(result->names[1]);
    result->names[1] = NULL;
}

/* A result is not lost for a bad cell beside it. */
static void read_details(const ResultsReader *reader, const SheetRow *row, int side,
                         ResultRow *result) {
    const char *club = cell_under(reader, row, side ? HEADING_SECOND_CLUB : HEADING_FIRST_CLUB);
    const char *rating =
        cell_under(reader, row, side ? HEADING_SECOND_RATING : HEADING_FIRST_RATING);
    if (*club && !cell_is_blank(club) &&
        !(result->clubs[side] = spelling_to_name(club, &(Error){0})))
        tell(reader, result->place, "results-cell-passed-over", ARG_EXCERPT("text", club));
    int value = *rating ? cell_rating(rating) : 0;
    if (value < 0)
        tell(reader, result->place, "results-cell-passed-over", ARG_EXCERPT("text", rating));
    else
        result->ratings[side] = value;
}

static bool read_match(const ResultsReader *reader, const SheetRow *row, ResultRow *result,
                       Error *error) {
    char **names = result->names;
    names[0] = mem_text(cell_under(reader, row, HEADING_FIRST));
    names[1] = mem_text(cell_under(reader, row, HEADING_SECOND));
    if (!imported_name_check(&names[0], error) || !imported_name_check(&names[1], error))
        return false;
    if (strcmp(names[0], names[1]) == 0)
        return error_set(error, ERROR_INPUT, "import-same-players", ARG_TEXT("player", names[0]));
    bool rests[SIDES] = {cells_is_bye(names[0]), cells_is_bye(names[1])};
    if (rests[0] && rests[1])
        return error_set(error, ERROR_INPUT, "import-no-name");
    const char *written = cell_under(reader, row, HEADING_RESULT);
    if (!read_outcome(reader, row, &result->match, error) &&
        !((rests[0] || rests[1]) && (!*written || cells_is_bye(written))))
        return false;
    for (int side = 0; side < SIDES; side++)
        read_details(reader, row, side, result);
    if (rests[0] || (!rests[1] && cells_is_white(cell_under(reader, row, HEADING_COLOUR))))
        swap_sides(result);
    if (rests[0] || rests[1])
        make_bye(result);
    return true;
}

static bool read_carried_cells(ResultsReader *reader, ResultRow *result, Error *error) {
    char *const *cells = reader->above;
    if (cells[HEADING_EVENT] &&
        !(result->event_name = spelling_to_name(cells[HEADING_EVENT], error)))
        return false;
    const char *event = result->event_name ? result->event_name : "";
    if (!lookup_get(&reader->events, event))
        lookup_set(&reader->events, event, ++reader->event_count);
    result->event = lookup_get(&reader->events, event);
    if (cells[HEADING_DATE])
        result->written_date = mem_format("%.*s", LONGEST_DATE, cells[HEADING_DATE]);
    if (cells[HEADING_ROUND] && !(result->match.round = cells_round(cells[HEADING_ROUND])))
        result->round_label = mem_format("%.*s", NAME_MAX_CHARACTERS, cells[HEADING_ROUND]);
    if (!cells[HEADING_RULE])
        return true;
    int rule = names_find(rule_names, cells[HEADING_RULE]);
    result->has_rule = true;
    result->rule = (Rule)rule;
    if (rule >= 0)
        return true;
    Sentence rules = spelling_alternatives(rule_names);
    return error_set(error, ERROR_INPUT, "results-bad-rule",
                     ARG_EXCERPT("text", cells[HEADING_RULE]), ARG_SENTENCE("rules", &rules));
}

/* The header again at the top of a page, or the line under one in Markdown. */
static bool is_header_again(const ResultsReader *reader, const SheetRow *row) {
    const char *first = cell_under(reader, row, HEADING_FIRST);
    Header again;
    return (strstr(first, "--") && !first[strspn(first, "-:")]) ||
           (!strpbrk(cell_under(reader, row, HEADING_RESULT), "01") && read_header(row, &again) &&
            memcmp(again.columns, reader->header.columns, sizeof again.columns) == 0);
}

/* A total, or a remark on a line of its own. One that holds a result is a row gone wrong. */
static bool is_no_match(const ResultsReader *reader, const SheetRow *row) {
    const char *opening = sheet_cell(row, row->first);
    bool has_both =
        *cell_under(reader, row, HEADING_FIRST) && *cell_under(reader, row, HEADING_SECOND);
    if (row->count == row->first + 1)
        return !strpbrk(opening, ",;") || !(strstr(opening, "1-0") || strstr(opening, "0-1"));
    return (!has_both || cell_is_number(cell_under(reader, row, HEADING_SECOND))) &&
           cell_is_total(opening);
}

/* A separator in a name without quotes moves all the cells after it. Names have no tabs. */
static bool check_width(const Header *header, const SheetRow *row, Error *error) {
    return row->count <= header->width || header->separator == '\t' ||
           error_set(error, ERROR_INPUT, "results-row-too-wide");
}

static void take_row(ResultsReader *reader, const SheetRow *row, const char *place) {
    if (is_header_again(reader, row))
        return;
    if (is_no_match(reader, row)) {
        tell(reader, place, "results-row-passed-over",
             ARG_EXCERPT("text", sheet_cell(row, row->first)));
        return;
    }
    carry_down(reader, row);
    ResultRow result = {.place = mem_text(place), .order = reader->count};
    Error fault;
    if (!check_width(&reader->header, row, &fault) || !read_match(reader, row, &result, &fault) ||
        !read_carried_cells(reader, &result, &fault)) {
        reject(reader, place, &fault);
        result_row_free(&result);
        return;
    }
    reader->scored_matches +=
        !has_column(&reader->header, HEADING_WINS) && score_games(&result.match.score) > 1;
    reader->rows = mem_append(reader->rows, reader->count, sizeof *reader->rows);
    reader->rows[reader->count++] = result;
}

/* One sheet. */

static bool is_column_read(const Header *header, int column) {
    for (int i = 0; i < HEADINGS; i++)
        if (header->columns[i] == column)
            return true;
    return false;
}

static bool accept_header(const ResultsReader *reader, const SheetRow *row, const char *place) {
    const Header *header = &reader->header;
    if (header->repeated != NO_COLUMN) {
        Error fault;
        error_set(&fault, ERROR_INPUT, "results-column-twice",
                  ARG_EXCERPT("heading", sheet_cell(row, header->repeated)));
        reject(reader, place, &fault);
        return false;
    }
    Buffer unread = {0};
    for (int i = 0; i < row->count; i++) {
        const char *cell = sheet_cell(row, i);
        if (*cell && !is_column_read(header, i))
            buffer_format(&unread, "%s%.*s", unread.length ? ", " : "", spelling_excerpt(cell),
                          cell);
    }
    if (unread.length)
        tell(reader, place, "results-columns-not-read", ARG_TEXT("headings", unread.data));
    if (header->columns[HEADING_SECOND] < header->columns[HEADING_FIRST])
        tell(reader, place, "results-told-from",
             ARG_EXCERPT("heading", cell_under(reader, row, HEADING_FIRST)));
    buffer_free(&unread);
    return true;
}

static void read_sheet(ResultsReader *reader, const char *source, const char *text) {
    SheetReader sheet = {text, 1, .separator = reader->header.separator};
    for (bool going = true; going && *sheet.at;) {
        SheetRow row;
        Error fault = {0};
        bool is_whole = sheet_read_row(&sheet, &row, &fault);
        char *place = mem_format("%s:%d", source, row.line);
        if (row.line == reader->header.line) {
            going = accept_header(reader, &row, place);
        } else if (row.count && reader->count == RESULTS_MAX_ROWS) {
            going = error_set(&fault, ERROR_INPUT, "results-too-many-rows",
                              ARG_NUMBER("most", RESULTS_MAX_ROWS));
            reject(reader, place, &fault);
        } else if (row.line > reader->header.line && !is_whole) {
            reject(reader, place, &fault);
        } else if (row.line > reader->header.line && row.count) {
            take_row(reader, &row, place);
        }
        free(place);
        sheet_row_free(&row);
    }
    for (int i = 0; i < CARRIED_COLUMNS; i++) {
        free(reader->above[i]);
        reader->above[i] = NULL;
    }
}

/* The whole file. */

/* One date such as 25/12/2026 settles the others, unless another contradicts it. */
static DayOrder order_of_dates(const ResultsReader *reader) {
    bool is_shown[MONTH_FIRST + 1] = {0};
    for (int i = 0; i < reader->count; i++)
        if (reader->rows[i].written_date)
            is_shown[date_order_of(reader->rows[i].written_date)] = true;
    return is_shown[DAY_FIRST] == is_shown[MONTH_FIRST] ? DAY_ORDER_UNKNOWN
           : is_shown[DAY_FIRST]                        ? DAY_FIRST
                                                        : MONTH_FIRST;
}

static bool read_date(ResultRow *row, DayOrder order, Error *error) {
    const char *text = row->written_date;
    DateReading reading = text ? date_read(text, order, &row->date) : DATE_VALID;
    return reading == DATE_VALID ||
           error_set(error, ERROR_INPUT,
                     reading == DATE_AMBIGUOUS                   ? "results-date-ambiguous"
                     : strlen(text) == 5 && cell_is_number(text) ? "results-date-became-number"
                                                                 : "results-bad-date",
                     ARG_EXCERPT("text", text));
}

static void read_dates(ResultsReader *reader) {
    DayOrder order = order_of_dates(reader);
    int kept = 0;
    for (int i = 0; i < reader->count; i++) {
        ResultRow *row = &reader->rows[i];
        Error fault;
        if (read_date(row, order, &fault)) {
            reader->rows[kept++] = *row;
        } else {
            reject(reader, row->place, &fault);
            result_row_free(row);
        }
    }
    reader->count = kept;
}

static bool conclude(ResultsReader *reader) {
    read_dates(reader);
    if (reader->carried_rows)
        tell(reader, reader->path, "results-carried-down",
             ARG_NUMBER("count", reader->carried_rows));
    if (reader->scored_matches)
        tell(reader, reader->path, "results-draws-assumed",
             ARG_NUMBER("count", reader->scored_matches));
    bool going = result_rows_deliver(reader->rows, reader->count, reader->path, reader->visitor);
    for (int i = 0; i < reader->count; i++)
        result_row_free(&reader->rows[i]);
    free(reader->rows);
    lookup_free(&reader->events);
    return going;
}

bool results_read_text(const char *path, const char *text, const SourceVisitor *visitor) {
    ResultsReader reader = {.visitor = visitor, .path = path};
    if (find_header(text, &reader.header))
        read_sheet(&reader, path, text);
    return conclude(&reader);
}

static int count_result_sheets(Workbook *workbook) {
    int count = 0;
    for (int i = 0; workbook && count < 2 && i < workbook_sheet_count(workbook); i++) {
        Worksheet sheet = {0};
        count +=
            workbook_read_sheet(workbook, i, &sheet, &(Error){0}) && results_is_start(sheet.text);
        free(sheet.text);
    }
    return count;
}

bool results_workbook_has_any(const char *bytes, size_t length) {
    Workbook *workbook = workbook_open(bytes, length, &(Error){0});
    bool has_any = count_result_sheets(workbook) > 0;
    workbook_free(workbook);
    return has_any;
}

/* Among several, a sheet's name is its round or its event, where no column gives that. */
static void take_sheet_name(ResultsReader *reader, const char *name) {
    Heading heading = cells_round(name) ? HEADING_ROUND : HEADING_EVENT;
    if (!has_column(&reader->header, heading))
        reader->above[heading] = mem_text(name);
}

static bool read_worksheet(ResultsReader *reader, Workbook *workbook, int index, int result_sheets,
                           Error *error) {
    const char *name = workbook_sheet_name(workbook, index);
    Worksheet sheet = {0};
    if (!workbook_read_sheet(workbook, index, &sheet, error))
        return false;
    char *source = workbook_sheet_count(workbook) > 1
                       ? mem_format("%s[%.*s]", reader->path, spelling_excerpt(name), name)
                       : mem_text(reader->path);
    if (find_header(sheet.text, &reader->header)) {
        if (result_sheets > 1)
            take_sheet_name(reader, name);
        if (sheet.hidden_rows)
            tell(reader, source, "hidden-rows-read", ARG_NUMBER("count", sheet.hidden_rows));
        if (sheet.open_formulas)
            tell(reader, source, "formulas-without-results",
                 ARG_NUMBER("count", sheet.open_formulas));
        read_sheet(reader, source, sheet.text);
    } else if (result_sheets && *sheet.text) {
        tell(reader, source, "results-sheet-passed-over");
    }
    free(source);
    free(sheet.text);
    return true;
}

bool results_read_workbook(const char *path, const char *bytes, size_t length,
                           const SourceVisitor *visitor) {
    ResultsReader reader = {.visitor = visitor, .path = path};
    Error fault;
    /* A workbook may be unpacked only so far, and counting must not use that up. */
    Workbook *workbook = workbook_open(bytes, length, &fault);
    int result_sheets = count_result_sheets(workbook);
    workbook_free(workbook);
    workbook = workbook_open(bytes, length, &fault);
    bool is_read = workbook != NULL;
    for (int i = 0; is_read && i < workbook_sheet_count(workbook); i++)
        is_read = read_worksheet(&reader, workbook, i, result_sheets, &fault);
    if (is_read && !result_sheets)
        is_read = error_set(&fault, ERROR_INPUT, "results-no-header");
    if (!is_read)
        reject(&reader, path, &fault);
    workbook_free(workbook);
    return conclude(&reader);
}
