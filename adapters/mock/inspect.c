// Looking inside the mock adapter.
#include "mock.h"

static const mock_engine *engine_of(const seam_renderer *renderer)
{
    return seam_renderer_engine(renderer, seam_mock_adapter());
}

seam_mock_state seam_mock_inspect(const seam_renderer *renderer)
{
    const mock_engine *engine = engine_of(renderer);
    if (engine == NULL) {
        return (seam_mock_state){0};
    }
    return (seam_mock_state){
        .geometries = engine->tables[MOCK_GEOMETRY].live_count,
        .materials = engine->tables[MOCK_MATERIAL].live_count,
        .targets = engine->tables[MOCK_TARGET].live_count,
        .frames = engine->frames,
        .violations = engine->violations,
        .frame = engine->frames > 0 ? &engine->frame : NULL,
        .textures = engine->tables[MOCK_TEXTURE].live_count,
        .uploads = engine->uploads,
        .composites = engine->composites,
        .composite = engine->composites > 0 ? &engine->composite : NULL,
    };
}

const seam_geometry_data *seam_mock_geometry(const seam_renderer *renderer, seam_resource id)
{
    const mock_resource *resource = seam_mock_find(engine_of(renderer), MOCK_GEOMETRY, id);
    return resource != NULL ? &resource->geometry : NULL;
}

const seam_material_data *seam_mock_material(const seam_renderer *renderer, seam_resource id)
{
    const mock_resource *resource = seam_mock_find(engine_of(renderer), MOCK_MATERIAL, id);
    return resource != NULL ? &resource->material : NULL;
}

const seam_texture_data *seam_mock_texture(const seam_renderer *renderer, seam_resource id)
{
    const mock_resource *resource = seam_mock_find(engine_of(renderer), MOCK_TEXTURE, id);
    return resource != NULL ? &resource->texture : NULL;
}

bool seam_mock_target_size(const seam_renderer *renderer, seam_resource id, uint32_t *width,
                           uint32_t *height)
{
    const mock_resource *resource = seam_mock_find(engine_of(renderer), MOCK_TARGET, id);
    if (resource != NULL) {
        *width = resource->target.width;
        *height = resource->target.height;
    }
    return resource != NULL;
}
