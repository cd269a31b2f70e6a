// The work that `seam-bench ecs` gives to each contender.
#ifndef BENCH_ECS_H
#define BENCH_ECS_H

#include "../bench.h"

SEAM_BEGIN_DECLARATIONS

/// Every component is one of these: 12 bytes.
typedef struct ecs_triple {
    float x, y, z;
} ecs_triple;

enum {
    /// Besides a position and a velocity, an entity may have any of this many extra components.
    ECS_EXTRA_COMPONENTS = 8
};

typedef struct ecs_work {
    uint32_t count;
    const uint32_t *random_order; ///< Each index below `count`, once.
    const uint8_t *random_bytes;  ///< One for each entity.
} ecs_work;

/// Entity i starts at (i % 1024, 0, 0) with the velocity (1, 2, 3).
static inline ecs_triple ecs_start_position(uint32_t index)
{
    const ecs_triple position = {(float)(index % 1024), 0, 0};
    return position;
}

static const ecs_triple ecs_velocity = {1, 2, 3};

/// The body that every contender iterates with.
static inline void ecs_move(ecs_triple *positions, const ecs_triple *velocities, uint32_t count)
{
    const float dt = 0.5F;
    for (uint32_t i = 0; i < count; i++) {
        positions[i].x += velocities[i].x * dt;
        positions[i].y += velocities[i].y * dt;
        positions[i].z += velocities[i].z * dt;
    }
}

/// A function that a contender has no counterpart for is NULL.
typedef struct ecs_contender {
    const char *name;
    void *(*open)(const ecs_work *work);
    void (*close)(void *self);

    /// One entity at a time, with both components.
    void (*create)(void *self);
    /// The same, as an empty entity and two additions.
    void (*create_then_set)(void *self);
    /// Entity i also gets the extra components that the bits of its random byte name.
    void (*create_varied)(void *self);
    /// Takes the velocity from each entity whose random byte is odd.
    void (*thin_out)(void *self);

    /// position += velocity * dt.
    void (*iterate)(void *self);
    void (*iterate_entities)(void *self);
    /// The sum of every position's x, fetched in random order.
    double (*get)(void *self);
    /// A third component onto every entity, then off again.
    void (*add_remove)(void *self);
    void (*destroy)(void *self);

    uint32_t (*count_alive)(void *self);
} ecs_contender;

extern const ecs_contender ecs_seam;
extern const ecs_contender ecs_floor;
extern const ecs_contender ecs_entt;

/// The cases on worlds that play has shaped, and those that count bytes.
bool ecs_run_played(const bench_options *options);
bool ecs_run_memory(const bench_options *options);

SEAM_END_DECLARATIONS

#endif
