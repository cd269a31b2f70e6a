// What a mesh shows, by its slot: for the functions of mesh.h, and for all that own a mesh.
// A function that takes a call reports its failure.
#ifndef SEAM_RENDER_OBJECTS_MESH_MESHES_H
#define SEAM_RENDER_OBJECTS_MESH_MESHES_H

#include "render/call.h"
#include "render/objects/resources/materials.h"

/// A mesh with no shape and these further SEAM_NODE_ flags, or SEAM_NO_SLOT.
uint32_t seam_meshes_add(const seam_api_call *call, const seam_material *material, uint32_t flags);

/// These two take SEAM_NO_SLOT too.
void seam_meshes_remove(seam_renderer *renderer, uint32_t slot);
seam_mesh seam_meshes_handle(const seam_renderer *renderer, uint32_t slot);

bool seam_meshes_set_shape(const seam_api_call *call, uint32_t slot, const seam_shape *shape);
bool seam_meshes_set_custom_geometry(const seam_api_call *call, uint32_t slot, uint32_t geometry);
bool seam_meshes_copy_geometry(const seam_api_call *call, uint32_t slot, uint32_t source);

/// Gives every mesh of a custom geometry that geometry's new radius.
void seam_meshes_follow_geometry(seam_renderer *renderer, uint32_t geometry);
void seam_meshes_set_radius(seam_renderer *renderer, uint32_t slot, float radius);

bool seam_meshes_set_material(const seam_api_call *call, uint32_t slot,
                              const seam_material *material);
bool seam_meshes_set_key(const seam_api_call *call, uint32_t slot, const seam_material_key *key);
bool seam_meshes_set_glows(const seam_api_call *call, uint32_t slot, bool glows);
void seam_meshes_set_color(seam_renderer *renderer, uint32_t slot, seam_rgba color);

/// Valid until a material is next made.
const seam_material_key *seam_meshes_key(const seam_renderer *renderer, uint32_t slot);

void seam_meshes_set_flag(seam_renderer *renderer, uint32_t slot, uint32_t flag, bool set);
void seam_meshes_set_veiled(seam_renderer *renderer, uint32_t slot, bool veiled);
void seam_meshes_set_options(seam_renderer *renderer, uint32_t slot,
                             const seam_mesh_options *options);

/// Around its geometry, before its size.
seam_box3 seam_meshes_unit_bounds(const seam_renderer *renderer, uint32_t slot);

/// Grows a box in the world to hold a mesh that is not stale.
void seam_meshes_include_bounds(const seam_renderer *renderer, uint32_t slot, seam_box3 *world);

#endif
