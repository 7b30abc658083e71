#include "web/api/event_streams.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "base/file.h"
#include "base/now.h"
#include "report/values.h"
#include "web/api/live_json.h"

enum {
    MAX_BACKLOG = 4 * MIB,
    KEEP_ALIVE_SECONDS = 15,
    WELCOME_LIFE = 100 * MICROS_PER_MILLI, /* how far behind its clocks may be */
};

typedef struct Stream {
    struct Channel *channel;
    HttpConnection *client;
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

struct EventStreams {
    const EventSet *event_set;
    struct event *flush, *keep_alive;
    struct evbuffer *chunk;
    LIST_HEAD(, Channel) channels;
};

static bool carries(const Channel *channel, const Runner *runner) {
    return !channel->tournament ||
           strcmp(channel->tournament, runner_event(runner)->config->name) == 0;
}

static void write_event(const char *event, json_t *data, Buffer *out) {
    buffer_format(out, "event: %s\ndata: ", event);
    value_write_line(data, out);
    buffer_add_char(out, '\n');
}

static void write_live(const EventStreams *streams, const Channel *channel, Buffer *out) {
    json_t *games = json_array();
    for (int i = 0; i < event_set_count(streams->event_set); i++)
        if (carries(channel, event_set_runner(streams->event_set, i)))
            live_add_all(event_set_runner(streams->event_set, i), games);
    write_event("live", games, out);
}

static void send_to(EventStreams *streams, Stream *stream, Payload *payload) {
    if (http_connection_backlog(stream->client) > MAX_BACKLOG) {
        http_connection_drop(stream->client);
        return;
    }
    payload_add_to(payload, streams->chunk);
    evhttp_send_reply_chunk(stream->request, streams->chunk);
}

static void flush_channel(EventStreams *streams, Channel *channel) {
    if (!channel->outbox.length)
        return;
    Payload *payload = payload_of(&channel->outbox);
    Stream *stream;
    LIST_FOREACH(stream, &channel->streams, link) {
        send_to(streams, stream, payload);
    }
    payload_release(payload);
}

void event_streams_flush(EventStreams *streams) {
    Channel *channel;
    LIST_FOREACH(channel, &streams->channels, link) {
        flush_channel(streams, channel);
    }
}

static void forget_welcome(Channel *channel) {
    payload_release(channel->welcome);
    channel->welcome = NULL;
}

bool event_streams_follows(const EventStreams *streams, const Runner *runner) {
    const Channel *channel;
    LIST_FOREACH(channel, &streams->channels, link) {
        if (carries(channel, runner))
            return true;
    }
    return false;
}

void event_streams_tell_later(EventStreams *streams, const Runner *runner, const char *event,
                              json_t *data) {
    Buffer text = {0};
    write_event(event, data, &text);
    Channel *channel;
    LIST_FOREACH(channel, &streams->channels, link) {
        if (carries(channel, runner)) {
            buffer_add_bytes(&channel->outbox, text.data, text.length);
            forget_welcome(channel);
        }
    }
    buffer_free(&text);
}

void event_streams_tell(EventStreams *streams, const Runner *runner, const char *event,
                        json_t *data) {
    event_streams_tell_later(streams, runner, event, data);
    event_active(streams->flush, EV_TIMEOUT, 0);
}

void event_streams_refresh(EventStreams *streams, const Runner *runner) {
    Channel *channel;
    LIST_FOREACH(channel, &streams->channels, link) {
        if (carries(channel, runner)) {
            write_live(streams, channel, &channel->outbox);
            forget_welcome(channel);
        }
    }
}

static Channel *channel_for(EventStreams *streams, const char *tournament) {
    Channel *channel;
    LIST_FOREACH(channel, &streams->channels, link) {
        if (tournament && channel->tournament ? strcmp(tournament, channel->tournament) == 0
                                              : tournament == channel->tournament)
            return channel;
    }
    channel = mem_new(1, sizeof *channel);
    channel->tournament = mem_text(tournament);
    LIST_INSERT_HEAD(&streams->channels, channel, link);
    return channel;
}

static Payload *welcome_to(const EventStreams *streams, Channel *channel) {
    if (!channel->welcome || now_monotonic() - channel->welcome_made > WELCOME_LIFE) {
        Buffer text = {0};
        write_live(streams, channel, &text);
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

static void open_stream(EventStreams *streams, HttpRequest *exchange, Channel *channel) {
    /* What is in the outbox is older than the welcome. */
    flush_channel(streams, channel);
    Stream *stream = mem_new(1, sizeof *stream);
    *stream =
        (Stream){.channel = channel, .client = exchange->client, .request = exchange->request};
    LIST_INSERT_HEAD(&channel->streams, stream, link);
    http_request_set_header(exchange, "Content-Type", "text/event-stream");
    http_request_set_header(exchange, "X-Accel-Buffering", "no");
    http_request_free(exchange);
    http_connection_await_answer(stream->client, (Farewell){on_stream_closed, stream});
    evhttp_send_reply_start(stream->request, STATUS_OK, NULL);
    send_to(streams, stream, welcome_to(streams, channel));
}

void event_streams_admit(EventStreams *streams, HttpRequest *exchange, const char *tournament) {
    if (http_request_is_head(exchange))
        http_request_send_constant(exchange, STATUS_OK, "text/event-stream", "", 0);
    else if (http_connection_begin_stream(exchange->client))
        open_stream(streams, exchange, channel_for(streams, tournament));
    else
        http_request_refuse(exchange, STATUS_TOO_MANY, "too many are watching; try again later");
}

static void on_flush(evutil_socket_t none, short what, void *streams) {
    (void)none, (void)what;
    event_streams_flush(streams);
}

/* Proxies close a silent connection, and only a write finds out that a phone has gone. */
static void on_keep_alive(evutil_socket_t none, short what, void *context) {
    (void)none, (void)what;
    EventStreams *streams = context;
    Channel *channel;
    LIST_FOREACH(channel, &streams->channels, link) {
        buffer_add(&channel->outbox, ": alive\n\n");
    }
    event_streams_flush(streams);
}

EventStreams *event_streams_new(const EventSet *event_set) {
    struct event_base *events = loop_events(threads_main_loop(event_set_threads(event_set)));
    EventStreams *streams = mem_new(1, sizeof *streams);
    *streams =
        (EventStreams){.event_set = event_set,
                       .flush = evtimer_new(events, on_flush, streams),
                       .keep_alive = event_new(events, -1, EV_PERSIST, on_keep_alive, streams),
                       .chunk = evbuffer_new()};
    event_add(streams->keep_alive, &(struct timeval){KEEP_ALIVE_SECONDS, 0});
    return streams;
}

void event_streams_free(EventStreams *streams) {
    event_free(streams->flush);
    event_free(streams->keep_alive);
    evbuffer_free(streams->chunk);
    free(streams);
}
