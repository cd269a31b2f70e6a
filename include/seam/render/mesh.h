// Meshes: a shape or a geometry, a material, and a place in a tree.
//
// A label, a line set, a thin field and a model each own a mesh, through which you place and
// parent them. Destroying such a mesh, or changing its shape or geometry, is refused.
#ifndef SEAM_RENDER_MESH_H
#define SEAM_RENDER_MESH_H

#include <seam/render/geometry.h>
#include <seam/render/material.h>

SEAM_BEGIN_DECLARATIONS

/// Makes a visible mesh at the origin. Meshes that differ only in size, pose, diffuse colour and
/// alpha are drawn as instances of one another. A NULL material is the default one. A NULL shape
/// draws nothing, which makes a parent for other meshes.
SEAM_API seam_mesh seam_mesh_create(seam_renderer *renderer, const seam_shape *shape,
                                    const seam_material *material);

/// The same with geometry of your own. A null geometry draws nothing.
SEAM_API seam_mesh seam_mesh_create_from_geometry(seam_renderer *renderer, seam_geometry geometry,
                                                  const seam_material *material);

/// Its shadow casters go with it; its children move to the root, keeping their local poses.
SEAM_API bool seam_mesh_destroy(seam_renderer *renderer, seam_mesh mesh);

/// Whether the handle names a live mesh. Never reports.
SEAM_API bool seam_mesh_exists(const seam_renderer *renderer, seam_mesh mesh);

/// Setting what a mesh already has is cheap.
SEAM_API bool seam_mesh_set_shape(seam_renderer *renderer, seam_mesh mesh, const seam_shape *shape);
SEAM_API bool seam_mesh_set_geometry(seam_renderer *renderer, seam_mesh mesh,
                                     seam_geometry geometry);
SEAM_API bool seam_mesh_set_material(seam_renderer *renderer, seam_mesh mesh,
                                     const seam_material *material);
SEAM_API bool seam_mesh_get_material(seam_renderer *renderer, seam_mesh mesh,
                                     seam_material *material);

/// Sets the material's `diffuse` and `alpha` alone, which never allocates.
SEAM_API bool seam_mesh_set_color(seam_renderer *renderer, seam_mesh mesh, seam_rgba color);

/// The pose is local to the parent. A negative scale mirrors, and 0 flattens. The rotation is
/// brought to length 1.
SEAM_API bool seam_mesh_set_pose(seam_renderer *renderer, seam_mesh mesh,
                                 const seam_transform *pose);
SEAM_API bool seam_mesh_get_pose(seam_renderer *renderer, seam_mesh mesh, seam_transform *pose);

/// seam_mesh_set_pose for each, as observers see it, but faster. One that is refused stops no
/// other.
SEAM_API bool seam_mesh_set_poses(seam_renderer *renderer, const seam_mesh *meshes,
                                  const seam_transform *poses, uint32_t count);
SEAM_API bool seam_mesh_set_position(seam_renderer *renderer, seam_mesh mesh, seam_vec3 position);
SEAM_API bool seam_mesh_set_rotation(seam_renderer *renderer, seam_mesh mesh, seam_quat rotation);
SEAM_API bool seam_mesh_set_scale(seam_renderer *renderer, seam_mesh mesh, seam_vec3 scale);

/// Sets the rotation as seam_quat_from_euler makes it.
SEAM_API bool seam_mesh_set_euler(seam_renderer *renderer, seam_mesh mesh, seam_vec3 angles);

/// Billboards, and what hangs below them, read as they stood in the last view drawn or picked in.
SEAM_API bool seam_mesh_get_world_matrix(seam_renderer *renderer, seam_mesh mesh,
                                         seam_mat4 *matrix);
SEAM_API bool seam_mesh_get_world_position(seam_renderer *renderer, seam_mesh mesh,
                                           seam_vec3 *position);

/// The box around what the mesh shows, before its offset and pose. Children do not count.
SEAM_API bool seam_mesh_get_bounds(seam_renderer *renderer, seam_mesh mesh, seam_box3 *bounds);

/// A box in the world around the mesh and all below it, hidden or not.
SEAM_API bool seam_mesh_get_world_bounds(seam_renderer *renderer, seam_mesh mesh,
                                         seam_box3 *bounds);

/// Places the shape relative to the mesh's own pose, without moving its children. NULL clears it.
SEAM_API bool seam_mesh_set_offset(seam_renderer *renderer, seam_mesh mesh,
                                   const seam_transform *offset);

/// A null parent is the root. The local pose is kept. A loop is refused.
SEAM_API bool seam_mesh_set_parent(seam_renderer *renderer, seam_mesh mesh, seam_mesh parent);
SEAM_API bool seam_mesh_get_parent(seam_renderer *renderer, seam_mesh mesh, seam_mesh *parent);

/// A hidden mesh is not drawn and casts no shadow. Its children are unaffected.
SEAM_API bool seam_mesh_set_visible(seam_renderer *renderer, seam_mesh mesh, bool visible);
SEAM_API bool seam_mesh_get_visible(seam_renderer *renderer, seam_mesh mesh, bool *visible);

/// A billboard's +Z faces the viewer whatever its own and its parents' rotations. Its children turn
/// with it, so their X runs along the screen.
typedef enum seam_billboard {
    SEAM_BILLBOARD_NONE,
    SEAM_BILLBOARD_ALL,
    SEAM_BILLBOARD_Y, ///< It stays upright.
} seam_billboard;

/// A mesh starts with the zero value, which NULL also means.
typedef struct seam_mesh_options {
    seam_billboard billboard;
    bool on_top;            ///< Drawn last, over everything, without testing depth.
    bool infinite_distance; ///< Its place counts from the eye, so that it never comes nearer.
    bool ignores_picking;
} seam_mesh_options;

SEAM_API bool seam_mesh_set_options(seam_renderer *renderer, seam_mesh mesh,
                                    const seam_mesh_options *options);
SEAM_API bool seam_mesh_get_options(seam_renderer *renderer, seam_mesh mesh,
                                    seam_mesh_options *options);

/// Enrols the mesh, and all that are below it now, in the glow: see seam_glow.
SEAM_API bool seam_mesh_set_glows(seam_renderer *renderer, seam_mesh mesh, bool glows);

SEAM_END_DECLARATIONS

#endif
