#include "render/objects/resources/resources.h"

#include "assets/internal.h"
#include "layers/internal.h"
#include "math/internal.h"
#include "render/objects/resources/materials.h"
#include "render/objects/resources/shaders.h"
#include "render/objects/resources/sharing.h"
#include "render/objects/resources/textures.h"
#include "render/renderer.h"

#include <math.h>
#include <string.h>

/// The sides that a round geometry may be reduced to.
static const uint32_t COARSER_SIDES[SEAM_MAX_DETAIL_LEVELS - 1] = {256, 96, 48, 32, 24,
                                                                   16,  12, 8,  6};

/// How far a coarser level may stray from the true surface, in pixels or in texels of the shadow.
static const float TOLERANCE = 0.5F;

seam_render_resources seam_resources_make(void)
{
    return (seam_render_resources){
        .geometries = seam_shares_make(sizeof(seam_shared_geometry), sizeof(seam_geometry_key)),
        .materials = seam_shares_make(sizeof(seam_shared_material), sizeof(seam_material_key)),
        .handles = seam_handles_make(SEAM_HANDLE_GEOMETRY, sizeof(seam_geometry_record)),
    };
}

void seam_resources_release(seam_render_resources *resources, const seam_allocator *allocator)
{
    seam_shares_release(&resources->geometries, allocator);
    seam_shares_release(&resources->materials, allocator);
    seam_handles_release(&resources->handles, allocator);
}

void seam_resources_free_all(seam_renderer *renderer)
{
    for (uint32_t slot = 0; slot < renderer->nodes.pool.slot_count; slot++) {
        if (seam_handles_live(&renderer->nodes.pool, slot) != NULL) {
            seam_resources_drop_geometry(renderer, renderer->nodes.traits[slot].geometry);
            seam_resources_drop_material(renderer, renderer->nodes.traits[slot].material);
        }
    }
    SEAM_FOR_EACH_LIVE (const seam_geometry_record, record, &renderer->resources->handles) {
        seam_resources_drop_geometry(renderer, record->geometry);
    }
}

// ---- Geometries ----

static bool upload_geometry(seam_renderer *renderer, const seam_triangles *triangles,
                            seam_resource *geometry, seam_error *error)
{
    const seam_geometry_data data = {
        .positions = triangles->positions,
        .normals = triangles->normals,
        .vertex_count = triangles->vertex_count,
        .indices = triangles->indices,
        .index_count = triangles->index_count,
        .uvs = {triangles->uvs},
        .tangents = triangles->tangents,
    };
    return seam_device_add_geometry(renderer->device, &data, geometry, error);
}

static bool add_level(seam_renderer *renderer, seam_shared_geometry *shared, uint32_t detail,
                      seam_error *error)
{
    seam_geometry_key key = shared->key;
    key.detail = detail;
    seam_triangles triangles;
    if (!seam_triangles_build(&key, &renderer->context.allocator, &triangles, error)) {
        return false;
    }
    seam_detail_level *level = &shared->levels[shared->level_count];
    const bool uploaded = upload_geometry(renderer, &triangles, &level->geometry, error);
    if (uploaded) {
        level->triangle_count = triangles.index_count / 3;
        shared->level_count++;
        for (uint32_t i = 0; i < triangles.vertex_count; i++) {
            seam_box3_include(&shared->bounds, triangles.positions[i]);
        }
    }
    seam_triangles_release(&triangles, &renderer->context.allocator);
    return uploaded;
}

/// Makes the newest level, which has this many sides, the choice wherever it looks right.
static void assign_bands(seam_shared_geometry *shared, uint32_t sides)
{
    const float error = 1 - seam_cos(SEAM_PI / (float)sides);
    // The last band has no upper end, so it keeps the finest level.
    for (uint32_t band = 0; band + 1 < SEAM_DETAIL_BANDS; band++) {
        const uint32_t bits = (SEAM_FIRST_BAND_BITS + band + 1) << SEAM_BAND_SHIFT;
        float greatest_curvature = 0;
        memcpy(&greatest_curvature, &bits, sizeof bits);
        if (error * greatest_curvature <= TOLERANCE) {
            shared->level_for_band[band] = (uint8_t)(shared->level_count - 1);
        }
    }
}

static bool add_levels(seam_renderer *renderer, seam_shared_geometry *shared, seam_error *error)
{
    uint32_t detail = shared->key.detail;
    shared->bounds = seam_box3_empty();
    if (!add_level(renderer, shared, detail, error)) {
        return false;
    }
    // A grid's detail does not count sides, and the other flat geometries have none.
    for (uint32_t i = 0; i < SEAM_COUNT(COARSER_SIDES) && shared->key.kind != SEAM_GEOMETRY_GRID;
         i++) {
        // A level that saves less than a quarter of the sides is not worth a batch of its own.
        if (COARSER_SIDES[i] * 4 <= detail * 3) {
            detail = COARSER_SIDES[i];
            if (!add_level(renderer, shared, detail, error)) {
                return false;
            }
            assign_bands(shared, detail);
        }
    }
    return true;
}

uint32_t seam_resources_take_geometry(const seam_api_call *call, const seam_geometry_key *key)
{
    seam_renderer *renderer = call->renderer;
    seam_shared_geometry *shared =
        seam_shares_take(&renderer->resources->geometries, key, &renderer->context.allocator);
    if (shared == NULL) {
        seam_call_out_of_memory(call);
        return SEAM_NO_SLOT;
    }
    const uint32_t slot = seam_handle_slot(shared->share.id);
    seam_error cause;
    if (shared->share.users == 1 && !add_levels(renderer, shared, seam_adapter_error(&cause))) {
        seam_resources_drop_geometry(renderer, slot);
        seam_call_pass_on(call, &cause);
        return SEAM_NO_SLOT;
    }
    return slot;
}

void seam_resources_drop_geometry(seam_renderer *renderer, uint32_t slot)
{
    if (slot == SEAM_NO_SLOT) {
        return;
    }
    seam_shared_geometry *shared = seam_resources_geometry(renderer->resources, slot);
    if (shared->share.users == 1) {
        seam_triangles_release(&shared->triangles, &renderer->context.allocator);
    }
    for (uint32_t i = 0; shared->share.users == 1 && i < shared->level_count; i++) {
        seam_device_remove(renderer->device, SEAM_RESOURCE_GEOMETRY, shared->levels[i].geometry);
    }
    seam_shares_drop(&renderer->resources->geometries, slot);
}

// ---- Materials ----

static bool upload_material(const seam_api_call *call, seam_shared_material *shared)
{
    seam_renderer *renderer = call->renderer;
    seam_material_data data;
    if (!seam_material_to_data(call, &shared->key, &data)) {
        return false;
    }
    seam_error cause;
    if (!seam_device_add_material(renderer->device, &data, &shared->resource, &cause)) {
        return seam_call_pass_on(call, &cause);
    }
    for (uint32_t kind = 0; kind < SEAM_MAP_KINDS; kind++) {
        seam_textures_use(renderer, shared->key.maps[kind].texture);
    }
    for (uint32_t i = 0; i < SEAM_MAX_SHADER_TEXTURES; i++) {
        seam_textures_use(renderer, shared->key.shader_textures[i]);
    }
    seam_shaders_use(renderer, shared->key.shader);
    return true;
}

uint32_t seam_resources_take_material(const seam_api_call *call, const seam_material_key *key)
{
    seam_renderer *renderer = call->renderer;
    seam_shared_material *shared =
        seam_shares_take(&renderer->resources->materials, key, &renderer->context.allocator);
    if (shared == NULL) {
        seam_call_out_of_memory(call);
        return SEAM_NO_SLOT;
    }
    const uint32_t slot = seam_handle_slot(shared->share.id);
    if (shared->share.users == 1 && !upload_material(call, shared)) {
        seam_shares_drop(&renderer->resources->materials, slot);
        return SEAM_NO_SLOT;
    }
    return slot;
}

void seam_resources_drop_material(seam_renderer *renderer, uint32_t slot)
{
    if (slot == SEAM_NO_SLOT) {
        return;
    }
    const seam_shared_material *shared = seam_resources_material(renderer->resources, slot);
    if (shared->share.users == 1) {
        seam_device_remove(renderer->device, SEAM_RESOURCE_MATERIAL, shared->resource);
        for (uint32_t kind = 0; kind < SEAM_MAP_KINDS; kind++) {
            seam_textures_stop_using(renderer, shared->key.maps[kind].texture);
        }
        for (uint32_t i = 0; i < SEAM_MAX_SHADER_TEXTURES; i++) {
            seam_textures_stop_using(renderer, shared->key.shader_textures[i]);
        }
        seam_shaders_stop_using(renderer, shared->key.shader);
    }
    seam_shares_drop(&renderer->resources->materials, slot);
}
