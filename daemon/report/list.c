#include "report/list.h"

#include "arbiter/support/memory.h"
#include "report/formats/grid.h"
#include "report/phrases.h"
#include "report/values.h"
#include "store/tournaments.h"
#include "words/words.h"

typedef struct {
    ListPart part;
    json_t *values;
    Grid *grid;
} TournamentList;

static bool is_listed(const TournamentList *listing, const Overview *overview) {
    return overview->is_challenge == (listing->part == LIST_CHALLENGES);
}

static void add_value(void *context, const Overview *overview) {
    const TournamentList *listing = context;
    if (!is_listed(listing, overview))
        return;
    json_array_append_new(
        listing->values,
        json_pack("{so so so so si si sI}", "tournament", value_text(overview->name), "state",
                  value_text(overview->state), "format", value_text(overview->format), "rule",
                  value_text(overview->rule), "size", overview->size, "players", overview->players,
                  "games", (json_int_t)overview->games));
}

bool list_write_json(Store *store, ListPart part, FILE *out, Error *error) {
    json_t *list = json_array();
    bool done =
        store_each_overview(store, add_value, &(TournamentList){part, .values = list}, error);
    if (done)
        value_print_line(list, out);
    else
        json_decref(list);
    return done;
}

static void add_word(Grid *grid, Phrase code) {
    grid_add(grid, "%s", phrase_say(words_terminal_language(), code.text).text);
}

static void add_row(void *context, const Overview *overview) {
    const TournamentList *listing = context;
    Grid *grid = listing->grid;
    if (!is_listed(listing, overview))
        return;
    grid_add(grid, "%s", overview->name);
    add_word(grid, phrase_format("report-state-%s", overview->state));
    add_word(grid, phrase_format("report-format-%s", overview->format));
    add_word(grid, phrase_format("report-rule-%s", overview->rule));
    grid_add(grid, "%d", overview->players);
    grid_add(grid, "%lld", (long long)overview->games);
}

bool list_write_text(Store *store, ListPart part, FILE *out, Error *error) {
    static const char *const codes[] = {"list-tournament", "ctl-heading-state", "list-format",
                                        "report-rule",     "report-players",    "report-games"};
    enum { TEXT_COLUMNS = 4 };
    const char *language = words_terminal_language();
    Grid grid = grid_new();
    for (int i = 0; i < COUNT_OF(codes); i++)
        grid_add_column(&grid, phrase_say(language, codes[i]).text,
                        i < TEXT_COLUMNS ? ALIGN_LEFT : ALIGN_RIGHT);
    bool done = store_each_overview(store, add_row, &(TournamentList){part, .grid = &grid}, error);
    if (done && grid_has_rows(&grid))
        grid_write(&grid, out);
    else if (done)
        fprintf(out, "%s\n", phrase_say(language, "ctl-no-tournament").text);
    grid_free(&grid);
    return done;
}
