// The floor: two bare arrays, with no ids and nothing checked.
#include "ecs.h"

#include <stdlib.h>

typedef struct contender {
    ecs_work work;
    ecs_triple *positions;
    ecs_triple *velocities;
} contender;

static void close_contender(void *user)
{
    contender *self = user;
    free(self->positions);
    free(self->velocities);
    free(self);
}

static void *open_contender(const ecs_work *work)
{
    contender *self = calloc(1, sizeof *self);
    if (self == NULL) {
        return NULL;
    }
    self->work = *work;
    self->positions = malloc(work->count * sizeof(ecs_triple));
    self->velocities = malloc(work->count * sizeof(ecs_triple));
    if (self->positions == NULL || self->velocities == NULL) {
        close_contender(self);
        return NULL;
    }
    return self;
}

static void create(void *user)
{
    contender *self = user;
    for (uint32_t i = 0; i < self->work.count; i++) {
        self->positions[i] = ecs_start_position(i);
        self->velocities[i] = ecs_velocity;
    }
}

static void iterate(void *user)
{
    contender *self = user;
    ecs_move(self->positions, self->velocities, self->work.count);
}

static double get(void *user)
{
    const contender *self = user;
    double sum = 0;
    for (uint32_t i = 0; i < self->work.count; i++) {
        sum += self->positions[self->work.random_order[i]].x;
    }
    return sum;
}

static uint32_t count_alive(void *user)
{
    const contender *self = user;
    return self->work.count;
}

const ecs_contender ecs_floor = {
    .name = "floor",
    .open = open_contender,
    .close = close_contender,
    .create = create,
    .create_varied = create,
    .iterate = iterate,
    .iterate_entities = iterate,
    .get = get,
    .count_alive = count_alive,
};
