/* From a sheet to a tournament. The cells say what happened; a note only adds detail, and is passed
 * over if its cells have been edited since. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "arbiter/notation/trf/sheet.h"
#include "arbiter/notation/trf/trf.h"
#include "arbiter/support/memory.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/teams/arrange.h"
#include "arbiter/tournament/teams/tie.h"

enum { MAX_GAMES = 500000000 };

static const TrfCell EMPTY = {0, ' ', ' '};

typedef struct {
    TrfSheet sheet; /* a cell is emptied once it has become a match */
    Tournament *tournament;
    int *entries; /* by number */
    bool is_ours, is_unrated;
    int games;
} TrfReader;

static TrfCell cell_at(const TrfReader *reader, TrfPlace place) {
    const TrfPlayer *player = &reader->sheet.players[place.number];
    return place.column <= player->cell_count ? player->cells[place.column - 1] : EMPTY;
}

static bool is_empty(TrfCell cell) {
    return !cell.opponent && cell.result == ' ';
}

static bool read_rules_note(TrfReader *reader, const char *words) {
    free(reader->sheet.name);
    reader->is_ours = true;
    return trf_note_read_rules(words, &reader->tournament->rules, &reader->sheet.name);
}

static bool read_unrated_note(TrfReader *reader, const char *words) {
    (void)words;
    reader->is_unrated = true;
    return true;
}

static bool read_edition_note(TrfReader *reader, const char *words) {
    return trf_note_read_edition(words, &reader->tournament->rules.tiebreak_edition);
}

/* Players are told apart by name, so a namesake gets his number too. */
static Entry *enter(TrfReader *reader, int number, const char *given) {
    char *name = given ? mem_text(given) : mem_format("Player %d", number);
    while (tournament_find_entry(reader->tournament, name) != NO_ENTRY) {
        char *longer = mem_format("%s (%d)", name, number);
        free(name);
        name = longer;
    }
    reader->entries[number] = reader->tournament->entry_count;
    Entry *entry = tournament_add_entry(reader->tournament, name);
    entry->rating = reader->sheet.players[number].rating;
    details_copy(entry->details, reader->sheet.players[number].details);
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

/* What stands in a player's columns wins, since it may have been edited. */
static bool read_details_note(TrfReader *reader, const char *words) {
    int number;
    char *noted[DETAIL_KINDS] = {0};
    bool is_sound = trf_note_read_details(words, &number, noted);
    char **details = reader->sheet.players[number].details;
    for (int kind = 0; is_sound && kind < DETAIL_KINDS; kind++)
        if (!details[kind])
            details[kind] = mem_text(noted[kind]);
    details_free(noted);
    return is_sound;
}

static bool read_player_note(TrfReader *reader, const char *words) {
    int number;
    Entry noted = {0};
    bool is_sound = trf_note_read_player(words, &number, &noted);
    const TrfPlayer *player = &reader->sheet.players[number];
    if (is_sound && player->line && reader->entries[number] == NO_ENTRY) {
        bool is_renamed = !is_cut_from(player->name, noted.name);
        Entry *entry = enter(reader, number, is_renamed ? player->name : noted.name);
        Entry listed = *entry;
        *entry = noted;
        entry->name = listed.name;
        memcpy(entry->details, listed.details, sizeof listed.details);
        entry->club = mem_text(noted.club);
        entry->rating = player->rating == TRF_MAX_NUMBER ? noted.rating : player->rating;
    }
    entry_free(&noted);
    return is_sound;
}

static bool check_cell(const TrfReader *reader, TrfPlace place, Error *error) {
    TrfCell cell = cell_at(reader, place);
    TrfCell other = cell_at(reader, (TrfPlace){place.column, cell.opponent});
    int line = reader->sheet.players[cell.opponent].line;
    if (cell.opponent == place.number)
        return error_set(error, ERROR_INPUT, "trf-own-opponent");
    if (!line)
        return error_set(error, ERROR_INPUT, "trf-no-such-player",
                         ARG_NUMBER("number", cell.opponent));
    if (other.opponent != place.number)
        return error_set(error, ERROR_INPUT, "trf-one-sided", ARG_NUMBER("number", cell.opponent),
                         ARG_NUMBER("other_line", line));
    if (cell.colour == other.colour && strchr("wb", cell.colour))
        return error_set(error, ERROR_INPUT, "trf-same-colour", ARG_NUMBER("other_line", line),
                         ARG_BYTES("colour", &cell.colour, 1));
    return trf_set_results(&(Match){0}, (char[]){cell.result, other.result},
                           &reader->tournament->rules.points) ||
           error_set(error, ERROR_INPUT, "trf-results-differ", ARG_BYTES("result", &cell.result, 1),
                     ARG_BYTES("other", &other.result, 1), ARG_NUMBER("other_line", line));
}

static bool check_cells(const TrfReader *reader, Error *error) {
    for (int number = 1; number <= TRF_MAX_NUMBER; number++) {
        const TrfPlayer *player = &reader->sheet.players[number];
        for (int i = 0; i < player->cell_count; i++) {
            if (!player->cells[i].opponent || check_cell(reader, (TrfPlace){i + 1, number}, error))
                continue;
            error_wrap(error, "trf-in-cell", ARG_NUMBER("number", number),
                       ARG_NUMBER("round", i + 1));
            return trf_sheet_blame(&reader->sheet, player->line, error);
        }
    }
    return true;
}

static Match *take_match(TrfReader *reader, TrfPlace place) {
    TrfCell cell = cell_at(reader, place);
    TrfCell other = cell_at(reader, (TrfPlace){place.column, cell.opponent});
    int own = cell.colour == 'b' || other.colour == 'w' ? cell.opponent != 0 : 0;
    int numbers[SIDES];
    char results[SIDES];
    numbers[own] = place.number, numbers[1 - own] = cell.opponent;
    results[own] = cell.result, results[1 - own] = other.result;
    Match *match = tournament_add_match(reader->tournament, place.column,
                                        reader->entries[numbers[0]], reader->entries[numbers[1]]);
    match->rules = (MatchRules){.best_of = 1, .games = 1};
    trf_set_results(match, results, &reader->tournament->rules.points);
    if (!cell.opponent && !reader->is_ours) {
        match->bye_points = trf_points_of_cell(&reader->sheet.points, cell);
        if (reader->tournament->rules.format == FORMAT_ROUND_ROBIN && match->bye_points <= 0)
            match->bye = BYE_REST;
    }
    for (int side = 0; side < SIDES && numbers[side]; side++)
        reader->sheet.players[numbers[side]].cells[place.column - 1] = EMPTY;
    return match;
}

static bool read_match_note(TrfReader *reader, const char *words) {
    TrfPlace place;
    Match noted = {0};
    if (!trf_note_read_match(words, &place, &noted) ||
        score_games(&noted.score) > MAX_GAMES - reader->games)
        return false;
    reader->games += score_games(&noted.score);
    TrfCell cell = cell_at(reader, place);
    TrfCell other = cell_at(reader, (TrfPlace){place.column, cell.opponent});
    if (is_empty(cell))
        return true;
    Match *match = take_match(reader, place);
    noted.number = match->number;
    memcpy(noted.entries, match->entries, sizeof noted.entries);
    if (noted.entries[0] == reader->entries[place.number] &&
        trf_result_of(reader->tournament, &noted, 0) == cell.result &&
        (!cell.opponent || trf_result_of(reader->tournament, &noted, 1) == other.result))
        *match = noted;
    return true;
}

static bool read_notes(TrfReader *reader, const char *kind, bool (*read)(TrfReader *, const char *),
                       Error *error) {
    for (int i = 0; i < reader->sheet.note_count; i++) {
        const TrfNote *note = &reader->sheet.notes[i];
        if (strncasecmp(note->text, kind, strlen(kind)) != 0 ||
            read(reader, note->text + strlen(kind)))
            continue;
        error_set(error, ERROR_INPUT, "trf-note-damaged",
                  ARG_BYTES("kind", kind, strcspn(kind, " ")));
        return trf_sheet_blame(&reader->sheet, note->line, error);
    }
    return true;
}

/* Cells after that round are absences announced ahead. */
static int last_paired_round(const TrfReader *reader) {
    int last = tournament_last_round(reader->tournament);
    for (int number = 1; number <= TRF_MAX_NUMBER; number++) {
        const TrfPlayer *player = &reader->sheet.players[number];
        for (int i = last; i < player->cell_count; i++)
            if (player->cells[i].opponent || player->cells[i].result == 'U')
                last = i + 1;
    }
    return last;
}

/* In a file of ours, a Z without a note only fills a round in which the player had no match. */
static void take_other_cells(TrfReader *reader, const Numbers *numbers) {
    Tournament *tournament = reader->tournament;
    int last = last_paired_round(reader);
    for (int column = 1; column <= reader->sheet.rounds; column++) {
        for (int i = 0; i < numbers->count; i++) {
            TrfPlace place = {column, numbers->items[i]};
            TrfCell cell = cell_at(reader, place);
            if (is_empty(cell) || (reader->is_ours && cell.result == 'Z'))
                continue;
            if (column <= last)
                take_match(reader, place);
            else
                numbers_add(&tournament->entries[reader->entries[place.number]].bye_rounds, column);
        }
    }
}

/* The 2026 edition came in on 1 March. The month is a word, or else the middle number of a date,
 * whichever end its year is at, unless only the first number can be one. */
static TiebreakEdition edition_on(const char *date) {
    long parts[3] = {0};
    char *at = (char *)date;
    for (int i = 0; i < 3 && *(at += strcspn(at, "0123456789")); i++)
        parts[i] = strtol(at, &at, 10);
    if (parts[0] > 9999)
        return parts[0] < 20260301 ? EDITION_2024 : EDITION_2026;
    long year = parts[0] > 31 ? parts[0] : parts[1] > 31 ? parts[1] : parts[2];
    year += year && year < 100 ? 2000 : 0;
    bool is_early = parts[2] ? (parts[1] <= 12 ? parts[1] : parts[0]) < 3
                             : strcasestr(date, "jan") || strcasestr(date, "feb");
    return year && (year < 2026 || (year == 2026 && is_early)) ? EDITION_2024 : EDITION_2026;
}

static bool type_has(const TrfSheet *sheet, const char *word) {
    return (sheet->type && strcasestr(sheet->type, word)) ||
           (sheet->type_code && strcasestr(sheet->type_code, word));
}

static bool is_called_swiss(const TrfSheet *sheet) {
    return type_has(sheet, "swiss") || type_has(sheet, "dutch");
}

/* It decides how byes and walkovers count in the tie-breaks. */
static Format format_of(const TrfSheet *sheet) {
    bool is_round_robin = type_has(sheet, "robin") || type_has(sheet, "berger");
    return is_round_robin && !is_called_swiss(sheet) ? FORMAT_ROUND_ROBIN : FORMAT_SWISS;
}

static bool all_have_met(const TrfSheet *sheet) {
    int *last_met_by = mem_new(TRF_MAX_NUMBER + 1, sizeof *last_met_by);
    int meetings = 0;
    for (int number = 1; number <= TRF_MAX_NUMBER; number++) {
        const TrfPlayer *player = &sheet->players[number];
        for (int i = 0; i < player->cell_count; i++) {
            int opponent = player->cells[i].opponent;
            meetings += opponent && last_met_by[opponent] != number;
            last_met_by[opponent] = number;
        }
    }
    free(last_met_by);
    return meetings == sheet->player_count * (sheet->player_count - 1);
}

/* A small Swiss may pair everybody with everybody too, so the cells alone do not decide. */
static void remark_on_format(const TrfReader *reader, Sentence *remark) {
    const TrfSheet *sheet = &reader->sheet;
    bool is_stated = reader->is_ours || is_called_swiss(sheet) || format_of(sheet) != FORMAT_SWISS;
    if (!is_stated && sheet->player_count > SIDES && all_have_met(sheet))
        sentence_set(remark, "trf-format-guessed", ARG_TEXT("path", sheet->path));
}

static bool read_boards_note(TrfReader *reader, const char *words) {
    char *end;
    long boards = strtol(words, &end, 10);
    bool is_sound = !*end && boards >= 1 && boards <= MAX_BOARDS;
    reader->tournament->rules.boards = is_sound ? (int)boards : 0;
    return is_sound;
}

static bool read_groups_note(TrfReader *reader, const char *words) {
    return trf_note_read_groups(words, &reader->tournament->rules.groups);
}

static bool read_standing_note(TrfReader *reader, const char *words) {
    int number;
    Entry noted = {0};
    if (!trf_note_read_standing(words, &number, &noted) ||
        noted.group > reader->tournament->rules.groups)
        return false;
    if (reader->sheet.players[number].line) {
        Entry *entry = &reader->tournament->entries[reader->entries[number]];
        entry->group = noted.group;
        entry->play_off_group_rank = noted.play_off_group_rank;
        entry->play_off_rank = noted.play_off_rank;
    }
    return true;
}

static void put_matches_in_groups(Tournament *tournament) {
    for (int i = 0; i < tournament->match_count; i++)
        tournament->matches[i].group = tournament->entries[tournament->matches[i].entries[0]].group;
}

/* Before the others are entered, so that a team's players are in its order. A file may have both
 * kinds of line, and then the first holds. */
static void enter_teams(TrfReader *reader, Sentence *remark) {
    const TrfSheet *sheet = &reader->sheet;
    for (int index = 0; index < sheet->team_count; index++) {
        const TrfTeam *team = &sheet->teams[index];
        bool is_sound = team->name && team->players.count;
        for (int i = 0; is_sound && i < team->players.count; i++) {
            int number = team->players.items[i];
            is_sound = sheet->players[number].line;
            if (is_sound && reader->entries[number] == NO_ENTRY)
                enter(reader, number, sheet->players[number].name)->club = mem_text(team->name);
        }
        if (!is_sound && !remark->length)
            sentence_set(remark, "trf-team-unread", ARG_TEXT("path", sheet->path),
                         ARG_NUMBER("line", team->line));
    }
}

static void find_ties(TrfReader *reader, Sentence *remark) {
    Tournament *tournament = reader->tournament;
    if (!reader->sheet.team_count || reader->is_ours || remark->length)
        return;
    for (int i = 0; i < tournament->entry_count; i++)
        if (!tournament->entries[i].club) {
            sentence_set(remark, "trf-player-without-team", ARG_TEXT("path", reader->sheet.path),
                         ARG_TEXT("player", tournament->entries[i].name));
            return;
        }
    int round = teams_arrange(tournament);
    if (round)
        sentence_set(remark, "trf-not-ties", ARG_TEXT("path", reader->sheet.path),
                     ARG_NUMBER("round", round));
    else if (tournament->rules.boards)
        tournament->rules.points = (MatchPoints){1, 0.5, 0};
}

static bool build(TrfReader *reader, TrfDetails *details, Error *error) {
    Tournament *tournament = reader->tournament;
    if (!reader->sheet.note_count) /* ours say more exactly what each result is worth */
        trf_totals_check(&reader->sheet, last_paired_round(reader), &details->remark);
    tournament->rules = (TournamentRules){
        .format = format_of(&reader->sheet),
        .match = {.best_of = 1, .games = 1},
        .cycles = 1,
        .tiebreak_edition = edition_on(reader->sheet.date ? reader->sheet.date : ""),
        .points = trf_points_of_match(&reader->sheet.points),
        .requested_bye_points = trf_points_for(&reader->sheet.points, TRF_HALF_BYE)};
    if (!check_cells(reader, error) || !read_notes(reader, "rules ", read_rules_note, error) ||
        !read_notes(reader, TRF_UNRATED, read_unrated_note, error) ||
        !read_notes(reader, "tiebreaks ", read_edition_note, error) ||
        !read_notes(reader, "details ", read_details_note, error) ||
        !read_notes(reader, "boards ", read_boards_note, error) ||
        !read_notes(reader, "groups ", read_groups_note, error) ||
        !read_notes(reader, "player ", read_player_note, error))
        return false;
    remark_on_format(reader, &details->format_remark);
    enter_teams(reader, &details->team_remark);
    Numbers numbers = {0};
    for (int number = 1; number <= TRF_MAX_NUMBER; number++) {
        if (reader->sheet.players[number].line)
            numbers_add(&numbers, number);
        if (reader->sheet.players[number].line && reader->entries[number] == NO_ENTRY)
            enter(reader, number, reader->sheet.players[number].name);
    }
    bool is_sound = read_notes(reader, "standing ", read_standing_note, error) &&
                    read_notes(reader, "match ", read_match_note, error);
    take_other_cells(reader, &numbers);
    numbers_free(&numbers);
    put_matches_in_groups(tournament);
    find_ties(reader, &details->team_remark);
    if (format_traits(tournament->rules.format)->counts_rounds)
        tournament->rules.rounds = tournament_last_round(tournament);
    return is_sound;
}

bool trf_parse(const char *path, const char *text, Tournament *out, TrfDetails *details,
               Error *error) {
    *out = (Tournament){0};
    *details = (TrfDetails){0};
    TrfReader reader = {.tournament = out, .entries = mem_new(TRF_MAX_NUMBER + 1, sizeof(int))};
    for (int number = 0; number <= TRF_MAX_NUMBER; number++)
        reader.entries[number] = NO_ENTRY;
    bool parsed =
        trf_sheet_read(path, text, &reader.sheet, error) && build(&reader, details, error);
    details->is_unrated = reader.is_unrated;
    details->name = parsed ? mem_text(reader.sheet.name) : NULL;
    details->date = parsed ? mem_text(reader.sheet.date) : NULL;
    details->end_date = parsed ? mem_text(reader.sheet.end_date) : NULL;
    details->place = parsed ? mem_text(reader.sheet.place) : NULL;
    details->arbiter = parsed ? mem_text(reader.sheet.arbiter) : NULL;
    if (!parsed)
        tournament_free(out);
    trf_sheet_free(&reader.sheet);
    free(reader.entries);
    return parsed;
}

void trf_details_free(TrfDetails *details) {
    free(details->name);
    free(details->date);
    free(details->end_date);
    free(details->place);
    free(details->arbiter);
}

/* A pairing program's answer. */

static const char SPACE[] = " \t\r\n";

static bool read_numbers(const char *text, int most, Numbers *numbers, Error *error) {
    for (text += strspn(text, SPACE); *text; text += strspn(text, SPACE)) {
        size_t length = strspn(text, "0123456789");
        long number = strtol(text, NULL, 10);
        if (length != strcspn(text, SPACE))
            return error_set(error, ERROR_INPUT, "pairs-not-numbers");
        if (number > most)
            return error_set(error, ERROR_INPUT, "pairs-number-too-high",
                             ARG_NUMBER("number", number), ARG_NUMBER("players", most));
        numbers_add(numbers, (int)number);
        text += length;
    }
    if (!numbers->count)
        return error_set(error, ERROR_INPUT, "pairs-empty");
    return numbers->count == 1 + SIDES * numbers->items[0] ||
           error_set(error, ERROR_INPUT, "pairs-miscounted", ARG_NUMBER("pairs", numbers->items[0]),
                     ARG_NUMBER("numbers", numbers->count - 1));
}

bool trf_parse_answer(const char *text, const Tournament *tournament, Numbers *pairs,
                      Error *error) {
    Numbers numbers = {0}, seeding = tournament_seeding(tournament);
    bool is_sound = read_numbers(text, seeding.count, &numbers, error);
    for (int i = 1; is_sound && i < numbers.count; i++)
        numbers_add(pairs, numbers.items[i] ? seeding.items[numbers.items[i] - 1] : NO_ENTRY);
    numbers_free(&numbers);
    numbers_free(&seeding);
    return is_sound;
}
