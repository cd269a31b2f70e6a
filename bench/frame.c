// Whole frames of a game with a great many entities: from their system, through sync, culling and
// batching.
#include "bench.h"

#include <seam/adapters/mock.h>
#include <seam/adapters/soft.h>
#include <seam/seam.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    WARM_UP_FRAMES = 5,
    FRAMES = 61,
};

static const float FIELD_SIDE = 40;
static const float STEP = 1.0F / 60;

static const seam_type velocity_type = {"Velocity", sizeof(seam_vec3)};

// ---- A crowd of cubes ----

typedef struct crowd {
    const seam_render_adapter *adapter;
    uint32_t moving; ///< All in view.
    uint32_t still;  ///< Beyond the view and the shadow, and scattered among the others in memory.
    bool interpolates, turns_camera;
} crowd;

static void integrate(seam_system *system, const seam_loop *loop, float dt)
{
    (void)system;
    seam_transform *poses = loop->values[0];
    const seam_vec3 *velocities = loop->values[1];
    for (uint32_t i = 0; i < loop->count; i++) {
        poses[i].position = seam_vec3_add(poses[i].position, seam_vec3_scale(velocities[i], dt));
    }
}

static seam_transform pose_of(uint32_t index, uint32_t count)
{
    const uint32_t columns = (uint32_t)ceilf(sqrtf((float)count));
    const uint32_t row = index / columns;
    const float spacing = FIELD_SIDE / (float)columns;
    const float size = spacing * 0.55F;
    return (seam_transform){{(float)(index % columns) * spacing - FIELD_SIDE / 2, size,
                             (float)row * spacing - FIELD_SIDE / 2},
                            seam_quat_from_euler(seam_vec3_make((float)index, (float)row, 0)),
                            {size, size, size}};
}

static seam_vec3 velocity_of(uint32_t index)
{
    return seam_vec3_make(0.2F * seam_sin((float)index), 0.1F, 0.2F * seam_cos((float)index));
}

static bool spawn_cubes(seam_world *world, const crowd *cubes)
{
    const seam_mesh_primitive cube = seam_mesh_primitive_defaults(SEAM_PRIMITIVE_BOX);
    const seam_shadow shadow = {true, true};
    const uint32_t group = 1 + cubes->still / cubes->moving;
    for (uint32_t i = 0; i < cubes->moving + cubes->still; i++) {
        const bool moves = i % group == 0;
        const seam_vec3 velocity = velocity_of(i / group);
        seam_transform pose = pose_of(i / group, cubes->moving);
        pose.position.x += moves ? 0 : FIELD_SIDE * (float)(5 + i % group);
        const seam_component_value parts[] = {{&seam_transform_type, &pose},
                                              {&seam_mesh_primitive_type, &cube},
                                              {&seam_shadow_type, &shadow},
                                              {&velocity_type, &velocity}};
        if (seam_entity_spawn(world, &(seam_entity_desc){parts, moves ? 4 : 3}).id == 0) {
            return false;
        }
    }
    return true;
}

static bool set_up(seam_game *game, void *user)
{
    static const char scene[] =
        "{\"name\": \"field\", \"entities\": {"
        "\"Sun\": {\"components\": {\"DirectionalLight\": {\"shadowExtent\": 32}, "
        "\"HemisphericLight\": {}}},"
        "\"Camera\": {\"components\": {\"ArcCamera\": {\"distance\": 50, \"beta\": 0.8, "
        "\"autoRotateSpeed\": 0.02}}},"
        "\"Floor\": {\"components\": {\"Shadow\": {\"castShadow\": false},"
        "    \"MeshPrimitive\": {\"primitive\": \"ground\", \"width\": 50, \"depth\": 50}}}}}";
    const crowd *cubes = user;
    seam_world *world = seam_game_world(game);
    const seam_system_desc mover = {
        "Move", {{{&seam_transform_type, SEAM_WRITE}, {&velocity_type}}}, .each_run = integrate};
    if (seam_loader_load_text(seam_game_loader(game), NULL, scene, sizeof scene - 1) == NULL ||
        seam_loader_instantiate(seam_game_loader(game), "field", NULL) == NULL) {
        return false;
    }
    seam_arc_camera *camera =
        seam_entity_edit(world, seam_entity_find(world, "Camera"), &seam_arc_camera_type);
    camera->auto_rotate = cubes->turns_camera;
    return seam_system_add(world, &mover) != NULL &&
           seam_world_allow_interpolation(world, cubes->interpolates) && spawn_cubes(world, cubes);
}

/// The median frame in milliseconds, or 0 after a failure.
static double time_crowd(crowd cubes, uint32_t frames)
{
    seam_game *game =
        seam_game_create(&(seam_game_desc){cubes.adapter, .setup = set_up, .user = &cubes}, NULL);
    double samples[WARM_UP_FRAMES + FRAMES];
    // The half step leaves each frame between two steps, so that there is something to blend.
    bool played = game != NULL && seam_game_frame(game, STEP / 2);
    for (uint32_t frame = 0; played && frame < WARM_UP_FRAMES + frames; frame++) {
        const double start = seam_seconds();
        played = seam_game_frame(game, STEP);
        samples[frame] = 1000 * (seam_seconds() - start);
    }
    const uint32_t drawn =
        played ? seam_renderer_stats(seam_world_renderer(seam_game_world(game))).instances : 0;
    seam_game_destroy(game);
    if (drawn != cubes.moving + 1) {
        fprintf(stderr, "%u of %u meshes were drawn\n", drawn, cubes.moving + 1);
        return 0;
    }
    return bench_median(samples + WARM_UP_FRAMES, frames);
}

// ---- The floor ----

static void write_matrix(const seam_transform *pose, seam_mat4 *matrix)
{
    const seam_quat q = pose->rotation;
    const seam_vec3 s = pose->scale;
    const seam_vec3 p = pose->position;
    *matrix =
        (seam_mat4){{s.x * (1 - 2 * (q.y * q.y + q.z * q.z)), s.x * 2 * (q.x * q.y + q.w * q.z),
                     s.x * 2 * (q.x * q.z - q.w * q.y), 0, s.y * 2 * (q.x * q.y - q.w * q.z),
                     s.y * (1 - 2 * (q.x * q.x + q.z * q.z)), s.y * 2 * (q.y * q.z + q.w * q.x), 0,
                     s.z * 2 * (q.x * q.z + q.w * q.y), s.z * 2 * (q.y * q.z - q.w * q.x),
                     s.z * (1 - 2 * (q.x * q.x + q.y * q.y)), 0, p.x, p.y, p.z, 1}};
}

static double time_bare_loop(uint32_t count, uint32_t frames)
{
    seam_transform *poses = calloc(count, sizeof *poses);
    seam_vec3 *velocities = calloc(count, sizeof *velocities);
    seam_mat4 *matrices = calloc(count, sizeof *matrices);
    double samples[WARM_UP_FRAMES + FRAMES] = {0};
    count = poses != NULL && velocities != NULL && matrices != NULL ? count : 0;
    for (uint32_t i = 0; i < count; i++) {
        poses[i] = pose_of(i, count);
        velocities[i] = velocity_of(i);
    }
    for (uint32_t frame = 0; frame < WARM_UP_FRAMES + frames; frame++) {
        const double start = seam_seconds();
        for (uint32_t i = 0; i < count; i++) {
            poses[i].position =
                seam_vec3_add(poses[i].position, seam_vec3_scale(velocities[i], STEP));
            write_matrix(&poses[i], &matrices[i]);
        }
        __asm__ volatile("" : : "r"(matrices) : "memory"); // The matrices count as read.
        samples[frame] = 1000 * (seam_seconds() - start);
    }
    free(poses);
    free(velocities);
    free(matrices);
    return bench_median(samples + WARM_UP_FRAMES, frames);
}

// ---- The cases ----

static bool draw_nothing(void *self, const seam_frame *frame, seam_error *error)
{
    (void)self;
    (void)frame;
    (void)error;
    return true;
}

static bool before_adapter(const bench_options *options, const char *name, bool interpolates)
{
    seam_render_adapter idle = *seam_mock_adapter();
    idle.draw = draw_nothing;
    const uint32_t count = options->quick ? 100 : 100000;
    const uint32_t frames = options->quick ? 1 : FRAMES;
    const bench_result result = {
        name,
        "ms",
        time_crowd((crowd){&idle, count, .interpolates = interpolates}, frames),
        {{"bare_loop", time_bare_loop(count, frames)}}};
    bench_report(options, &result);
    return result.seam > 0;
}

static bool mostly_out_of_view(const bench_options *options, const char *name, bool turns_camera)
{
    const uint32_t frames = options->quick ? 1 : FRAMES;
    const crowd alone = {seam_soft_adapter(), options->quick ? 20 : 10000, 0, true, turns_camera};
    crowd among = alone;
    among.still = 99 * alone.moving;
    const bench_result result = {
        name, "ms", time_crowd(among, frames), {{"alone", time_crowd(alone, frames)}}};
    bench_report(options, &result);
    return result.seam > 0 && result.baselines[0].value > 0;
}

bool bench_frame(const bench_options *options)
{
    static const struct {
        const char *name;
        bool (*run)(const bench_options *options, const char *name, bool variant);
        bool variant;
    } cases[] = {
        {"before_adapter", before_adapter, false},
        {"before_adapter_blended", before_adapter, true},
        {"million", mostly_out_of_view, false},
        {"million_camera_turning", mostly_out_of_view, true},
    };
    bool passed = true;
    for (uint32_t i = 0; i < SEAM_COUNT(cases); i++) {
        if (bench_wants(options, cases[i].name)) {
            passed = cases[i].run(options, cases[i].name, cases[i].variant) && passed;
        }
    }
    return passed;
}
