#include "render_scene.h"

#include <math.h>

static const seam_rgba SKY = {0.55F, 0.7F, 0.9F, 1};

static seam_vec3 random_vector(seam_random *random, float low, float high)
{
    const float x = seam_random_between(random, low, high);
    const float y = seam_random_between(random, low, high);
    return seam_vec3_make(x, y, seam_random_between(random, low, high));
}

bool bench_scene_light(seam_renderer *renderer)
{
    seam_light_desc sun = seam_light_defaults(SEAM_LIGHT_DIRECTIONAL);
    sun.direction = seam_vec3_make(-1, -1.6F, -0.4F);
    sun.shadow_extent = BENCH_FIELD_SIDE * 0.8F;
    const seam_light_desc sky = seam_light_defaults(SEAM_LIGHT_HEMISPHERIC);

    seam_orbit orbit = seam_orbit_defaults();
    orbit.target = seam_vec3_make(0, 0, BENCH_FIELD_SIDE * 0.12F);
    orbit.beta = 0.8F;
    orbit.distance = BENCH_FIELD_SIDE * 1.05F;

    return seam_light_create(renderer, &sun).id != 0 && seam_light_create(renderer, &sky).id != 0 &&
           seam_camera_create_orbit(renderer, &orbit).id != 0 &&
           seam_renderer_set_clear_color(renderer, SKY);
}

bool bench_scene_surround(seam_renderer *renderer, float floor_side, const seam_material *floor)
{
    seam_shape floor_shape = seam_shape_defaults(SEAM_PRIMITIVE_GROUND);
    floor_shape.width = floor_side;
    floor_shape.depth = floor_side;
    seam_material floor_material = seam_material_defaults();
    floor_material.diffuse = (seam_rgb){0.7F, 0.7F, 0.66F};
    const seam_mesh floor_mesh =
        seam_mesh_create(renderer, &floor_shape, floor != NULL ? floor : &floor_material);

    return seam_mesh_set_receives_shadows(renderer, floor_mesh, true) &&
           bench_scene_light(renderer);
}

seam_rgb bench_scene_place(const bench_scene *world, uint32_t index, seam_random *random)
{
    const uint32_t columns = (uint32_t)ceilf(sqrtf((float)world->count));
    const uint32_t row = index / columns;
    const float spacing = BENCH_FIELD_SIDE / (float)columns;
    const float size = spacing * 0.55F;
    const seam_vec3 color = random_vector(random, 0.15F, 1);
    const float phase = seam_random_between(random, 0, 2 * SEAM_PI);

    bench_dancer *each = &world->dancers[index];
    each->pose.position.x = ((float)(index % columns) + 0.5F) * spacing - BENCH_FIELD_SIDE / 2;
    each->pose.position.z = ((float)row + 0.5F) * spacing - BENCH_FIELD_SIDE / 2;
    each->pose.rotation = seam_quat_from_euler(random_vector(random, -SEAM_PI, SEAM_PI));
    each->pose.scale = seam_vec3_make(size, size, size);
    each->turn = seam_quat_from_axis(random_vector(random, -1, 1), 0.03F);
    each->height = size * 1.5F;
    each->bob = (seam_vec2){seam_cos(phase) * size / 2, seam_sin(phase) * size / 2};
    return (seam_rgb){color.x, color.y, color.z};
}

bool bench_scene_add_shapes(const bench_scene *world, const seam_shape *shape,
                            const seam_material *material)
{
    seam_random random = {1};
    for (uint32_t i = 0; i < world->count; i++) {
        seam_material colored = *material;
        colored.diffuse = bench_scene_place(world, i, &random);
        const seam_mesh mesh = seam_mesh_create(world->renderer, shape, &colored);
        world->dancers[i].mesh = mesh;
        if (!seam_mesh_set_receives_shadows(world->renderer, mesh, true) ||
            seam_shadow_caster_create(world->renderer, mesh, (seam_light){0}).id == 0) {
            return false;
        }
    }
    return true;
}

static bool fill_with(const bench_scene *world, seam_primitive primitive)
{
    const seam_shape shape = seam_shape_defaults(primitive);
    const seam_material material = seam_material_defaults();
    return bench_scene_surround(world->renderer, BENCH_FIELD_SIDE * 1.25F, NULL) &&
           bench_scene_add_shapes(world, &shape, &material);
}

bool bench_scene_cubes(const bench_scene *world)
{
    return fill_with(world, SEAM_PRIMITIVE_BOX);
}

bool bench_scene_spheres(const bench_scene *world)
{
    return fill_with(world, SEAM_PRIMITIVE_SPHERE);
}

void bench_dancer_move(bench_dancer *dancer)
{
    const float bob_step = 0.05F;
    dancer->bob.x -= bob_step * dancer->bob.y;
    dancer->bob.y += bob_step * dancer->bob.x;
    dancer->pose.position.y = dancer->height + dancer->bob.y;
    dancer->pose.rotation = seam_quat_multiply(dancer->turn, dancer->pose.rotation);
}

bool bench_scene_play(const bench_scene *world)
{
    for (uint32_t i = 0; i < world->count; i++) {
        bench_dancer *each = &world->dancers[i];
        bench_dancer_move(each);
        if (!seam_mesh_set_pose(world->renderer, each->mesh, &each->pose)) {
            return false;
        }
    }
    const bool drawn =
        seam_renderer_advance(world->renderer, 1.0F / 60) && seam_renderer_draw(world->renderer);
    seam_renderer_finish(world->renderer);
    return drawn;
}
