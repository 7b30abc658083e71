/* Whatever a sheet of results holds, as text or as a workbook, each row is refused with a cause, or
 * is a sound match of a table. */
#include "base/file.h"
#include "config/workbook/workbook.h"
#include "fuzz.h"
#include "import/alike.h"
#include "import/results/cells.h"
#include "import/results/results.h"
#include "words/words.h"

static void check_alike(void *context, const char *name, const char *earlier) {
    (void)context;
    assert(strcmp(name, earlier) != 0);
}

static void check_names(const Tournament *facts) {
    char **names = (char **)calloc((size_t)facts->entry_count, sizeof *names);
    for (int i = 0; i < facts->entry_count; i++)
        names[i] = facts->entries[i].name;
    alike_find(names, facts->entry_count, 0, check_alike, NULL);
    free((void *)names);
}

static bool check_table(void *context, ImportedField *table, FileLine place) {
    (void)context, (void)place;
    const Tournament *facts = &table->facts;
    assert(table->first_day <= table->last_day && table->rules.count == facts->match_count);
    for (int i = 0; i < facts->match_count; i++) {
        const Match *match = &facts->matches[i];
        assert(table->places[i] && match->round >= 1 && match->number >= 1);
        assert(match->entries[0] != NO_ENTRY && match->entries[0] != match->entries[1]);
        assert(score_games(&match->score) <= 3 * RESULTS_MAX_MATCH_GAMES);
        assert(match_is_bye(match) || match->ending != ENDING_NONE);
    }
    check_names(facts);
    return true;
}

static void check_note(void *context, const Sentence *note) {
    (void)context;
    assert(strncmp(words_english(note).text, "sheet", 5) == 0);
}

static void check_fault(void *context, const Error *fault) {
    fuzz_check_refusal(fault);
    check_note(context, &fault->sentence);
}

void fuzz_one(const char *bytes, size_t length) {
    SourceVisitor visitor = {.table = check_table, .bad = check_fault, .note = check_note};
    if (workbook_is_start(bytes, length)) {
        results_read_workbook("sheet", bytes, length, &visitor);
        return;
    }
    char *text = file_decode("sheet", NULL, bytes, length, &(Error){0});
    if (text)
        results_read_text("sheet", text, &visitor);
    free(text);
}
