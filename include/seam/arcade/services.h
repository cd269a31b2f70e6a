// The ports as a system reaches them, and node registries for them.
#ifndef SEAM_ARCADE_SERVICES_H
#define SEAM_ARCADE_SERVICES_H

#include <seam/input.h>
#include <seam/render.h>
#include <seam/sync.h>

SEAM_BEGIN_DECLARATIONS

/// For seam_service_provide. A game provides them all. Each must outlive the world.
SEAM_API extern const seam_service seam_renderer_service; ///< A seam_renderer.
SEAM_API extern const seam_service seam_input_service;    ///< A seam_input.

/// Each is NULL until provided.
SEAM_API seam_renderer *seam_world_renderer(const seam_world *world);
SEAM_API seam_input *seam_world_input(const seam_world *world);

/// Describes a registry whose nodes are the ids of meshes of the world's renderer.
SEAM_API seam_registry_desc seam_mesh_registry_desc(seam_world *world);

/// Of asset.changed, which says that a file was saved: the value of the asset fields that name it.
typedef struct seam_asset_payload {
    const char *path;
} seam_asset_payload;

SEAM_API extern const seam_type seam_asset_payload_type;

SEAM_END_DECLARATIONS

#endif
