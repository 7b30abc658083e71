#include "engine/idle.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "engine/protocol/request.h"

static void forget(void *context, const KeeperReport *ending) {
    (void)ending;
    *(EngineSession **)context = NULL;
}

static void put_to_sleep(void *context, const Reply *reply) {
    (void)reply;
    session_suspend(*(EngineSession **)context);
}

void idle_engines_keep(IdleEngines *idle, EngineSession *session) {
    static const SessionListener listener = {.answered = put_to_sleep, .ended = forget};
    EngineSession **place = idle->waiting;
    while (*place)
        place++;
    *place = session;
    session_listen(session, &listener, place);
}

static int64_t available_memory(void) {
    static const char label[] = "MemAvailable:";
    char text[512] = "";
    FILE *file = fopen("/proc/meminfo", "re");
    if (!file)
        return 0;
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    const char *found = strstr(text, label);
    return found ? strtoll(found + strlen(label), NULL, 10) * KIB : 0;
}

static bool has_memory_for(const Engine *engine) {
    return available_memory() >= 2 * engine->peak_memory + 512 * MIB;
}

void idle_engines_start_ahead(IdleEngines *idle, Engine *engine, int size,
                              const cpu_set_t *spare_cores) {
    /* Under a quota it would start from a copy that lacks what the present game writes. */
    if (engine->settings->reuse || !engine->settings->start_ahead || engine->sandbox.disk ||
        !CPU_COUNT(spare_cores) || !has_memory_for(engine))
        return;
    Error ignored; /* its game will try again, and say why it cannot */
    EngineSession *session =
        session_start(idle->loop, engine, (Placement){idle->cores, spare_cores}, &ignored);
    if (!session)
        return;
    idle_engines_keep(idle, session);
    request_start(&session->request, size);
    session_ask(session, AWAIT_OK);
}

int idle_engines_count(const IdleEngines *idle) {
    int count = 0;
    for (int place = 0; place < IDLE_PLACES; place++)
        count += idle->waiting[place] != NULL;
    return count;
}

static EngineSession *release(IdleEngines *idle, int place) {
    EngineSession *session = idle->waiting[place];
    idle->waiting[place] = NULL;
    session_listen(session, NULL, NULL);
    return session;
}

EngineSession *idle_engines_take(IdleEngines *idle, const Engine *engine) {
    for (int place = 0; place < IDLE_PLACES; place++)
        if (idle->waiting[place] && idle->waiting[place]->engine == engine)
            return release(idle, place);
    return NULL;
}

void idle_engines_clear(IdleEngines *idle) {
    for (int place = 0; place < IDLE_PLACES; place++)
        if (idle->waiting[place])
            session_dismiss(release(idle, place), true);
}
