#include "arbiter/notation/trf/note.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/notation/trf/cell.h"
#include "arbiter/support/marks.h"
#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/groups.h"

enum { MAX_COUNT = 1000000000, MAX_GAMES = 100000000, MAX_POINTS = 1000 };

/* One word, in quotes, with %XX for the code point of a space, a % or a control character. */
static void add_quoted(Buffer *out, const char *text) {
    buffer_add(out, " \"");
    for (int length; text && *text; text += length) {
        length = trf_character_length(text);
        if (trf_is_control(text) || *text == ' ' || *text == '%')
            buffer_format(out, "%%%02X", (unsigned char)text[length - 1]);
        else
            buffer_add_bytes(out, text, (size_t)length);
    }
    buffer_add_char(out, '"');
}

void trf_note_write_rules(const TournamentRules *rules, const char *name, Buffer *out) {
    buffer_add(out, TRF_NOTE "rules");
    add_quoted(out, name);
    buffer_format(out, " %s %d %d %s %d %d %d %d %.15g %.15g %.15g %.15g",
                  format_names[rules->format], rules->match.best_of, rules->match.games,
                  draw_policy_names[rules->match.draws], rules->cycles, rules->third_place,
                  rules->qualifiers, rules->stake, rules->points.win, rules->points.draw,
                  rules->points.loss, rules->requested_bye_points);
    for (int i = 0; i < rules->rank_by.count; i++)
        buffer_format(out, " %s", criterion_names[rules->rank_by.items[i]]);
    buffer_add(out, "\r\n");
    if (format_traits(rules->format)->counts_rounds)
        buffer_format(out, TRF_NOTE "tiebreaks %s\r\n",
                      tiebreak_edition_names[rules->tiebreak_edition]);
    if (rules->groups)
        buffer_format(out, TRF_NOTE "groups %d\r\n", rules->groups);
}

void trf_note_write_player(int number, const Entry *entry, Buffer *out) {
    buffer_format(out, TRF_NOTE "player %d", number);
    add_quoted(out, entry->name);
    add_quoted(out, entry->club);
    buffer_format(out, " %d %d %s %d %d\r\n", entry->rating, entry->is_engine,
                  entry_status_names[entry->status], entry->first_round, entry->last_round);
}

static const DetailKind noted_details[] = {DETAIL_ID, DETAIL_COUNTRY, DETAIL_CATEGORY};

void trf_note_write_details(int number, const Entry *entry, Buffer *out) {
    const char *left_over[COUNT_OF(noted_details)];
    bool has_any = false;
    for (int i = 0; i < COUNT_OF(noted_details); i++) {
        const char *value = entry->details[noted_details[i]];
        left_over[i] = trf_detail_fits(noted_details[i], value) ? NULL : value;
        has_any |= left_over[i] != NULL;
    }
    if (!has_any)
        return;
    buffer_format(out, TRF_NOTE "details %d", number);
    for (int i = 0; i < COUNT_OF(noted_details); i++)
        add_quoted(out, left_over[i]);
    buffer_add(out, "\r\n");
}

void trf_note_write_standing(int number, const Entry *entry, int group, Buffer *out) {
    if (group || entry->play_off_rank)
        buffer_format(out, TRF_NOTE "standing %d %d %d %d\r\n", number, group,
                      entry->play_off_group_rank, entry->play_off_rank);
}

void trf_note_write_match(TrfPlace place, const Match *match, Buffer *out) {
    const MatchRules *rules = &match->rules;
    const Score *score = &match->score;
    buffer_format(out, TRF_NOTE "match %d %d %d %d %d %d %d %s %d %d %s %d %d %s %.15g",
                  place.column, place.number, match->round, score->wins[0], score->wins[1],
                  score->draws, score->double_forfeits, match_ending_names[match->ending],
                  rules->best_of, rules->games, draw_policy_names[rules->draws], rules->is_decisive,
                  rules->extra_games, bye_kind_names[match->bye], match->bye_points);
    if (match->forfeits[0] || match->forfeits[1])
        buffer_format(out, " %d %d", match->forfeits[0], match->forfeits[1]);
    buffer_add(out, "\r\n");
}

/* After a bad word, reading goes on with zeros; the caller asks once, at the end. */
typedef struct {
    const char *rest;
    bool is_sound;
} WordReader;

static const char *next_word(WordReader *words, int *length) {
    const char *word = words->rest + strspn(words->rest, " ");
    *length = (int)strcspn(word, " ");
    words->rest = word + *length;
    return word;
}

static bool have_ended(const WordReader *words) {
    return !words->rest[strspn(words->rest, " ")];
}

static double next_decimal(WordReader *words, double most) {
    int length;
    const char *word = next_word(words, &length);
    double value = 0;
    words->is_sound &= trf_read_decimal(word, (size_t)length, most, &value);
    return words->is_sound ? value : 0;
}

static int next_count(WordReader *words, int most) {
    return (int)next_decimal(words, most);
}

static int next_choice(WordReader *words, const char *const *names) {
    int length;
    const char *start = next_word(words, &length);
    char word[32];
    snprintf(word, sizeof word, "%.*s", length, start);
    int index = names_find(names, word);
    words->is_sound &= index >= 0;
    return words->is_sound ? index : 0;
}

static int escaped_code(const char *text) {
    if (text[0] != '%' || !isxdigit((unsigned char)text[1]) || !isxdigit((unsigned char)text[2]))
        return 0;
    long code = strtol((char[]){text[1], text[2], '\0'}, NULL, 16);
    return code < 0xA0 ? (int)code : 0;
}

/* Null for an empty one. */
static char *next_quoted(WordReader *words) {
    int length;
    const char *word = next_word(words, &length);
    Buffer text = {0};
    int first = (int)marks_quote_length(word), last = length - 1;
    while (last > 0 && (word[last] & 0xC0) == 0x80)
        last--;
    words->is_sound &= first && last >= first && marks_quote_length(word + last);
    for (int i = first; words->is_sound && i < last; i++) {
        int code = escaped_code(word + i);
        if (code >= 0x80)
            buffer_add(&text, "\xC2");
        buffer_add_char(&text, (char)(code ? code : word[i]));
        i += code ? 2 : 0;
    }
    return text.data;
}

bool trf_note_read_rules(const char *text, TournamentRules *rules, char **name) {
    WordReader words = {text, true};
    *name = next_quoted(&words);
    rules->format = (Format)next_choice(&words, format_names);
    rules->match.best_of = next_count(&words, MAX_GAMES);
    rules->match.games = next_count(&words, MAX_GAMES);
    rules->match.draws = (DrawPolicy)next_choice(&words, draw_policy_names);
    rules->cycles = next_count(&words, MAX_COUNT);
    rules->third_place = next_count(&words, 1);
    rules->qualifiers = next_count(&words, MAX_COUNT);
    rules->stake = next_count(&words, MAX_COUNT);
    rules->points.win = next_decimal(&words, MAX_POINTS);
    rules->points.draw = next_decimal(&words, MAX_POINTS);
    rules->points.loss = next_decimal(&words, MAX_POINTS);
    rules->requested_bye_points = next_decimal(&words, MAX_POINTS);
    /* Until a note of its own says otherwise, it was written before there was a choice. */
    rules->tiebreak_edition =
        format_traits(rules->format)->counts_rounds ? EDITION_2024 : EDITION_2026;
    ShortList *ranking = &rules->rank_by;
    for (ranking->count = 0; !have_ended(&words) && ranking->count < SHORT_LIST_LENGTH;)
        ranking->items[ranking->count++] = next_choice(&words, criterion_names);
    return words.is_sound && have_ended(&words);
}

bool trf_note_read_edition(const char *text, TiebreakEdition *edition) {
    WordReader words = {text, true};
    *edition = (TiebreakEdition)next_choice(&words, tiebreak_edition_names);
    return words.is_sound && have_ended(&words);
}

bool trf_note_read_player(const char *text, int *number, Entry *entry) {
    WordReader words = {text, true};
    *number = next_count(&words, TRF_MAX_NUMBER);
    entry->name = next_quoted(&words);
    entry->club = next_quoted(&words);
    entry->rating = next_count(&words, MAX_COUNT);
    entry->is_engine = next_count(&words, 1);
    entry->status = (EntryStatus)next_choice(&words, entry_status_names);
    entry->first_round = next_count(&words, MAX_COUNT);
    entry->last_round = next_count(&words, MAX_COUNT);
    return words.is_sound && have_ended(&words);
}

bool trf_note_read_details(const char *text, int *number, char *details[DETAIL_KINDS]) {
    WordReader words = {text, true};
    *number = next_count(&words, TRF_MAX_NUMBER);
    for (int i = 0; i < COUNT_OF(noted_details); i++)
        details[noted_details[i]] = next_quoted(&words);
    return words.is_sound && have_ended(&words);
}

bool trf_note_read_groups(const char *text, int *groups) {
    WordReader words = {text, true};
    *groups = next_count(&words, MAX_GROUPS);
    return words.is_sound && have_ended(&words);
}

bool trf_note_read_standing(const char *text, int *number, Entry *entry) {
    WordReader words = {text, true};
    *number = next_count(&words, TRF_MAX_NUMBER);
    entry->group = next_count(&words, MAX_GROUPS);
    entry->play_off_group_rank = next_count(&words, TRF_MAX_NUMBER);
    entry->play_off_rank = next_count(&words, TRF_MAX_NUMBER);
    return words.is_sound && have_ended(&words);
}

bool trf_note_read_match(const char *text, TrfPlace *place, Match *match) {
    WordReader words = {text, true};
    place->column = next_count(&words, TRF_MAX_CELLS);
    place->number = next_count(&words, TRF_MAX_NUMBER);
    match->round = next_count(&words, place->column);
    match->score.wins[0] = next_count(&words, MAX_GAMES);
    match->score.wins[1] = next_count(&words, MAX_GAMES);
    match->score.draws = next_count(&words, MAX_GAMES);
    match->score.double_forfeits = next_count(&words, MAX_GAMES);
    match->ending = (MatchEnding)next_choice(&words, match_ending_names);
    match->rules.best_of = next_count(&words, MAX_GAMES);
    match->rules.games = next_count(&words, MAX_GAMES);
    match->rules.draws = (DrawPolicy)next_choice(&words, draw_policy_names);
    match->rules.is_decisive = next_count(&words, 1);
    match->rules.extra_games = next_count(&words, MAX_GAMES);
    match->bye = (ByeKind)next_choice(&words, bye_kind_names);
    match->bye_points = next_decimal(&words, MAX_POINTS);
    for (int side = 0, count = have_ended(&words) ? 0 : SIDES; side < count; side++)
        match->forfeits[side] = next_count(&words, match->score.wins[1 - side]);
    return words.is_sound && have_ended(&words) && place->column > 0;
}
