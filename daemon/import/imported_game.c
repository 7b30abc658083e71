#include "import/imported_game.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "base/text.h"
#include "config/spelling.h"

void imported_field_free(ImportedField *field) {
    free(field->name);
    free(field->event);
    settings_free(&field->details);
    texts_free(field->places);
    numbers_free(&field->rules);
    tournament_free(&field->facts);
    numbers_free(&field->positions);
}

bool imported_field_add_detail(ImportedField *field, const char *key, const char *text,
                               Error *error) {
    char *name = text ? spelling_to_name(text, error) : NULL;
    if (name)
        settings_add(&field->details, "", key, name);
    bool is_read = name || !text;
    free(name);
    return is_read;
}

void imported_game_init(ImportedGame *imported) {
    memset(imported, 0, offsetof(ImportedGame, sheet));
    scoresheet_init(&imported->sheet);
}

void imported_game_free(ImportedGame *imported) {
    free(imported->opening_actions);
    free(imported->evaluations);
    free(imported->judgment.actions);
    free(imported->judgment.finding);
    imported_field_free(&imported->field);
    scoresheet_free(&imported->sheet);
}

void imported_game_move(ImportedGame *to, ImportedGame *from) {
    size_t count = (size_t)from->sheet.move_count;
    memcpy(to, from, offsetof(ImportedGame, sheet.moves));
    memcpy(to->sheet.moves, from->sheet.moves, count * sizeof *to->sheet.moves);
    memcpy(to->sheet.times, from->sheet.times, count * sizeof *to->sheet.times);
    imported_game_init(from);
}

bool imported_name_check(char **name, Error *error) {
    if (!*name || !*spelling_skip_space(*name))
        return error_set(error, ERROR_INPUT, "import-no-name");
    char *composed = text_is_ascii(*name) ? mem_text(*name) : text_compose(*name);
    if (!composed)
        return error_set(error, ERROR_INPUT, "import-name-not-utf8");
    free(*name);
    *name = composed;
    return text_count_characters(composed) <= NAME_MAX_CHARACTERS ||
           error_set(error, ERROR_INPUT, "import-name-too-long",
                     ARG_NUMBER("most", NAME_MAX_CHARACTERS));
}

/* If a player was renamed in the game alone, its pairings would bring the old name back. */
static void drop_stale_field(ImportedField *field, const Scoresheet *sheet) {
    if (field->facts.entry_count &&
        (tournament_find_entry(&field->facts, sheet->black) == NO_ENTRY ||
         tournament_find_entry(&field->facts, sheet->white) == NO_ENTRY)) {
        imported_field_free(field);
        *field = (ImportedField){0};
    }
}

bool imported_game_check_names(ImportedGame *imported, Error *error) {
    Scoresheet *sheet = &imported->sheet;
    if (!imported_name_check(&sheet->black, error) || !imported_name_check(&sheet->white, error))
        return false;
    drop_stale_field(&imported->field, sheet);
    return strcmp(sheet->black, sheet->white) != 0 ||
           error_set(error, ERROR_INPUT, "import-same-players", ARG_TEXT("player", sheet->black));
}

bool visitor_reject(const SourceVisitor *visitor, FileLine place, Error *fault) {
    if (place.line)
        error_wrap(fault, "at-line", ARG_TEXT("path", place.path), ARG_NUMBER("line", place.line));
    visitor->bad(visitor->context, fault);
    return true;
}
