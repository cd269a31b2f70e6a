#include "render_scene.h"

#include <math.h>

/// The shapes stand in a square of this side, however many there are, so more are smaller.
static const float FIELD_SIDE = 40;

static const seam_rgba SKY = {0.55F, 0.7F, 0.9F, 1};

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

static bool add_dancers(const bench_scene *world, seam_primitive primitive)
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

        bench_dancer *each = &world->dancers[i];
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

bool bench_scene_fill(const bench_scene *world, seam_primitive primitive)
{
    return add_surroundings(world->renderer) && add_dancers(world, primitive);
}

bool bench_scene_play(const bench_scene *world)
{
    const float bob_step = 0.05F;
    for (uint32_t i = 0; i < world->count; i++) {
        bench_dancer *each = &world->dancers[i];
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
