// The bytes that a world asks its allocator for.
#include "../tally.h"
#include "ecs.h"

#include <seam/ecs.h>

#include <stdio.h>

enum {
    TYPE_COUNT = 198
};

typedef struct population {
    uint32_t count;
    uint32_t component_size;
    uint32_t components; ///< Of each entity, at most three.
    uint32_t choices;    ///< Types that each of those is drawn from.
} population;

/// For each entity, or -1 without memory.
static double measure(population wanted)
{
    char names[TYPE_COUNT][8];
    seam_type types[TYPE_COUNT];
    for (uint32_t i = 0; i < TYPE_COUNT; i++) {
        snprintf(names[i], sizeof names[i], "T%u", i);
        types[i] = (seam_type){names[i], wanted.component_size};
    }
    bench_tally tally = {0};
    seam_world *world = seam_world_create(
        &(seam_world_desc){.context.allocator = bench_tally_allocator(&tally)}, NULL);
    seam_random random = {1};
    bool spawned = world != NULL;
    for (uint32_t i = 0; spawned && i < wanted.count; i++) {
        seam_component_value values[3] = {0};
        for (uint32_t part = 0; part < wanted.components; part++) {
            values[part].type =
                &types[part * wanted.choices + seam_random_below(&random, wanted.choices)];
        }
        spawned = seam_entity_spawn(world, &(seam_entity_desc){values, wanted.components}).id != 0;
    }
    const double each = spawned ? (double)tally.bytes / wanted.count : -1;
    seam_world_destroy(world);
    return each;
}

static bool compare_with_alike(const bench_options *options, const char *name, uint32_t size)
{
    if (!bench_wants(options, name)) {
        return true;
    }
    const uint32_t count = options->quick ? 2000 : 100000;
    const double varied = measure((population){count, size, 3, TYPE_COUNT / 3});
    const double alike = measure((population){count, size, 3, 1});
    bench_report(options, &(bench_result){name, "bytes", varied, {{"alike", alike}}});
    return varied > 0 && alike > 0;
}

static bool find_overhead(const bench_options *options)
{
    if (!bench_wants(options, "bytes_per_entity")) {
        return true;
    }
    const uint32_t size = sizeof(ecs_triple);
    const double each = measure((population){options->quick ? 5000 : 1000000, size, 2, 1});
    bench_report(options, &(bench_result){"bytes_per_entity", "bytes", each - 2 * size});
    return each > 0;
}

bool ecs_run_memory(const bench_options *options)
{
    return find_overhead(options) && compare_with_alike(options, "bytes_3_of_198", 64) &&
           compare_with_alike(options, "bytes_3_of_198_small", sizeof(ecs_triple));
}
