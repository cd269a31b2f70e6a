// From a scene's text in memory to live entities, beside Node's JSON.parse of the same text, which
// makes no entities. Each entity has a name and two components of three floats.
#include "bench.h"
#include "tally.h"

#include <seam/scene.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_ROUNDS = 15,
    LONGEST_ENTITY = 192,
};

static const seam_field vector_fields[] = {
    {SEAM_FIELD(seam_vec3, x, "x", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_vec3, y, "y", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_vec3, z, "z", SEAM_KIND_FLOAT)},
};
static const seam_type position_type = {SEAM_TYPE(seam_vec3, "Position", vector_fields)};
static const seam_type velocity_type = {SEAM_TYPE(seam_vec3, "Velocity", vector_fields)};

typedef struct workload {
    uint32_t entity_count;
    uint32_t rounds;
    char *text;
    size_t size;
    float last_number; ///< The last entity's Velocity.z.
} workload;

static bool complain(const char *problem)
{
    fprintf(stderr, "seam-bench scene: %s\n", problem);
    return false;
}

static bool write_scene(workload *work)
{
    work->text = malloc(((size_t)work->entity_count + 1) * LONGEST_ENTITY);
    if (work->text == NULL) {
        return complain("out of memory");
    }
    seam_random random = {1};
    char *end = work->text + snprintf(work->text, LONGEST_ENTITY, "{\"entities\":{");
    for (uint32_t i = 0; i < work->entity_count; i++) {
        double numbers[6];
        for (uint32_t j = 0; j < SEAM_COUNT(numbers); j++) {
            numbers[j] = ((double)seam_random_below(&random, 200000) - 100000) / 1000;
        }
        end += snprintf(end, LONGEST_ENTITY,
                        "\"e%u\":{\"components\":{\"Position\":{\"x\":%g,\"y\":%g,\"z\":%g},"
                        "\"Velocity\":{\"x\":%g,\"y\":%g,\"z\":%g}}}%s",
                        i, numbers[0], numbers[1], numbers[2], numbers[3], numbers[4], numbers[5],
                        i + 1 < work->entity_count ? "," : "}}");
        work->last_number = (float)numbers[5];
    }
    work->size = (size_t)(end - work->text);
    return true;
}

// ---- Seam ----

static bool holds_scene(const seam_world *world, const workload *work)
{
    char name[16];
    snprintf(name, sizeof name, "e%u", work->entity_count - 1);
    const seam_vec3 *last = seam_entity_get(world, seam_entity_find(world, name), &velocity_type);
    return seam_world_entity_count(world) == work->entity_count && last != NULL &&
           last->z == work->last_number;
}

static bool load_once(const workload *work, seam_allocator allocator, double *milliseconds)
{
    static const seam_registration components[] = {{&position_type}, {&velocity_type}};
    seam_world *world = seam_world_create(&(seam_world_desc){.context.allocator = allocator}, NULL);
    seam_loader *loader = world != NULL ? seam_loader_create(world, NULL, NULL) : NULL;
    bool loaded =
        loader != NULL && seam_loader_register_all(loader, components, SEAM_COUNT(components));

    const double start = seam_seconds();
    loaded = loaded && seam_loader_load_text(loader, "bench", work->text, work->size) != NULL &&
             seam_loader_instantiate(loader, "bench", NULL) != NULL;
    *milliseconds = (seam_seconds() - start) * 1e3;

    loaded = loaded && holds_scene(world, work);
    seam_loader_destroy(loader);
    seam_world_destroy(world);
    return loaded || complain("the world is not what the scene describes");
}

static bool time_seam(const workload *work, double *milliseconds)
{
    double samples[MOST_ROUNDS];
    for (uint32_t round = 0; round < work->rounds; round++) {
        if (!load_once(work, (seam_allocator){0}, &samples[round])) {
            return false;
        }
    }
    *milliseconds = bench_median(samples, work->rounds);
    return true;
}

static bool weigh_seam(const workload *work, double *megabytes)
{
    bench_tally total = {0};
    double unused = 0;
    const bool loaded = load_once(work, bench_tally_allocator(&total), &unused);
    *megabytes = (double)total.peak / 1e6;
    return loaded;
}

// ---- Node ----

/// Garbage from one round is collected before the next is timed.
static const char NODE_SCRIPT[] =
    "const text = require('fs').readFileSync(process.argv[1], 'utf8');"
    "for (let round = 0; round < process.argv[2]; round++) {"
    "  gc();"
    "  const start = performance.now();"
    "  JSON.parse(text);"
    "  console.log(String(performance.now() - start));"
    "}";

static uint32_t run_node(const char *path, uint32_t rounds, double *samples)
{
    char command[512];
    snprintf(command, sizeof command, "node --expose-gc -e \"%s\" %s %u", NODE_SCRIPT, path,
             rounds);
    FILE *output = popen(command, "r");
    uint32_t count = 0;
    char line[64];
    while (output != NULL && count < rounds && fgets(line, sizeof line, output) != NULL) {
        samples[count++] = strtod(line, NULL);
    }
    return output != NULL && pclose(output) == 0 ? count : 0;
}

/// Without Node the baseline has no name, and is left out.
static bench_baseline time_node(const workload *work)
{
    char path[] = "/tmp/seam-bench-XXXXXX";
    const int file = mkstemp(path);
    double samples[MOST_ROUNDS];
    bool timed = false;
    if (file >= 0) {
        timed = write(file, work->text, work->size) == (ssize_t)work->size &&
                run_node(path, work->rounds, samples) == work->rounds;
        close(file);
        unlink(path);
    }
    if (!timed) {
        complain("node did not run, so its baseline is left out");
        return (bench_baseline){0};
    }
    return (bench_baseline){"node", bench_median(samples, work->rounds)};
}

// ---- Cases ----

static bool compare_with_node(const bench_options *options, const workload *work)
{
    bench_result result = {"load_100k", "ms"};
    if (!time_seam(work, &result.seam)) {
        return false;
    }
    result.baselines[0] = time_node(work);
    bench_report(options, &result);
    return true;
}

/// Measures the large scene against ten times the small one.
static bool compare_sizes(const bench_options *options, bench_result result, const workload *small,
                          workload *large, bool (*measure)(const workload *, double *))
{
    if (!bench_wants(options, result.name)) {
        return true;
    }
    double of_small = 0;
    if ((large->text == NULL && !write_scene(large)) || !measure(small, &of_small) ||
        !measure(large, &result.seam)) {
        return false;
    }
    result.baselines[0] = (bench_baseline){"linear", 10 * of_small};
    bench_report(options, &result);
    return true;
}

bool bench_scene_loading(const bench_options *options)
{
    workload small = options->quick ? (workload){100, 1} : (workload){100000, MOST_ROUNDS};
    workload large = {10 * small.entity_count, options->quick ? 1 : 5};
    const bool ran =
        write_scene(&small) &&
        (!bench_wants(options, "load_100k") || compare_with_node(options, &small)) &&
        compare_sizes(options, (bench_result){"load_1m", "ms"}, &small, &large, time_seam) &&
        compare_sizes(options, (bench_result){"peak_memory_1m", "MB"}, &small, &large, weigh_seam);
    free(small.text);
    free(large.text);
    return ran;
}
