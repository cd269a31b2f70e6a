// A game in a web page, whose engines are written in TypeScript. Link Seam::web, which exists only
// in a WebAssembly build. See docs/web.md.
#ifndef SEAM_ADAPTERS_WEB_H
#define SEAM_ADAPTERS_WEB_H

#include <seam/assets/image.h>
#include <seam/assets/mesh_decoders.h>
#include <seam/assets/text_adapter.h>
#include <seam/audio_adapter.h>
#include <seam/canvas_adapter.h>
#include <seam/host.h>
#include <seam/physics_adapter.h>

SEAM_BEGIN_DECLARATIONS

/// The page loads an engine when a game first names it.
SEAM_API const seam_render_adapter *seam_three_adapter(void);
SEAM_API const seam_render_adapter *seam_babylon_adapter(void);

/// It draws on the layers of seam_web_host.
SEAM_API const seam_canvas_adapter *seam_pixi_adapter(void);

/// NULL unless the page loaded Rapier, as it does for a scene with Physics, Character or Joint.
SEAM_API const seam_physics_adapter *seam_rapier_adapter(void);

SEAM_API const seam_audio_adapter *seam_web_audio_adapter(void);

/// The element that the page gave is the window, and each layer is an element in it. The page owns
/// the loop, so use seam_game_main.
SEAM_API const seam_host *seam_web_host(void);

/// Reads the WebP images in the site's files, which the browser decoded as they arrived.
SEAM_API seam_image_decoder seam_web_image_decoder(void);

/// The browser's XML parser, and fzstd.
SEAM_API seam_map_decoders seam_web_map_decoders(void);

/// draco3d and meshoptimizer, which a page fetches with the first model that needs each.
SEAM_API seam_mesh_decoders seam_web_mesh_decoders(void);

/// The browser's own text. The page fetches its script when a font or a text first needs it.
SEAM_API const seam_text_adapter *seam_web_text_adapter(void);

SEAM_END_DECLARATIONS

#endif
