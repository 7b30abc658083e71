#include "web/api/event_streams.h"

#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

#include "arbiter/support/memory.h"
#include "base/file.h"
#include "base/now.h"
#include "report/values.h"
#include "web/api/live_json.h"

enum {
    MAX_BACKLOG = 4 * MIB,
    KEEP_ALIVE_SECONDS = 15,
    LIVE_EVENT_LIFE = 100 * MICROS_PER_MILLI, /* how far behind its clocks may be */
};

typedef struct EventStream {
    struct Channel *channel;
    HttpConnection *connection;
    struct evhttp_request *http;
    size_t live_size; /* of its last `live` event, which does not count as falling behind */
    bool awaits_live; /* and is sent nothing before that event */
    LIST_ENTRY(EventStream) link;
} EventStream;

/* Those who follow the same thing. It lasts as long as it has a stream. */
typedef struct Channel {
    EventStreams *owner;
    char *tournament; /* null for all */
    Buffer outbox;
    Payload *live; /* the last `live` event, kept so that a crowd that arrives at once shares it */
    Micros live_made;

    /* While the next one is being written: its games, its text so far, and the events since. */
    LiveList *unwritten;
    Buffer draft, missed;
    bool needs_another; /* events were left out meanwhile */
    struct event *next_step;

    LIST_HEAD(, EventStream) streams;
    LIST_ENTRY(Channel) link;
} Channel;

struct EventStreams {
    const EventSet *event_set;
    struct event *flush, *keep_alive;
    struct evbuffer *chunk;
    LIST_HEAD(, Channel) channels;
};

/* Without a runner, the news is everybody's. */
static bool carries(const Channel *channel, const Runner *runner) {
    return !runner || !channel->tournament ||
           strcmp(channel->tournament, runner_event(runner)->config->name) == 0;
}

static void write_event(const char *event, json_t *data, Buffer *out) {
    buffer_format(out, "event: %s\ndata: ", event);
    value_write_line(data, out);
    buffer_add_char(out, '\n');
}

static void send_to(EventStreams *streams, EventStream *stream, Payload *payload) {
    if (http_connection_backlog(stream->connection) > MAX_BACKLOG + stream->live_size) {
        http_connection_drop(stream->connection);
        return;
    }
    payload_add_to(payload, streams->chunk);
    evhttp_send_reply_chunk(stream->http, streams->chunk);
}

static void send_live(EventStream *stream) {
    send_to(stream->channel->owner, stream, stream->channel->live);
    stream->live_size = payload_size(stream->channel->live);
    stream->awaits_live = false;
}

static void flush_channel(EventStreams *streams, Channel *channel) {
    if (!channel->outbox.length)
        return;
    if (channel->unwritten)
        buffer_add(&channel->missed, buffer_text(&channel->outbox));
    Payload *payload = payload_of(&channel->outbox);
    EventStream *stream;
    LIST_FOREACH(stream, &channel->streams, link) {
        if (!stream->awaits_live)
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

static void forget_live(Channel *channel) {
    payload_release(channel->live);
    channel->live = NULL;
}

static void finish_live(Channel *channel) {
    flush_channel(channel->owner, channel);
    live_list_free(channel->unwritten);
    channel->unwritten = NULL;
    buffer_format(&channel->draft, "\n\n%s", buffer_text(&channel->missed));
    buffer_free(&channel->missed);
    channel->live = payload_of(&channel->draft);
    EventStream *stream;
    LIST_FOREACH(stream, &channel->streams, link) {
        if (stream->awaits_live)
            send_live(stream);
    }
}

static void write_some_live(Channel *channel) {
    if (live_list_write_some(channel->unwritten, &channel->draft))
        finish_live(channel);
    if (channel->unwritten || channel->needs_another)
        event_add(channel->next_step, &(struct timeval){0});
}

/* The outbox must be empty, since what is in it is older than this. */
static void begin_live(Channel *channel) {
    const EventSet *event_set = channel->owner->event_set;
    forget_live(channel);
    channel->live_made = now_monotonic();
    channel->unwritten = live_list_new();
    for (int i = 0; i < event_set_count(event_set); i++)
        if (carries(channel, event_set_runner(event_set, i)))
            live_list_add(channel->unwritten, event_set_runner(event_set, i));
    buffer_add(&channel->draft, "event: live\ndata: ");
    write_some_live(channel);
}

static void refresh(Channel *channel) {
    channel->needs_another = channel->unwritten != NULL;
    if (channel->needs_another)
        return;
    flush_channel(channel->owner, channel);
    EventStream *stream;
    LIST_FOREACH(stream, &channel->streams, link) {
        stream->awaits_live = true;
    }
    begin_live(channel);
}

static void on_next_step(evutil_socket_t none, short what, void *context) {
    (void)none, (void)what;
    Channel *channel = context;
    if (channel->unwritten)
        write_some_live(channel);
    else if (channel->needs_another)
        refresh(channel);
}

bool event_streams_follows(const EventStreams *streams, const Runner *runner) {
    const Channel *channel;
    LIST_FOREACH(channel, &streams->channels, link) {
        if (carries(channel, runner))
            return true;
    }
    return false;
}

void event_streams_send_later(EventStreams *streams, const Runner *runner, const char *event,
                              json_t *data) {
    Buffer text = {0};
    write_event(event, data, &text);
    Channel *channel;
    LIST_FOREACH(channel, &streams->channels, link) {
        if (carries(channel, runner)) {
            buffer_add_bytes(&channel->outbox, text.data, text.length);
            forget_live(channel);
        }
    }
    buffer_free(&text);
}

void event_streams_send(EventStreams *streams, const Runner *runner, const char *event,
                        json_t *data) {
    event_streams_send_later(streams, runner, event, data);
    event_active(streams->flush, EV_TIMEOUT, 0);
}

void event_streams_send_to_all(EventStreams *streams, const char *event, json_t *data) {
    event_streams_send(streams, NULL, event, data);
}

void event_streams_refresh(EventStreams *streams, const Runner *runner) {
    Channel *channel;
    LIST_FOREACH(channel, &streams->channels, link) {
        if (carries(channel, runner))
            refresh(channel);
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
    channel->owner = streams;
    channel->tournament = mem_text(tournament);
    channel->next_step = evtimer_new(event_get_base(streams->flush), on_next_step, channel);
    LIST_INSERT_HEAD(&streams->channels, channel, link);
    return channel;
}

static void channel_free(Channel *channel) {
    LIST_REMOVE(channel, link);
    forget_live(channel);
    live_list_free(channel->unwritten);
    event_free(channel->next_step);
    buffer_free(&channel->outbox);
    buffer_free(&channel->draft);
    buffer_free(&channel->missed);
    free(channel->tournament);
    free(channel);
}

static void on_stream_closed(void *context) {
    EventStream *stream = context;
    Channel *channel = stream->channel;
    LIST_REMOVE(stream, link);
    free(stream);
    if (LIST_EMPTY(&channel->streams))
        channel_free(channel);
}

static void send_first_event(EventStream *stream) {
    Channel *channel = stream->channel;
    stream->awaits_live = !channel->live || now_monotonic() - channel->live_made > LIVE_EVENT_LIFE;
    if (!stream->awaits_live)
        send_live(stream);
    else if (!channel->unwritten)
        begin_live(channel);
}

static void open_stream(EventStreams *streams, HttpRequest *request, Channel *channel) {
    flush_channel(streams, channel);
    EventStream *stream = mem_new(1, sizeof *stream);
    *stream =
        (EventStream){.channel = channel, .connection = request->connection, .http = request->http};
    LIST_INSERT_HEAD(&channel->streams, stream, link);
    http_request_set_header(request, "Content-Type", "text/event-stream");
    http_request_set_header(request, "X-Accel-Buffering", "no");
    http_request_free(request);
    http_connection_await_answer(stream->connection, (CloseHandler){on_stream_closed, stream});
    evhttp_send_reply_start(stream->http, HTTP_OK, NULL);
    send_first_event(stream);
}

void event_streams_open(EventStreams *streams, HttpRequest *request, const char *tournament) {
    if (http_request_is_head(request))
        http_request_send_constant(request, HTTP_OK, "text/event-stream", "", 0);
    else if (http_connection_begin_stream(request->connection))
        open_stream(streams, request, channel_for(streams, tournament));
    else
        http_request_refuse(request, ERROR_TOO_MANY, "too-many-streams");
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
    struct event_base *events = loop_events(event_set_loop(event_set));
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
