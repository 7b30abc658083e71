#include "web/gallery.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "base/file.h"
#include "base/now.h"
#include "report/values.h"
#include "web/live_json.h"

enum {
    MAX_BACKLOG = 4 * MIB,
    KEEP_ALIVE_SECONDS = 15,
    WELCOME_LIFE = 100 * MICROS_PER_MILLI, /* how far behind its clocks may be */
};

typedef struct Stream {
    struct Channel *channel;
    Client *client;
    struct evhttp_request *request;
    LIST_ENTRY(Stream) link;
} Stream;

/* Those who follow the same thing. It lasts as long as it has a stream. */
typedef struct Channel {
    char *tournament; /* null for all */
    Buffer outbox;
    Payload *welcome; /* the `live` event, kept so that a crowd that arrives at once shares it */
    Micros welcome_made;
    LIST_HEAD(, Stream) streams;
    LIST_ENTRY(Channel) link;
} Channel;

struct Gallery {
    const Club *club;
    struct event *flush, *keep_alive;
    struct evbuffer *chunk;
    LIST_HEAD(, Channel) channels;
};

static bool carries(const Channel *channel, const Director *director) {
    return !channel->tournament ||
           strcmp(channel->tournament, director_contest(director)->config->name) == 0;
}

static void write_event(const char *event, json_t *data, Buffer *out) {
    buffer_format(out, "event: %s\ndata: ", event);
    value_write_line(data, out);
    buffer_add_char(out, '\n');
}

static void write_live(const Gallery *gallery, const Channel *channel, Buffer *out) {
    json_t *games = json_array();
    for (int i = 0; i < club_count(gallery->club); i++)
        if (carries(channel, club_director(gallery->club, i)))
            live_add_all(club_director(gallery->club, i), games);
    write_event("live", games, out);
}

static void send_to(Gallery *gallery, Stream *stream, Payload *payload) {
    if (client_backlog(stream->client) > MAX_BACKLOG) {
        client_drop(stream->client);
        return;
    }
    payload_add_to(payload, gallery->chunk);
    evhttp_send_reply_chunk(stream->request, gallery->chunk);
}

static void flush_channel(Gallery *gallery, Channel *channel) {
    if (!channel->outbox.length)
        return;
    Payload *payload = payload_of(&channel->outbox);
    Stream *stream;
    LIST_FOREACH(stream, &channel->streams, link) {
        send_to(gallery, stream, payload);
    }
    payload_release(payload);
}

void gallery_flush(Gallery *gallery) {
    Channel *channel;
    LIST_FOREACH(channel, &gallery->channels, link) {
        flush_channel(gallery, channel);
    }
}

static void forget_welcome(Channel *channel) {
    payload_release(channel->welcome);
    channel->welcome = NULL;
}

bool gallery_follows(const Gallery *gallery, const Director *director) {
    const Channel *channel;
    LIST_FOREACH(channel, &gallery->channels, link) {
        if (carries(channel, director))
            return true;
    }
    return false;
}

void gallery_tell_later(Gallery *gallery, const Director *director, const char *event,
                        json_t *data) {
    Buffer text = {0};
    write_event(event, data, &text);
    Channel *channel;
    LIST_FOREACH(channel, &gallery->channels, link) {
        if (carries(channel, director)) {
            buffer_add_bytes(&channel->outbox, text.data, text.length);
            forget_welcome(channel);
        }
    }
    buffer_free(&text);
}

void gallery_tell(Gallery *gallery, const Director *director, const char *event, json_t *data) {
    gallery_tell_later(gallery, director, event, data);
    event_active(gallery->flush, EV_TIMEOUT, 0);
}

void gallery_refresh(Gallery *gallery, const Director *director) {
    Channel *channel;
    LIST_FOREACH(channel, &gallery->channels, link) {
        if (carries(channel, director)) {
            write_live(gallery, channel, &channel->outbox);
            forget_welcome(channel);
        }
    }
}

static Channel *channel_for(Gallery *gallery, const char *tournament) {
    Channel *channel;
    LIST_FOREACH(channel, &gallery->channels, link) {
        if (tournament && channel->tournament ? strcmp(tournament, channel->tournament) == 0
                                              : tournament == channel->tournament)
            return channel;
    }
    channel = mem_new(1, sizeof *channel);
    channel->tournament = mem_text(tournament);
    LIST_INSERT_HEAD(&gallery->channels, channel, link);
    return channel;
}

static Payload *welcome_to(const Gallery *gallery, Channel *channel) {
    if (!channel->welcome || now_monotonic() - channel->welcome_made > WELCOME_LIFE) {
        Buffer text = {0};
        write_live(gallery, channel, &text);
        forget_welcome(channel);
        channel->welcome = payload_of(&text);
        channel->welcome_made = now_monotonic();
    }
    return channel->welcome;
}

static void on_stream_closed(void *context) {
    Stream *stream = context;
    Channel *channel = stream->channel;
    LIST_REMOVE(stream, link);
    free(stream);
    if (!LIST_EMPTY(&channel->streams))
        return;
    LIST_REMOVE(channel, link);
    forget_welcome(channel);
    buffer_free(&channel->outbox);
    free(channel->tournament);
    free(channel);
}

static void open_stream(Gallery *gallery, Exchange *exchange, Channel *channel) {
    /* What is in the outbox is older than the welcome. */
    flush_channel(gallery, channel);
    Stream *stream = mem_new(1, sizeof *stream);
    *stream =
        (Stream){.channel = channel, .client = exchange->client, .request = exchange->request};
    LIST_INSERT_HEAD(&channel->streams, stream, link);
    exchange_set_header(exchange, "Content-Type", "text/event-stream");
    exchange_set_header(exchange, "X-Accel-Buffering", "no");
    exchange_free(exchange);
    client_await_answer(stream->client, (Farewell){on_stream_closed, stream});
    evhttp_send_reply_start(stream->request, STATUS_OK, NULL);
    send_to(gallery, stream, welcome_to(gallery, channel));
}

void gallery_admit(Gallery *gallery, Exchange *exchange, const char *tournament) {
    if (exchange_is_head(exchange))
        exchange_send_constant(exchange, STATUS_OK, "text/event-stream", "", 0);
    else if (client_begin_stream(exchange->client))
        open_stream(gallery, exchange, channel_for(gallery, tournament));
    else
        exchange_refuse(exchange, STATUS_TOO_MANY, "too many are watching; try again later");
}

static void on_flush(evutil_socket_t none, short what, void *gallery) {
    (void)none, (void)what;
    gallery_flush(gallery);
}

/* Proxies close a silent connection, and only a write finds out that a phone has gone. */
static void on_keep_alive(evutil_socket_t none, short what, void *context) {
    (void)none, (void)what;
    Gallery *gallery = context;
    Channel *channel;
    LIST_FOREACH(channel, &gallery->channels, link) {
        buffer_add(&channel->outbox, ": alive\n\n");
    }
    gallery_flush(gallery);
}

Gallery *gallery_new(const Club *club) {
    struct event_base *events = loop_events(hall_main_loop(club_hall(club)));
    Gallery *gallery = mem_new(1, sizeof *gallery);
    *gallery = (Gallery){.club = club,
                         .flush = evtimer_new(events, on_flush, gallery),
                         .keep_alive = event_new(events, -1, EV_PERSIST, on_keep_alive, gallery),
                         .chunk = evbuffer_new()};
    event_add(gallery->keep_alive, &(struct timeval){KEEP_ALIVE_SECONDS, 0});
    return gallery;
}

void gallery_free(Gallery *gallery) {
    event_free(gallery->flush);
    event_free(gallery->keep_alive);
    evbuffer_free(gallery->chunk);
    free(gallery);
}
