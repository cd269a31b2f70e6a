// `seam-bench sync`: frames of 100,000 synced entities, half of them children, as a share of the
// frame in which all move. Each figure covers the writes and the whole update. A node is only a
// pose in memory, so all that is measured is Seam's own work.
#include "bench.h"

#include <seam/sync.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    ROUNDS = 41
};

typedef enum motion {
    ALL_MOVE,
    NONE_MOVES,
    FEW_MOVE,
    MOTIONS,
} motion;

typedef struct crowd {
    uint32_t count;
    seam_world *world;
    seam_query *all;
    seam_entity *entities;
    seam_transform *nodes;
    uint32_t node_count;
    uint32_t applied;
    seam_random random;
} crowd;

static const seam_type look_type = {"Look", sizeof(int32_t)};

static void attach(void *user, seam_node node, seam_node parent)
{
    (void)user;
    (void)node;
    (void)parent;
}

static void detach(void *user, seam_node node)
{
    (void)user;
    (void)node;
}

static seam_node create(void *user, const seam_sync_view *view)
{
    (void)view;
    crowd *self = user;
    return seam_node_from_pointer(&self->nodes[self->node_count++]);
}

static void place(void *user, seam_node node, const void *transform)
{
    crowd *self = user;
    self->applied++;
    *(seam_transform *)seam_node_pointer(node) = *(const seam_transform *)transform;
}

static void apply(void *user, seam_node node, const seam_sync_view *view)
{
    place(user, node, view->transform);
}

static bool populate(crowd *self, seam_registry *registry)
{
    const seam_sync_desc desc = {
        "Crowd",      registry,         &look_type,     &seam_transform_type,
        .user = self, .create = create, .apply = apply, .place = place};
    seam_sync *sync = seam_sync_create(self->world, &desc);
    bool made = sync != NULL && seam_sync_follow(sync, seam_world_hierarchy(self->world));
    for (uint32_t i = 0; made && i < self->count; i++) {
        const seam_entity parent = i % 2 == 1 ? self->entities[i - 1] : (seam_entity){0};
        self->entities[i] = seam_entity_spawn(
            self->world, &(seam_entity_desc){SEAM_COMPONENTS({&look_type}, {&seam_transform_type}),
                                             .parent = parent});
        made = self->entities[i].id != 0;
    }
    self->all =
        seam_query_create(self->world, &(seam_query_desc){{{&seam_transform_type, SEAM_WRITE}}});
    return made && seam_world_update(self->world, 0);
}

/// Returns how many entities it moved.
static uint32_t move(crowd *self, motion kind)
{
    if (kind == ALL_MOVE) {
        seam_loop *loop = seam_query_loop(self->all);
        while (seam_loop_next(loop)) {
            seam_transform *poses = loop->values[0];
            for (uint32_t i = 0; i < loop->count; i++) {
                poses[i].position.x += 1;
            }
        }
        return self->count;
    }
    // One from each hundred, at random, so that none is taken twice.
    const uint32_t count = kind == FEW_MOVE ? self->count / 100 : 0;
    for (uint32_t i = 0; i < count; i++) {
        const seam_entity entity = self->entities[100 * i + seam_random_below(&self->random, 100)];
        seam_transform *pose = seam_entity_edit(self->world, entity, &seam_transform_type);
        pose->position.x += 1;
    }
    return count;
}

static bool measure(crowd *self, motion kind, uint32_t rounds, double *microseconds)
{
    double samples[ROUNDS];
    for (uint32_t round = 0; round < rounds; round++) {
        self->applied = 0;
        const double start = seam_seconds();
        const uint32_t moved = move(self, kind);
        seam_world_update(self->world, 1.0 / 60);
        samples[round] = (seam_seconds() - start) * 1e6;
        if (self->applied != moved) {
            fprintf(stderr, "sync: %u entities moved, but %u nodes did\n", moved, self->applied);
            return false;
        }
    }
    *microseconds = bench_median(samples, rounds);
    return true;
}

bool bench_sync(const bench_options *options)
{
    static const char *const names[MOTIONS] = {"all_moved", "none_moved", "one_percent_moved"};
    crowd self = {options->quick ? 2000 : 100000, seam_world_create(NULL, NULL)};
    seam_registry *registry = seam_registry_create(&(seam_registry_desc){attach, detach}, NULL);
    self.entities = calloc(self.count, sizeof *self.entities);
    self.nodes = calloc(self.count, sizeof *self.nodes);
    bool ran = self.world != NULL && registry != NULL && self.entities != NULL &&
               self.nodes != NULL && populate(&self, registry);
    double figures[MOTIONS] = {0};
    for (motion kind = 0; ran && kind < MOTIONS; kind++) {
        ran = measure(&self, kind, options->quick ? 1 : ROUNDS, &figures[kind]);
        bench_result result = {names[kind], "us", figures[kind]};
        if (kind != ALL_MOVE) {
            result.baselines[0] = (bench_baseline){names[ALL_MOVE], figures[ALL_MOVE]};
        }
        if (ran && bench_wants(options, names[kind])) {
            bench_report(options, &result);
        }
    }
    seam_world_destroy(self.world);
    seam_registry_destroy(registry);
    free(self.entities);
    free(self.nodes);
    return ran;
}
