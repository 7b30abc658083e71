#include "world.h"

#include <string.h>

#include "unit.h"

static Micros real_time(void *context) {
    const World *world = context;
    return world->now + world->frozen;
}

static void start_beating(void *context) {
    World *world = context;
    if (!world->is_beating)
        world->next_beat = world->now + HEARTBEAT;
    world->is_beating = true;
}

void world_init(World *world, uint64_t seed) {
    *world = (World){.dice = random_for(seed, 0, 0, "world"),
                     .timeline = {real_time, start_beating, world}};
    world->stall_rate = world_rate(world, 30);
}

bool world_chance(World *world, int rate) {
    return rate && random_below(&world->dice, 1000) < rate;
}

int world_between(World *world, int least, int most) {
    return least + random_below(&world->dice, most - least + 1);
}

int world_rate(World *world, int most) {
    return world_chance(world, 500) ? world_between(world, 1, most) : 0;
}

Span world_since(const World *world, Span start) {
    return (Span){world->lived.awake - start.awake, world->lived.stalls - start.stalls};
}

void world_after(World *world, Micros delay, Message message) {
    assert_true(world->event_count < WORLD_MAX_EVENTS);
    int at = world->event_count++;
    for (; at > 0 && world->events[at - 1].due > world->now + delay; at--)
        world->events[at] = world->events[at - 1];
    world->events[at] = (TimedMessage){world->now + delay, message};
}

void world_post(World *world, Micros *channel, Message message) {
    Micros due = world->now + world_between(world, 0, 3000);
    *channel = due > *channel ? due : *channel;
    world_after(world, *channel - world->now, message);
}

void world_cancel(World *world, const void *recipient) {
    int kept = 0;
    for (int i = 0; i < world->event_count; i++)
        if (world->events[i].message.recipient != recipient)
            world->events[kept++] = world->events[i];
    world->event_count = kept;
}

/* Either the loop alone is held up, or the whole machine. */
static void stall(World *world) {
    Micros length = LONGEST_HEALTHY_GAP + ((Micros)1 << world_between(world, 0, 23));
    *(world_chance(world, 500) ? &world->now : &world->frozen) += length;
    world->lived.stalls++;
    world->next_beat = world->now;
}

static void sleep_until(World *world, Micros due) {
    if (due <= world->now)
        return;
    world->lived.awake += due - world->now;
    world->now = due;
}

static void run_first_event(World *world) {
    Message message = world->events[0].message;
    memmove(world->events, world->events + 1, (size_t)--world->event_count * sizeof(TimedMessage));
    message.deliver(message.recipient, message.content);
}

bool world_step(World *world) {
    Micros event = world->event_count ? world->events[0].due : INT64_MAX;
    Micros beat = world->is_beating ? world->next_beat : INT64_MAX;
    if (!world->event_count && !world->is_beating)
        return false;
    sleep_until(world, event < beat ? event : beat);
    if (world_chance(world, world->stall_rate)) {
        stall(world);
        beat = world->is_beating ? world->next_beat : beat;
    }
    if (beat > world->now || (event <= world->now && world_chance(world, 500))) {
        run_first_event(world);
    } else {
        world->next_beat = world->now + HEARTBEAT;
        world->is_beating = timeline_beat(&world->timeline);
    }
    return true;
}
