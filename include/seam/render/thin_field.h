// A thin field is an instanced mesh: many copies of one thing, such as grass, in one draw.
//
// A field is culled, sorted and given its level of detail as a whole.
#ifndef SEAM_RENDER_THIN_FIELD_H
#define SEAM_RENDER_THIN_FIELD_H

#include <seam/render/mesh.h>

SEAM_BEGIN_DECLARATIONS

#define SEAM_MAX_THIN_INSTANCES 16000000

/// Give one of `shape`, `geometry` and `mesh`.
typedef struct seam_thin_field_desc {
    const seam_shape *shape;
    seam_geometry geometry;
    /// Copied as it is shaped, turned and scaled in the world now, with its shader and uniforms. It
    /// may be hidden or destroyed.
    seam_mesh mesh;
    const seam_material *material; ///< NULL is the mesh's, or else the default.
    float size;        ///< Above 0, the thing is scaled so that its longest side is this.
    uint32_t capacity; ///< Room to make now. It grows as needed.
} seam_thin_field_desc;

typedef struct seam_thin_instance {
    seam_vec3 position;
    float yaw;
    float scale;
} seam_thin_instance;

SEAM_API seam_thin_field seam_thin_field_create(seam_renderer *renderer,
                                                const seam_thin_field_desc *desc);
SEAM_API bool seam_thin_field_destroy(seam_renderer *renderer, seam_thin_field field);

/// Each replaces all the instances, which are local to the field's mesh. The signs of scales are
/// ignored.
SEAM_API bool seam_thin_field_set_instances(seam_renderer *renderer, seam_thin_field field,
                                            const seam_thin_instance *instances, uint32_t count);

/// `colors` multiply the material's, and may be NULL. Their alpha counts only while the material is
/// blended or has a cutoff.
SEAM_API bool seam_thin_field_set_poses(seam_renderer *renderer, seam_thin_field field,
                                        const seam_transform *poses, const seam_rgba *colors,
                                        uint32_t count);

/// The mesh that holds its place, material, options and shadows; null on failure.
SEAM_API seam_mesh seam_thin_field_mesh(seam_renderer *renderer, seam_thin_field field);

SEAM_END_DECLARATIONS

#endif
