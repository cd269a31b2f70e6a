// Whole frames of moving, lit, shadowed shapes, drawn through the public API by each renderer.
#include "bench.h"

#include <seam/render.h>

#ifdef SEAM_HAS_SOFT
#include <seam/adapters/soft.h>
#endif
#ifdef SEAM_HAS_GL
#include <seam/adapters/gl.h>
#endif

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WARM_UP_FRAMES = 3,
    FEWEST_FRAMES = 7,
    MOST_FRAMES = 61,
    /// Two pixels differ when one of their channels is further apart than this.
    VISIBLE_DIFFERENCE = 24,
};

/// Past the fewest frames, a renderer is timed for about this long.
static const double SECONDS_EACH = 1;

/// The shapes stand in a square of this side, however many there are, so more are smaller.
static const float FIELD_SIDE = 40;

static const seam_rgba SKY = {0.55F, 0.7F, 0.9F, 1};

typedef struct render_case {
    const char *name;
    seam_primitive primitive;
    uint32_t count;
} render_case;

typedef struct contender {
    const char *name;
    const seam_render_adapter *(*adapter)(void);
    bool threaded; ///< Is given a thread for each processor.
} contender;

/// The first is Seam's own figure, and its picture is the one that the others must match.
static const contender contenders[] = {
#ifdef SEAM_HAS_SOFT
    {"soft", seam_soft_adapter, true},
#endif
#ifdef SEAM_HAS_GL
    {"gl", seam_gl_adapter, true},
#endif
#ifdef SEAM_HAS_SOFT
    {"soft_one_thread", seam_soft_adapter, false},
    {"soft_portable", seam_soft_portable_adapter, true},
#endif
    {NULL},
};

// ---- The scene ----

typedef struct dancer {
    seam_mesh mesh;
    seam_transform pose;
    seam_quat turn; ///< For each frame.
    float height;   ///< Of the middle of its bobbing.
    seam_vec2 bob;  ///< A point that circles the origin; y lifts the shape.
} dancer;

typedef struct scene {
    seam_renderer *renderer;
    dancer *dancers;
    uint32_t count;
} scene;

static seam_vec3 random_vector(seam_random *random, float low, float high)
{
    const float x = seam_random_between(random, low, high);
    const float y = seam_random_between(random, low, high);
    return seam_vec3_make(x, y, seam_random_between(random, low, high));
}

static bool add_surroundings(seam_renderer *renderer)
{
    seam_light_desc sun = seam_light_defaults(SEAM_LIGHT_DIRECTIONAL);
    sun.direction = seam_vec3_make(-1, -1.6F, -0.4F);
    sun.shadow_extent = FIELD_SIDE * 0.8F;
    const seam_light_desc sky = seam_light_defaults(SEAM_LIGHT_HEMISPHERIC);

    seam_orbit orbit = seam_orbit_defaults();
    orbit.target = seam_vec3_make(0, 0, FIELD_SIDE * 0.12F);
    orbit.beta = 0.8F;
    orbit.distance = FIELD_SIDE * 1.05F;

    seam_shape floor_shape = seam_shape_defaults(SEAM_PRIMITIVE_GROUND);
    floor_shape.width = FIELD_SIDE * 1.25F;
    floor_shape.depth = FIELD_SIDE * 1.25F;
    seam_material floor_material = seam_material_defaults();
    floor_material.diffuse = (seam_rgb){0.7F, 0.7F, 0.66F};
    const seam_mesh floor_mesh = seam_mesh_create(renderer, &floor_shape, &floor_material);

    return seam_mesh_set_receives_shadows(renderer, floor_mesh, true) &&
           seam_light_create(renderer, &sun).id != 0 && seam_light_create(renderer, &sky).id != 0 &&
           seam_camera_create_orbit(renderer, &orbit).id != 0 &&
           seam_renderer_set_clear_color(renderer, SKY);
}

static bool add_dancers(const scene *world, seam_primitive primitive)
{
    const seam_shape shape = seam_shape_defaults(primitive);
    const uint32_t columns = (uint32_t)ceilf(sqrtf((float)world->count));
    const float spacing = FIELD_SIDE / (float)columns;
    const float size = spacing * 0.55F;
    seam_random random = {1};
    for (uint32_t i = 0; i < world->count; i++) {
        const seam_vec3 color = random_vector(&random, 0.15F, 1);
        seam_material material = seam_material_defaults();
        material.diffuse = (seam_rgb){color.x, color.y, color.z};
        const uint32_t row = i / columns;
        const float x = ((float)(i % columns) + 0.5F) * spacing - FIELD_SIDE / 2;
        const float z = ((float)row + 0.5F) * spacing - FIELD_SIDE / 2;
        const float phase = seam_random_between(&random, 0, 2 * SEAM_PI);

        dancer *each = &world->dancers[i];
        each->mesh = seam_mesh_create(world->renderer, &shape, &material);
        each->pose.position = seam_vec3_make(x, 0, z);
        each->pose.rotation = seam_quat_from_euler(random_vector(&random, -SEAM_PI, SEAM_PI));
        each->pose.scale = seam_vec3_make(size, size, size);
        each->turn = seam_quat_from_axis(random_vector(&random, -1, 1), 0.03F);
        each->height = size * 1.5F;
        each->bob = (seam_vec2){seam_cos(phase) * size / 2, seam_sin(phase) * size / 2};
        if (!seam_mesh_set_receives_shadows(world->renderer, each->mesh, true) ||
            seam_shadow_caster_create(world->renderer, each->mesh, (seam_light){0}).id == 0) {
            return false;
        }
    }
    return true;
}

/// What is timed: every shape moves, and the frame is drawn to its last pixel.
static bool play_frame(const scene *world)
{
    const float bob_step = 0.05F;
    for (uint32_t i = 0; i < world->count; i++) {
        dancer *each = &world->dancers[i];
        each->bob.x -= bob_step * each->bob.y;
        each->bob.y += bob_step * each->bob.x;
        each->pose.position.y = each->height + each->bob.y;
        each->pose.rotation = seam_quat_multiply(each->turn, each->pose.rotation);
        if (!seam_mesh_set_pose(world->renderer, each->mesh, &each->pose)) {
            return false;
        }
    }
    const bool drawn = seam_renderer_draw(world->renderer);
    seam_renderer_finish(world->renderer);
    return drawn;
}

// ---- Checking the pictures ----

typedef struct picture {
    uint8_t *pixels;
    uint32_t width, height;
} picture;

static size_t size_of(const picture *image)
{
    return (size_t)image->width * image->height * 4;
}

static int pixel_difference(const uint8_t *a, const uint8_t *b)
{
    int largest = 0;
    for (int channel = 0; channel < 3; channel++) {
        const int difference = abs(a[channel] - b[channel]);
        largest = difference > largest ? difference : largest;
    }
    return largest;
}

/// Many shapes make many edges; a sky, or a floor with nothing on it, has almost none.
static bool is_blank(const picture *image)
{
    size_t edges = 0;
    for (size_t i = 4; i < size_of(image); i += 4) {
        edges += pixel_difference(&image->pixels[i - 4], &image->pixels[i]) > VISIBLE_DIFFERENCE;
    }
    return edges < (size_t)image->width * image->height / 50;
}

static bool check_agreement(const char *name, const picture *image, const picture *reference)
{
    double total = 0;
    double differing = 0;
    for (size_t i = 0; i < size_of(image); i += 4) {
        const int difference = pixel_difference(&image->pixels[i], &reference->pixels[i]);
        total += difference;
        differing += difference > VISIBLE_DIFFERENCE;
    }
    const double pixel_count = (double)image->width * image->height;
    const double mean = total / pixel_count;
    const double percent = 100 * differing / pixel_count;
    const bool agrees = mean < 2 && percent < 2;
    if (!agrees) {
        fprintf(stderr, "%s differs from %s by %.2f on average, and visibly in %.2f%% of pixels\n",
                name, contenders[0].name, mean, percent);
    }
    return agrees;
}

/// Takes the scene's picture, and checks that it shows all that the case claims to draw.
static bool take_picture(const scene *world, const char *name, const picture *image)
{
    if (!seam_renderer_read_pixels(world->renderer, image->pixels, size_of(image))) {
        return false;
    }
    const seam_render_stats stats = seam_renderer_stats(world->renderer);
    if (stats.instances != world->count + 1 || stats.shadow_casters != world->count) {
        fprintf(stderr, "%s drew %u of %u meshes and %u of %u shadows\n", name, stats.instances,
                world->count + 1, stats.shadow_casters, world->count);
        return false;
    }
    if (is_blank(image)) {
        fprintf(stderr, "%s drew a blank picture\n", name);
        return false;
    }
    return true;
}

// ---- Measuring ----

/// One case, as each renderer in turn plays it.
typedef struct trial {
    const bench_options *options;
    render_case work;
    seam_jobs *jobs;
    dancer *dancers;
    picture reference, other;
} trial;

static bool time_frames(const scene *world, bool quick, double *milliseconds)
{
    double samples[MOST_FRAMES];
    uint32_t count = 0;
    const double end = seam_seconds() + SECONDS_EACH;
    const uint32_t most = quick ? 1 : MOST_FRAMES;
    while (count < most && (count < FEWEST_FRAMES || seam_seconds() < end)) {
        const double start = seam_seconds();
        if (!play_frame(world)) {
            return false;
        }
        samples[count++] = (seam_seconds() - start) * 1000;
    }
    *milliseconds = bench_median(samples, count);
    return true;
}

static bool measure(const trial *run, const contender *who, const picture *image,
                    double *milliseconds)
{
    const seam_renderer_desc desc = {
        .adapter = who->adapter(),
        .jobs = who->threaded ? run->jobs : NULL,
        .width = image->width,
        .height = image->height,
    };
    const scene world = {seam_renderer_create(&desc, NULL), run->dancers, run->work.count};
    if (world.renderer == NULL) {
        return false;
    }
    bool good = add_surroundings(world.renderer) && add_dancers(&world, run->work.primitive);
    for (int frame = 0; good && frame < WARM_UP_FRAMES; frame++) {
        good = play_frame(&world);
    }
    good = good && take_picture(&world, who->name, image) &&
           time_frames(&world, run->options->quick, milliseconds);
    seam_renderer_destroy(world.renderer);
    return good;
}

static bool compare_renderers(const trial *run)
{
    bench_result result = {.name = run->work.name, .unit = "ms"};
    if (!measure(run, &contenders[0], &run->reference, &result.seam)) {
        return false;
    }
    bench_baseline *baseline = result.baselines;
    for (const contender *who = &contenders[1]; who->name != NULL; who++, baseline++) {
        baseline->name = who->name;
        if (!measure(run, who, &run->other, &baseline->value) ||
            !check_agreement(who->name, &run->other, &run->reference)) {
            return false;
        }
    }
    bench_report(run->options, &result);
    return true;
}

static picture allocate_picture(bool quick)
{
    picture image = {.width = quick ? 320 : 1280, .height = quick ? 180 : 720};
    image.pixels = malloc(size_of(&image));
    return image;
}

static bool run_case(const bench_options *options, render_case work, seam_jobs *jobs)
{
    const uint32_t quick_count = 100;
    work.count = options->quick ? quick_count : work.count;
    const trial run = {
        .options = options,
        .work = work,
        .jobs = jobs,
        .dancers = calloc(work.count, sizeof(dancer)),
        .reference = allocate_picture(options->quick),
        .other = allocate_picture(options->quick),
    };
    const bool passed = run.dancers != NULL && run.reference.pixels != NULL &&
                        run.other.pixels != NULL && compare_renderers(&run);
    if (!passed) {
        fprintf(stderr, "%s failed\n", work.name);
    }
    free(run.dancers);
    free(run.reference.pixels);
    free(run.other.pixels);
    return passed;
}

bool bench_render(const bench_options *options)
{
    static const render_case cases[] = {
        {"cubes_1000", SEAM_PRIMITIVE_BOX, 1000},
        {"cubes_10000", SEAM_PRIMITIVE_BOX, 10000},
        {"cubes_100000", SEAM_PRIMITIVE_BOX, 100000},
        {"spheres_1000", SEAM_PRIMITIVE_SPHERE, 1000},
    };
    seam_jobs *jobs = seam_jobs_create(NULL, NULL);
    if (jobs == NULL) {
        return false;
    }
    bool passed = true;
    for (uint32_t i = 0; i < SEAM_COUNT(cases); i++) {
        if (bench_wants(options, cases[i].name)) {
            passed = run_case(options, cases[i], jobs) && passed;
        }
    }
    seam_jobs_destroy(jobs);
    return passed;
}
