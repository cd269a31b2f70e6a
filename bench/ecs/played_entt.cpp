// EnTT as two contenders: a view, and a group that owns the components. It has no pools.
#include "played.h"

#include <entt/entity/registry.hpp>

#include <vector>

namespace
{

struct position : ecs_triple {
};
struct velocity : ecs_triple {
};
template <unsigned number> struct extra : ecs_triple {
};

struct contender {
    bool needs_extra;
    std::vector<entt::entity> entities;
    entt::registry registry;
};

contender &self_of(void *user)
{
    return *static_cast<contender *>(user);
}

void *open_contender(const played_world *world)
{
    return new contender{world->needs_extra, std::vector<entt::entity>(world->count), {}};
}

void close_contender(void *user)
{
    delete &self_of(user);
}

void spawn(void *user, uint32_t index, bool /*whole*/)
{
    contender &self = self_of(user);
    const entt::entity entity = self.entities[index] = self.registry.create();
    self.registry.emplace<position>(entity, ecs_start_position(index));
    self.registry.emplace<velocity>(entity, ecs_velocity);
}

template <unsigned number = 0> void add(void *user, uint32_t index, uint32_t wanted)
{
    contender &self = self_of(user);
    if (wanted == number) {
        self.registry.emplace<extra<number>>(self.entities[index], ecs_velocity);
    } else if constexpr (number + 1 < PLAYED_EXTRAS) {
        add<number + 1>(user, index, wanted);
    }
}

void destroy(void *user, uint32_t index)
{
    self_of(user).registry.destroy(self_of(user).entities[index]);
}

const auto move = [](position &where, const velocity &speed, const auto &...) {
    ecs_move(&where, &speed, 1);
};

void iterate_view(void *user)
{
    contender &self = self_of(user);
    if (self.needs_extra) {
        self.registry.view<position, const velocity, const extra<0>>().each(move);
    } else {
        self.registry.view<position, const velocity>().each(move);
    }
}

void iterate_group(void *user)
{
    contender &self = self_of(user);
    if (self.needs_extra) {
        self.registry.group<position, velocity, extra<0>>().each(move);
    } else {
        self.registry.group<position, velocity>().each(move);
    }
}

float get_x(void *user, uint32_t index)
{
    return self_of(user).registry.get<position>(self_of(user).entities[index]).x;
}

} // namespace

const played_contender played_entt = {
    "entt", open_contender, close_contender, spawn, add<>, destroy, iterate_view, get_x,
};
const played_contender played_entt_group = {
    "entt_group", open_contender, close_contender, spawn, add<>, destroy, iterate_group, get_x,
};
