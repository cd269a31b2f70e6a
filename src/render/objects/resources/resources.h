// The geometries and materials that the adapter holds, each made once and freed with its last user.
#ifndef SEAM_RENDER_OBJECTS_RESOURCES_RESOURCES_H
#define SEAM_RENDER_OBJECTS_RESOURCES_RESOURCES_H

#include "assets/internal.h"
#include "render/call.h"
#include "render/objects/resources/materials.h"
#include "render/objects/resources/sharing.h"

#define SEAM_MAX_DETAIL_LEVELS 10

/// A mesh's curvature, measured in pixels or texels, falls into one of these bands: four for each
/// doubling from 2 up. The band is simply the leading bits of that float.
#define SEAM_DETAIL_BANDS 52
#define SEAM_BAND_SHIFT 21
#define SEAM_FIRST_BAND_BITS (0x40000000 >> SEAM_BAND_SHIFT)

typedef struct seam_detail_level {
    seam_resource geometry;
    uint32_t triangle_count;
} seam_detail_level;

/// What a geometry needs that was given as vertices, and not built from its key.
typedef struct seam_custom_geometry {
    bool exists;
    seam_topology topology;
    bool has_tangents;
    float radius;            ///< What its meshes have; at least that of its vertices.
    float largest_attribute; ///< No uv or colour lies further from 0.
    uint32_t vertex_capacity, tangent_capacity, index_capacity;
} seam_custom_geometry;

/// One geometry at every level of detail, finest first. All levels are made at once, so that no
/// frame has to make one.
typedef struct seam_shared_geometry {
    seam_share share;
    seam_geometry_key key;
    seam_box3 bounds;
    seam_triangles triangles; ///< Unless it is custom, made when a ray first needs them.
    seam_custom_geometry custom;
    uint32_t level_count;
    seam_detail_level levels[SEAM_MAX_DETAIL_LEVELS];
    uint8_t level_for_band[SEAM_DETAIL_BANDS];
} seam_shared_geometry;

typedef struct seam_shared_material {
    seam_share share;
    seam_material_key key;
    seam_resource resource;
} seam_shared_material;

typedef struct seam_geometry_record {
    uint64_t id;
    uint32_t geometry;
} seam_geometry_record;

typedef struct seam_render_resources {
    seam_share_table geometries;
    seam_share_table materials;
    seam_handle_pool handles; ///< Of seam_geometry_record.
    uint64_t custom_geometries_made;
} seam_render_resources;

seam_render_resources seam_resources_make(void);

/// Leaves the adapter's side to the adapter.
void seam_resources_release(seam_render_resources *resources, const seam_allocator *allocator);

/// Frees the adapter's side of all that meshes and geometries use.
void seam_resources_free_all(seam_renderer *renderer);

/// Each `take` returns a slot, or SEAM_NO_SLOT after reporting why. Each `drop` ignores that value.
uint32_t seam_resources_take_geometry(const seam_api_call *call, const seam_geometry_key *key);
void seam_resources_drop_geometry(seam_renderer *renderer, uint32_t slot);
uint32_t seam_resources_take_material(const seam_api_call *call, const seam_material_key *key);
void seam_resources_drop_material(seam_renderer *renderer, uint32_t slot);

static inline seam_shared_geometry *seam_resources_geometry(const seam_render_resources *resources,
                                                            uint32_t slot)
{
    return (seam_shared_geometry *)resources->geometries.pool.items + slot;
}

static inline seam_shared_material *seam_resources_material(const seam_render_resources *resources,
                                                            uint32_t slot)
{
    return (seam_shared_material *)resources->materials.pool.items + slot;
}

// ---- Custom geometry ----

/// Whether a geometry with uvs gets tangents that it was not given.
typedef enum seam_tangent_rule {
    SEAM_TANGENTS_MADE,
    SEAM_TANGENTS_AS_GIVEN,
} seam_tangent_rule;

/// Returns the slot of a new geometry with one user, or SEAM_NO_SLOT after reporting why.
uint32_t seam_custom_geometry_create(const seam_api_call *call, const seam_geometry_data *data,
                                     seam_tangent_rule tangents);

/// A failure is reported. The meshes that show the geometry follow.
bool seam_custom_geometry_set(const seam_api_call *call, uint32_t slot,
                              const seam_geometry_data *data, seam_tangent_rule tangents);

/// The second half of a move, for one who has written finite positions, and perhaps normals and
/// tangents, into the geometry's own `triangles`.
bool seam_custom_geometry_moved(const seam_api_call *call, uint32_t slot, bool has_normals,
                                bool has_tangents);

#endif
