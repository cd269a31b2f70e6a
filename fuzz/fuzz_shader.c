// Any text is either refused with a place and a reason, or is a shader that can be drawn with.
#include "fuzz.h"

#include <seam/adapters/mock.h>
#include <seam/adapters/soft.h>
#include <seam/assets/shader.h>
#include <seam/render.h>

#include <string.h>

static void draw_with(const seam_render_adapter *adapter, const char *source)
{
    const seam_renderer_desc desc = {.adapter = adapter, .width = 24, .height = 16};
    seam_renderer *renderer = seam_renderer_create(&desc, NULL);
    const seam_shape box = seam_shape_defaults(SEAM_PRIMITIVE_BOX);
    seam_material material = seam_material_defaults();
    material.shading = SEAM_SHADING_METALLIC_ROUGHNESS;
    seam_orbit orbit = seam_orbit_defaults();
    orbit.distance = 2;
    seam_light_desc sun = seam_light_defaults(SEAM_LIGHT_DIRECTIONAL);
    sun.shadow_map_size = 32;
    const seam_mesh mesh = seam_mesh_create(renderer, &box, &material);
    require(seam_camera_create_orbit(renderer, &orbit).id != 0 &&
                seam_light_create(renderer, &sun).id != 0 &&
                seam_shadow_caster_create(renderer, mesh, (seam_light){0}).id != 0 &&
                seam_mesh_set_receives_shadows(renderer, mesh, true) &&
                seam_mesh_set_shader(renderer, mesh,
                                     seam_shader_create(renderer, &(seam_shader_desc){source})),
            "a mesh takes the shader");
    require(seam_renderer_draw(renderer) && seam_mock_inspect(renderer).violations == 0,
            "it is drawn, and the adapter is given what it was promised");
    seam_renderer_destroy(renderer);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    seam_shader_program program;
    seam_error error = {0};
    const bool compiles = seam_shader_compile((const char *)data, size, NULL, &program, &error);
    seam_shader_program_release(&program, NULL);
    require(compiles || (error.message[0] != '\0' && (error.line > 0) == (error.column > 0)),
            "a refusal has a reason, and a whole place if any");
    char *source = compiles && memchr(data, 0, size) == NULL ? calloc(size + 1, 1) : NULL;
    if (source != NULL) {
        draw_with(seam_mock_adapter(), memcpy(source, data, size));
        draw_with(seam_soft_adapter(), source);
    }
    free(source);
    return 0;
}
