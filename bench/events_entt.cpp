// EnTT's dispatcher as a contender.
#include "events.h"

#include <entt/signal/dispatcher.hpp>

namespace
{

void add_damage(uint64_t &total, const events_hit &hit)
{
    total += hit.damage;
}

} // namespace

double events_entt_emit(uint32_t count, uint64_t *total)
{
    entt::dispatcher dispatcher;
    dispatcher.sink<events_hit>().connect<&add_damage>(*total);
    const double start = seam_seconds();
    for (uint32_t i = 0; i < count; i++) {
        dispatcher.trigger(events_hit{i % 8, 1, 2});
    }
    return seam_seconds() - start;
}

double events_entt_queued(uint32_t count, uint64_t *total)
{
    entt::dispatcher dispatcher;
    dispatcher.sink<events_hit>().connect<&add_damage>(*total);
    const double start = seam_seconds();
    for (uint32_t sent = 0; sent < count; sent += EVENTS_BURST) {
        for (uint32_t i = 0; i < EVENTS_BURST; i++) {
            dispatcher.enqueue(events_hit{i % 8, 1, 2});
        }
        dispatcher.update<events_hit>();
    }
    return seam_seconds() - start;
}
