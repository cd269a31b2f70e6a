#include "components/effects/flat_sparks.h"

#include <math.h>

enum {
    MOST_SPARKS = 100000
};

/// In the canvas's directions, with Y down.
typedef struct spark {
    seam_canvas_node node;
    seam_vec2 position, velocity;
    float gravity, drag;
    float start_size, end_size;
    float age;  ///< From 0 to 1.
    float pace; ///< Of its age, in a second.
} spark;

typedef struct sparks {
    spark *items;
    uint32_t count, capacity;
} sparks;

static void show(seam_canvas *canvas, const spark *one)
{
    const float size = one->start_size + (one->end_size - one->start_size) * one->age;
    seam_canvas_set_pose(canvas, one->node, &(seam_canvas_pose){one->position, 0, {size, size}});
    seam_canvas_set_tint(canvas, one->node, (seam_rgba){1, 1, 1, 1 - one->age});
}

static spark make_spark(const seam_particles_desc *desc, seam_random *random)
{
    const float shortest_life = 1e-4F;
    const float angle = seam_random_between(random, 0, 2 * SEAM_PI);
    const float speed = seam_random_between(random, desc->min_speed, desc->max_speed);
    const float life = seam_random_between(random, desc->min_life, desc->max_life);
    return (spark){.position = {desc->position.x, -desc->position.y},
                   .velocity = {speed * seam_cos(angle), speed * seam_sin(angle)},
                   .gravity = -desc->gravity.y,
                   .drag = desc->drag,
                   .start_size = desc->start_size,
                   .end_size = desc->end_size,
                   .pace = 1 / fmaxf(life, shortest_life)};
}

void seam_flat_sparks_burst(seam_world *world, seam_entity entity, const seam_particles_desc *desc)
{
    const seam_system *system = seam_system_find(world, seam_flat_sparks_system.name);
    seam_canvas *canvas = seam_world_canvas(world);
    if (system == NULL || canvas == NULL) {
        return;
    }
    sparks *all = seam_system_state(system);
    const uint32_t room = MOST_SPARKS - all->count;
    const uint32_t count = desc->count < room ? desc->count : room;
    if (!seam_reserve(seam_world_allocator(world), &all->items, &all->capacity, all->count + count,
                      sizeof *all->items)) {
        seam_entity_fail(world, entity, "out of memory for its sparks");
        return;
    }
    seam_random random = {desc->seed};
    for (uint32_t i = 0; i < count; i++) {
        spark one = make_spark(desc, &random);
        one.node = seam_entity_add_overlay(world, entity);
        if (one.node.id == 0) {
            return;
        }
        seam_canvas_set_circle(canvas, one.node, &(seam_canvas_circle){0.5F, {desc->start_color}});
        show(canvas, &one);
        all->items[all->count++] = one;
    }
}

static void advance(seam_system *system, float dt)
{
    sparks *all = seam_system_state(system);
    seam_canvas *canvas = seam_world_canvas(seam_system_world(system));
    uint32_t alive = 0;
    for (uint32_t i = 0; canvas != NULL && i < all->count; i++) {
        spark one = all->items[i];
        const float kept = seam_exp(-one.drag * dt);
        one.age += one.pace * dt;
        one.velocity =
            (seam_vec2){one.velocity.x * kept, (one.velocity.y + one.gravity * dt) * kept};
        one.position.x += one.velocity.x * dt;
        one.position.y += one.velocity.y * dt;
        if (one.age < 1) {
            show(canvas, &one);
            all->items[alive++] = one;
        } else {
            seam_canvas_remove(canvas, one.node);
        }
    }
    all->count = alive;
}

static void shut_down(seam_system *system)
{
    const sparks *all = seam_system_state(system);
    const seam_world *world = seam_system_world(system);
    for (uint32_t i = 0; seam_world_canvas(world) != NULL && i < all->count; i++) {
        seam_canvas_remove(seam_world_canvas(world), all->items[i].node);
    }
    seam_free(seam_world_allocator(world), all->items);
}

const seam_system_desc seam_flat_sparks_system = {
    .name = "Burst.sparks",
    .phase = SEAM_PHASE_RENDER,
    .priority = 1,
    .state_size = sizeof(sparks),
    .update = advance,
    .shutdown = shut_down,
};
