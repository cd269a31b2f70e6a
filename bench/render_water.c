// A full screen of the example's water, which is lit and takes shadows.
#include "render_scene.h"

#include <seam/seam.h>

static seam_shader load_water(seam_renderer *renderer)
{
    seam_bytes source;
    if (!seam_file_read(WATER, NULL, &source, NULL)) {
        return (seam_shader){0};
    }
    const seam_shader shader =
        seam_shader_create(renderer, &(seam_shader_desc){source.data, WATER});
    seam_free(NULL, source.data);
    return shader;
}

bool bench_scene_water(const bench_scene *world)
{
    seam_renderer *renderer = world->renderer;
    seam_shape sea = seam_shape_defaults(SEAM_PRIMITIVE_GROUND);
    sea.width = sea.depth = BENCH_FIELD_SIDE * 3;
    sea.subdivisions = 96;
    seam_material material = seam_material_defaults();
    material.specular = (seam_rgb){1, 1, 1};
    material.specular_power = 128;
    const seam_mesh mesh = seam_mesh_create(renderer, &sea, &material);
    const seam_shader water = load_water(renderer);

    seam_shape post = seam_shape_defaults(SEAM_PRIMITIVE_BOX);
    post.width = post.depth = 0.08F;
    post.height = 2.5F;
    return water.id != 0 && seam_mesh_set_shader(renderer, mesh, water) &&
           seam_mesh_set_receives_shadows(renderer, mesh, true) && bench_scene_light(renderer) &&
           bench_scene_add_shapes(world, &post, &material);
}
