// A MeshPrimitive's colour or material, with its picture files, as a material of the renderer.
#ifndef SEAM_COMPONENTS_MESH_MATERIALS_H
#define SEAM_COMPONENTS_MESH_MATERIALS_H

#include <seam/arcade.h>

/// A file is read once, and kept while a mesh shows it. One that cannot be read gives a warning and
/// a checkered stand-in.
void seam_materials_apply(const seam_world *world, seam_mesh mesh,
                          const seam_mesh_primitive *primitive);

/// Reads a file again, if a mesh shows it. One that is now broken keeps its last picture.
void seam_materials_refresh(const seam_world *world, const char *location);

/// A picture file as a texture, or after a warning a stand-in. The caller gives up the claim.
seam_texture seam_materials_claim_texture(const seam_world *world, const char *location,
                                          seam_map_kind kind);

#endif
