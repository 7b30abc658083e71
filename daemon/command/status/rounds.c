#include "command/status/rounds.h"

#include <inttypes.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "arbiter/tournament/groups.h"
#include "arbiter/tournament/round.h"
#include "base/now.h"
#include "report/teams.h"
#include "report/values.h"
#include "store/field.h"
#include "store/games/scorelines.h"

enum { GAMES_SHOWN = 20 };

typedef struct {
    int64_t id;
    int match, game, opener;
    bool has_started, is_ready[SEATS];
    Micros ready_by;
} TableState;

struct TableStates {
    int count;
    TableState *items;
};

/* It prints JSON itself, since building values would take five times as long. */
typedef struct {
    const RoundRange *range;
    char **names; /* of the entries, as JSON */
    FILE *out;
} RoundWriter;

TableStates *table_states_of(const Runner *runner) {
    TableStates *tables = mem_new(1, sizeof *tables);
    tables->items = mem_new((size_t)runner_table_count(runner) + 1, sizeof *tables->items);
    for (int table = 0; table < runner_table_count(runner); table++) {
        const LiveGame *game = runner_game_at(runner, table);
        if (game)
            tables->items[tables->count++] = (TableState){
                game->record.id,   game->record.match,
                game->record.game, game->record.entries[SEAT_OPENER],
                game->has_started, {game->is_ready[SEAT_OPENER], game->is_ready[SEAT_SECOND]},
                game->ready_by};
    }
    return tables;
}

void table_states_free(TableStates *tables) {
    if (tables)
        free(tables->items);
    free(tables);
}

static int by_match(const void *left, const void *right) {
    return ((const TableState *)left)->match - ((const TableState *)right)->match;
}

/* The snapshot is a moment younger than the tables' state, so that game may be over by now. */
static const TableState *table_of(const TableStates *tables, const Match *match,
                                  const Scorelines *games) {
    if (match_is_over(match))
        return NULL;
    const TableState *table = bsearch(&(TableState){.match = match->number}, tables->items,
                                      (size_t)tables->count, sizeof *table, by_match);
    for (int i = 0; table && i < games->count; i++)
        if (games->items[i].game == table->game)
            return NULL;
    return table;
}

static const char *truth(bool is_true) {
    return is_true ? "true" : "false";
}

static const char *name_at(const RoundWriter *writer, const Match *match, int side) {
    int entry = side == NO_SIDE ? NO_ENTRY : match->entries[side];
    return entry >= 0 && entry < writer->range->facts->entry_count ? writer->names[entry] : "null";
}

static void write_number_if(bool is_known, int64_t number, FILE *out) {
    if (is_known)
        fprintf(out, "%" PRId64, number);
    else
        fputs("null", out);
}

static void write_table(const Match *match, const TableState *table, FILE *out) {
    Seat first = table->opener == match->entries[0] ? SEAT_OPENER : SEAT_SECOND;
    Micros left = table->ready_by - now_monotonic();
    fputs("{\"id\": ", out);
    write_number_if(table->id, table->id, out);
    fprintf(out,
            ", \"game\": %d, \"started\": %s, \"ready\": [%s, %s], \"ready_ms\": ", table->game,
            truth(table->has_started), truth(table->is_ready[first]),
            truth(table->is_ready[seat_opposite(first)]));
    write_number_if(table->ready_by, left > 0 ? left / MICROS_PER_MILLI : 0, out);
    fputc('}', out);
}

static void write_game(const RoundWriter *writer, const Match *match, const Scoreline *line) {
    fprintf(writer->out,
            "{\"id\": %" PRId64 ", \"game\": %d, \"black\": %s, \"result\": \"%s\","
            " \"winner\": %s, \"reason\": \"%s\"}",
            line->id, line->game, name_at(writer, match, line->black_side),
            result_names[line->result], name_at(writer, match, scoreline_winner(line)),
            reason_names[line->reason]);
}

static void write_sides(const RoundWriter *writer, const Match *match) {
    if (match_is_bye(match))
        fprintf(writer->out, "\"players\": [%s], \"bye\": \"%s\", \"score\": [0], \"wins\": [0]",
                name_at(writer, match, 0), bye_kind_names[match->bye]);
    else
        fprintf(
            writer->out,
            "\"players\": [%s, %s], \"bye\": null, \"score\": [%.15g, %.15g], \"wins\": [%d, %d]",
            name_at(writer, match, 0), name_at(writer, match, 1), match_points(match, 0),
            match_points(match, 1), match->score.wins[0], match->score.wins[1]);
}

static void write_match(const RoundWriter *writer, const Match *match, int board,
                        const Scorelines *games) {
    FILE *out = writer->out;
    const TableState *table = table_of(writer->range->tables, match, games);
    bool has_started = round_match_has_result(match) || (table && table->has_started);
    fprintf(out, "{\"match\": %d, \"board\": ", match->number);
    write_number_if(board, board, out);
    if (match->group)
        fprintf(out, ", \"group\": \"%s\"", group_name(match->group));
    fputs(", ", out);
    write_sides(writer, match);
    fprintf(out,
            ", \"best_of\": %d, \"fixed_games\": %d, \"draws\": %d, \"over\": %s, \"winner\": %s,"
            " \"ending\": \"%s\", \"on_paper\": %s, \"started\": %s, \"games\": [",
            match->rules.best_of, match->rules.games, match->score.draws,
            truth(match_is_over(match)), name_at(writer, match, match_winner(match)),
            match_ending_names[match->ending], truth(match->is_on_paper), truth(has_started));
    for (int i = 0; i < games->count; i++) {
        fputs(i ? ", " : "", out);
        write_game(writer, match, &games->items[i]);
    }
    fputs(table ? "], \"live\": " : "], \"live\": null", out);
    if (table)
        write_table(match, table, out);
    fputc('}', out);
}

static bool write_stored_match(const RoundWriter *writer, const Match *match, int board,
                               Error *error) {
    const RoundRange *range = writer->range;
    Scorelines games = {0};
    bool has_no_game = !score_games(&match->score) && match->ending == ENDING_NONE;
    bool is_read = has_no_game || store_list_latest(range->store, range->id, match->number,
                                                    GAMES_SHOWN, &games, error);
    write_match(writer, match, board, &games);
    free(games.items);
    return is_read;
}

static void write_ties(const RoundWriter *writer, const Matches *matches) {
    const Tournament *facts = writer->range->facts;
    json_t *ties = json_array();
    for (int first = 0; first + facts->rules.boards <= matches->count; first += facts->rules.boards)
        json_array_append_new(ties, report_tie_value(facts, &matches->items[first]));
    Buffer text = {0};
    value_write(ties, &text);
    fprintf(writer->out, ", \"ties\": %s", buffer_text(&text));
    buffer_free(&text);
}

static bool write_round(const RoundWriter *writer, int round, Error *error) {
    const RoundRange *range = writer->range;
    Matches matches = {0};
    bool is_read = store_load_round(range->store, range->id, round, &matches, error);
    bool is_over = true;
    for (int i = 0; i < matches.count; i++)
        is_over &= match_is_over(&matches.items[i]);
    fprintf(writer->out, "{\"round\": %d, \"started\": %s, \"over\": %s", round,
            truth(!round_waits(range->facts, round)), truth(is_over));
    if (range->facts->rules.boards)
        write_ties(writer, &matches);
    fputs(", \"matches\": [", writer->out);
    Numbers boards = round_boards(matches.items, matches.count);
    for (int i = 0; is_read && i < matches.count; i++) {
        fputs(i ? ", " : "", writer->out);
        is_read = write_stored_match(writer, &matches.items[i], boards.items[i], error);
    }
    fputs("]}", writer->out);
    numbers_free(&boards);
    free(matches.items);
    return is_read;
}

static char **encode_names(const Tournament *facts) {
    char **names = mem_new((size_t)facts->entry_count + 1, sizeof *names);
    for (int i = 0; i < facts->entry_count; i++) {
        Buffer name = {0};
        value_write(value_text(facts->entries[i].name), &name);
        names[i] = buffer_take(&name);
    }
    return names;
}

bool status_rounds_write(const RoundRange *range, FILE *out, Error *error) {
    RoundWriter writer = {range, encode_names(range->facts), out};
    qsort(range->tables->items, (size_t)range->tables->count, sizeof(TableState), by_match);
    bool is_read = true;
    for (int round = range->first; is_read && round <= range->last && !ferror(out); round++) {
        fputs(round > range->first ? ", " : "", out);
        is_read = write_round(&writer, round, error);
    }
    texts_free(writer.names);
    return is_read;
}
