#include "cli/running/progress.h"

#include <math.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "base/now.h"
#include "base/text.h"
#include "report/games/record.h"
#include "report/phrases.h"
#include "words/words.h"

enum { BAR_WIDTH = 20, REDRAW_MS = 200 };

struct Progress {
    const Event *event;
    const Tournament *facts; /* its own */
    Micros started, last_game;
    int games_this_run;
    struct event *redraw; /* null unless on a terminal */
};

typedef struct {
    int64_t played, certain, possible;
} GameCounts;

static GameCounts count_games(const Tournament *facts) {
    GameCounts counts = {0};
    for (int i = 0; i < facts->match_count; i++) {
        counts.played += score_games(&facts->matches[i].score);
        counts.certain += match_games_certain(&facts->matches[i]);
        counts.possible += match_games_possible(&facts->matches[i]);
    }
    return counts;
}

/* A ladder's matches are made as it goes. */
static GameCounts count_event(const Event *event) {
    GameCounts counts = count_games(&event->facts);
    int64_t unpaired = event->ladder ? ladder_games_unpaired(event->ladder, &event->facts) : 0;
    return (GameCounts){counts.played, counts.certain + unpaired, counts.possible + unpaired};
}

static void add_score(Buffer *line, const Tournament *facts, const Match *match) {
    buffer_format(line, "%s %.10g - %.10g %s", facts->entries[match->entries[0]].name,
                  match_points(match, 0), match_points(match, 1),
                  facts->entries[match->entries[1]].name);
    int forfeits = match->forfeits[0] + match->forfeits[1];
    if (forfeits)
        buffer_format(line, " (%s)", phrase_forfeits(words_terminal_language(), forfeits).text);
}

static bool shows_duel(const Progress *progress) {
    const Tournament *facts = progress->facts;
    return event_is_duel(progress->event) &&
           (sprt_is_set(&facts->rules.sprt) || !tournament_is_all_people(facts));
}

static Duel duel_so_far(const Progress *progress) {
    return series_duel(&progress->event->series, &progress->facts->matches[0].score);
}

static void add_duel(Buffer *line, Duel duel) {
    if (duel.is_test)
        buffer_format(line, "LLR %.2f (%.2f, %.2f), ", duel.llr, duel.lower, duel.upper);
    buffer_format(line, "Elo %+.1f ± %.1f, LOS %.1f%%", duel.elo, duel.margin, 100 * duel.los);
    if (duel.repeated_games)
        words_say(line, words_terminal_language(), "progress-repeats",
                  ARG_NUMBER("count", duel.repeated_games));
}

/* Nobody knows how long a test will take, so its bar shows the LLR between the two bounds. */
static void add_gauge(Buffer *line, Duel duel) {
    enum { GAUGE_WIDTH = 9 };
    double part = (duel.llr - duel.lower) / (duel.upper - duel.lower);
    long mark = lround(fmin(fmax(part, 0), 1) * (GAUGE_WIDTH - 1));
    buffer_add_char(line, '[');
    for (int i = 0; i < GAUGE_WIDTH; i++)
        buffer_add_char(line, i == mark ? '#' : '-');
    buffer_add(line, "] ");
    words_say(line, words_terminal_language(), "common.count.games",
              ARG_NUMBER("count", duel.games));
    buffer_add(line, "  ");
}

static void add_bar(Buffer *line, GameCounts counts) {
    int64_t total = counts.played + counts.possible;
    buffer_add_char(line, '[');
    for (int i = 0; i < BAR_WIDTH; i++)
        buffer_add_char(line, i * total < counts.played * BAR_WIDTH ? '#' : '-');
    buffer_format(line, "] %lld/%lld  ", (long long)counts.played, (long long)total);
}

/* At the pace so far, for the mean of the fewest and the most games that may remain. */
static void add_time_left(Buffer *line, const Progress *progress, GameCounts counts) {
    if (!progress->games_this_run) {
        buffer_add(line, "-:--");
        return;
    }
    double pace = (double)(progress->last_game - progress->started) / progress->games_this_run;
    double micros = pace * (double)(counts.certain + counts.possible) / 2 -
                    (double)(now_monotonic() - progress->last_game);
    long long seconds = micros > 0 ? (long long)(micros / 1e6) : 0;
    if (seconds >= 3600)
        buffer_format(line, "%lld:%02lld", seconds / 3600, seconds / 60 % 60);
    else
        buffer_format(line, "%lld", seconds / 60);
    buffer_format(line, ":%02lld", seconds % 60);
}

static int terminal_columns(void) {
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : 80;
}

/* The score and then a duel's figures, or those alone where both will not fit. */
static void add_figures(Buffer *line, const Tournament *facts, Duel duel) {
    size_t start = line->length;
    add_score(line, facts, &facts->matches[0]);
    if (!duel.pair_count)
        return;
    buffer_add(line, "  ");
    add_duel(line, duel);
    if (text_width(line->data) < terminal_columns())
        return;
    line->length = start;
    int forfeits = facts->matches[0].forfeits[0] + facts->matches[0].forfeits[1];
    if (forfeits)
        buffer_format(line, "%s, ", phrase_forfeits(words_terminal_language(), forfeits).text);
    add_duel(line, duel);
}

/* A line that wrapped could not be erased again. */
static void fit_to_terminal(Buffer *line) {
    int columns = terminal_columns();
    while (text_width(line->data) >= columns) {
        while ((line->data[--line->length] & 0xc0) == 0x80) {
        }
        line->data[line->length] = '\0';
    }
}

static void draw(evutil_socket_t none, short what, void *context) {
    (void)none, (void)what;
    const Progress *progress = context;
    GameCounts counts = count_event(progress->event);
    Buffer line = {0};
    bool is_duel = shows_duel(progress);
    Duel duel = is_duel ? duel_so_far(progress) : (Duel){0};
    if (duel.is_test) {
        add_gauge(&line, duel);
    } else {
        add_bar(&line, counts);
        Buffer time = {0};
        add_time_left(&time, progress, counts);
        words_say(&line, words_terminal_language(), "time-left", ARG_TEXT("time", time.data));
        buffer_add(&line, "  ");
        buffer_free(&time);
    }
    if (progress->facts->match_count == 1)
        add_figures(&line, progress->facts, duel);
    fit_to_terminal(&line);
    log_set_status(line.data);
    buffer_free(&line);
}

Progress *progress_start(Loop *loop, const Event *event) {
    Progress *progress = mem_new(1, sizeof *progress);
    *progress = (Progress){.event = event, .facts = &event->facts, .started = now_monotonic()};
    if (isatty(STDERR_FILENO)) {
        progress->redraw = event_new(loop_events(loop), -1, EV_PERSIST, draw, progress);
        event_add(progress->redraw, &(struct timeval){.tv_usec = REDRAW_MS * 1000L});
        draw(-1, 0, progress);
    }
    return progress;
}

static void add_forfeits(Buffer *line, const Tournament *facts, const GameRecord *record) {
    for (int seat = 0; seat < SEATS; seat++) {
        const Evidence *evidence = &record->evidence[seat];
        if (!evidence->summary)
            continue;
        buffer_format(line, "\n  %s %s", facts->entries[record->entries[seat]].name,
                      evidence->summary);
        if (record->reason == REASON_CRASH && evidence->ending)
            buffer_format(line, ": %s", evidence->ending);
    }
}

void progress_game(Progress *progress, const GameRecord *record) {
    progress->games_this_run++;
    progress->last_game = now_monotonic();
    Buffer line = {0};
    Error error;
    if (record_write_summary(record, progress->facts, &line, &error)) {
        line.length--; /* its line end */
        buffer_add(&line, "; ");
        add_score(&line, progress->facts, &progress->facts->matches[record->match - 1]);
        if (shows_duel(progress)) {
            buffer_add(&line, "; ");
            add_duel(&line, duel_so_far(progress));
        }
        add_forfeits(&line, progress->facts, record);
        log_line("%s", line.data);
    }
    buffer_free(&line);
}

void progress_end(Progress *progress) {
    if (progress->redraw)
        event_free(progress->redraw);
    log_set_status("");
    free(progress);
}
