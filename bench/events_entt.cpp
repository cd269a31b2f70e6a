// EnTT's dispatcher as a contender. Each loop is flattened, or else the compiler may leave the
// look-up of the event's queue as a call, which more than doubles the time.
#include "events.h"

#include <entt/signal/dispatcher.hpp>

namespace
{

void add_damage(uint64_t &total, const events_hit &hit)
{
    total += hit.damage;
}

struct other_hit : events_hit {
};

} // namespace

[[gnu::flatten]] double events_entt_emit(uint32_t count, uint64_t *total)
{
    entt::dispatcher dispatcher;
    dispatcher.sink<events_hit>().connect<&add_damage>(*total);
    const double start = seam_seconds();
    for (uint32_t i = 0; i < count; i++) {
        dispatcher.trigger(events_hit{i % 8, 1, 2});
    }
    return seam_seconds() - start;
}

[[gnu::flatten]] double events_entt_queued(uint32_t count, uint64_t *total)
{
    entt::dispatcher dispatcher;
    dispatcher.sink<events_hit>().connect<&add_damage>(*total);
    const double start = seam_seconds();
    for (uint32_t sent = 0; sent < count; sent += EVENTS_BURST) {
        for (uint32_t i = 0; i < EVENTS_BURST; i++) {
            dispatcher.enqueue<events_hit>(i % 8, 1.0F, 2.0F);
        }
        dispatcher.update<events_hit>();
    }
    return seam_seconds() - start;
}

// The dispatcher has a queue for each type, and so keeps no order between the two.
[[gnu::flatten]] double events_entt_mixed(uint32_t count, uint64_t *total)
{
    entt::dispatcher dispatcher;
    dispatcher.sink<events_hit>().connect<&add_damage>(*total);
    dispatcher.sink<other_hit>().connect<&add_damage>(*total);
    const double start = seam_seconds();
    for (uint32_t sent = 0; sent < count; sent += EVENTS_BURST) {
        for (uint32_t i = 0; i < EVENTS_BURST; i += 2) {
            dispatcher.enqueue<events_hit>(i % 8, 1.0F, 2.0F);
            dispatcher.enqueue<other_hit>(events_hit{(i + 1) % 8, 1, 2});
        }
        dispatcher.update();
    }
    return seam_seconds() - start;
}
