// The ports as a system reaches them, and node registries for them.
#ifndef SEAM_ARCADE_SERVICES_H
#define SEAM_ARCADE_SERVICES_H

#include <seam/assets/image.h>
#include <seam/assets/map.h>
#include <seam/assets/model.h>
#include <seam/audio.h>
#include <seam/canvas.h>
#include <seam/files.h>
#include <seam/input.h>
#include <seam/physics.h>
#include <seam/render.h>
#include <seam/scene.h>

SEAM_BEGIN_DECLARATIONS

/// How components read the files that they name.
typedef struct seam_asset_source {
    seam_files files;
    seam_image_decoder image_decoder;
    /// A step waits for the models that it asks for, so they arrive in the same step in every run.
    bool waits;
    seam_map_decoders map_decoders;
    seam_fonts *fonts; ///< Those of the canvas and the renderer. With NULL, no font is read.
    seam_mesh_decoders mesh_decoders;
} seam_asset_source;

/// For seam_service_provide. A game provides them all, physics if it has an adapter. Each must
/// outlive the world.
SEAM_API extern const seam_service seam_renderer_service; ///< A seam_renderer.
SEAM_API extern const seam_service seam_input_service;    ///< A seam_input.
SEAM_API extern const seam_service seam_physics_service;  ///< A seam_physics.
SEAM_API extern const seam_service seam_audio_service;    ///< A seam_audio.
SEAM_API extern const seam_service seam_assets_service;   ///< A seam_asset_source.
/// A seam_canvas with the layers "world", which comes first, "hud" and "background".
SEAM_API extern const seam_service seam_canvas_service;

/// Each is NULL until provided.
SEAM_API seam_renderer *seam_world_renderer(const seam_world *world);
SEAM_API seam_input *seam_world_input(const seam_world *world);
SEAM_API seam_canvas *seam_world_canvas(const seam_world *world);
SEAM_API seam_physics *seam_world_physics(const seam_world *world);
SEAM_API seam_audio *seam_world_audio(const seam_world *world);

/// The loader that the components were installed with, or NULL.
SEAM_API seam_loader *seam_world_loader(const seam_world *world);

/// The world's way of reading files, which is the disk when it was given none.
SEAM_API seam_asset_source seam_world_assets(const seam_world *world);

/// Reads a file that way. The caller releases it with seam_file_release. A failure gives a warning,
/// unless it is SEAM_ERROR_PENDING.
SEAM_API bool seam_world_read_asset(const seam_world *world, const char *location, seam_file *file);

/// For seam_model_file_open, to read a model that way. It borrows `location`.
SEAM_API seam_model_file_desc seam_world_model_file_desc(const seam_world *world,
                                                         const char *location);

/// Describes a registry whose nodes are the ids of meshes of the world's renderer.
SEAM_API seam_registry_desc seam_mesh_registry_desc(seam_world *world);

/// The same for nodes of the world's canvas. At the root, a node stays in the layer that it is in,
/// or else goes to the first.
SEAM_API seam_registry_desc seam_canvas_registry_desc(seam_world *world);

/// Of asset.changed, which says that a file was saved: the value of the asset fields that name it.
typedef struct seam_asset_payload {
    const char *path;
} seam_asset_payload;

SEAM_API extern const seam_type seam_asset_payload_type;

SEAM_END_DECLARATIONS

#endif
