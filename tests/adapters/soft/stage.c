#include "adapters/soft/stage.h"

#include <stdlib.h>

const seam_render_adapter *adapter_with_kernel(int kernel)
{
    return kernel == 0 ? seam_soft_adapter() : seam_soft_portable_adapter();
}

bool stage_open(stage *place, int kernel, const seam_render_adapter_setup *setup,
                const scene *setting)
{
    const seam_render_adapter *adapter = adapter_with_kernel(kernel);
    *place = (stage){.adapter = adapter};
    place->self = adapter->create(setup, &place->error);
    bool ready = place->self != NULL;
    for (seam_resource id = 0; ready && id < MOST_GEOMETRIES; id++) {
        const soup *triangles = &setting->geometries[id];
        const seam_geometry_data data = {triangles->positions, triangles->normals, triangles->count,
                                         triangles->indices, triangles->count};
        ready = adapter->set_geometry(place->self, id, &data, &place->error);
    }
    for (seam_resource id = 0; ready && id < MOST_MATERIALS; id++) {
        ready = adapter->set_material(place->self, id, &setting->materials[id], &place->error);
    }
    return ready &&
           adapter->set_target(place->self, 0, setting->width, setting->height, &place->error);
}

bool stage_draw(stage *place, const scene *setting)
{
    return place->adapter->draw(place->self, &setting->frame, &place->error);
}

pixel *stage_read(stage *place, const scene *setting)
{
    pixel *image = malloc((size_t)setting->width * setting->height * sizeof *image);
    assert_non_null(image);
    assert_true(place->adapter->read_pixels(place->self, 0, (uint8_t *)image, &place->error));
    return image;
}

void stage_close(stage *place)
{
    if (place->self != NULL) {
        place->adapter->destroy(place->self);
    }
}

void assert_draws(stage *place, const scene *setting, const pixel *expected)
{
    assert_true(stage_draw(place, setting));
    pixel *image = stage_read(place, setting);
    assert_int_equal(count_differences(setting, image, expected, 0), 0);
    free(image);
}

pixel *draw_scene(const scene *setting, int kernel, seam_jobs *jobs)
{
    stage place;
    assert_true(stage_open(&place, kernel, &(seam_render_adapter_setup){.jobs = jobs}, setting));
    assert_true(stage_draw(&place, setting));
    pixel *image = stage_read(&place, setting);
    stage_close(&place);
    return image;
}

uint32_t count_differences(const scene *setting, const pixel *a, const pixel *b, int tolerance)
{
    uint32_t count = 0;
    for (size_t i = 0; i < (size_t)setting->width * setting->height; i++) {
        count += abs(a[i].r - b[i].r) > tolerance || abs(a[i].g - b[i].g) > tolerance ||
                 abs(a[i].b - b[i].b) > tolerance || abs(a[i].a - b[i].a) > tolerance;
    }
    return count;
}
