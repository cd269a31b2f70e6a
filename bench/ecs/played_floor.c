// The floor: bare arrays of just the entities that are visited.
#include "played.h"

#include <stdlib.h>

typedef struct contender {
    bool needs_extra;
    uint32_t count;
    ecs_triple *positions, *velocities;
    uint32_t *entities, *indices; ///< Each leads to the other.
} contender;

static void close_contender(void *user)
{
    contender *self = user;
    free(self->positions);
    free(self->velocities);
    free(self->entities);
    free(self->indices);
    free(self);
}

static void *open_contender(const played_world *world)
{
    contender *self = calloc(1, sizeof *self);
    if (self == NULL) {
        return NULL;
    }
    self->needs_extra = world->needs_extra;
    self->positions = calloc(world->count, sizeof *self->positions);
    self->velocities = calloc(world->count, sizeof *self->velocities);
    self->entities = calloc(world->count, sizeof *self->entities);
    self->indices = calloc(world->count, sizeof *self->indices);
    if (self->positions == NULL || self->velocities == NULL || self->entities == NULL ||
        self->indices == NULL) {
        close_contender(self);
        return NULL;
    }
    return self;
}

static void append(contender *self, uint32_t entity)
{
    self->positions[self->count] = ecs_start_position(entity);
    self->velocities[self->count] = ecs_velocity;
    self->entities[self->count] = entity;
    self->indices[entity] = self->count++;
}

static void spawn(void *user, uint32_t entity, bool whole)
{
    (void)whole;
    contender *self = user;
    if (!self->needs_extra) {
        append(self, entity);
    }
}

static void add(void *self, uint32_t entity, uint32_t extra)
{
    if (extra == 0) {
        append(self, entity);
    }
}

static void destroy(void *user, uint32_t entity)
{
    contender *self = user;
    const uint32_t index = self->indices[entity];
    self->positions[index] = self->positions[--self->count];
    self->entities[index] = self->entities[self->count];
    self->indices[self->entities[index]] = index;
}

static void iterate(void *user)
{
    contender *self = user;
    ecs_move(self->positions, self->velocities, self->count);
}

static float get_x(void *user, uint32_t entity)
{
    const contender *self = user;
    return self->positions[self->indices[entity]].x;
}

const played_contender played_floor = {
    "floor", open_contender, close_contender, spawn, add, destroy, iterate, get_x,
};
