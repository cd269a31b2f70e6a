// EnTT as a contender, used as its manual shows: a registry and views.
#include "ecs.h"

#include <entt/entity/registry.hpp>

#include <utility>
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
    ecs_work work;
    std::vector<entt::entity> entities;
    entt::registry registry;
};

contender &self_of(void *user)
{
    return *static_cast<contender *>(user);
}

void *open_contender(const ecs_work *work)
{
    return new contender{*work, std::vector<entt::entity>(work->count), {}};
}

void close_contender(void *user)
{
    delete &self_of(user);
}

void create(void *user)
{
    contender &self = self_of(user);
    for (uint32_t i = 0; i < self.work.count; i++) {
        const entt::entity entity = self.entities[i] = self.registry.create();
        self.registry.emplace<position>(entity, ecs_start_position(i));
        self.registry.emplace<velocity>(entity, ecs_velocity);
    }
}

template <unsigned number> void add_extra(contender &self, uint32_t index)
{
    if ((self.work.random_bytes[index] >> number & 1) != 0) {
        self.registry.emplace<extra<number>>(self.entities[index], ecs_velocity);
    }
}

template <unsigned... numbers>
void add_extras(contender &self, uint32_t index, std::integer_sequence<unsigned, numbers...>)
{
    (add_extra<numbers>(self, index), ...);
}

void create_varied(void *user)
{
    create(user);
    for (uint32_t i = 0; i < self_of(user).work.count; i++) {
        add_extras(self_of(user), i, std::make_integer_sequence<unsigned, ECS_EXTRA_COMPONENTS>());
    }
}

void thin_out(void *user)
{
    contender &self = self_of(user);
    for (uint32_t i = 0; i < self.work.count; i++) {
        if (self.work.random_bytes[i] % 2 != 0) {
            self.registry.erase<velocity>(self.entities[i]);
        }
    }
}

void iterate(void *user)
{
    self_of(user).registry.view<position, const velocity>().each(
        [](position &where, const velocity &speed) { ecs_move(&where, &speed, 1); });
}

double get(void *user)
{
    contender &self = self_of(user);
    double sum = 0;
    for (uint32_t i = 0; i < self.work.count; i++) {
        sum += self.registry.get<position>(self.entities[self.work.random_order[i]]).x;
    }
    return sum;
}

void add_remove(void *user)
{
    contender &self = self_of(user);
    for (const entt::entity entity : self.entities) {
        self.registry.emplace<extra<0>>(entity, ecs_velocity);
    }
    for (const entt::entity entity : self.entities) {
        self.registry.remove<extra<0>>(entity);
    }
}

void destroy(void *user)
{
    contender &self = self_of(user);
    for (const entt::entity entity : self.entities) {
        self.registry.destroy(entity);
    }
}

uint32_t count_alive(void *user)
{
    return static_cast<uint32_t>(self_of(user).registry.storage<entt::entity>().free_list());
}

} // namespace

const ecs_contender ecs_entt = {
    "entt",        open_contender, close_contender, create,  create,
    create_varied, thin_out,       iterate,         iterate, get,
    add_remove,    destroy,        count_alive,
};
