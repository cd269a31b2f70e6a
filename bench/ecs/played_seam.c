// Seam as four contenders: a system as the tutorial writes one, the same with a packed query, the
// same while another query packs its components, and a loop that counts through each run.
#include "played.h"

#include <seam/ecs.h>

#include <stdlib.h>

typedef ecs_triple position, velocity;

static const seam_type position_type = {"Position", sizeof(position)};
static const seam_type velocity_type = {"Velocity", sizeof(velocity)};
static const seam_type extra_types[PLAYED_EXTRAS] = {
    {"A", sizeof(ecs_triple)}, {"B", sizeof(ecs_triple)}, {"C", sizeof(ecs_triple)},
    {"D", sizeof(ecs_triple)}, {"E", sizeof(ecs_triple)}, {"F", sizeof(ecs_triple)},
    {"G", sizeof(ecs_triple)},
};

typedef struct contender {
    seam_world *world;
    seam_query *movers;
    seam_pool pool;
    seam_entity entities[];
} contender;

static void move(seam_system *system, const seam_loop *loop, float dt)
{
    (void)system;
    (void)dt;
    position *positions = SEAM_WRITE(loop, 0, position);
    const velocity *velocities = SEAM_READ(loop, 1, velocity);
    SEAM_FOR_EACH (i, loop) {
        ecs_move(&positions[i], &velocities[i], 1);
    }
}

static void close_contender(void *user)
{
    contender *self = user;
    seam_world_destroy(self->world);
    free(self);
}

static void *open_with(const played_world *wanted, bool packed)
{
    contender *self = calloc(1, sizeof *self + wanted->count * sizeof(seam_entity));
    if (self == NULL) {
        return NULL;
    }
    const seam_system_desc mover = {
        .name = "Move",
        .query.terms = {{&position_type, SEAM_WRITE},
                        {&velocity_type, SEAM_READ},
                        {wanted->needs_extra ? &extra_types[0] : NULL, SEAM_READ}},
        .query.packed = packed,
        .each_run = move,
    };
    self->world = seam_world_create(NULL, NULL);
    const seam_system *system = self->world != NULL ? seam_system_add(self->world, &mover) : NULL;
    if (system == NULL) {
        close_contender(self);
        return NULL;
    }
    self->movers = seam_system_query(system);
    if (wanted->is_pool) {
        const seam_pool_desc pool = {
            "movers",
            wanted->count,
            {SEAM_COMPONENTS({&position_type, NULL}, {&velocity_type, &ecs_velocity})},
        };
        self->pool = seam_pool_create(self->world, &pool);
    }
    return self;
}

static void *open_plain(const played_world *wanted)
{
    return open_with(wanted, false);
}

static void *open_packed(const played_world *wanted)
{
    return open_with(wanted, true);
}

static void spawn(void *user, uint32_t entity, bool whole)
{
    contender *self = user;
    const position start = ecs_start_position(entity);
    const seam_entity_desc desc = {
        SEAM_COMPONENTS({&position_type, &start}, {&velocity_type, &ecs_velocity})};
    self->entities[entity] = self->pool.id != 0
                                 ? seam_pool_acquire(self->world, self->pool, NULL)
                                 : seam_entity_spawn(self->world, whole ? &desc : NULL);
    if (self->pool.id != 0 || !whole) {
        SEAM_SET(self->world, self->entities[entity], position, &start);
        SEAM_SET(self->world, self->entities[entity], velocity, &ecs_velocity);
    }
}

static void add(void *user, uint32_t entity, uint32_t extra)
{
    contender *self = user;
    seam_entity_set(self->world, self->entities[entity], &extra_types[extra], &ecs_velocity);
}

static void destroy(void *user, uint32_t entity)
{
    contender *self = user;
    seam_entity_destroy(self->world, self->entities[entity]);
}

static void step(void *user)
{
    const contender *self = user;
    seam_world_step(self->world);
}

static void count_through_runs(void *user)
{
    const contender *self = user;
    seam_loop *loop = seam_query_loop(self->movers);
    while (seam_loop_next(loop)) {
        ecs_move(loop->values[0], loop->values[1], loop->count);
    }
}

static void loop_beside_pack(void *user)
{
    const contender *self = user;
    seam_loop *packed = seam_query_loop(self->movers);
    const seam_query_desc other = {{packed->terms[0], packed->terms[1], packed->terms[2]}};
    seam_loop_stop(packed);
    seam_loop *loop = seam_world_loop(self->world, &other);
    while (seam_loop_next(loop)) {
        move(NULL, loop, 0);
    }
}

static float get_x(void *user, uint32_t entity)
{
    const contender *self = user;
    return SEAM_GET(self->world, self->entities[entity], position)->x;
}

const played_contender played_seam = {
    "seam", open_plain, close_contender, spawn, add, destroy, step, get_x,
};
const played_contender played_seam_packed = {
    "seam_packed", open_packed, close_contender, spawn, add, destroy, step, get_x,
};
const played_contender played_seam_beside_pack = {
    "beside_pack", open_packed, close_contender, spawn, add, destroy, loop_beside_pack, get_x,
};
const played_contender played_seam_runs = {
    "seam_runs", open_plain, close_contender, spawn, add, destroy, count_through_runs, get_x,
};
