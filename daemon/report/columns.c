#include "report/columns.h"

#include <math.h>

#include "arbiter/tournament/groups.h"
#include "report/finals.h"
#include "report/values.h"

static const Column fixed[COLUMN_KINDS] = {
    {"rank", "report-rank", false, CRITERIA, COLUMN_RANK},
    {"name", "report-name", true, CRITERIA, COLUMN_NAME},
    {"version", "report-version", false, CRITERIA, COLUMN_VERSION},
    {"status", "report-status", true, CRITERIA, COLUMN_STATUS},
    {"club", "report-club", true, CRITERIA, COLUMN_CLUB},
    {"country", "common.detail.country", true, CRITERIA, COLUMN_COUNTRY},
    {"category", "common.detail.category", true, CRITERIA, COLUMN_CATEGORY},
    {"rating", "report-rating", false, CRITERIA, COLUMN_RATING},
    {"points", NULL, false, CRITERION_POINTS, COLUMN_POINTS},
    {NULL, NULL, false, CRITERIA, COLUMN_TIEBREAK},
    {"game_points", NULL, false, CRITERION_GAME_POINTS, COLUMN_GAME_POINTS},
    {"wins", NULL, false, CRITERION_WINS, COLUMN_WINS},
    {"draws", "report-draws", false, CRITERIA, COLUMN_DRAWS},
    {"losses", "report-losses", false, CRITERIA, COLUMN_LOSSES},
    {"stake", NULL, false, CRITERION_STAKE, COLUMN_STAKE},
    {"elo", NULL, false, CRITERION_ELO, COLUMN_ELO},
    {"elo_margin", "report-margin", false, CRITERIA, COLUMN_ELO_MARGIN},
    {"forfeits", "report-forfeits", false, CRITERIA, COLUMN_FORFEITS},
    {"rating_before", "report-rating-before", false, CRITERIA, COLUMN_RATING_BEFORE},
    {"rating_after", "report-rating-after", false, CRITERIA, COLUMN_RATING_AFTER},
    {"group", "report-group", true, CRITERIA, COLUMN_GROUP},
    {"group_rank", "report-rank", false, CRITERIA, COLUMN_GROUP_RANK},
    {"finals", "report-finals", true, CRITERIA, COLUMN_FINALS},
};

static bool has_fixed_column(Criterion criterion) {
    for (int kind = 0; kind < COLUMN_KINDS; kind++)
        if (fixed[kind].criterion == criterion)
            return true;
    return false;
}

static void add_tiebreaks(Columns *columns, const Report *report) {
    for (int i = 0; i < report->ranking.count && i < CRITERIA; i++) {
        Criterion criterion = (Criterion)report->ranking.items[i];
        if (!has_fixed_column(criterion))
            columns->items[columns->count++] =
                (Column){criterion_names[criterion], NULL, false, criterion, COLUMN_TIEBREAK};
    }
}

static bool is_ever_filled(const Column *column, const Report *report) {
    Buffer text = {0};
    for (int i = 0; i < report->facts->entry_count && !text.length; i++)
        column_describe(column, report, &report->standings[i], &text);
    bool is_filled = text.length > 0;
    buffer_free(&text);
    return is_filled;
}

static bool is_detail(ColumnKind kind) {
    return kind == COLUMN_COUNTRY || kind == COLUMN_CATEGORY;
}

static bool applies(ColumnKind kind, const Report *report) {
    if (kind == COLUMN_GROUP || kind == COLUMN_GROUP_RANK)
        return report->facts->rules.groups > 0;
    if (kind == COLUMN_RATING_BEFORE || kind == COLUMN_RATING_AFTER)
        return report->rating_changes != NULL;
    if (kind == COLUMN_VERSION && format_traits(report->facts->rules.format)->is_ladder)
        return true;
    if (is_detail(kind) || kind == COLUMN_VERSION)
        return is_ever_filled(&fixed[kind], report);
    return kind != COLUMN_FINALS || (report->qualifying.places && !report->facts->rules.boards);
}

Columns standing_columns_all(const Report *report) {
    Columns columns = {0};
    for (ColumnKind kind = 0; kind < COLUMN_KINDS; kind++)
        if (kind == COLUMN_TIEBREAK)
            add_tiebreaks(&columns, report);
        else if (applies(kind, report))
            columns.items[columns.count++] = fixed[kind];
    return columns;
}

static bool says_something(const Column *column, const Report *report) {
    const FormatTraits *traits = format_traits(report->facts->rules.format);
    if (column->kind == COLUMN_STAKE)
        return (report->facts->rules.stake != 0 && !traits->is_imported && !traits->is_ladder) ||
               report_ranks_by(report, CRITERION_STAKE);
    if ((column->kind == COLUMN_ELO || column->kind == COLUMN_ELO_MARGIN) &&
        !report_shows_elo(report))
        return false;
    if (column->kind == COLUMN_GROUP || column->kind == COLUMN_GROUP_RANK)
        return false; /* each group has a table of its own */
    if (column->kind == COLUMN_FORFEITS)
        return report->forfeits > 0;
    if (column->kind == COLUMN_POINTS &&
        (traits->is_imported || traits->has_bracket || traits->is_ladder))
        return report_ranks_by(report, CRITERION_POINTS);
    if (column->kind == COLUMN_TIEBREAK && report->duel)
        return false;
    return is_ever_filled(column, report);
}

/* What the table is ranked by comes right after the player, where a phone shows it. */
static bool leads(const Column *column, const Report *report) {
    ColumnKind kind = column->kind;
    if (kind == COLUMN_RANK || kind == COLUMN_NAME || kind == COLUMN_VERSION ||
        kind == COLUMN_STATUS || kind == COLUMN_FINALS || is_detail(kind) || kind == COLUMN_CLUB ||
        kind == COLUMN_RATING)
        return true;
    Criterion criterion = kind == COLUMN_ELO_MARGIN ? CRITERION_ELO : column->criterion;
    return report->ranking.count && criterion == (Criterion)report->ranking.items[0];
}

Columns standing_columns_shown(const Report *report) {
    Columns all = standing_columns_all(report), shown = {0};
    for (int leading = 1; leading >= 0; leading--)
        for (int i = 0; i < all.count; i++)
            if (leads(&all.items[i], report) == leading && says_something(&all.items[i], report))
                shown.items[shown.count++] = all.items[i];
    return shown;
}

Columns standing_columns_brief(const Report *report) {
    Columns shown = standing_columns_shown(report), brief = {0};
    for (const Column *column = shown.items; column < shown.items + shown.count; column++)
        if (column->is_text
                ? column->kind != COLUMN_CATEGORY
                : column->kind == COLUMN_RANK || report_ranks_by(report, column->criterion))
            brief.items[brief.count++] = *column;
    return brief;
}

Phrase column_heading(const Column *column, const Report *report) {
    return column->heading ? phrase_say(report->language, column->heading)
                           : phrase_criterion(report->language, column->criterion);
}

static RatingChange change_of(const Report *report, const Standing *row) {
    return report->rating_changes ? report->rating_changes[row->entry]
                                  : (RatingChange){.before = NAN, .after = NAN};
}

Cell column_cell(const Column *column, const Report *report, const Standing *row) {
    const Entry *entry = &report->facts->entries[row->entry];
    RatingChange change = change_of(report, row);
    const Cell cells[COLUMN_KINDS] = {
        [COLUMN_RANK] = {NULL, report->group ? row->group_rank : row->rank},
        [COLUMN_GROUP] = {row->group ? group_name(row->group) : NULL, NAN},
        [COLUMN_GROUP_RANK] = {NULL, row->group ? (double)row->group_rank : NAN},
        [COLUMN_FINALS] = {column->kind == COLUMN_FINALS ? report_qualification(report, row->entry)
                                                         : NULL,
                           NAN},
        [COLUMN_NAME] = {entry->name, NAN},
        [COLUMN_VERSION] = {NULL, entry->version ? (double)entry->version : NAN},
        [COLUMN_STATUS] = {entry_status_names[entry->status], NAN},
        [COLUMN_CLUB] = {entry->club, NAN},
        [COLUMN_COUNTRY] = {entry->details[DETAIL_COUNTRY], NAN},
        [COLUMN_CATEGORY] = {entry->details[DETAIL_CATEGORY], NAN},
        [COLUMN_RATING] = {NULL, entry->rating ? (double)entry->rating : NAN},
        [COLUMN_POINTS] = {NULL, row->points},
        [COLUMN_GAME_POINTS] = {NULL, row->game_points},
        [COLUMN_WINS] = {NULL, row->wins},
        [COLUMN_DRAWS] = {NULL, row->draws},
        [COLUMN_LOSSES] = {NULL, row->losses},
        [COLUMN_STAKE] = {NULL, (double)row->stake},
        [COLUMN_ELO] = {NULL, row->rated ? round(row->elo) : NAN},
        [COLUMN_ELO_MARGIN] = {NULL, row->rated ? round(row->elo_margin) : NAN},
        [COLUMN_RATING_BEFORE] = {NULL, round(change.before)},
        [COLUMN_RATING_AFTER] = {NULL, round(change.after)},
        [COLUMN_FORFEITS] = {NULL, row->forfeits},
    };
    return column->kind == COLUMN_TIEBREAK ? (Cell){NULL, row->tiebreaks[column->criterion]}
                                           : cells[column->kind];
}

static const char *sign_of(const Column *column, RatingChange change, double number) {
    if ((column->kind == COLUMN_RATING_BEFORE && change.is_before_estimate) ||
        (column->kind == COLUMN_RATING_AFTER && change.is_after_estimate))
        return "≈";
    return column->kind == COLUMN_STAKE && number > 0 ? "+" : "";
}

void column_describe(const Column *column, const Report *report, const Standing *row, Buffer *out) {
    Cell cell = column_cell(column, report, row);
    EntryStatus status = report->facts->entries[row->entry].status;
    if (column->kind == COLUMN_STATUS)
        buffer_add(out, status == ENTRY_ACTIVE ? "" : phrase_status(report->language, status).text);
    else if (column->kind == COLUMN_FINALS && cell.text)
        buffer_add(
            out,
            phrase_say(report->language, phrase_format("report-place-%s", cell.text).text).text);
    else if (cell.text)
        buffer_add(out, cell.text);
    else if (column->criterion == CRITERION_STAGE)
        buffer_add(out, phrase_stage(report, cell.number).text);
    else if (isfinite(cell.number))
        buffer_format(out, "%s" NUMBER, sign_of(column, change_of(report, row), cell.number),
                      cell.number);
}

Grid table_of_rows(const Report *report, const Columns *columns, const Standing *rows, int count) {
    Grid grid = grid_new();
    for (const Column *column = columns->items; column < columns->items + columns->count; column++)
        grid_add_column(&grid, column_heading(column, report).text,
                        column->is_text ? ALIGN_LEFT : ALIGN_RIGHT);
    Buffer cell = {0};
    for (int row = 0; row < count; row++)
        for (int i = 0; i < columns->count && report_shows_row(report, &rows[row]); i++) {
            buffer_clear(&cell);
            column_describe(&columns->items[i], report, &rows[row], &cell);
            grid_add(&grid, "%s", buffer_text(&cell));
            if (columns->items[i].kind == COLUMN_NAME)
                grid_link_entry(&grid, rows[row].entry);
        }
    buffer_free(&cell);
    return grid;
}

json_t *report_ranking_value(const Report *report) {
    json_t *list = json_array();
    for (int i = 0; i < report->ranking.count; i++)
        json_array_append_new(list, json_string(criterion_names[report->ranking.items[i]]));
    return list;
}

json_t *report_tiebreaks_value(const Report *report, const Standing *standing) {
    json_t *value = json_object();
    for (int i = 0; i < report->ranking.count; i++) {
        int criterion = report->ranking.items[i];
        bool is_missing = criterion == CRITERION_ELO && !standing->rated;
        json_object_set_new(value, criterion_names[criterion],
                            is_missing ? json_null()
                                       : value_number(standing->tiebreaks[criterion]));
    }
    return value;
}

json_t *report_standing_value(const Report *report, const Columns *columns,
                              const Standing *standing) {
    json_t *row = json_object();
    for (const Column *column = columns->items; column < columns->items + columns->count;
         column++) {
        Cell cell = column_cell(column, report, standing);
        if (column->kind != COLUMN_TIEBREAK)
            json_object_set_new(row, column->key,
                                cell.text ? value_text(cell.text) : value_number(cell.number));
    }
    json_object_set_new(row, "tiebreaks", report_tiebreaks_value(report, standing));
    return row;
}
