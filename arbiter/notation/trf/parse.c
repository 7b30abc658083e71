/* From a sheet to a tournament. The cells say what happened; a note only adds detail, and is passed
 * over if its cells have been edited since. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "arbiter/notation/trf/sheet.h"
#include "arbiter/notation/trf/trf.h"
#include "arbiter/support/memory.h"

enum { MAX_GAMES = 500000000 };

static const TrfCell EMPTY = {0, ' ', ' '};

typedef struct {
    TrfSheet sheet; /* a cell is emptied once it has become a match */
    Tournament *tournament;
    int *entries; /* by number */
    bool is_ours;
    int games;
} Reading;

static TrfCell cell_at(const Reading *reading, TrfPlace place) {
    const TrfPlayer *player = &reading->sheet.players[place.number];
    return place.column <= player->cell_count ? player->cells[place.column - 1] : EMPTY;
}

static bool is_empty(TrfCell cell) {
    return !cell.opponent && cell.result == ' ';
}

static bool read_rules_note(Reading *reading, const char *words) {
    free(reading->sheet.name);
    reading->is_ours = true;
    return trf_note_read_rules(words, &reading->tournament->rules, &reading->sheet.name);
}

/* Players are told apart by name, so a namesake gets his number too. */
static Entry *enter(Reading *reading, int number, const char *given) {
    char *name = given ? mem_text(given) : mem_format("Player %d", number);
    while (tournament_find_entry(reading->tournament, name) != NO_ENTRY) {
        char *longer = mem_format("%s (%d)", name, number);
        free(name);
        name = longer;
    }
    reading->entries[number] = reading->tournament->entry_count;
    Entry *entry = tournament_add_entry(reading->tournament, name);
    entry->rating = reading->sheet.players[number].rating;
    free(name);
    return entry;
}

static bool is_cut_from(const char *cut, const char *whole) {
    Buffer field = {0};
    trf_add_text(&field, whole ? whole : "", INT_MAX);
    bool is_cut = !cut || strstr(buffer_text(&field), cut);
    buffer_free(&field);
    return is_cut;
}

static bool read_player_note(Reading *reading, const char *words) {
    int number;
    Entry noted = {0};
    bool is_sound = trf_note_read_player(words, &number, &noted);
    const TrfPlayer *player = &reading->sheet.players[number];
    if (is_sound && player->line && reading->entries[number] == NO_ENTRY) {
        bool is_renamed = !is_cut_from(player->name, noted.name);
        Entry *entry = enter(reading, number, is_renamed ? player->name : noted.name);
        char *name = entry->name;
        *entry = noted;
        entry->name = name;
        entry->club = mem_text(noted.club);
        entry->rating = player->rating == TRF_MAX_NUMBER ? noted.rating : player->rating;
    }
    entry_free(&noted);
    return is_sound;
}

static bool check_cell(const Reading *reading, TrfPlace place, Error *error) {
    TrfCell cell = cell_at(reading, place);
    TrfCell other = cell_at(reading, (TrfPlace){place.column, cell.opponent});
    int line = reading->sheet.players[cell.opponent].line;
    if (cell.opponent == place.number)
        return error_input(error, "he is his own opponent");
    if (!line)
        return error_input(error, "there is no player %d", cell.opponent);
    if (other.opponent != place.number)
        return error_input(error, "he meets player %d, but line %d does not say so", cell.opponent,
                           line);
    if (cell.colour == other.colour && strchr("wb", cell.colour))
        return error_input(error, "his opponent on line %d has the colour %c too", line,
                           cell.colour);
    return trf_set_results(&(Match){0}, (char[]){cell.result, other.result},
                           &reading->sheet.points) ||
           error_input(error, "his result '%c' does not go with his opponent's '%c' on line %d",
                       cell.result, other.result, line);
}

static bool check_cells(const Reading *reading, Error *error) {
    for (int number = 1; number <= TRF_MAX_NUMBER; number++) {
        const TrfPlayer *player = &reading->sheet.players[number];
        for (int i = 0; i < player->cell_count; i++)
            if (player->cells[i].opponent && !check_cell(reading, (TrfPlace){i + 1, number}, error))
                return error_prefix(error, "line %d: player %d, round %d: ", player->line, number,
                                    i + 1);
    }
    return true;
}

static Match *take_match(Reading *reading, TrfPlace place) {
    TrfCell cell = cell_at(reading, place);
    TrfCell other = cell_at(reading, (TrfPlace){place.column, cell.opponent});
    int own = cell.colour == 'b' || other.colour == 'w' ? cell.opponent != 0 : 0;
    int numbers[SIDES];
    char results[SIDES];
    numbers[own] = place.number, numbers[1 - own] = cell.opponent;
    results[own] = cell.result, results[1 - own] = other.result;
    Match *match = tournament_add_match(reading->tournament, place.column,
                                        reading->entries[numbers[0]], reading->entries[numbers[1]]);
    match->rules = (MatchRules){.best_of = 1, .games = 1};
    trf_set_results(match, results, &reading->tournament->rules.points);
    for (int side = 0; side < SIDES && numbers[side]; side++)
        reading->sheet.players[numbers[side]].cells[place.column - 1] = EMPTY;
    return match;
}

static bool read_match_note(Reading *reading, const char *words) {
    TrfPlace place;
    Match noted = {0};
    if (!trf_note_read_match(words, &place, &noted) ||
        score_games(&noted.score) > MAX_GAMES - reading->games)
        return false;
    reading->games += score_games(&noted.score);
    TrfCell cell = cell_at(reading, place);
    TrfCell other = cell_at(reading, (TrfPlace){place.column, cell.opponent});
    if (is_empty(cell))
        return true;
    Match *match = take_match(reading, place);
    noted.number = match->number;
    memcpy(noted.entries, match->entries, sizeof noted.entries);
    if (noted.entries[0] == reading->entries[place.number] &&
        trf_result_of(reading->tournament, &noted, 0) == cell.result &&
        (!cell.opponent || trf_result_of(reading->tournament, &noted, 1) == other.result))
        *match = noted;
    return true;
}

static bool read_notes(Reading *reading, const char *kind, bool (*read)(Reading *, const char *),
                       Error *error) {
    for (int i = 0; i < reading->sheet.note_count; i++) {
        const TrfNote *note = &reading->sheet.notes[i];
        if (strncasecmp(note->text, kind, strlen(kind)) == 0 &&
            !read(reading, note->text + strlen(kind)))
            return error_input(error, "line %d: this %snote is damaged; mend it or delete it",
                               note->line, kind);
    }
    return true;
}

/* Cells after that round are absences announced ahead. */
static int last_paired_round(const Reading *reading) {
    int last = tournament_last_round(reading->tournament);
    for (int number = 1; number <= TRF_MAX_NUMBER; number++) {
        const TrfPlayer *player = &reading->sheet.players[number];
        for (int i = last; i < player->cell_count; i++)
            if (player->cells[i].opponent || player->cells[i].result == 'U')
                last = i + 1;
    }
    return last;
}

/* In a file of ours, a Z without a note only fills a round in which the player had no match. */
static void take_other_cells(Reading *reading, const Numbers *numbers) {
    Tournament *tournament = reading->tournament;
    int last = last_paired_round(reading);
    for (int column = 1; column <= reading->sheet.rounds; column++) {
        for (int i = 0; i < numbers->count; i++) {
            TrfPlace place = {column, numbers->items[i]};
            TrfCell cell = cell_at(reading, place);
            if (is_empty(cell) || (reading->is_ours && cell.result == 'Z'))
                continue;
            if (column <= last)
                take_match(reading, place);
            else
                numbers_add(&tournament->entries[reading->entries[place.number]].bye_rounds,
                            column);
        }
    }
}

static bool build(Reading *reading, Error *error) {
    Tournament *tournament = reading->tournament;
    tournament->rules = (TournamentRules){.format = FORMAT_SWISS,
                                          .match = {.best_of = 1, .games = 1},
                                          .cycles = 1,
                                          .points = reading->sheet.points,
                                          .requested_bye_points = reading->sheet.points.draw};
    if (!check_cells(reading, error) || !read_notes(reading, "rules ", read_rules_note, error) ||
        !read_notes(reading, "player ", read_player_note, error))
        return false;
    Numbers numbers = {0};
    for (int number = 1; number <= TRF_MAX_NUMBER; number++) {
        if (reading->sheet.players[number].line)
            numbers_add(&numbers, number);
        if (reading->sheet.players[number].line && reading->entries[number] == NO_ENTRY)
            enter(reading, number, reading->sheet.players[number].name);
    }
    bool is_sound = read_notes(reading, "match ", read_match_note, error);
    take_other_cells(reading, &numbers);
    numbers_free(&numbers);
    if (tournament->rules.format == FORMAT_SWISS)
        tournament->rules.rounds = tournament_last_round(tournament);
    return is_sound;
}

bool trf_parse(const char *text, Tournament *out, char **name, Error *error) {
    *out = (Tournament){0};
    Reading reading = {.tournament = out, .entries = mem_new(TRF_MAX_NUMBER + 1, sizeof(int))};
    for (int number = 0; number <= TRF_MAX_NUMBER; number++)
        reading.entries[number] = NO_ENTRY;
    bool parsed = trf_sheet_read(text, &reading.sheet, error) && build(&reading, error);
    *name = parsed ? mem_text(reading.sheet.name) : NULL;
    if (!parsed)
        tournament_free(out);
    trf_sheet_free(&reading.sheet);
    free(reading.entries);
    return parsed;
}
