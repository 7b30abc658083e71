#include "cli/compat/output.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/queue.h>

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "base/now.h"
#include "base/terminal.h"
#include "cli/compat/files.h"
#include "report/games/record.h"

/* A game from when it is given to a table until it is in the files. */
typedef struct PendingGame {
    TAILQ_ENTRY(PendingGame) in_order, at_table;
    int64_t number;
    int table;
    GameRecord record; /* until it is finished, it has only its players */
    bool has_start_line, has_result_lines;
} PendingGame;

typedef TAILQ_HEAD(PendingList, PendingGame) PendingList;

struct CompatOutput {
    const CompatFlags *flags;
    char *const *names;
    const Event *event;
    CompatFiles *files;
    PendingList pending;
    PendingList *tables; /* of each, the games whose results are not printed yet */
    Score *scores;       /* of each pair of engines, as printed */
    int pair_count;
    int64_t total, completed, completed_before;
    Micros started;
    bool has_verdict, has_failed;
    Buffer lines;
    Game game;
};

static const Match *match_of(const CompatOutput *self, const GameRecord *record) {
    return &self->event->facts.matches[record->match - 1];
}

/* The first matches are one of each pair, and every cycle repeats them. */
static Score *score_of(const CompatOutput *self, int match) {
    return &self->scores[(match - 1) % self->pair_count];
}

static void print_lines(CompatOutput *self) {
    if (self->lines.length)
        terminal_print(self->lines.data);
    buffer_clear(&self->lines);
}

/* The lines */

static void add_start(CompatOutput *self, PendingGame *game) {
    if (!game || game->has_start_line || self->has_verdict)
        return;
    game->has_start_line = true;
    const int *entries = game->record.entries;
    buffer_format(&self->lines, "[%d] Started game %" PRId64 " of %" PRId64 " (%s vs %s)\n",
                  game->table + 1, game->number, self->total, self->names[entries[SEAT_OPENER]],
                  self->names[entries[SEAT_SECOND]]);
}

static void add_score(CompatOutput *self, const char *before, int match) {
    const int *entries = self->event->facts.matches[match - 1].entries;
    const Score *score = score_of(self, match);
    int games = score_games(score), draws = score->draws + score->double_forfeits;
    if (games)
        buffer_format(&self->lines, "%s%s vs %s: %d - %d - %d  [%.3f] %d\n", before,
                      self->names[entries[0]], self->names[entries[1]], score->wins[0],
                      score->wins[1], draws, (score->wins[0] + 0.5 * draws) / games, games);
}

static void add_test(CompatOutput *self, bool is_decided) {
    SprtState state = sprt_judge_score(&self->event->facts.rules.sprt, self->scores);
    buffer_format(&self->lines, "SPRT: LLR = %.3f [%.3f,%.3f]", state.llr, state.lower,
                  state.upper);
    if (is_decided)
        buffer_format(&self->lines, ". %s accepted.", verdict_name(state.verdict));
    buffer_add_char(&self->lines, '\n');
    self->has_verdict = is_decided;
}

static void add_update(CompatOutput *self) {
    buffer_add(&self->lines, "Tournament update:\n");
    for (int match = 1; match <= self->pair_count; match++)
        add_score(self, "", match);
    if (self->completed == self->total || self->has_verdict)
        return;
    double seconds = (double)(now_monotonic() - self->started + 1) / 1e6;
    double speed = (double)(self->completed - self->completed_before) / seconds;
    int64_t left = (int64_t)((double)(self->total - self->completed) / speed);
    buffer_format(&self->lines,
                  "Matches/min: %.3f, Estimated time to complete: %02" PRId64 ":%02d:%02d\n",
                  speed * 60, left / 3600, (int)(left / 60 % 60), (int)(left % 60));
}

/* A finished game */

static bool describe(CompatOutput *self, const PendingGame *pending, CompatGame *game,
                     Error *error) {
    const int *entries = pending->record.entries;
    int64_t in_round = self->total / self->flags->rounds;
    *game = (CompatGame){.record = &pending->record,
                         .game = &self->game,
                         .worker = pending->table + 1,
                         .number = pending->number,
                         .round = (pending->number - 1) / in_round + 1,
                         .number_in_round = (pending->number - 1) % in_round + 1,
                         .rule_number = (int)self->flags->rule_number,
                         .names = {self->names[entries[0]], self->names[entries[1]]}};
    return game_record_replay(&pending->record, &self->game, error);
}

static int black_side(const CompatOutput *self, const GameRecord *record) {
    return match_side_of(match_of(self, record), record->entries[record->black]);
}

static void add_result(CompatOutput *self, PendingGame *pending, const CompatGame *game) {
    const GameRecord *record = &pending->record;
    const Series *series = &self->event->series;
    add_start(self, pending);
    if (self->flags->debug) {
        compat_write_messages(game, &self->lines);
        record_write_diagram(record, &self->lines, &(Error){0});
    }
    compat_write_finished(game, &self->lines);
    score_add(score_of(self, record->match), record->result, black_side(self, record));
    add_score(self, "Score of ", record->match);
    if (self->flags->is_test)
        add_test(self,
                 series->verdict && memcmp(self->scores, &series->run_score, sizeof(Score)) == 0);
    if (++self->completed % self->flags->games == 0)
        add_update(self);
    pending->has_result_lines = true;
    TAILQ_REMOVE(&self->tables[pending->table], pending, at_table);
    add_start(self, TAILQ_FIRST(&self->tables[pending->table]));
}

static bool is_kept(const CompatOutput *self, const GameRecord *record) {
    Score score = {0};
    score_add(&score, record->result, black_side(self, record));
    return !self->flags->gauntlet || !self->flags->lose_only || score.wins[1];
}

static void forget(CompatOutput *self, PendingGame *pending) {
    if (!pending->has_result_lines)
        TAILQ_REMOVE(&self->tables[pending->table], pending, at_table);
    TAILQ_REMOVE(&self->pending, pending, in_order);
    game_record_free(&pending->record);
    free(pending);
}

/* Games that come after the one which decides a test do not count. */
static bool is_surplus(const CompatOutput *self, const PendingGame *pending) {
    const Series *series = &self->event->series;
    return series->verdict && pending->number > score_games(&series->run_score);
}

static bool write_game(CompatOutput *self, PendingGame *pending, Error *error) {
    CompatGame game;
    if (!describe(self, pending, &game, error))
        return false;
    if (!pending->has_result_lines)
        add_result(self, pending, &game);
    return compat_files_add(self->files, &game, is_kept(self, &pending->record), error);
}

/* Up to the first game that is unfinished, or `to_end` past all such. */
static bool write_games(CompatOutput *self, bool to_end, Error *error) {
    bool are_written = true;
    PendingGame *next = TAILQ_FIRST(&self->pending);
    while (next && (to_end || next->record.result)) {
        PendingGame *pending = next;
        next = TAILQ_NEXT(pending, in_order);
        if (are_written && pending->record.result && !is_surplus(self, pending))
            are_written = write_game(self, pending, error);
        forget(self, pending);
    }
    return are_written;
}

/* Of its evidence, only what the files need. */
static GameRecord copy_record(const GameRecord *record) {
    GameRecord copy = *record;
    copy.actions = mem_text(record->actions);
    for (int seat = 0; seat < SEATS; seat++) {
        const Evidence *evidence = &record->evidence[seat];
        copy.evidence[seat] = (Evidence){.log = mem_text(evidence->log)};
        for (int i = 0; i < evidence->remark_count; i++)
            evidence_add_remark(&copy.evidence[seat], evidence->remarks[i].ply,
                                mem_text(evidence->remarks[i].text));
    }
    return copy;
}

/* Says why an engine has forfeited, which under -fatalerror may be an error. */
static bool check_forfeits(const CompatOutput *self, int64_t number, const GameRecord *record,
                           Error *error) {
    for (int seat = 0; seat < SEATS; seat++) {
        if (!record->evidence[seat].summary)
            continue;
        Error forfeit;
        error_set(&forfeit, ERROR_SYSTEM, "compat-forfeit", ARG_NUMBER("game", number),
                  ARG_TEXT("engine", self->names[record->entries[seat]]),
                  ARG_TEXT("why", record->evidence[seat].summary));
        if (self->flags->fatal_error && record->reason != REASON_ILLEGAL_MOVE) {
            *error = forfeit;
            return false;
        }
        log_sentence(&forfeit.sentence);
    }
    return true;
}

/* The last one whose number is not higher, or null. It is seldom far from the end. */
static PendingGame *last_up_to(const CompatOutput *self, int64_t number) {
    PendingGame *pending = TAILQ_LAST(&self->pending, PendingList);
    while (pending && pending->number > number)
        pending = TAILQ_PREV(pending, PendingList, in_order);
    return pending;
}

void compat_output_assigned(CompatOutput *self, int table, const GameRecord *record) {
    PendingGame *pending = mem_new(1, sizeof *pending);
    pending->number = match_game_in_sequence(match_of(self, record), record->game);
    pending->table = table;
    memcpy(pending->record.entries, record->entries, sizeof record->entries);
    PendingGame *before = last_up_to(self, pending->number);
    if (before)
        TAILQ_INSERT_AFTER(&self->pending, before, pending, in_order);
    else
        TAILQ_INSERT_HEAD(&self->pending, pending, in_order);
    if (before && before->number == pending->number)
        forget(self, before);
    TAILQ_INSERT_TAIL(&self->tables[table], pending, at_table);
    if (!self->has_failed)
        add_start(self, TAILQ_FIRST(&self->tables[table]));
    print_lines(self);
}

static bool take_result(CompatOutput *self, const GameRecord *record, Error *error) {
    PendingGame *pending =
        last_up_to(self, match_game_in_sequence(match_of(self, record), record->game));
    if (!check_forfeits(self, pending->number, record, error))
        return false;
    pending->record = copy_record(record);
    if (!self->flags->is_test && pending != TAILQ_FIRST(&self->pending)) {
        CompatGame game;
        if (!describe(self, pending, &game, error))
            return false;
        add_result(self, pending, &game);
    }
    return write_games(self, false, error);
}

bool compat_output_finished(CompatOutput *self, const GameRecord *record, Error *error) {
    if (self->has_failed)
        return true;
    self->has_failed = !take_result(self, record, error);
    print_lines(self);
    return !self->has_failed;
}

static void count_stored_games(CompatOutput *self) {
    const Tournament *facts = &self->event->facts;
    for (int i = 0; i < facts->match_count; i++) {
        Score *sum = score_of(self, i + 1), score = facts->matches[i].score;
        for (int side = 0; side < SIDES; side++)
            sum->wins[side] += score.wins[side];
        sum->draws += score.draws;
        sum->double_forfeits += score.double_forfeits;
        self->completed += score_games(&score);
    }
    self->completed_before = self->completed;
}

CompatOutput *compat_output_new(const CompatFlags *flags, char *const *names, const Event *event,
                                Error *error) {
    CompatOutput *self = mem_new(1, sizeof *self);
    int engines = flags->engine_count;
    self->flags = flags;
    self->names = names;
    self->event = event;
    self->pair_count = flags->gauntlet ? engines - 1 : engines * (engines - 1) / 2;
    self->total = self->pair_count * flags->games * flags->rounds;
    self->started = now_monotonic();
    self->scores = mem_new((size_t)self->pair_count, sizeof *self->scores);
    self->tables = mem_new((size_t)flags->concurrency, sizeof *self->tables);
    TAILQ_INIT(&self->pending);
    for (int i = 0; i < flags->concurrency; i++)
        TAILQ_INIT(&self->tables[i]);
    count_stored_games(self);
    self->files = compat_files_open(flags, self->completed > 0, error);
    if (self->files)
        return self;
    self->has_failed = true;
    compat_output_end(self, &(Error){0});
    return NULL;
}

/* A run that goes on may have nothing left to play, or be decided by games that were stored. */
static void add_what_was_stored(CompatOutput *self) {
    const Event *event = self->event;
    if (self->has_failed || !event_is_finished(event))
        return;
    if (self->flags->is_test && event->series.verdict && !self->has_verdict) {
        *self->scores = event->facts.matches[0].score;
        add_score(self, "Score of ", 1);
        add_test(self, true);
    } else if (self->completed == self->completed_before) {
        for (int match = 1; match <= self->pair_count; match++)
            add_score(self, "Score of ", match);
    }
}

bool compat_output_end(CompatOutput *self, Error *error) {
    if (!self)
        return true;
    bool are_written = write_games(self, true, error);
    add_what_was_stored(self);
    print_lines(self);
    are_written &= compat_files_close(self->files, error);
    buffer_free(&self->lines);
    free(self->scores);
    free(self->tables);
    free(self);
    return are_written;
}
