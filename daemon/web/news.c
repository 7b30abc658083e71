#include "web/news.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "base/now.h"
#include "report/record_json.h"
#include "report/values.h"
#include "web/live_json.h"

enum { BULLETIN_GAP = 250 * MICROS_PER_MILLI, MAX_GAMES = 64, MAX_ENDINGS = 25 };

typedef struct {
    const Director *director;
    int match, game;
} Moved;

/* What the next bulletin must say of a tournament. */
typedef struct {
    const Director *director;
    bool has_changed, has_gaps;
} Notice;

struct News {
    Gallery *gallery;
    struct event *timer;
    Micros last_bulletin;
    int moved_count, endings, notice_count;
    Moved moved[MAX_GAMES];
    Notice *notices;
};

static void plan_bulletin(News *news) {
    Micros wait = news->last_bulletin + BULLETIN_GAP - now_monotonic();
    if (!evtimer_pending(news->timer, NULL))
        event_add(news->timer, &(struct timeval){0, wait > 0 ? wait : 0});
}

static Notice *notice_of(News *news, const Director *director) {
    plan_bulletin(news);
    for (int i = 0; i < news->notice_count; i++)
        if (news->notices[i].director == director)
            return &news->notices[i];
    news->notices = mem_append(news->notices, news->notice_count, sizeof *news->notices);
    news->notices[news->notice_count].director = director;
    return &news->notices[news->notice_count++];
}

static json_t *name_value(const Director *director) {
    return value_text(director_contest(director)->config->name);
}

static bool has_people(const Director *director, const GameRecord *record) {
    const Entry *entries = director_contest(director)->facts.entries;
    return !entries[record->entries[SEAT_OPENER]].is_engine ||
           !entries[record->entries[SEAT_SECOND]].is_engine;
}

static int find_moved(const News *news, const Director *director, const GameRecord *record) {
    for (int i = 0; i < news->moved_count; i++) {
        const Moved *moved = &news->moved[i];
        if (moved->director == director && moved->match == record->match &&
            moved->game == record->game)
            return i;
    }
    return -1;
}

static void note_move(News *news, const Director *director, const GameRecord *record) {
    Notice *notice = notice_of(news, director);
    if (find_moved(news, director, record) >= 0)
        return;
    if (news->moved_count < MAX_GAMES)
        news->moved[news->moved_count++] = (Moved){director, record->match, record->game};
    else
        notice->has_gaps = true;
}

void news_game_changed(News *news, const Director *director, const LiveGame *game) {
    if (!gallery_follows(news->gallery, director))
        return;
    if (has_people(director, &game->record))
        gallery_tell(news->gallery, director, "game", live_value(director, game, NO_ENTRY));
    else
        note_move(news, director, &game->record);
}

/* Whether the end of this game is told in an event of its own. */
static bool takes_ending(News *news, const Director *director, const GameRecord *record) {
    if (!gallery_follows(news->gallery, director))
        return false;
    if (has_people(director, record))
        return true;
    int moved = find_moved(news, director, record);
    if (moved >= 0)
        news->moved[moved] = news->moved[--news->moved_count];
    Notice *notice = notice_of(news, director);
    if (news->endings++ < MAX_ENDINGS)
        return true;
    notice->has_gaps = notice->has_changed = true;
    return false;
}

static void tell_ending(News *news, const Director *director, const GameRecord *record,
                        const char *event, json_t *data) {
    if (has_people(director, record))
        gallery_tell(news->gallery, director, event, data);
    else
        gallery_tell_later(news->gallery, director, event, data);
}

void news_game_gone(News *news, const Director *director, const LiveGame *game) {
    const GameRecord *record = &game->record;
    if (takes_ending(news, director, record))
        tell_ending(news, director, record, "gone",
                    json_pack("{so si si}", "tournament", name_value(director), "match",
                              record->match, "game", record->game));
}

void news_game_finished(News *news, const Director *director, const GameRecord *record) {
    if (!takes_ending(news, director, record))
        return;
    const Contest *contest = director_contest(director);
    Game game;
    Error error;
    if (game_record_replay(record, &game, &error))
        tell_ending(news, director, record, "result",
                    record_value(record, contest->config->name, &contest->facts, &game));
    else
        log_error(&error);
}

void news_tournament_changed(News *news, const Director *director) {
    if (gallery_follows(news->gallery, director))
        notice_of(news, director)->has_changed = true;
}

static void tell_moves(News *news, const Director *director) {
    for (int table = 0; news->moved_count && table < director_table_count(director); table++) {
        const LiveGame *game = director_game_at(director, table);
        if (game && find_moved(news, director, &game->record) >= 0)
            gallery_tell_later(news->gallery, director, "game",
                               live_value(director, game, NO_ENTRY));
    }
}

static void tell_notice(News *news, const Notice *notice) {
    const Director *director = notice->director;
    if (notice->has_gaps)
        gallery_refresh(news->gallery, director);
    else
        tell_moves(news, director);
    if (notice->has_changed)
        gallery_tell_later(news->gallery, director, "tournament",
                           json_pack("{so ss}", "tournament", name_value(director), "state",
                                     tournament_state_names[director_state(director)]));
}

void news_publish(News *news) {
    for (int i = 0; i < news->notice_count; i++)
        tell_notice(news, &news->notices[i]);
    gallery_flush(news->gallery);
    free(news->notices);
    news->notices = NULL;
    news->notice_count = news->moved_count = news->endings = 0;
    news->last_bulletin = now_monotonic();
}

static void on_timer(evutil_socket_t none, short what, void *news) {
    (void)none, (void)what;
    news_publish(news);
}

News *news_new(const Club *club, Gallery *gallery) {
    News *news = mem_new(1, sizeof *news);
    news->gallery = gallery;
    news->timer = evtimer_new(loop_events(hall_main_loop(club_hall(club))), on_timer, news);
    return news;
}

void news_free(News *news) {
    event_free(news->timer);
    free(news->notices);
    free(news);
}
