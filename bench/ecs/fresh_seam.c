// Seam as a contender, through its public functions with every id checked.
#include "ecs.h"

#include <seam/ecs.h>

#include <stdlib.h>

static const seam_type position_type = {"Position", sizeof(ecs_triple)};
static const seam_type velocity_type = {"Velocity", sizeof(ecs_triple)};
static const seam_type extra_types[ECS_EXTRA_COMPONENTS] = {
    {"A", sizeof(ecs_triple)}, {"B", sizeof(ecs_triple)}, {"C", sizeof(ecs_triple)},
    {"D", sizeof(ecs_triple)}, {"E", sizeof(ecs_triple)}, {"F", sizeof(ecs_triple)},
    {"G", sizeof(ecs_triple)}, {"H", sizeof(ecs_triple)},
};

typedef struct contender {
    ecs_work work;
    seam_world *world;
    seam_query *movers;
    seam_entity *entities;
} contender;

static void close_contender(void *user)
{
    contender *self = user;
    seam_world_destroy(self->world);
    free(self->entities);
    free(self);
}

static void *open_contender(const ecs_work *work)
{
    contender *self = calloc(1, sizeof *self);
    if (self == NULL) {
        return NULL;
    }
    self->work = *work;
    self->world = seam_world_create(NULL, NULL);
    self->entities = malloc(work->count * sizeof *self->entities);
    if (self->world == NULL || self->entities == NULL) {
        close_contender(self);
        return NULL;
    }
    // Written now, so that no contender is timed paging in the benchmark's own list.
    for (uint32_t i = 0; i < work->count; i++) {
        self->entities[i].id = i;
    }
    const seam_query_desc movers = {.terms = {{&position_type, SEAM_WRITE}, {&velocity_type}}};
    self->movers = seam_query_create(self->world, &movers);
    return self;
}

static void create(void *user)
{
    contender *self = user;
    for (uint32_t i = 0; i < self->work.count; i++) {
        const ecs_triple position = ecs_start_position(i);
        const seam_entity_desc desc = {
            SEAM_COMPONENTS({&position_type, &position}, {&velocity_type, &ecs_velocity})};
        self->entities[i] = seam_entity_spawn(self->world, &desc);
    }
}

static void create_then_set(void *user)
{
    contender *self = user;
    for (uint32_t i = 0; i < self->work.count; i++) {
        const ecs_triple position = ecs_start_position(i);
        self->entities[i] = seam_entity_spawn(self->world, NULL);
        seam_entity_set(self->world, self->entities[i], &position_type, &position);
        seam_entity_set(self->world, self->entities[i], &velocity_type, &ecs_velocity);
    }
}

static void create_varied(void *user)
{
    contender *self = user;
    for (uint32_t i = 0; i < self->work.count; i++) {
        const ecs_triple position = ecs_start_position(i);
        seam_component_value values[2 + ECS_EXTRA_COMPONENTS] = {{&position_type, &position},
                                                                 {&velocity_type, &ecs_velocity}};
        uint32_t count = 2;
        for (uint32_t extra = 0; extra < ECS_EXTRA_COMPONENTS; extra++) {
            if (self->work.random_bytes[i] >> extra & 1) {
                values[count++] = (seam_component_value){&extra_types[extra], &ecs_velocity};
            }
        }
        self->entities[i] = seam_entity_spawn(self->world, &(seam_entity_desc){values, count});
    }
}

static void thin_out(void *user)
{
    contender *self = user;
    for (uint32_t i = 0; i < self->work.count; i++) {
        if (self->work.random_bytes[i] % 2 != 0) {
            seam_entity_remove(self->world, self->entities[i], &velocity_type);
        }
    }
}

static void iterate(void *user)
{
    contender *self = user;
    seam_loop *loop = seam_query_loop(self->movers);
    while (seam_loop_next(loop)) {
        ecs_triple *positions = SEAM_WRITE_AS(loop, 0, ecs_triple, &position_type);
        const ecs_triple *velocities = SEAM_READ_AS(loop, 1, ecs_triple, &velocity_type);
        SEAM_FOR_EACH (i, loop) {
            ecs_move(&positions[i], &velocities[i], 1);
        }
    }
}

static void iterate_entities(void *user)
{
    contender *self = user;
    seam_loop *loop = seam_query_loop(self->movers);
    while (seam_loop_next_entity(loop)) {
        ecs_move(loop->values[0], loop->values[1], 1);
    }
}

static double get(void *user)
{
    const contender *self = user;
    double sum = 0;
    for (uint32_t i = 0; i < self->work.count; i++) {
        const seam_entity entity = self->entities[self->work.random_order[i]];
        const ecs_triple *position = seam_entity_get(self->world, entity, &position_type);
        sum += position->x;
    }
    return sum;
}

static void add_remove(void *user)
{
    contender *self = user;
    for (uint32_t i = 0; i < self->work.count; i++) {
        seam_entity_set(self->world, self->entities[i], &extra_types[0], &ecs_velocity);
    }
    for (uint32_t i = 0; i < self->work.count; i++) {
        seam_entity_remove(self->world, self->entities[i], &extra_types[0]);
    }
}

static void destroy(void *user)
{
    contender *self = user;
    for (uint32_t i = 0; i < self->work.count; i++) {
        seam_entity_destroy(self->world, self->entities[i]);
    }
}

static uint32_t count_alive(void *user)
{
    const contender *self = user;
    return seam_world_entity_count(self->world);
}

const ecs_contender ecs_seam = {
    "seam",        open_contender, close_contender, create,           create_then_set,
    create_varied, thin_out,       iterate,         iterate_entities, get,
    add_remove,    destroy,        count_alive,
};
